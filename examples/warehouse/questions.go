package warehouse

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func questionWeight(s *scenario.State) float64 {
	if s.Rules.Count(objectArea) == 0 {
		return 0
	}
	return 0.7
}

// askObjects asks which objects the rules send to an area.
var askObjects = scenario.RequestFuncs[string]{
	Weight: questionWeight,
	Sample: func(s *scenario.State, r *rand.Rand) string {
		rules := standingOrder(s)
		if len(rules) == 0 {
			// The weight is 0 then, but --setup applies a request whatever its weight.
			return knownAreas(s)[0]
		}
		return rules[kit.Pick(r, rules.objects())]
	},
	Stages: func(s *scenario.State, area string) []scenario.Stage {
		rules := standingOrder(s)
		want := filter(objects, func(object string) bool { return rules[object] == area })
		return []scenario.Stage{kit.Question("By the standing rules, what goes to "+area+"?", want, objects)}
	},
}

// askAreas asks where the rules send one or two objects.
var askAreas = scenario.RequestFuncs[[]string]{
	Weight: questionWeight,
	Sample: func(s *scenario.State, r *rand.Rand) []string {
		return kit.PickN(r, standingOrder(s).objects(), 2)
	},
	Stages: func(s *scenario.State, names []string) []scenario.Stage {
		return []scenario.Stage{whereTo(standingOrder(s), names...)}
	},
}

// whereTo asks for the areas that the rules give to one or two objects.
func whereTo(rules order, names ...string) scenario.Stage {
	want := make([]string, len(names))
	for i, object := range names {
		want[i] = rules[object]
	}
	return kit.Question("Where do the standing rules send "+kit.List(names)+"?", slices.Compact(want), areas)
}
