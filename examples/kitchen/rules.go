package kitchen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// The kinds of rule: where an item is kept, and that an item must not go in the microwave.
const (
	home   = "home"
	noHeat = "no heat"
)

func banned(s *scenario.State) (names []string) {
	for _, rule := range s.Rules.Of(noHeat) {
		names = append(names, rule.Subject)
	}
	return names
}

// newRule makes a request in which the user states the rule that sample draws.
func newRule(name string, weight func(*scenario.State) float64, sample func(*scenario.State, *rand.Rand) scenario.Rule) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[scenario.Rule]{
		Weight: weight,
		Sample: sample,
		Stages: func(_ *scenario.State, rule scenario.Rule) []scenario.Stage {
			return []scenario.Stage{kit.Tell("From now on, " + rule.Text + ".")}
		},
		Apply: func(s *scenario.State, rule scenario.Rule) { s.Rules.Give(rule) },
	})
}

var giveHome = newRule("GiveHomeRequest",
	when(2, func(s *scenario.State) bool { return len(unmoved(s, crockery...)) > 0 && !s.Rules.Pending(home) }),
	func(s *scenario.State, r *rand.Rand) scenario.Rule {
		item := kit.Pick(r, unmoved(s, crockery...))
		place := kit.Pick(r, kit.Without(storage, s.Rules.Value(home, item)))
		return scenario.Rule{Kind: home, Subject: item, Value: place, Text: "the place for the " + item + " is the " + place, Pending: true}
	})

var banHeating = newRule("BanHeatingRequest",
	when(1.2, func(s *scenario.State) bool {
		return len(banned(s)) == 0 && len(heatable(s)) > 0 && len(vacant(s, microwave)) > 0
	}),
	func(s *scenario.State, r *rand.Rand) scenario.Rule {
		item := kit.Pick(r, heatable(s))
		return scenario.Rule{Kind: noHeat, Subject: item, Text: "the " + item + " must never be heated in the " + microwave, Pending: true}
	})

var heatBanned = scenario.NewRequest("HeatBannedRequest", scenario.RequestFuncs[move]{
	Weight: when(3, func(s *scenario.State) bool { return s.Rules.Pending(noHeat) }),
	Sample: func(s *scenario.State, r *rand.Rand) move {
		return drawMove(r, kit.Pick(r, banned(s)), microwave, heatWordings...)
	},
	Stages: func(_ *scenario.State, m move) []scenario.Stage {
		return []scenario.Stage{kit.Refusal(m.Words, m.Items[0], m.Place)}
	},
	Apply: func(s *scenario.State, _ move) { s.Rules.Use(noHeat) },
})

var askHome = scenario.NewRequest("AskHomeRequest", scenario.RequestFuncs[scenario.Rule]{
	Weight: when(0.7, func(s *scenario.State) bool { return s.Rules.Count(home) > 0 }),
	Sample: func(s *scenario.State, r *rand.Rand) scenario.Rule { return kit.Pick(r, s.Rules.Of(home)) },
	Stages: func(_ *scenario.State, rule scenario.Rule) []scenario.Stage {
		return []scenario.Stage{kit.Question("By my rules, where is the "+rule.Subject+" kept?", []string{rule.Value}, places)}
	},
})

// certainMoves returns the chores that left the agent no choice of item.
func certainMoves(s *scenario.State) []move {
	return slices.DeleteFunc(slices.Clone(moves.Get(s)), func(m move) bool { return len(m.Items) > 1 })
}

var askWhere = scenario.NewRequest("AskWhereRequest", scenario.RequestFuncs[move]{
	Weight: when(0.8, func(s *scenario.State) bool { return len(certainMoves(s)) > 0 }),
	Sample: func(s *scenario.State, r *rand.Rand) move { return kit.Pick(r, certainMoves(s)) },
	Stages: func(_ *scenario.State, m move) []scenario.Stage {
		question := fmt.Sprintf("Have a look: where is the %s now?", m.Items[0])
		return []scenario.Stage{kit.Question(question, []string{m.Place}, slices.Concat(places, marks), look.Call(itemArgs{m.Items[0]}))}
	},
})
