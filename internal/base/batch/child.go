package batch

import (
	"os"
	"os/exec"
	"time"
)

// workerCommand returns the command that starts this binary as a worker of a kind.
func workerCommand(kind string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, WorkerCommand, kind)
	// A worker has one thread and, unless the user has chosen otherwise, fewer collections of its small heap.
	cmd.Env = append([]string{"GOGC=400"}, os.Environ()...)
	cmd.Env = append(cmd.Env, "GOMAXPROCS=1")
	// A process that the author started may hold the worker's pipes open after it has ended.
	cmd.WaitDelay = time.Second
	return cmd, nil
}
