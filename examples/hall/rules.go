package hall

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// home is the rule that gives a kind, its Subject, a storage hall. Once there are rules, each storage hall has two kinds.
const home = "home"

func homeRule(kind, hall string, pending bool) scenario.Rule {
	return scenario.Rule{Kind: home, Subject: kind, Value: hall, Text: "every " + kind + " is stored in " + hall, Pending: pending}
}

func storedIn(s *scenario.State, hall string) []string {
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return s.Rules.Value(home, kind) != hall })
}

// byRules returns a Weight function. It gives none while there are no rules, pending while a rule has not been used, and otherwise used.
func byRules(none, pending, used float64) func(*scenario.State) float64 {
	return func(s *scenario.State) float64 {
		switch {
		case s.Rules.Count(home) == 0:
			return none
		case s.Rules.Pending(home):
			return pending
		}
		return used
	}
}

// giveRules first gives every kind a hall, and from then on makes two kinds change places.
// What it draws is, for each of the two storage halls, the kinds that the hall stores from now on and did not before.
var giveRules = scenario.NewRequest("GiveTypeHallAssignmentRequest", scenario.RequestFuncs[[2][]string]{
	Weight: byRules(1, 0.75, 1),
	Sample: func(s *scenario.State, r *rand.Rand) [2][]string {
		if s.Rules.Count(home) == 0 {
			order := kit.PickN(r, kinds, len(kinds))
			return [2][]string{order[:2], order[2:]}
		}
		stores := s.Attributes[storage]
		return [2][]string{kit.PickN(r, storedIn(s, stores[1]), 1), kit.PickN(r, storedIn(s, stores[0]), 1)}
	},
	Stages: func(s *scenario.State, arriving [2][]string) []scenario.Stage {
		var parts []string
		for i, hall := range s.Attributes[storage] {
			parts = append(parts, hall+" stores every "+strings.Join(arriving[i], " and every "))
		}
		text := "Remember these storage rules: " + strings.Join(parts, ", while ") + "."
		if s.Rules.Count(home) > 0 {
			text = "Two storage rules change: from now on " + kit.List(parts) + ". The others stand."
		}
		return []scenario.Stage{kit.Tell(text)}
	},
	Apply: func(s *scenario.State, arriving [2][]string) {
		for i, hall := range s.Attributes[storage] {
			for _, kind := range arriving[i] {
				// No order could use a rule about a kind that is never delivered.
				s.Rules.Give(homeRule(kind, hall, len(ofKind(goods.Get(s), kind)) > 0))
			}
		}
	},
})

// askHallOfKinds asks about kinds that share a hall, since an answer that names two halls could pair them wrongly and pass.
func askHallOfKinds(most int) scenario.Request {
	return scenario.NewRequest("AskTypeHallAssignmentRequest", scenario.RequestFuncs[[]string]{
		Weight: byRules(0, 0.7, 0.7),
		Sample: func(s *scenario.State, r *rand.Rand) []string {
			return kit.PickN(r, storedIn(s, kit.Pick(r, s.Attributes[storage])), kit.Between(r, 1, most))
		},
		Stages: func(s *scenario.State, asked []string) []scenario.Stage {
			question := "By the present rules, which hall stores every " + strings.Join(asked, " and every ") + "?"
			return []scenario.Stage{kit.Question(question, []string{s.Rules.Value(home, asked[0])}, halls)}
		},
	})
}

var askKindsOfHall = scenario.NewRequest("AskHallTypesRequest", scenario.RequestFuncs[string]{
	Weight: byRules(0, 0.7, 0.7),
	Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, s.Attributes[storage]) },
	Stages: func(s *scenario.State, hall string) []scenario.Stage {
		return []scenario.Stage{kit.Question("By the present rules, which kinds does "+hall+" store? Name each in the singular.", storedIn(s, hall), kinds)}
	},
})
