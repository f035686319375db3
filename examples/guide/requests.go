package guide

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func start(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return kitchen(), scenario.State{}, nil
}

const home = "home" // the kind of rule that says where a thing belongs

var giveRule = scenario.NewRequest("GiveRule", scenario.RequestFuncs[scenario.Rule]{
	Weight: func(s *scenario.State) float64 {
		if s.Rules.Pending(home) {
			return 0 // use one rule before giving the next
		}
		return 2
	},
	Sample: func(s *scenario.State, r *rand.Rand) scenario.Rule {
		thing := kit.Pick(r, s.Attributes["things"])
		place := kit.Pick(r, s.Attributes["places"])
		return scenario.Rule{Kind: home, Subject: thing, Value: place, Pending: true}
	},
	Stages: func(_ *scenario.State, rule scenario.Rule) []scenario.Stage {
		return []scenario.Stage{kit.Tell("From now on, the " + rule.Subject + " belongs in the " + rule.Value + ".")}
	},
	Apply: func(s *scenario.State, rule scenario.Rule) { s.Rules.Give(rule) },
})

var putAway = scenario.NewRequest("PutAway", scenario.RequestFuncs[scenario.Rule]{
	Weight: func(s *scenario.State) float64 { return 3 * float64(s.Rules.Count(home)) },
	Sample: func(s *scenario.State, r *rand.Rand) scenario.Rule { return kit.Pick(r, s.Rules.Of(home)) },
	Stages: func(_ *scenario.State, rule scenario.Rule) []scenario.Stage {
		stage := put(rule.Subject, rule.Value)
		stage.Instruction = "Put the " + rule.Subject + " where it belongs."
		stage.Report = true
		stage.ResetAtEnd = true
		return []scenario.Stage{stage}
	},
	Apply: func(s *scenario.State, _ scenario.Rule) { s.Rules.Use(home) },
})

var revoke = scenario.NewRequest("Revoke", scenario.RequestFuncs[struct{}]{
	Weight: func(s *scenario.State) float64 { return float64(s.Rules.Count(home)) },
	Stages: func(*scenario.State, struct{}) []scenario.Stage {
		return []scenario.Stage{kit.Tell("Forget where things belong.")}
	},
	Apply: func(s *scenario.State, _ struct{}) { s.Rules.Revoke(home) },
})
