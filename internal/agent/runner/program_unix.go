//go:build unix

package runner

import (
	"os/exec"
	"syscall"
)

// inOwnGroup makes cancelling cmd ask it and its children to end, so that it can stop those that have left its group.
// The function that it returns ends whatever is left in the group.
func inOwnGroup(cmd *exec.Cmd) (endGroup func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
