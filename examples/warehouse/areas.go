package warehouse

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// addAreas puts one or two removed areas back among the known ones.
var addAreas = scenario.NewRequest("AddAreas", scenario.RequestFuncs[[]string]{
	Weight: func(s *scenario.State) float64 {
		if len(knownAreas(s)) == len(areas) {
			return 0
		}
		return 5
	},
	Sample: func(s *scenario.State, r *rand.Rand) []string {
		return kit.PickN(r, kit.Without(areas, knownAreas(s)...), kit.Between(r, 1, 2))
	},
	Stages: func(_ *scenario.State, names []string) []scenario.Stage {
		return adding("Put "+kit.List(names)+" back on your list of areas.", names...)
	},
	Apply: func(s *scenario.State, names []string) {
		for _, name := range names {
			s.Attributes.Add(areasKey, name)
		}
	},
})

// removeAreas drops one or two of the known areas. One area always stays.
var removeAreas = scenario.NewRequest("RemoveAreas", scenario.RequestFuncs[[]string]{
	Weight: func(s *scenario.State) float64 {
		if len(knownAreas(s)) == 1 {
			return 0
		}
		return 1
	},
	Sample: func(s *scenario.State, r *rand.Rand) []string {
		known := knownAreas(s)
		return kit.PickN(r, known, min(kit.Between(r, 1, 2), len(known)-1))
	},
	Stages: func(_ *scenario.State, names []string) []scenario.Stage {
		return removing("Take "+kit.List(names)+" off your list of areas.", names...)
	},
	Apply: func(s *scenario.State, names []string) {
		for _, name := range names {
			s.Attributes.Remove(areasKey, name)
		}
	},
})

// adding returns one stage for each area to add to the known ones. The agent may add them in any order.
func adding(instruction string, names ...string) []scenario.Stage {
	return areaEdit{areas: slices.Sorted(slices.Values(names))}.stages(instruction)
}

// removing is like adding, for areas to remove.
func removing(instruction string, names ...string) []scenario.Stage {
	return areaEdit{areas: slices.Sorted(slices.Values(names)), remove: true}.stages(instruction)
}

// areaEdit is some areas to add to the known ones, or to remove from them.
type areaEdit struct {
	areas  []string
	remove bool
}

func (e areaEdit) stages(instruction string) []scenario.Stage {
	if len(e.areas) == 0 {
		// The request's weight is 0 then, but --setup applies a request whatever its weight.
		return nil
	}
	name := "AddLocation"
	if e.remove {
		name = "RemoveLocation"
	}
	stages := make([]scenario.Stage, len(e.areas))
	for i := range stages {
		stages[i] = scenario.Stage{
			Name:            name,
			Goals:           []scenario.Goal{e.countChanged(i + 1)},
			EditsAttributes: true,
			TargetCalls:     1,
			Solution:        scenario.Solve(e.nextCall),
		}
	}
	stages[0].Instruction = instruction
	stages[len(stages)-1].Report = true
	return stages
}

// remaining returns the areas that are still to add or remove.
func (e areaEdit) remaining(v scenario.View) []string {
	return filter(e.areas, func(area string) bool {
		known := v.Attributes.Has(areasKey, area)
		if e.remove {
			return known
		}
		return !known
	})
}

// countChanged is met once this many of the areas have been added or removed. It fails on any other change.
func (e areaEdit) countChanged(wanted int) scenario.Goal {
	name := "AreasAdded "
	if e.remove {
		name = "AreasRemoved "
	}
	return scenario.NewGoal(name+strconv.Itoa(wanted), scenario.Roles{Subjects: e.areas}, func(v scenario.View) scenario.Verdict {
		for _, entry := range v.StageLog {
			askedFor := entry.Removed == e.remove && slices.Contains(e.areas, entry.Value)
			if entry.Attribute != "" && !askedFor {
				return scenario.Failed("that change to " + entry.Value + " was not asked for")
			}
		}
		remaining := e.remaining(v)
		if len(e.areas)-len(remaining) < wanted {
			return scenario.Pending("still to change: " + kit.List(remaining))
		}
		return scenario.Met("the known areas are " + kit.List(v.Attributes[areasKey]))
	})
}

func (e areaEdit) nextCall(v scenario.View) (scenario.Step, bool) {
	remaining := e.remaining(v)
	switch {
	case len(remaining) == 0:
		return scenario.Step{}, false
	case e.remove:
		return scenario.Do(removeLocation.Call(removeArgs{remaining[0]}))
	}
	return scenario.Do(addLocation.Call(addArgs{remaining[0]}))
}
