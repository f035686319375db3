package episode

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/suggest"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// SensorError is a tool that is marked as only looking, and yet moves or edits.
type SensorError struct{ Tool *scenario.Tool }

func (e *SensorError) Error() string {
	return fmt.Sprintf("tool %s is marked Senses, but it moves or edits something", e.Tool.Name)
}

// round plans, moves, verifies and scores one batch.
func (e *Episode) round(r *Round, batch []pending, cut bool) error {
	if cause := e.forbidden(batch); cause != "" {
		for i := range batch {
			batch[i].refuse(cause, true)
			r.Outcomes = append(r.Outcomes, e.show(&batch[i]))
			e.budget.spend(false)
		}
		e.budget.assess(0)
		e.lose(r, cause)
		return nil
	}
	started := e.plan(batch)
	r.Cut = e.move(batch, cut)
	for i := range batch {
		p := &batch[i]
		if err := e.verify(p); err != nil {
			return err
		}
		if p.planner {
			e.budget.Used--
			e.budget.spend(true)
		}
		e.outcomes, r.Outcomes = append(e.outcomes, p.Outcome), append(r.Outcomes, e.show(p))
	}
	return e.score(r, started)
}

// forbidden returns why the batch loses a stage that waits for words, or "".
func (e *Episode) forbidden(batch []pending) string {
	stage := e.Stage()
	if !stage.IsText() && !e.reporting {
		return ""
	}
	for i := range batch {
		name := batch[i].Call.Tool
		if tool := e.Task.Env.Tool(name); e.reporting && (tool == nil || !tool.Senses) {
			return "the work is done, and the user waits to be told so, not for " + batch[i].shown.Tool
		}
		if !e.reporting && !slices.Contains(stage.Lookups, name) {
			return "the user waits for an answer, not for " + batch[i].shown.Tool
		}
	}
	return ""
}

// plan asks each tool for its plan against the same world, lets the fault strike, and spends the budget.
func (e *Episode) plan(batch []pending) (started int) {
	v := e.View()
	for i := range batch {
		p := &batch[i]
		if tool := e.Task.Env.Tool(p.Call.Tool); !p.Refused && tool == nil { // only a skill's call gets this far
			var names []string
			for _, t := range e.Task.Env.Tools {
				names = append(names, t.Name)
			}
			p.refuse(suggest.Unknown("tool", p.Call.Tool, names), false)
		} else if !p.Refused {
			var err error
			v.Robot = p.Call.Robot
			if p.plan, err = tool.Plan(v, p.Call.Args); err != nil {
				e.refuseFor(p, err)
			} else if !e.strike(p) {
				v.Reserved = append(slices.Clip(v.Reserved), p.plan.Reserves...)
				started++
			}
		}
		e.budget.spend(p.Fault != "")
	}
	return started
}

// move runs the motions. A call that disturbs what it may not, or whose planner fails, is taken out, and the others run again without it.
// It reports whether it cut a motion short, which it does only if asked.
func (e *Episode) move(batch []pending, cut bool) (shortened bool) {
	var jobs []sim.Job
	var owners []*pending
	for i := range batch {
		if p := &batch[i]; !p.Refused && len(p.plan.Motion) > 0 {
			jobs, owners = append(jobs, sim.Job{Robot: p.Call.Robot, Motion: p.plan.Motion, Group: p.plan.Group}), append(owners, p)
		}
	}
	if cut {
		e.world.Clone().Run(jobs, sim.RunOptions{})
		for i := range jobs {
			if jobs[i].LastContact > 0 {
				jobs[i].Motion, shortened = jobs[i].Motion[:jobs[i].LastContact-1], true
			}
		}
	}
	for len(jobs) > 0 {
		before := e.world.Clone()
		e.world.Run(jobs, sim.RunOptions{Planner: e.config.Planner, Watch: e.Watch})
		i := 0
		for i < len(jobs) && !owners[i].mustUndo(&jobs[i]) {
			i++
		}
		if i == len(jobs) {
			break
		}
		e.world = before
		jobs, owners = slices.Delete(jobs, i, i+1), slices.Delete(owners, i, i+1)
	}
	for i, job := range jobs {
		if job.Err != nil {
			owners[i].Message = job.Err.Error()
		}
	}
	return shortened
}

func (p *pending) mustUndo(job *sim.Job) bool {
	if errors.Is(job.Err, sim.ErrPlanner) {
		p.Message, p.Retry, p.planner = job.Err.Error(), true, true
		return true
	}
	stray := slices.DeleteFunc(job.Moved, func(name string) bool { return slices.Contains(p.plan.Moves, name) })
	if len(stray) > 0 {
		p.Message = "the call disturbed " + strings.Join(stray, ", ") + ", which it may not move, and was undone"
	}
	return len(stray) > 0
}

// verify asks the tool how a call went that ran to its end, and on success makes its edits and logs.
func (e *Episode) verify(p *pending) error {
	if p.Refused || p.Message != "" {
		return nil
	}
	result := scenario.Success("done")
	if p.plan.Verify != nil {
		v := e.View()
		v.Robot = p.Call.Robot
		result = p.plan.Verify(v)
	}
	if tool := e.Task.Env.Tool(p.Call.Tool); tool.Senses && (len(result.Edits) > 0 || len(p.plan.Moves) > 0) {
		return &SensorError{tool}
	}
	if p.OK, p.Message, p.Data = result.OK, result.Message, result.Data; !p.OK {
		return nil
	}
	if err := e.edit(result.Edits); err != nil {
		return fmt.Errorf("tool %s made an edit that cannot be made: %w", p.Call.Tool, err)
	}
	entries := slices.Clip(result.Logs)
	for _, edit := range result.Edits {
		if entry, ok := edit.Entry(); ok {
			entries = append(entries, entry)
		}
	}
	for _, entry := range entries {
		entry.Tool, entry.Robot, entry.Stage = p.Call.Tool, p.Call.Robot, e.stage
		e.log = append(e.log, entry)
	}
	return nil
}
