package batch

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// patience is how many seconds a worker may say nothing at all, past the time-out, before it is taken to be frozen.
	patience = 30
	maxDump  = 256 << 10
)

// launch is what all the workers of a run start from.
type launch struct {
	kind    string
	hello   []byte
	timeout time.Duration
	stderr  io.Writer
	writing sync.Mutex // guards stderr
}

// worker is the parent's end of one child process, which starts with its first order and again after each death.
type worker struct {
	*launch
	child  *exec.Cmd
	in     io.Writer
	out    *bufio.Reader
	filter *stderrFilter
	silent atomic.Int64 // the seconds since it last wrote
}

// answer is how an order ended: with a value, an incident or an error.
type answer struct {
	reply
	printed []byte
	err     error
}

func (w *worker) start() error {
	cmd, err := workerCommand(w.kind)
	if err != nil {
		return err
	}
	w.filter = &stderrFilter{launch: w.launch}
	cmd.Stderr = w.filter
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	w.child = cmd
	w.in = in
	w.out = bufio.NewReaderSize(out, 64<<10)
	return nil
}

// stop ends the process, and returns how it ended.
func (w *worker) stop() string {
	cmd := w.child
	if cmd == nil {
		return ""
	}
	w.child = nil
	_ = cmd.Process.Kill() // it may be dead already
	_ = cmd.Wait()         // the state says how it ended
	w.forward(w.filter.line)
	return cmd.ProcessState.String()
}

// do sends the worker an order, starting it if need be, and waits for the answer.
func (w *worker) do(ctx context.Context, o order) answer {
	line, err := json.Marshal(o)
	if err != nil {
		return answer{err: err}
	}
	fresh := w.child == nil
	if fresh {
		if err := w.start(); err != nil {
			return answer{err: fmt.Errorf("cannot start a worker: %w", err)}
		}
		line = slices.Concat(w.hello, line)
	}
	defer w.guard(ctx, w.child.Process)()
	_, _ = w.in.Write(append(line, '\n')) // a dead worker shows in the reading
	if fresh {
		if err := w.awaitGreeting(); err != nil {
			return answer{err: err}
		}
	}
	return w.await(o.From)
}

// await reads replies until the order has ended. task is the one to blame for a crash, until the worker announces another.
func (w *worker) await(task int) answer {
	for {
		var a answer
		line, err := w.out.ReadBytes('\n')
		if err == nil && json.Unmarshal(line, &a.reply) != nil {
			w.filter.forward(line) // from an author's logger that holds the real standard output
			continue
		}
		w.silent.Store(0)
		if err == nil {
			a.printed = make([]byte, a.Printed)
			_, err = io.ReadFull(w.out, a.printed)
		}
		switch {
		case err != nil:
			ending := w.stop()
			return answer{reply: reply{Incident: crashOf(task, string(w.filter.dump), ending)}}
		case a.Error != "":
			return answer{err: errors.New(a.Error)}
		case a.Incident != nil:
			w.stop()
			return a
		case a.Value != nil:
			return a
		case a.Starting != nil:
			task = *a.Starting
		}
	}
}

// guard kills the process if ctx ends or its own watchdog falls silent, until the function that it returns is called.
func (w *worker) guard(ctx context.Context, p *os.Process) (release func()) {
	w.silent.Store(0)
	released := make(chan struct{})
	go func() {
		for seconds := time.Tick(time.Second); ; {
			select {
			case <-released:
				return
			case <-ctx.Done():
				_ = p.Kill()
				return
			case <-seconds:
				if w.silent.Add(1) > patience+int64(w.timeout.Seconds()) {
					_ = p.Kill()
				}
			}
		}
	}()
	return func() { close(released) }
}

// stderrFilter is a worker's standard error. It passes on what authors print, and keeps the runtime's dump.
type stderrFilter struct {
	*launch
	line, dump []byte
}

func (l *stderrFilter) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		l.line = append(l.line, piece...)
		if piece[len(piece)-1] != '\n' && len(l.line) < maxDump {
			continue
		}
		starts := slices.ContainsFunc(dumpStarts, func(start string) bool { return bytes.HasPrefix(l.line, []byte(start)) })
		if l.dump == nil && !starts {
			l.forward(l.line)
		} else if len(l.dump) < maxDump {
			l.dump = append(l.dump, l.line...)
		}
		l.line = l.line[:0]
	}
	return len(data), nil
}

func (l *launch) forward(text []byte) {
	l.writing.Lock()
	defer l.writing.Unlock()
	if len(text) > 0 {
		_, _ = l.stderr.Write(text)
	}
}
