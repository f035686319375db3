package scenario

import (
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
)

// Solution is the author's statement of how a stage is meant to be won. It powers hint, solve, the oracle agent and most checks.
// On a text stage it makes the lookups; the words then come from the Answer unless it gives its own. The zero Solution is none.
type Solution struct {
	calls []Call
	steps []Step
	next  func(View) (Step, bool)
	origin
}

// Calls is the solution that makes these calls, one after another. A call that fails for a passing cause, such as a one-off fault, is made again.
func Calls(calls ...Call) Solution { return Solution{calls: calls, origin: origin{source.Here()}} }

// Steps is like Calls, for steps in which several robots move together.
func Steps(steps ...Step) Solution { return Solution{steps: steps, origin: origin{source.Here()}} }

// Solve is the solution that looks before each step, and so can work around a fault. next returns false when it has nothing to do.
// It keeps no state of its own: View.Outcomes says what has been tried.
func Solve(next func(View) (Step, bool)) Solution {
	return Solution{next: next, origin: origin{source.Here()}}
}

// Do is the step of one or more calls, in the form that Solve's function returns.
func Do(calls ...Call) (Step, bool) { return Step{Calls: calls}, true }

// IsZero reports whether there is no solution.
func (s Solution) IsZero() bool { return s.next == nil && len(s.calls)+len(s.steps) == 0 }

// Fixed reports whether the solution is a list, which cannot adapt.
// For the commands.
func (s Solution) Fixed() bool { return s.next == nil }

// Next returns the step to take in v.
// For the commands.
func (s Solution) Next(v View) (Step, bool) {
	if s.next != nil {
		return s.next(v)
	}
	// A fixed list keeps no position of its own. It is matched against the stage's outcomes, and the first call left over is next.
	made := v.Outcomes
	for i := range s.calls {
		left, used := unmade(s.calls[i:i+1], made)
		if len(left) > 0 {
			return Do(left...)
		}
		made = made[used:]
	}
	for _, step := range s.steps {
		left, used := unmade(step.Calls, made)
		if len(left) > 0 || len(step.Calls) == 0 {
			return Step{left, step.Say}, true
		}
		made = made[used:]
	}
	return Step{}, false
}

// unmade returns the calls that have no outcome yet. used is the number of outcomes up to the last one that matched a call.
func unmade(calls []Call, outcomes []Outcome) (left []Call, used int) {
	for _, c := range calls {
		i := slices.IndexFunc(outcomes, func(o Outcome) bool { return !o.Retry && c.matches(o.Call) })
		if i < 0 {
			left = append(left, c)
		}
		used = max(used, i+1)
	}
	return left, used
}
