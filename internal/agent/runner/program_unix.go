//go:build unix

package runner

import (
	"os/exec"
	"syscall"
)

// inOwnGroup makes cancelling cmd end its children too.
func inOwnGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
