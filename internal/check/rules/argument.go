package rules

import (
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

// argument is one argument of one call of an interaction, or one item of it if it is a list.
type argument struct {
	in    *playthrough.Interaction
	step  int // in the interaction
	call  int // in the step
	index int // in the call
	item  int // in the list, or -1
	param scenario.Param
	value any
}

// arguments yields the arguments of the interaction's calls that acted and succeeded. It yields a list, and then each of its items.
func arguments(in *playthrough.Interaction) iter.Seq[argument] {
	return func(yield func(argument) bool) {
		for i, step := range in.Steps {
			for k, call := range step.Action.Calls {
				tool := step.Stage.Run.Task.Env.Tool(call.Tool)
				if tool == nil || tool.Senses || !step.OK() {
					continue
				}
				for n, arg := range call.Args {
					p := slices.IndexFunc(tool.Params, func(p scenario.Param) bool { return p.Name == arg.Name })
					if p >= 0 && !yieldItems(argument{in, i, k, n, -1, tool.Params[p], arg.Value}, yield) {
						return
					}
				}
			}
		}
	}
}

func yieldItems(a argument, yield func(argument) bool) bool {
	if !yield(a) {
		return false
	}
	items, _ := a.value.([]any)
	for i, item := range items {
		a.item = i
		a.value = item
		if !yield(a) {
			return false
		}
	}
	return true
}

func (a argument) recorded() *playthrough.Step { return a.in.Steps[a.step] }
func (a argument) stage() *playthrough.Stage   { return a.recorded().Stage }
func (a argument) made() scenario.Call         { return a.recorded().Action.Calls[a.call] }

// stepWith returns the argument's step with another value in its place.
func (a argument) stepWith(value any) scenario.Step {
	calls := slices.Clone(a.recorded().Action.Calls)
	args := slices.Clone(calls[a.call].Args)
	if list, ok := args[a.index].Value.([]any); ok && a.item >= 0 {
		list = slices.Clone(list)
		list[a.item] = value
		value = list
	}
	args[a.index].Value = value
	calls[a.call].Args = args
	return scenario.Step{Calls: calls}
}

// with returns the interaction's moves with another value in the argument's place.
func (a argument) with(value any) []analysis.Move {
	return analysis.Replacing(a.in, a.step, a.step+1, analysis.Mutants(a.stepWith(value))...)
}

// renaming returns the interaction's moves with other in place of the argument's name, from its step to the end of its stage.
// It also returns how many steps that changes.
func (a argument) renaming(other string) (moves []analysis.Move, changed int) {
	moves = analysis.Recorded(a.in.Steps)
	for later := range arguments(a.in) {
		if name, ok := later.value.(string); ok && name == a.value && later.step >= a.step && later.stage() == a.stage() {
			moves[later.step] = analysis.Move{Step: later.stepWith(other), Mutant: true}
			changed++
		}
	}
	return moves, changed
}

// others returns the other names that the argument could take. One with no tags takes those that are listed beside its own.
func (a argument) others() []string {
	name, _ := a.value.(string)
	view := a.recorded().Before.View()
	values := a.param.Values(view)
	if len(values) == 0 {
		values = peers(view, name)
	}
	return without(values, []string{name})
}

// throughStage returns the moves up to the end of one of the interaction's stages. They must be as many as its steps.
func throughStage(in *playthrough.Interaction, s *playthrough.Stage, moves []analysis.Move) []analysis.Move {
	return moves[:slices.Index(in.Steps, s.Steps[len(s.Steps)-1])+1]
}

// nextCall returns the call that the robot of call k of step i makes next in the same stage.
func nextCall(in *playthrough.Interaction, i, k int) (scenario.Call, bool) {
	step := in.Steps[i]
	robot := step.Before.RobotOf(step.Action.Calls[k])
	for _, later := range in.Steps[i+1:] {
		for _, o := range later.Replies {
			if later.Stage == step.Stage && o.OK && o.Call.Robot == robot {
				return o.Call, true
			}
		}
	}
	return scenario.Call{}, false
}

// onlyLooksOrMakesWay reports whether a call is a drive with no purpose of its own: to look from there, or to be out of the way.
func onlyLooksOrMakesWay(in *playthrough.Interaction, i, k int) (looks, makesWay bool) {
	step := in.Steps[i]
	// A Python base is moved by a state update, with all that it carries.
	mayTravel := step.Stage.Guessed != nil && len(step.Before.Robots()) > 1 && !step.Last().Moved
	if !mayTravel && !step.OnlyTravels() {
		return false, false
	}
	next, ok := nextCall(in, i, k)
	return ok && step.Stage.Run.Senses(next), !ok && step.Last().Reward == 0
}
