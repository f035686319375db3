package runner

import (
	"os/exec"
	"strconv"
)

// inOwnGroup makes cancelling cmd end its children too, for as long as cmd itself runs: after that its id may be reused.
func inOwnGroup(cmd *exec.Cmd) (endGroup func()) {
	cmd.Cancel = func() error {
		if cmd.ProcessState != nil {
			return nil
		}
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return func() {}
}
