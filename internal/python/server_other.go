//go:build !unix

package python

import (
	"errors"
	"os/exec"
)

func detach(*exec.Cmd) error {
	return errors.New("--python needs a system that can fork, such as Linux: on Windows, run it under WSL")
}

func killGroup(cmd *exec.Cmd) { _ = cmd.Process.Kill() }
