package kitchen

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// chore returns a stage that ends with a report. It is lost by moving any item but the given ones.
func chore(name, instruction string, moves []string, calls int, goals ...scenario.Goal) scenario.Stage {
	return scenario.Stage{
		Name:        name,
		Instruction: instruction,
		Goals:       append(goals, leftAlone(kit.Without(items, moves...))),
		TargetCalls: calls,
		Report:      true,
		Faults:      []scenario.Fault{kit.OneShotFailure()},
	}
}

// leftAlone is a guard: it fails once one of the items has been put or pushed anywhere.
func leftAlone(others []string) scenario.Goal {
	return scenario.NewGoal("LeftAlone", scenario.Roles{Guards: others}, func(v scenario.View) scenario.Verdict {
		for _, entry := range v.StageLog {
			if slices.Contains(others, entry.Value) {
				return scenario.Failed(entry.Value + " was moved, which nobody asked for")
			}
		}
		return scenario.Met("nothing else was moved")
	})
}

// nextToStow returns the next call that leaves an item at a place, with its door shut. It returns false once that is so.
func nextToStow(v scenario.View, item, place string) (scenario.Step, bool) {
	hasDoor := slices.Contains(doors, place)
	there := v.World.At(item, place)
	switch {
	case !there && hasDoor && !kit.IsOpen(v, place):
		return scenario.Do(open.Call(doorArgs{place}))
	case !there:
		return scenario.Do(put.Call(putArgs{item, place}))
	case hasDoor && !kit.IsShut(v, place):
		return scenario.Do(shut.Call(doorArgs{place}))
	}
	return scenario.Step{}, false
}

// stowing asks for an item at a place, behind a shut door if the place has one.
func stowing(instruction, item, place string) scenario.Stage {
	stage := chore("Stow", instruction, []string{item}, 1, kit.At(item, place))
	if slices.Contains(doors, place) {
		stage = chore("StowAndShut", instruction, []string{item}, 3, kit.At(item, place), kit.Closed(place))
	}
	stage.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) { return nextToStow(v, item, place) })
	return stage
}

// stowingAny asks for any one of the items on a shelf. A fault may keep one of them from being grasped.
func stowingAny(instruction string, choices []string, shelf string) scenario.Stage {
	stage := chore("StowAny", instruction, choices, 1, kit.AtLeast(1, choices, shelf))
	stage.Faults = append(stage.Faults, kit.BlockedGrasp(func(scenario.View) []string { return choices }, put.Name))
	stage.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		left := kit.Available(v, choices)
		if len(left) == 0 {
			return scenario.Step{}, false
		}
		return nextToStow(v, left[0], shelf)
	})
	return stage
}

// heating asks for the microwave to be started with the item in it. Its tool refuses while the door is open.
func heating(instruction, item string) scenario.Stage {
	heated := scenario.NewGoal("Heated", scenario.Roles{Subjects: []string{item}, Places: []string{microwave}}, func(v scenario.View) scenario.Verdict {
		i := slices.IndexFunc(v.StageLog, func(entry scenario.Entry) bool { return entry.Tool == startMicrowave.Name })
		switch {
		case i < 0:
			return scenario.Pending(microwave + " has not been started; " + kit.Whereabouts(v, item, microwave))
		case !slices.Contains(v.StageLog[i].Items, item):
			return scenario.Failed(microwave + " was started without " + item)
		}
		return scenario.Met(microwave + " heats " + item)
	})
	stage := chore("Heat", instruction, []string{item}, 4, heated)
	stage.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		if step, ok := nextToStow(v, item, microwave); ok {
			return step, true
		}
		return scenario.Do(startMicrowave.Call(scenario.NoArgs{}))
	})
	return stage
}

// cooking asks for the hob on, and the pan on it, in either order.
func cooking(instruction string) scenario.Stage {
	lit := scenario.NewGoal("TurnedOn", scenario.Roles{Subjects: []string{hob}}, func(v scenario.View) scenario.Verdict {
		if isHobOn(v) {
			return scenario.Met(hob + " is on")
		}
		return scenario.Pending(hob + " is off")
	})
	stage := chore("Cook", instruction, []string{pan}, 2, lit, kit.At(pan, hob))
	stage.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		if !isHobOn(v) {
			return scenario.Do(setHob.Call(hobArgs{"on"}))
		}
		return nextToStow(v, pan, hob)
	})
	return stage
}

func serving(instruction, mark string) scenario.Stage {
	stage := chore("Serve", instruction, []string{plate}, 1, kit.At(plate, mark))
	stage.Solution = scenario.Calls(push.Call(pushArgs{plate, mark}))
	return stage
}
