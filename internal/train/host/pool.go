// Package host keeps open episodes in worker processes, so that an author's hang or crash ends one episode and no other.
//
// A Case and its actions decide an episode. So the parent keeps only those, and when a worker dies or is held up,
// its other episodes are played again in another one, unseen by their clients.
package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play"
)

// DefaultMostWorkers keeps the memory of a server on a large machine near that on a small one.
const DefaultMostWorkers = 8

// maxStalled is the most workers that are left to a slow step at one time. Beyond it, the other episodes of such a worker wait.
const maxStalled = 16

// Options set up a Pool.
type Options struct {
	Case    play.Case     // every episode's, but for the seed and the task's number
	Workers int           // 0 means one for each CPU, up to DefaultMostWorkers
	Timeout time.Duration // for one reset or step; 0 means batch.DefaultTimeout
	Stderr  io.Writer     // gets what authors print, and their errors
	// Model asks the model judge. It is nil if there is none.
	Model func(system, question string) (string, error)
	// Script makes each step come with the lines of a script that repeats it.
	Script bool
	// Quiet keeps the faults of an author's code off Stderr.
	Quiet bool
}

// Pool is the workers. They start when they are first needed.
type Pool struct {
	Options
	hello    []byte
	stderr   io.Writer
	sessions atomic.Uint64

	mutex    sync.Mutex
	shared   []*worker
	solitary map[*worker]bool // each has one order that is suspected of a crash
	closed   bool
}

// NewPool returns a pool that closes when ctx ends. Close it in any case.
func NewPool(ctx context.Context, o Options) *Pool {
	o.Workers = cmp.Or(o.Workers, min(runtime.GOMAXPROCS(0), DefaultMostWorkers))
	o.Timeout = cmp.Or(o.Timeout, batch.DefaultTimeout)
	line, _ := json.Marshal(hello{Case: o.Case, Timeout: o.Timeout, Model: o.Model != nil, Script: o.Script}) // it is plain data
	p := &Pool{Options: o, hello: append(line, '\n'), stderr: &lockedWriter{out: o.Stderr}, solitary: map[*worker]bool{}}
	context.AfterFunc(ctx, p.Close)
	return p
}

// Try opens the Case's own task, to find a mistake in the command before any client does. It prints the task's notices.
// A fault of the author's in that one task is printed and is no error, since other tasks may be sound.
func (p *Pool) Try() error {
	session := p.NewSession()
	defer session.Close()
	first, err := session.Reset(p.Case.Seed, p.Case.Task)
	for _, notice := range first.Notices {
		fmt.Fprintln(p.stderr, "notice:", notice)
	}
	if problem := ProblemOf(err); problem != nil && (problem.Authors() || problem.Kind == EmptyTask) {
		return nil
	}
	return err
}

// Close ends the workers. Steps that are under way return [context.Canceled].
func (p *Pool) Close() {
	p.mutex.Lock()
	p.closed = true
	all := slices.Clone(p.shared)
	for w := range p.solitary {
		all = append(all, w)
	}
	p.mutex.Unlock()
	for _, w := range all {
		w.stop()
	}
}

func (p *Pool) isClosed() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.closed
}

// place returns the worker for one more episode: the one that has the fewest, or a new one if there is room.
func (p *Pool) place() (*worker, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return nil, context.Canceled
	}
	var kept, ready []*worker
	for _, w := range p.shared {
		stalled, dead := w.state()
		if !dead {
			kept = append(kept, w)
		}
		switch {
		case dead || stalled:
		case len(ready) < p.Workers:
			ready = append(ready, w)
		case w.episodes.Load() == 0:
			w.process.Kill() // it stood in for one that was held up
		}
	}
	p.shared = kept
	slices.SortStableFunc(ready, func(a, b *worker) int { return cmp.Compare(a.episodes.Load(), b.episodes.Load()) })
	if len(ready) == 0 || len(ready) < p.Workers && ready[0].episodes.Load() > 0 {
		w, err := startWorker(p)
		if err != nil {
			return nil, err
		}
		p.shared = append(p.shared, w)
		ready = []*worker{w}
	}
	ready[0].episodes.Add(1)
	return ready[0], nil
}

func (p *Pool) mayStall() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	stalledNow := 0
	for _, w := range p.shared {
		if stalled, dead := w.state(); stalled && !dead {
			stalledNow++
		}
	}
	return stalledNow < maxStalled
}

// alone gives an order a process of its own, so that a crash can be nobody else's.
func (p *Pool) alone(o order) outcome {
	w, err := p.startSolitary()
	if err != nil {
		return outcome{fate: lost, err: err}
	}
	result := make(chan outcome, 1)
	w.submit(o, result)
	got := <-result
	w.stop()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.solitary, w)
	return got
}

func (p *Pool) startSolitary() (*worker, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return nil, context.Canceled
	}
	w, err := startWorker(p)
	if err == nil {
		p.solitary[w] = true
	}
	return w, err
}

// lockedWriter lets the workers and the sessions share a stream.
type lockedWriter struct {
	mutex sync.Mutex
	out   io.Writer
}

func (l *lockedWriter) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.out.Write(data)
}
