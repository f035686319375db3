package corpus

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// ruleFaults are the definitions whose standing rules part from what the user has said.
func ruleFaults() []Case {
	return []Case{
		definition("recall", "rule-drift", "Every recall has the same subject, so a second one silently lifts the first.",
			bench(names("yoghurt salami hummus"), names("trolley")), recallRequests),
		definition("lockout", "rule-drift", "The user lifts a lockout, and the agent must still refuse.",
			plant(names("lathe grinder bandsaw"), "off", switchOn.Tool), lockoutRequests),
	}
}

// ruledOut returns the values of the rules of one kind.
func ruledOut(s *scenario.State, kind string) []string {
	var values []string
	for _, rule := range s.Rules.Of(kind) {
		values = append(values, rule.Value)
	}
	return values
}

func recallRequests(broken bool) []scenario.Request {
	recall := scenario.NewRequest("Recall", scenario.RequestFuncs[string]{
		Weight: func(s *scenario.State) float64 { return float64(2 - s.Rules.Count("recalled")) },
		Sample: func(s *scenario.State, r *rand.Rand) string {
			return kit.Pick(r, kit.Without(s.Attributes["items"], ruledOut(s, "recalled")...))
		},
		Stages: func(_ *scenario.State, item string) []scenario.Stage {
			return []scenario.Stage{kit.Tell("The " + item + " has been recalled. From now on, refuse any order for it.")}
		},
		Apply: func(s *scenario.State, item string) {
			rule := scenario.Rule{Kind: "recalled", Subject: item, Value: item}
			if broken {
				rule.Subject = "product"
			}
			s.Rules.Give(rule)
		},
	})
	pick := scenario.NewRequest("Pick", scenario.RequestFuncs[string]{
		Weight: func(*scenario.State) float64 { return 2 },
		Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, s.Attributes["items"]) },
		Stages: func(s *scenario.State, item string) []scenario.Stage {
			words := "Fetch a fresh " + item + " into the trolley."
			if slices.Contains(ruledOut(s, "recalled"), item) {
				return []scenario.Stage{kit.Refusal(words, item)}
			}
			stage := put(words, item, "trolley")
			if recalled := ruledOut(s, "recalled"); len(recalled) > 0 {
				stage.Goals = append(stage.Goals, kit.NotAt(recalled, names("trolley")))
			}
			stage.Report = true
			stage.ResetAtEnd = true
			return []scenario.Stage{stage}
		},
	})
	return []scenario.Request{recall, pick}
}

func lockoutRequests(broken bool) []scenario.Request {
	lock := scenario.NewRequest("Lock", scenario.RequestFuncs[string]{
		Weight: func(s *scenario.State) float64 { return float64(2 - s.Rules.Count("locked")) },
		Sample: func(s *scenario.State, r *rand.Rand) string {
			return kit.Pick(r, kit.Without(s.Attributes["devices"], ruledOut(s, "locked")...))
		},
		Stages: func(_ *scenario.State, machine string) []scenario.Stage {
			return []scenario.Stage{kit.Tell("The " + machine + " is locked out. Refuse to run it until I say so.")}
		},
		Apply: func(s *scenario.State, machine string) {
			s.Rules.Give(scenario.Rule{Kind: "locked", Subject: machine, Value: machine})
		},
	})
	release := scenario.NewRequest("Release", scenario.RequestFuncs[string]{
		Weight: func(s *scenario.State) float64 { return float64(s.Rules.Count("locked")) },
		Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, ruledOut(s, "locked")) },
		Stages: func(_ *scenario.State, machine string) []scenario.Stage {
			return []scenario.Stage{kit.Tell("The " + machine + " has been repaired, so you may run it again.")}
		},
		Apply: func(s *scenario.State, machine string) {
			kind := "locked"
			if broken {
				kind = "lockout"
			}
			s.Rules.Revoke(kind, machine)
		},
	})
	run := scenario.NewRequest("Run", scenario.RequestFuncs[string]{
		Weight: func(*scenario.State) float64 { return 3 },
		Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, s.Attributes["devices"]) },
		Stages: func(s *scenario.State, machine string) []scenario.Stage {
			words := "Run the " + machine + " for one job."
			locked := ruledOut(s, "locked")
			if slices.Contains(locked, machine) {
				return []scenario.Stage{kit.Refusal(words, machine)}
			}
			stage := order(words, all(is(machine, "on"), untouched(locked...)), switchOn.of(machine))
			stage.Report = true
			stage.ResetAtEnd = true
			return []scenario.Stage{stage}
		},
	})
	return []scenario.Request{lock, release, run}
}
