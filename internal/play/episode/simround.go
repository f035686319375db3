package episode

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// SensorError is a tool that is marked as only looking, and yet moves or edits.
type SensorError struct{ Tool *scenario.Tool }

func (e *SensorError) Error() string {
	return fmt.Sprintf("tool %s is marked Senses, but it moves or edits something", e.Tool.Name)
}

// planned is a call with the plan that its tool made.
type planned struct {
	*Attempt
	plan scenario.Plan
}

func (s *simulator) Round(batch Batch) (Ran, error) {
	calls := make([]planned, len(batch.Calls))
	for i, attempt := range batch.Calls {
		calls[i].Attempt = attempt
	}
	var ran Ran
	ran.Started = s.plan(calls, batch.Spent)
	ran.MayCarry = ran.Started > 1
	ran.Moved = slices.ContainsFunc(calls, func(p planned) bool { return !p.Refused && len(p.plan.Motion) > 0 })
	ran.Cut = s.move(calls, batch)
	for i := range calls {
		if err := s.verify(&calls[i]); err != nil {
			return ran, err
		}
		s.outcomes = append(s.outcomes, calls[i].Outcome)
	}
	return ran, nil
}

func (s *simulator) Preview(call scenario.Call) (scenario.Plan, error) {
	view := s.View()
	view.Robot = call.Robot
	return s.planOne(view, call)
}

func (s *simulator) planOne(view scenario.View, call scenario.Call) (scenario.Plan, error) {
	tool := s.task.Env.Tool(call.Tool)
	if tool != nil {
		return tool.Plan(view, call.Args)
	}
	// The executor refuses an agent's unknown tool, so this is a skill's.
	var names []string
	for _, t := range s.task.Env.Tools {
		names = append(names, t.Name)
	}
	return scenario.Plan{}, errors.New(suggest.Unknown("tool", call.Tool, names))
}

// plan asks each tool for its plan against the same world, and lets the fault strike.
func (s *simulator) plan(calls []planned, spent int) (started int) {
	view := s.View()
	for i := range calls {
		p := &calls[i]
		if p.Refused {
			continue
		}
		view.Robot = p.Call.Robot
		var err error
		p.plan, err = s.planOne(view, p.Call)
		if err != nil {
			p.Refuse(err)
		} else if !s.strike(p, spent+i) {
			view.Reserved = append(slices.Clip(view.Reserved), p.plan.Reserves...)
			started++
		}
	}
	return started
}

// move runs the motions. A call that disturbs what it may not, or whose planner fails, is taken out, and the others run again without it.
// It reports whether it cut a motion short, which it does only if the batch asks.
func (s *simulator) move(calls []planned, batch Batch) (shortened bool) {
	var jobs []sim.Job
	var owners []*planned
	for i := range calls {
		p := &calls[i]
		if !p.Refused && len(p.plan.Motion) > 0 {
			jobs = append(jobs, sim.Job{Robot: p.Call.Robot, Motion: p.plan.Motion, Group: p.plan.Group})
			owners = append(owners, p)
		}
	}
	if batch.Cut {
		s.world.Clone().Run(jobs, sim.RunOptions{})
		for i := range jobs {
			if jobs[i].LastContact > 0 {
				jobs[i].Motion = jobs[i].Motion[:jobs[i].LastContact-1]
				shortened = true
			}
		}
	}
	options := sim.RunOptions{Planner: s.config.Planner}
	if watch := batch.Watch; watch != nil {
		options.Watch = func(world sim.Snapshot) { watch(frame.Frame{Snapshot: world}) }
	}
	for len(jobs) > 0 {
		before := s.world.Clone()
		s.world.Run(jobs, options)
		i := 0
		for i < len(jobs) && !owners[i].mustUndo(&jobs[i]) {
			i++
		}
		if i == len(jobs) {
			break
		}
		s.world = before
		jobs = slices.Delete(jobs, i, i+1)
		owners = slices.Delete(owners, i, i+1)
	}
	for i, job := range jobs {
		if job.Err != nil {
			owners[i].Message = job.Err.Error()
		}
	}
	return shortened
}

// mustUndo reports whether a job has to be taken back, and then says why in the call's message.
func (p *planned) mustUndo(job *sim.Job) bool {
	if errors.Is(job.Err, sim.ErrPlanner) {
		p.Message = job.Err.Error()
		p.Retry = true
		p.PlannerFailed = true
		return true
	}
	stray := slices.DeleteFunc(job.Moved, func(name string) bool { return slices.Contains(p.plan.Moves, name) })
	if len(stray) > 0 {
		p.Message = "the call disturbed " + strings.Join(stray, ", ") + ", which it may not move, and was undone"
	}
	return len(stray) > 0
}

// verify asks the tool how a call went that ran to its end, and on success makes its edits and logs.
func (s *simulator) verify(p *planned) error {
	if p.Refused || p.Message != "" {
		return nil
	}
	result := scenario.Success("done")
	if p.plan.Verify != nil {
		view := s.View()
		view.Robot = p.Call.Robot
		result = p.plan.Verify(view)
	}
	tool := s.task.Env.Tool(p.Call.Tool)
	if tool.Senses && (len(result.Edits) > 0 || len(p.plan.Moves) > 0) {
		return &SensorError{tool}
	}
	p.OK = result.OK
	p.Message = result.Message
	p.Data = result.Data
	if !p.OK {
		return nil
	}
	if err := s.edit(result.Edits); err != nil {
		return fmt.Errorf("tool %s made an edit that cannot be made: %w", p.Call.Tool, err)
	}
	entries := slices.Clip(result.Logs)
	for _, edit := range result.Edits {
		if entry, ok := edit.Entry(); ok {
			entries = append(entries, entry)
		}
	}
	for _, entry := range entries {
		entry.Tool = p.Call.Tool
		entry.Robot = p.Call.Robot
		entry.Stage = s.stage
		s.log = append(s.log, entry)
	}
	return nil
}
