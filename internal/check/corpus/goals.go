package corpus

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func task(env scenario.Env, stages ...scenario.Stage) scenario.Task {
	return scenario.Task{Env: env, Stages: stages}
}

func all(goals ...scenario.Goal) []scenario.Goal { return goals }

// order is the stage that the calls win, with their number as its target.
func order(words string, goals []scenario.Goal, calls ...scenario.Call) scenario.Stage {
	return scenario.Stage{Name: "Order", Instruction: words, Goals: goals, TargetCalls: len(calls), Solution: scenario.Calls(calls...)}
}

// unsolved is a stage whose author gave no solution.
func unsolved(words string, target int, goals ...scenario.Goal) scenario.Stage {
	return scenario.Stage{Name: "Order", Instruction: words, Goals: goals, TargetCalls: target}
}

// put is the stage that wants one item in one place.
func put(words, item, place string) scenario.Stage {
	return order(words, all(kit.At(item, place)), move(item, place))
}

func is(device, want string) scenario.Goal { return kit.HasProp(device, "state", want) }

// when is the goal that is met while a condition holds. what names the condition.
func when(what string, subjects []string, holds func(scenario.View) bool) scenario.Goal {
	return scenario.NewGoal("Holds", scenario.Roles{Subjects: subjects}, func(v scenario.View) scenario.Verdict {
		if holds(v) {
			return scenario.Met(what)
		}
		return scenario.Pending("it is not yet so that " + what)
	})
}

// within is met while a device's number is in a range, both ends included.
func within(device string, least, most int) scenario.Goal {
	return when("the "+device+" is set right", []string{device}, func(v scenario.View) bool {
		return least <= number(v, device) && number(v, device) <= most
	})
}

// stays is the guard that fails once a device leaves a state.
func stays(device, want string) scenario.Goal {
	return scenario.NewGoal("Stays", scenario.Roles{Guards: []string{device}}, func(v scenario.View) scenario.Verdict {
		if state(v, device) != want {
			return scenario.Failed(device + " is no longer " + want)
		}
		return scenario.Met(device + " is still " + want)
	})
}

// untouched is the guard that fails once the stage has acted on one of the things.
func untouched(things ...string) scenario.Goal {
	return scenario.NewGoal("Untouched", scenario.Roles{Guards: things}, func(v scenario.View) scenario.Verdict {
		for _, entry := range v.StageLog {
			if slices.Contains(things, entry.Value) {
				return scenario.Failed(entry.Value + " was to be left alone")
			}
		}
		return scenario.Met("the rest was left alone")
	})
}

// precedes is the guard that fails if the stage acts on late before it has acted on early.
func precedes(early, late string) scenario.Goal {
	return scenario.NewGoal("Precedes", scenario.Roles{Subjects: []string{early, late}}, func(v scenario.View) scenario.Verdict {
		for _, entry := range v.StageLog {
			if entry.Value == early {
				break
			}
			if entry.Value == late {
				return scenario.Failed(late + " came before " + early)
			}
		}
		return scenario.Met("nothing is out of order")
	})
}

// pressOnly is the stage that wants some of the buttons down, in any order, and none of the others.
func pressOnly(words string, buttons []string, wanted ...string) scenario.Stage {
	goals := all(untouched(kit.Without(buttons, wanted...)...))
	var calls []scenario.Call
	for _, button := range wanted {
		goals = append(goals, kit.Pressed(button))
		calls = append(calls, press(button))
	}
	return order(words, goals, calls...)
}

// paged wants one page to these people. If inOrder is set, they must also be listed in this order.
func paged(people []string, inOrder bool) scenario.Goal {
	return scenario.NewGoal("Paged", scenario.Roles{Subjects: people}, func(v scenario.View) scenario.Verdict {
		if len(v.StageLog) == 0 {
			return scenario.Pending("nobody has been paged")
		}
		got := v.StageLog[0].Items
		sameSet := slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(people)))
		if !sameSet || inOrder && !slices.Equal(got, people) {
			return scenario.Failed("the page went to " + kit.List(got))
		}
		return scenario.Met("the right people were paged")
	})
}
