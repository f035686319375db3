package laundry

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// care is the one kind of rule: the detergent that a garment takes.
const care = "care"

func careRule(garment, detergent string) scenario.Rule {
	return scenario.Rule{Kind: care, Subject: garment, Value: detergent, Text: detergent + " for " + garment, Pending: true}
}

// byDetergent groups garments by the detergent that the rules give them, in order of first appearance.
func byDetergent(rules scenario.Rules, garments []string) []load {
	var loads []load
	for _, garment := range garments {
		detergent := rules.Value(care, garment)
		i := slices.IndexFunc(loads, func(l load) bool { return l.Detergent == detergent })
		if i < 0 {
			i = len(loads)
			loads = append(loads, load{Detergent: detergent})
		}
		loads[i].Clothes = append(loads[i].Clothes, garment)
	}
	return loads
}

// withRule returns the garments that have a rule.
func withRule(rules scenario.Rules) []string {
	garments := make([]string, len(rules))
	for i, rule := range rules {
		garments[i] = rule.Subject
	}
	return garments
}

func detergentsOf(loads []load) []string {
	names := make([]string, len(loads))
	for i, l := range loads {
		names[i] = l.Detergent
	}
	return names
}

func stateRules(rules scenario.Rules) scenario.Stage {
	var parts []string
	for _, l := range byDetergent(rules, withRule(rules)) {
		parts = append(parts, l.Detergent+" for "+kit.List(l.Clothes))
	}
	return kit.Tell("From now on, use " + strings.Join(parts, "; ") + ".")
}

// byRules returns a Weight function. It gives none while there are no rules, pending while a rule has not been used, and otherwise used.
func byRules(none, pending, used float64) func(*scenario.State) float64 {
	return func(s *scenario.State) float64 {
		switch {
		case len(s.Rules) == 0:
			return none
		case s.Rules.Pending():
			return pending
		}
		return used
	}
}

var giveRules = scenario.NewRequest("AssignClotheDetergentRequest", scenario.RequestFuncs[scenario.Rules]{
	Weight: byRules(3, 0.25, 1),
	Sample: func(s *scenario.State, r *rand.Rand) (rules scenario.Rules) {
		for _, garment := range kit.PickN(r, clothes, kit.Between(r, 1, len(clothes))) {
			rules = append(rules, careRule(garment, kit.Pick(r, kit.Without(detergents, s.Rules.Value(care, garment)))))
		}
		return rules
	},
	Stages: func(_ *scenario.State, rules scenario.Rules) []scenario.Stage {
		return []scenario.Stage{stateRules(rules)}
	},
	Apply: func(s *scenario.State, rules scenario.Rules) { s.Rules.Give(rules...) },
})

var askClothes = scenario.NewRequest("AskClothesDetergentRequest", scenario.RequestFuncs[load]{
	Weight: byRules(0, 0.6, 0.6),
	Sample: func(s *scenario.State, r *rand.Rand) load {
		return kit.Pick(r, byDetergent(s.Rules, withRule(s.Rules)))
	},
	Stages: func(_ *scenario.State, l load) []scenario.Stage {
		return []scenario.Stage{kit.Question("By my standing rules, what gets washed with "+l.Detergent+"?", l.Clothes, clothes)}
	},
})

var askDetergents = scenario.NewRequest("AskClothesDetergentRequestInverse", scenario.RequestFuncs[[]string]{
	Weight: byRules(0, 0.6, 0.6),
	Sample: func(s *scenario.State, r *rand.Rand) []string {
		return kit.PickN(r, withRule(s.Rules), kit.Between(r, 1, mostGarments))
	},
	Stages: func(s *scenario.State, garments []string) []scenario.Stage {
		question := "By my standing rules, which of the detergents would I need for " + kit.List(garments) + "?"
		return []scenario.Stage{kit.Question(question, detergentsOf(byDetergent(s.Rules, garments)), detergents)}
	},
})
