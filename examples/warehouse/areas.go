package warehouse

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

var addAreas = scenario.NewRequest("AddAreas", scenario.RequestFuncs[[]string]{
	Weight: func(s *scenario.State) float64 { return 5 * float64(min(1, len(areas)-len(knownAreas(s)))) },
	Sample: func(s *scenario.State, r *rand.Rand) []string {
		return kit.PickN(r, kit.Without(areas, knownAreas(s)...), kit.Between(r, 1, 2))
	},
	Stages: func(_ *scenario.State, names []string) []scenario.Stage {
		if len(names) == 0 { // only when it is set up against its weight
			return nil
		}
		return editing("Put "+kit.List(names)+" back on your list of areas.", names, false)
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
	Stages: func(_ *scenario.State, names []string) []scenario.Stage {
		if len(names) == 0 {
			return nil
		}
		return editing("Take "+kit.List(names)+" off your list of areas.", names, true)
	},
	Apply: func(s *scenario.State, names []string) {
		for _, name := range names {
			s.Attributes.Remove(areasKey, name)
		}
	},
})
