package warehouse

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

var addAreas = scenario.NewRequest("AddAreas", scenario.RequestFuncs[[]string]{
	Weight: func(s *scenario.State) float64 { return 5 * float64(min(1, len(areas)-len(knownAreas(s)))) },
	Sample: func(s *scenario.State, r *rand.Rand) []string {
		return kit.PickN(r, kit.Without(areas, knownAreas(s)...), kit.Between(r, 1, 2))
	},
	Stages: func(s *scenario.State, names []string) []scenario.Stage {
		if len(names) == 0 { // only when it is set up against its weight
			return nil
		}
		return editing(s.Room(), "Put "+kit.List(names)+" back on your list of areas.", names, false)
	},
	Apply: func(s *scenario.State, names []string) {
		for _, name := range names {
			s.Attributes.Add(areasKey, name)
		}
	},
})

// One area always stays.
var removeAreas = scenario.NewRequest("RemoveAreas", scenario.RequestFuncs[[]string]{
	Weight: func(s *scenario.State) float64 { return float64(min(1, len(knownAreas(s))-1)) },
	Sample: func(s *scenario.State, r *rand.Rand) []string {
		return kit.PickN(r, knownAreas(s), min(kit.Between(r, 1, 2), len(knownAreas(s))-1))
	},
	Stages: func(s *scenario.State, names []string) []scenario.Stage {
		if len(names) == 0 {
			return nil
		}
		return editing(s.Room(), "Take "+kit.List(names)+" off your list of areas.", names, true)
	},
	Apply: func(s *scenario.State, names []string) {
		for _, name := range names {
			s.Attributes.Remove(areasKey, name)
		}
	},
})

type areaEdit struct {
	chosen [areaCount]bool
	remove bool
}

var edits chains[areaEdit]

// editing fills an empty list with one stage for each area to add, or else to remove. They may come in any order.
func editing(stages []scenario.Stage, instruction string, names []string, remove bool) []scenario.Stage {
	edit := areaEdit{remove: remove}
	for _, name := range names {
		edit.chosen[slices.Index(areas, name)] = true
	}
	stages = append(stages, edits.get(edit, areaEdit.stages)...)
	stages[0].Instruction, stages[len(stages)-1].Report = instruction, true
	return stages
}

func (e areaEdit) stages() []scenario.Stage {
	remove := e.remove
	names := slices.DeleteFunc(slices.Clone(areas), func(name string) bool { return !e.chosen[slices.Index(areas, name)] })
	stageName, goalName := "AddLocation", "AreasAdded "
	if remove {
		stageName, goalName = "RemoveLocation", "AreasRemoved "
	}
	left := func(v scenario.View) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return v.Attributes.Has(areasKey, name) != remove })
	}
	solution := scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		switch todo := left(v); {
		case len(todo) == 0:
			return scenario.Step{}, false
		case remove:
			return scenario.Do(removeLocation.Call(removeArgs{todo[0]}))
		default:
			return scenario.Do(addLocation.Call(addArgs{todo[0]}))
		}
	})
	stages := make([]scenario.Stage, len(names))
	for i := range stages {
		goal := scenario.NewGoal(goalName+strconv.Itoa(i+1), scenario.Roles{Subjects: names}, func(v scenario.View) scenario.Verdict {
			for _, entry := range v.StageLog {
				if entry.Attribute != "" && (entry.Removed != remove || !slices.Contains(names, entry.Value)) {
					return scenario.Failed("that change to " + entry.Value + " was not asked for")
				}
			}
			if todo := left(v); len(names)-len(todo) <= i {
				return scenario.Pending("still to change: " + kit.List(todo))
			}
			return scenario.Met("the known areas are " + kit.List(v.Attributes[areasKey]))
		})
		stages[i] = scenario.Stage{Name: stageName, Goals: []scenario.Goal{goal}, EditsAttributes: true, TargetCalls: 1, Solution: solution}
	}
	return stages
}
