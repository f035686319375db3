package batch

import (
	"errors"
	"os"

	"github.com/scenarios/scenarios/internal/headstart"
)

// child is a worker's process, and the parent's ends of its standard streams.
type child struct {
	*os.Process
	stdin, stdout, stderr *os.File
}

func startChild(kind string) (*child, error) {
	if w := headstart.Take(WorkerCommand, kind); w != nil {
		p, err := os.FindProcess(w.PID)
		return &child{p, os.NewFile(w.Pipes[0], "stdin"), os.NewFile(w.Pipes[1], "stdout"), os.NewFile(w.Pipes[2], "stderr")}, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var (
		c                     child
		theirs                [3]*os.File
		inErr, outErr, errErr error
	)
	theirs[0], c.stdin, inErr = os.Pipe()
	c.stdout, theirs[1], outErr = os.Pipe()
	c.stderr, theirs[2], errErr = os.Pipe()
	defer closeAll(theirs[:]...)
	if err = errors.Join(inErr, outErr, errErr); err == nil {
		c.Process, err = os.StartProcess(self, []string{self, WorkerCommand, kind}, &os.ProcAttr{Env: headstart.Environ(), Files: theirs[:]})
	}
	if err != nil {
		closeAll(c.stdin, c.stdout, c.stderr)
		return nil, err
	}
	return &c, nil
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}
