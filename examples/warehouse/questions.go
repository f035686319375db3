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

var askObjects = scenario.RequestFuncs[string]{
	Weight: questionWeight,
	Sample: func(s *scenario.State, r *rand.Rand) string {
		rules := standing(s)
		if rules == (order{}) { // only when it is set up against its weight
			return knownAreas(s)[0]
		}
		return rules.area(kit.Pick(r, rules.objects()))
	},
	Stages: func(s *scenario.State, area string) []scenario.Stage {
		rules := standing(s)
		want := slices.DeleteFunc(rules.objects(), func(object string) bool { return rules.area(object) != area })
		return append(s.Room(), kit.Question("By the standing rules, what goes to "+area+"?", want, objects))
	},
}

var askAreas = scenario.RequestFuncs[[]string]{
	Weight: questionWeight,
	Sample: func(s *scenario.State, r *rand.Rand) []string { return kit.PickN(r, standing(s).objects(), 2) },
	Stages: func(s *scenario.State, names []string) []scenario.Stage {
		return append(s.Room(), whereTo(standing(s), names...))
	},
}

// whereTo asks for the areas that the rules give to one or two objects.
func whereTo(rules order, names ...string) scenario.Stage {
	want := make([]string, len(names))
	for i, object := range names {
		want[i] = rules.area(object)
	}
	return kit.Question("Where do the standing rules send "+kit.List(names)+"?", slices.Compact(want), areas)
}
