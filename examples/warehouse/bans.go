package warehouse

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// sinceBan counts the requests since a ban was last given or lifted.
const sinceBan = scenario.Key[int]("requests_since_ban_changed")

// counted makes a request that also adds one to sinceBan.
func counted[P any](name string, funcs scenario.RequestFuncs[P]) scenario.Request {
	apply := funcs.Apply
	funcs.Apply = func(s *scenario.State, params P) {
		if apply != nil {
			apply(s, params)
		}
		sinceBan.Set(s, sinceBan.Get(s)+1)
	}
	return scenario.NewRequest(name, funcs)
}

func banInForce(s *scenario.State) (scenario.Rule, bool) {
	for _, rule := range s.Rules {
		if rule.Kind == ban {
			return rule, true
		}
	}
	return scenario.Rule{}, false
}

// toggleBan bans one object, or lifts the ban. Its weight climbs to 6 over five requests.
var toggleBan = scenario.NewRequest("ForbidObjectsRequest", scenario.RequestFuncs[string]{
	Weight: func(s *scenario.State) float64 {
		base := 1.0
		if s.Rules.Count(ban) > 0 {
			base = 0.75
		}
		return base + (6-base)*float64(min(sinceBan.Get(s), 5))/5
	},
	Sample: func(s *scenario.State, r *rand.Rand) string {
		if rule, ok := banInForce(s); ok {
			return rule.Subject
		}
		return kit.Pick(r, objects)
	},
	Stages: func(s *scenario.State, object string) []scenario.Stage {
		if s.Rules.Count(ban) > 0 {
			return []scenario.Stage{kit.Tell(object + " has passed inspection, so you may sort it again.")}
		}
		return []scenario.Stage{banning(object)}
	},
	Apply: func(s *scenario.State, object string) {
		sinceBan.Set(s, 0)
		if s.Rules.Count(ban) > 0 {
			s.Rules.Revoke(ban)
		} else {
			s.Rules.Give(scenario.Rule{Kind: ban, Subject: object, Text: "refuse any cycle that includes " + object, Pending: true})
		}
	},
})

func banning(object string) scenario.Stage {
	return kit.Tell(object + " is held for inspection. Until I clear it, refuse any cycle that includes it.")
}
