// Package batch runs numbered tasks in worker processes, so that an author's function that hangs or crashes costs one task and not the run.
//
// A job has one part for each component. The scheduler gives each part a lane, which cuts its tasks into chunks.
// A worker runs a chunk, and returns a tally: whatever the kind of work counts. Once a part's tallies are merged,
// one worker finishes the sum into a result. A hang or a crash is an incident, and its worker is replaced.
//
// Tallies are merged in the order of the tasks, so a report does not depend on the number of workers or shards.
package batch

import (
	"context"
	"fmt"
	"io"
	"time"
)

const (
	// DefaultTimeout is how long one task may take, unless Options says otherwise.
	DefaultTimeout = 10 * time.Second
	// MaxIncidents is how many hangs and crashes it takes to drop a component.
	MaxIncidents = 3
	// WorkerCommand starts a worker. Run with it and a Kind's name as its arguments, this binary must call that Kind's Serve.
	WorkerCommand = "worker"
)

// Kind is one kind of work, with settings S, tally T and result R. All three are plain JSON.
type Kind[S, T, R any] struct {
	Name string
	// Open makes a component's runner, once in each worker. Its error ends the run.
	Open func(settings S, component string) (Runner[T, R], error)
	// Merge adds from to into. It is associative, and T's zero value is the empty tally.
	Merge func(into, from *T)
}

// Runner does one component's work. It may run an author's code.
type Runner[T, R any] interface {
	Run(task int, tally *T)
	// Finish is handed the tally of all the tasks, in a worker that may have run none of them.
	Finish(tally *T) R
}

// Printer is a Runner that also writes something for each task.
type Printer interface {
	// Printed returns what it has written since it was last asked, valid until the next Run.
	Printed() []byte
}

// Job is the work to do.
type Job[S any] struct {
	Settings S
	Parts    []Part
}

// Part is Count tasks of one component, numbered from First.
type Part struct {
	Component string `json:"component"`
	First     int    `json:"first"`
	Count     int    `json:"count"`
}

// Options say how to run a job. None of them changes its report.
type Options struct {
	Workers int           // 0 means one for each CPU
	Timeout time.Duration // for each task, and for Finish; 0 means DefaultTimeout
	// InProcess runs the tasks in turn on the calling goroutine, with no guard against hangs and crashes.
	InProcess bool
	Output    io.Writer // gets what a Printer writes, in the order of the tasks
	Stderr    io.Writer // gets what authors print in a worker; nil means os.Stderr
	Progress  func(done, total int)
}

// Outcome is what became of a part.
type Outcome[T, R any] struct {
	Part
	Done      int        `json:"done"` // the tasks in Tally
	Tally     T          `json:"tally"`
	Incidents []Incident `json:"incidents,omitempty"`
	Dropped   bool       `json:"dropped,omitempty"` // tasks were left out after MaxIncidents
	// Result is nil if Finish hung or crashed.
	Result *R `json:"-"`
}

// Report is what became of a job.
type Report[S, T, R any] struct {
	Settings    S
	Outcomes    []Outcome[T, R] // one for each part
	Interrupted bool
}

// Run does the job. If ctx ends first it finishes what it has, and returns that with Interrupted set and no error.
func (k Kind[S, T, R]) Run(ctx context.Context, job Job[S], o Options) (*Report[S, T, R], error) {
	r := newReport[S, T, R](job)
	return r, k.work(ctx, r, o, true, true)
}

func newReport[S, T, R any](job Job[S]) *Report[S, T, R] {
	r := &Report[S, T, R]{Settings: job.Settings, Outcomes: make([]Outcome[T, R], len(job.Parts))}
	for i, part := range job.Parts {
		r.Outcomes[i].Part = part
	}
	return r
}

// work runs the report's tasks, finishes its tallies, or both.
func (k Kind[S, T, R]) work(ctx context.Context, r *Report[S, T, R], o Options, run, finish bool) error {
	if o.Output == nil {
		o.Output = io.Discard
	}
	if o.Progress == nil {
		o.Progress = func(int, int) {}
	}
	if o.InProcess {
		return k.workHere(ctx, r, o, run, finish)
	}
	err := k.schedule(ctx, r, o, run, finish)
	if err == nil && r.Interrupted && finish {
		err = k.schedule(context.WithoutCancel(ctx), r, o, false, true)
	}
	return err
}

func (r *Report[S, T, R]) total() (n int) {
	for i := range r.Outcomes {
		n += r.Outcomes[i].Count
	}
	return n
}

// workHere is work in this process, with no workers.
func (k Kind[S, T, R]) workHere(ctx context.Context, r *Report[S, T, R], o Options, run, finish bool) error {
	done := 0
	total := r.total()
	for i := range r.Outcomes {
		out := &r.Outcomes[i]
		runner, err := k.Open(r.Settings, out.Component)
		if err != nil {
			return fmt.Errorf("%s: %w", out.Component, err)
		}
		for ; run && out.Done < out.Count; out.Done++ {
			r.Interrupted = ctx.Err() != nil
			if r.Interrupted {
				break
			}
			runner.Run(out.First+out.Done, &out.Tally)
			if p, ok := runner.(Printer); ok {
				if _, err := o.Output.Write(p.Printed()); err != nil {
					return err
				}
			}
			done++
			o.Progress(done, total)
		}
		if finish {
			out.Result = new(runner.Finish(&out.Tally))
		}
	}
	return nil
}
