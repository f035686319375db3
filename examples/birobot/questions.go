package birobot

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const questionWeight = 0.7

func zonesOf(s *scenario.State, kind string) []string {
	return table.Get(s).zones(func(f fruit) bool { return f.Kind == kind })
}

// kindsInOneZone returns the kinds whose fruit all lies in one zone.
func kindsInOneZone(s *scenario.State) []string {
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return len(zonesOf(s, kind)) > 1 })
}

var askTypeZone = scenario.NewRequest("AskTypeZoneRequest", scenario.RequestFuncs[string]{
	Weight: func(s *scenario.State) float64 {
		if len(kindsInOneZone(s)) == 0 {
			return 0
		}
		return questionWeight
	},
	Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, kindsInOneZone(s)) },
	Stages: func(s *scenario.State, kind string) []scenario.Stage {
		return []scenario.Stage{question("AskTypeZone", "Which zone holds every "+kind+"?", zonesOf(s, kind), zones)}
	},
})

// askZoneContents asks for kinds and not for names, since the agent chose which of the alike fruit to move.
var askZoneContents = scenario.NewRequest("AskZoneContentsRequest", scenario.RequestFuncs[string]{
	Weight: func(*scenario.State) float64 { return questionWeight },
	Sample: func(_ *scenario.State, r *rand.Rand) string { return kit.Pick(r, zones) },
	Stages: func(s *scenario.State, zone string) []scenario.Stage {
		there := slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return !slices.Contains(zonesOf(s, kind), zone) })
		return []scenario.Stage{question("AskZoneContents", "Which kinds of fruit, if any, are in "+zone+"? Name each in the singular.", there, kinds)}
	},
})

var askDamaged = scenario.NewRequest("AskDamagedObjectsRequest", scenario.RequestFuncs[struct{}]{
	Weight: func(*scenario.State) float64 { return questionWeight },
	Stages: func(s *scenario.State, _ struct{}) []scenario.Stage {
		return []scenario.Stage{question("AskDamagedObjects", "Is any fruit damaged? Give me the full name of each one that is.", table.Get(s).names(isDamaged), names)}
	},
})
