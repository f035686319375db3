package batch

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
)

// Process is a worker for work that is no batch, such as episodes that stay open. Its owner decides what is written to it and read from it.
type Process struct {
	In     io.Writer
	Out    *bufio.Reader
	worker *worker
	system *os.Process
}

// StartProcess starts this binary as a worker of a kind. Call Greeted before reading from it. What authors print goes to stderr.
func StartProcess(kind string, stderr io.Writer) (*Process, error) {
	w := &worker{launch: &launch{kind: kind, stderr: stderr}}
	if err := w.start(); err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	return &Process{In: w.in, Out: w.out, worker: w, system: w.child.Process}, nil
}

// Greeted waits until the process has called BecomeWorker.
func (p *Process) Greeted() error { return p.worker.awaitGreeting() }

// Kill ends the process. It may be called from any goroutine, and the one that reads then calls Stop.
func (p *Process) Kill() { _ = p.system.Kill() }

// Stop ends the process if it still runs, and explains its end as a crash.
func (p *Process) Stop() *Incident {
	ending := p.worker.stop()
	return crashOf(0, string(p.worker.filter.dump), ending)
}

// BecomeWorker sets this process up as a worker, and returns the stream for its replies. What authors print goes to standard error from now on.
func BecomeWorker() *os.File {
	// The parent hears these too, and ends its workers itself.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	debug.SetMaxStack(maxStack)
	replies := os.Stdout
	os.Stdout = os.Stderr
	_, _ = replies.WriteString(greeting) // if the parent is gone, the input ends too
	return replies
}

// awaitGreeting passes over what a provider printed while the worker started.
func (w *worker) awaitGreeting() error {
	for {
		text, err := w.out.ReadString('\n')
		if err != nil {
			ending := w.stop()
			return fmt.Errorf("a worker ended as it started (%s) %s", ending, w.filter.dump)
		}
		if strings.HasSuffix(text, greeting) {
			return nil
		}
	}
}
