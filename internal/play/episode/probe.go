package episode

import (
	"errors"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/scenario"
)

// ErrUnsupported is the error for what the episode's backend cannot do. A check that meets it reports "not checked".
var ErrUnsupported = errors.New("this world cannot do that")

// Judge returns what the present action stage's goals give now, in real names.
func (e *Episode) Judge() (reward int, goals []GoalStatus, err error) {
	defer source.Catch(&err)
	return e.backend.Judge()
}

// Forcing returns a clone, taken on entry to a stage, in which one of its faults is forced. It returns nil if the fault chooses no body.
func (e *Episode) Forcing(fault int) (c *Episode, err error) {
	defer source.Catch(&err)
	c = e.Clone()
	forcer, ok := c.backend.(Forcer)
	if !ok {
		return nil, ErrUnsupported
	}
	c.setBudget(c.Stage(), true)
	if strikes, err := forcer.Force(fault); err != nil || !strikes {
		return nil, err
	}
	return c, nil
}

// Preview is what a call would do from the present state.
type Preview struct {
	Refusal error // why the tool refuses the call; the rest is then zero
	Plan    scenario.Plan
	// Result is what the tool says of a call that needs no motion. For one that does, it is zero.
	Result scenario.Result
}

// Preview asks a tool for its plan, in real names, and changes nothing.
func (e *Episode) Preview(call scenario.Call) (p Preview, err error) {
	defer source.Catch(&err)
	previewer, ok := e.backend.(Previewer)
	if !ok {
		return p, ErrUnsupported
	}
	p.Plan, p.Refusal = previewer.Preview(call)
	if p.Refusal == nil && len(p.Plan.Motion) == 0 && p.Plan.Verify != nil {
		view := e.View()
		view.Robot = call.Robot
		p.Result = p.Plan.Verify(view)
	}
	return p, nil
}

// Unmade returns the first step of a fixed solution that the outcomes do not cover. Its Calls are empty if there is none.
func Unmade(solution scenario.Solution, outcomes []scenario.Outcome) scenario.Step {
	if !solution.Fixed() {
		return scenario.Step{}
	}
	step, _ := solution.Next(scenario.View{Outcomes: outcomes})
	return step
}
