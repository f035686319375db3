// Package mass is test-requests: it samples a definition's tasks in bulk, traces, plays and exports them, and sums them up.
package mass

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/check/distinct"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// Version is the format of the JSON summary and of each exported task.
	Version = 1
	// MaxCount is the most tasks in one run, and the highest first task.
	MaxCount = 1_000_000_000

	phaseExecute requests.Phase = "execute"
)

// Settings are what every task of a run shares.
type Settings struct {
	Case    play.Case `json:"case"` // that of the first task
	Execute bool      `json:"execute"`
	Trace   bool      `json:"trace"`  // print each task's trace
	Export  bool      `json:"export"` // print each task's record
}

// Result holds, by the key of its cause, a failure with its chain shrunk.
type Result map[string]Failure

// Kind is this work, for package batch.
var Kind = batch.Kind[Settings, Tally, Result]{Name: "mass", Merge: (*Tally).merge,
	Open: func(s Settings, _ string) (batch.Runner[Tally, Result], error) { return open(s) }}

// Job returns count tasks, from that of the settings' Case.
func (s Settings) Job(count int) batch.Job[Settings] {
	return batch.Job[Settings]{Settings: s, Parts: []batch.Part{{Component: s.Case.Component, First: s.Case.Task, Count: count}}}
}

// Check returns the mistake in the name, the options or the set-up. It runs none of the author's code.
func (s Settings) Check() error {
	_, err := open(s)
	return err
}

func (s Settings) caseOf(task int) play.Case {
	s.Case.Task = task
	return s.Case
}

type runner struct {
	Settings
	component play.Component
	sampler   *requests.Sampler
	chain     requests.Chain
	played    played
	tracer    tracer
	out       bytes.Buffer
}

func open(s Settings) (*runner, error) {
	component, err := play.FindFor(s.Case.Component, s.Case.Options)
	if err != nil {
		return nil, err
	}
	if component.Definition == nil {
		return nil, fmt.Errorf("%s is a preset, and only a definition has requests: try it with test-tools", component.Name())
	}
	r := &runner{Settings: s, component: component}
	if r.sampler, err = requests.New(*component.Definition, s.Case.Sampling()); err != nil {
		return nil, fmt.Errorf("%s: %w", component.Name(), err)
	}
	r.tracer = tracer{out: &r.out, sampler: r.sampler}
	return r, nil
}

// Run samples one task, and plays it if asked to.
func (r *runner) Run(task int, tally *Tally) {
	if r.Trace {
		r.tracer.begin(task, r.Case.Seed)
	}
	failure := r.judge(task, &r.chain, r.sample(task))
	if failure != nil {
		tally.addFailure(failure, r.chain.Draws)
	} else {
		tally.addChain(task, &r.chain, distinct.Task(&r.chain.Task))
		tally.addPlayed(&r.played)
	}
	if r.Trace {
		r.tracer.end(&r.chain, &r.played, failure, r.Case.MaxStages)
	}
	if r.Export {
		r.export(task, failure)
	}
}

func (r *runner) sample(task int) error {
	if len(r.Case.Draws) > 0 {
		return r.sampler.Replay(task, r.Case.Draws, &r.chain)
	}
	return r.sampler.Sample(task, &r.chain)
}

// Printed returns the traces and records since it was last asked.
func (r *runner) Printed() []byte {
	defer r.out.Reset()
	return r.out.Bytes()
}

// judge plays a sampled chain if asked to, and returns its failure or nil.
func (r *runner) judge(task int, chain *requests.Chain, err error) *Failure {
	r.played = played{steps: r.played.steps[:0]}
	if err == nil && r.Execute && len(chain.Task.Stages) > 0 {
		err = r.played.run(r.component, r.caseOf(task), &chain.Task, r.Trace || r.Export)
	}
	if err == nil {
		return nil
	}
	f := &Failure{Case: r.caseOf(task), Phase: phaseExecute, Request: r.sampler.Label(-1), Chain: []string{}}
	stage := -1
	if sampling, ok := errors.AsType[*requests.Error](err); ok {
		f.Phase = sampling.Phase
		f.Request = sampling.Request
		err = sampling.Err
		if invalid, ok := errors.AsType[*scenario.StageError](err); ok && f.Phase == requests.PhaseValidation {
			stage = invalid.Index
		}
	} else if stage = r.played.stage; stage >= 0 {
		f.Request = r.sampler.Label(chain.Draws[chain.DrawOf(stage)].Index)
	}
	f.Message = fmt.Sprintf("%.2000s", err)
	f.BadOption = errors.Is(err, scenario.ErrOption)
	if stage >= 0 {
		f.Stage = chain.Task.Stages[stage].Name
		f.File, f.Line = chain.Task.Stages[stage].Source()
	}
	// The message is left out of the cause, since it varies with what was drawn.
	f.Cause = fmt.Sprintf("%s | %s | %s", f.Phase, f.Request, f.Stage)
	if p, ok := errors.AsType[*source.Panic](err); ok {
		f.File = p.File
		f.Line = p.Line
		f.Cause += fmt.Sprintf(" | %s:%d", p.File, p.Line)
	}
	for _, d := range chain.Draws {
		f.Chain = append(f.Chain, r.sampler.Label(d.Index))
	}
	return f
}

// Finish shrinks the first chain of each cause.
func (r *runner) Finish(tally *Tally) Result {
	r.sampler.Watch = nil
	result := Result{}
	for _, key := range slices.Sorted(maps.Keys(tally.Causes)) {
		result[key] = r.shrink(tally.Causes[key].First)
	}
	return result
}

func (r *runner) shrink(f Failure) Failure {
	task := f.Case.Task
	cause := f.Cause
	fails := func(chain *requests.Chain, err error) bool {
		batch.Alive()
		again := r.judge(task, chain, err)
		if again == nil || again.Cause != cause {
			return false
		}
		f = *again
		return true
	}
	// Only a replay that fails can be shrunk, and none passes the guard on the number of requests.
	if !fails(&r.chain, r.sample(task)) || f.Phase == requests.PhaseGeneration {
		return f
	}
	if draws := r.sampler.Shrink(task, r.chain.Draws, fails); len(draws) < len(r.chain.Draws) {
		f.Case.Draws = draws
	}
	return f
}
