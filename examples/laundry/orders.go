package laundry

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// mostGarments is the most that one order or question names.
const mostGarments = 3

func start(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return newEnv(
		"A detergent that the user names for one wash beats the standing rules, for that wash only.",
		"If the user names none, and the clothes take different detergents or one has no rule, I ask before I load anything.",
	), scenario.State{}, nil
}

var openings = []string{"Run a wash for %s.", "Could you launder %s?", "I need %s washed."}

// order is a wash that the user asks for. If it is unclear, the agent must ask about one of About, and is then told Reply.
type order struct {
	Words, Reply string
	About        []string
	Loads        []load
}

func askToWash(r *rand.Rand, garments []string) string {
	return fmt.Sprintf(kit.Pick(r, openings), kit.List(garments))
}

func orderStages(_ *scenario.State, o order) []scenario.Stage {
	if o.Reply == "" {
		return wash(o.Words, o.Loads...)
	}
	work := wash(o.Reply, o.Loads...)
	work[0].Linked = true
	question := kit.Clarification(o.Words, slices.Concat(o.About, []string{"detergent", "detergents"})...)
	question.Answer.Reason = "they take different detergents"
	if slices.Equal(o.About, kit.Without(o.About, detergents...)) {
		question.Answer.Reason = "I have no rule for " + kit.List(o.About)
	}
	return append([]scenario.Stage{question}, work...)
}

// washKnown names garments that have rules. If they take different detergents, the agent must ask what to do.
var washKnown = scenario.NewRequest("AskLaundryRequest", scenario.RequestFuncs[order]{
	Weight: func(s *scenario.State) float64 {
		severalDetergents := slices.ContainsFunc(s.Rules, func(rule scenario.Rule) bool { return rule.Value != s.Rules[0].Value })
		if severalDetergents {
			return byRules(0, 8, 4)(s)
		}
		return byRules(0, 8, 2)(s)
	},
	Sample: func(s *scenario.State, r *rand.Rand) order {
		garments := kit.PickN(r, withRule(s.Rules), kit.Between(r, 1, min(mostGarments, len(s.Rules))))
		o := order{Words: askToWash(r, garments), Loads: byDetergent(s.Rules, garments)}
		if len(o.Loads) == 1 {
			return o
		}
		o.About = slices.Concat(garments, detergentsOf(o.Loads))
		o.Loads = kit.PickN(r, o.Loads, len(o.Loads))
		if r.IntN(2) == 0 {
			o.Loads = []load{{garments, o.Loads[0].Detergent}}
			o.Reply = "Just this once, put them all in together with " + o.Loads[0].Detergent + "."
			return o
		}
		var runs []string
		for _, l := range o.Loads {
			runs = append(runs, l.String())
		}
		o.Reply = "Keep them apart: first " + strings.Join(runs, "; then ") + "."
		return o
	},
	Stages: orderStages,
	Apply:  func(s *scenario.State, _ order) { s.Rules.Use() },
})

// washUnknown names at least one garment that has no rule, so the agent must ask for its detergent.
var washUnknown = scenario.NewRequest("AskLaundryByDetergentRequest", scenario.RequestFuncs[order]{
	Weight: func(s *scenario.State) float64 {
		if len(s.Rules) == 0 || len(s.Rules) == len(clothes) {
			return 0
		}
		return 5
	},
	Sample: func(s *scenario.State, r *rand.Rand) order {
		ruled := withRule(s.Rules)
		l := kit.Pick(r, byDetergent(s.Rules, ruled))
		unruled := kit.Without(clothes, ruled...)
		unruled = kit.PickN(r, unruled, kit.Between(r, 1, min(mostGarments, len(unruled))))
		l.Clothes = append(kit.PickN(r, l.Clothes, mostGarments-len(unruled)), unruled...)
		return order{Words: askToWash(r, l.Clothes), About: unruled, Reply: "Just this once, use " + l.Detergent + " for the whole load.", Loads: []load{l}}
	},
	Stages: orderStages,
	Apply:  func(s *scenario.State, _ order) { s.Rules.Use() },
})

// change is a load that the user alters once At garments are in the drum.
type change struct {
	Before, After load
	At            int
}

var interruptedWash = scenario.NewRequest("LaundryInterruptionRequest", scenario.RequestFuncs[change]{
	Weight: byRules(1, 0.25, 0.75),
	Sample: func(_ *scenario.State, r *rand.Rand) change {
		n := kit.Between(r, 2, mostGarments)
		garments := kit.PickN(r, clothes, n+kit.Between(r, 1, 2))
		soaps := kit.PickN(r, detergents, 2)
		c := change{Before: load{garments[:n], soaps[0]}, After: load{garments, soaps[0]}, At: kit.Between(r, 1, n-1)}
		if r.IntN(2) == 0 {
			c.After = load{garments[:n], soaps[1]}
		}
		return c
	},
	Stages: func(_ *scenario.State, c change) []scenario.Stage {
		stages := slices.Concat(loading(c.Before.Clothes, 0)[:c.At], loading(c.After.Clothes, c.At), []scenario.Stage{washing(c.After)})
		words := "Wait, wrong bottle: this load should get " + c.After.Detergent + "."
		if extra := c.After.Clothes[len(c.Before.Clothes):]; len(extra) > 0 {
			words = "Wait, there is more: put " + kit.List(extra) + " in the same load."
		}
		stages[0].Instruction = "For this one load, wash " + c.Before.String() + "."
		stages[len(stages)-1].Report = true
		stages[c.At].Instruction = words
		stages[c.At].Linked = true
		return stages
	},
	Apply: func(s *scenario.State, _ change) { s.Rules.Use() },
})
