package batch

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
)

// maxWaiting bounds the bytes of finished work that wait behind a slow task, and so keeps memory flat.
const maxWaiting = 8 << 20

type scheduler[S, T, R any] struct {
	Options
	kind    Kind[S, T, R]
	report  *Report[S, T, R]
	lanes   []lane[T]
	finish  bool
	waiting int // the bytes of the pieces that are not merged yet
	total   int
}

// assignment is an order for a worker, and then the worker's answer to it.
type assignment struct {
	order
	lane   int
	chunk  chunk
	worker *worker
	answer answer
}

func (k Kind[S, T, R]) schedule(ctx context.Context, r *Report[S, T, R], o Options, run, finish bool) error {
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	if o.Stderr == nil {
		o.Stderr = os.Stderr
	}
	first, err := json.Marshal(hello[S]{r.Settings, o.Timeout})
	if err != nil {
		return err
	}
	s := &scheduler[S, T, R]{Options: o, kind: k, report: r, finish: finish, total: r.total()}
	for i := range r.Outcomes {
		out := &r.Outcomes[i]
		l := lane[T]{next: out.First, merged: out.First, end: out.First, size: 1, pieces: map[int]piece[T]{}}
		if run {
			l.end += out.Count
		}
		l.finishing = out.isFinished()
		s.lanes = append(s.lanes, l)
	}
	return s.loop(ctx, &launch{kind: k.Name, hello: first, timeout: o.Timeout, stderr: o.Stderr})
}

// loop keeps the workers busy until there is nothing left to assign.
func (s *scheduler[S, T, R]) loop(ctx context.Context, launch *launch) error {
	working, abort := context.WithCancel(ctx)
	var idle []*worker
	busy := 0
	returns := make(chan assignment)
	defer func() {
		abort()
		for ; busy > 0; busy-- {
			idle = append(idle, (<-returns).worker)
		}
		for _, w := range idle {
			w.stop()
		}
	}()
	for {
		for busy < s.Workers {
			e, ok, err := s.nextAssignment()
			if err != nil {
				return err
			}
			if !ok {
				break
			}
			e.worker = (&worker{launch: launch})
			if len(idle) > 0 {
				e.worker = idle[len(idle)-1]
				idle = idle[:len(idle)-1]
			}
			busy++
			go func() {
				e.answer = e.worker.do(working, e.order)
				returns <- e
			}()
		}
		if busy == 0 {
			return nil
		}
		e := <-returns
		busy--
		idle = append(idle, e.worker)
		if ctx.Err() != nil {
			return s.interrupt()
		}
		if err := s.receive(e); err != nil {
			return err
		}
	}
}

// nextAssignment returns a chunk to run, or a complete tally to finish. It returns false if there is neither for now.
func (s *scheduler[S, T, R]) nextAssignment() (e assignment, ok bool, err error) {
	for i := range s.lanes {
		l := &s.lanes[i]
		out := &s.report.Outcomes[i]
		if c, ok := l.take(s.Workers, s.waiting < maxWaiting); ok {
			return assignment{order: order{Component: out.Component, From: c.from, To: c.to, Announce: c.announced()}, lane: i, chunk: c}, true, nil
		}
		if s.finish && !l.finishing && l.merged >= l.end {
			l.finishing = true
			tally, err := json.Marshal(&out.Tally)
			return assignment{order: order{Component: out.Component, From: Finishing, Tally: tally}, lane: i}, true, err
		}
	}
	return e, false, nil
}

// receive takes in a worker's answer.
func (s *scheduler[S, T, R]) receive(e assignment) error {
	l := &s.lanes[e.lane]
	out := &s.report.Outcomes[e.lane]
	a := e.answer
	switch {
	case a.err != nil:
		return fmt.Errorf("%s: %w", out.Component, a.err)
	case e.Tally != nil && a.Incident != nil:
		out.Incidents = append(out.Incidents, *a.Incident)
		s.showProgress()
		return nil
	case e.Tally != nil:
		out.Result = new(R)
		s.showProgress()
		return json.Unmarshal(a.Value, out.Result)
	case a.Incident != nil:
		l.noteIncident(e.chunk, a.Incident)
	default:
		p := piece[T]{to: e.To, tally: new(T), printed: a.printed, incident: e.chunk.suspect, size: len(a.Value) + len(a.printed)}
		if err := json.Unmarshal(a.Value, p.tally); err != nil {
			return err
		}
		if p.incident != nil {
			p.incident.Detail += fmt.Sprintf(" (in one of tasks %d to %d, and not when they were run again)", e.From, e.To-1)
		}
		l.resize(e.chunk, a.Took, len(a.printed))
		l.pieces[e.From] = p
		s.waiting += p.size
	}
	return s.advance(l, out)
}

// advance merges the pieces that are next in order.
func (s *scheduler[S, T, R]) advance(l *lane[T], out *Outcome[T, R]) error {
	for l.merged < l.end {
		p, ok := l.pieces[l.merged]
		if !ok {
			break
		}
		if err := s.merge(l, out, l.merged, p); err != nil {
			return err
		}
		l.merged = p.to
		if len(out.Incidents) >= MaxIncidents {
			l.end = l.merged
			out.Dropped = l.merged < out.First+out.Count
		}
	}
	// Work past the end of a dropped part is thrown away.
	for from, p := range l.pieces {
		if from >= l.end {
			s.waiting -= p.size
			delete(l.pieces, from)
		}
	}
	s.showProgress()
	return nil
}

// showProgress counts a part's last task as done only once the part is finished, which may take longer than all its tasks.
func (s *scheduler[S, T, R]) showProgress() {
	left := 0
	for i := range s.lanes {
		out := &s.report.Outcomes[i]
		tasks := s.lanes[i].end - s.lanes[i].merged
		if s.finish && !out.isFinished() {
			tasks = max(tasks, min(1, out.Count))
		}
		left += tasks
	}
	s.Progress(s.total-left, s.total)
}

func (o *Outcome[T, R]) isFinished() bool {
	return o.Result != nil || slices.ContainsFunc(o.Incidents, func(in Incident) bool { return in.Task == Finishing })
}

func (s *scheduler[S, T, R]) merge(l *lane[T], out *Outcome[T, R], from int, p piece[T]) error {
	delete(l.pieces, from)
	s.waiting -= p.size
	if p.incident != nil {
		out.Incidents = append(out.Incidents, *p.incident)
	}
	if p.tally == nil {
		return nil
	}
	s.kind.Merge(&out.Tally, p.tally)
	out.Done += p.to - from
	if len(p.printed) == 0 {
		return nil
	}
	_, err := s.Output.Write(p.printed)
	return err
}

// interrupt merges all the work that is done, even if tasks before it are missing.
func (s *scheduler[S, T, R]) interrupt() error {
	s.report.Interrupted = true
	for i := range s.lanes {
		l := &s.lanes[i]
		for _, from := range slices.Sorted(maps.Keys(l.pieces)) {
			if err := s.merge(l, &s.report.Outcomes[i], from, l.pieces[from]); err != nil {
				return err
			}
		}
	}
	return nil
}
