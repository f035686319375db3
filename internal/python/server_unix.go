//go:build unix

package python

import (
	"os/exec"
	"syscall"
)

// detach gives the server a process group of its own, so that Ctrl-C reaches only this program, and one signal ends every Python process.
func detach(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

func killGroup(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
