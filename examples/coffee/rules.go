package coffee

import (
	"math/rand/v2"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// The kinds of rule.
const (
	taste      = "taste"
	teamTaste  = "team taste"
	outOfStock = "out of stock"
)

const mostTastes = 6

func tasteOf(person, flavour string) scenario.Rule {
	return scenario.Rule{Kind: taste, Subject: person, Value: flavour, Text: person + " drinks " + flavour + " coffee", Pending: true}
}

func stateTastes(tastes scenario.Rules) string {
	var parts []string
	for _, flavour := range flavours {
		var drinkers []string
		for _, rule := range tastes {
			if rule.Value == flavour {
				drinkers = append(drinkers, rule.Subject)
			}
		}
		if len(drinkers) > 0 {
			parts = append(parts, flavour+" coffee for "+kit.List(drinkers))
		}
	}
	return "From now on it is " + strings.Join(parts, "; ") + "."
}

// otherFlavour draws a flavour that changes the subject's rule.
func otherFlavour(s *scenario.State, r *rand.Rand, kind, subject string) string {
	return kit.Pick(r, kit.Without(flavours, s.Rules.Value(kind, subject)))
}

var giveTastes = scenario.NewRequest("GiveCoffeePreference", scenario.RequestFuncs[scenario.Rules]{
	Weight: func(s *scenario.State) float64 {
		switch known := s.Rules.Count(taste); {
		case s.Rules.Pending(taste):
			return 0.25
		case known == 0:
			return 4
		case known >= mostTastes:
			return 0.5
		}
		return 1
	},
	Sample: func(s *scenario.State, r *rand.Rand) (tastes scenario.Rules) {
		candidates := people
		room := mostTastes - s.Rules.Count(taste)
		if room == 0 {
			candidates = regulars(s)
			room = mostTastes
		}
		for _, person := range kit.PickN(r, candidates, kit.Between(r, 1, min(4, room))) {
			tastes = append(tastes, tasteOf(person, otherFlavour(s, r, taste, person)))
		}
		return tastes
	},
	Stages: func(_ *scenario.State, tastes scenario.Rules) []scenario.Stage {
		return []scenario.Stage{kit.Tell(stateTastes(tastes))}
	},
	Apply: func(s *scenario.State, tastes scenario.Rules) { s.Rules.Give(tastes...) },
})

// regulars returns the people whose taste is known.
func regulars(s *scenario.State) []string {
	var names []string
	for _, rule := range s.Rules.Of(taste) {
		names = append(names, rule.Subject)
	}
	return names
}

// giveTeamTastes is listed once for a firm rule and once for a default. Only the opening differs, since no member has a taste of their own.
func giveTeamTastes(opening string) scenario.Request {
	return scenario.NewRequest("GiveTeamCoffeePreference", scenario.RequestFuncs[scenario.Rules]{
		Weight: func(s *scenario.State) float64 {
			switch {
			case s.Rules.Pending(teamTaste):
				return 0.25
			case s.Rules.Count(teamTaste) == 0:
				return 3
			}
			return 1
		},
		Sample: func(s *scenario.State, r *rand.Rand) (tastes scenario.Rules) {
			for _, name := range kit.PickN(r, s.Attributes["teams"], kit.Between(r, 1, 2)) {
				flavour := otherFlavour(s, r, teamTaste, name)
				tastes = append(tastes, scenario.Rule{Kind: teamTaste, Subject: name, Value: flavour, Text: "team " + name + " drinks " + flavour + " coffee", Pending: true})
			}
			return tastes
		},
		Stages: func(_ *scenario.State, tastes scenario.Rules) []scenario.Stage {
			var parts []string
			for _, rule := range tastes {
				parts = append(parts, rule.Text)
			}
			return []scenario.Stage{kit.Tell(opening + kit.List(parts) + ".")}
		},
		Apply: func(s *scenario.State, tastes scenario.Rules) { s.Rules.Give(tastes...) },
	})
}

func shortage(flavour string) string {
	return "Serve no " + flavour + " coffee until I say so: it is out of stock."
}

// soldOut returns the one flavour that is out of stock, or "".
func soldOut(s *scenario.State) string {
	if rules := s.Rules.Of(outOfStock); len(rules) > 0 {
		return rules[0].Subject
	}
	return ""
}

var toggleStock = scenario.NewRequest("ToggleCoffeeAvailability", scenario.RequestFuncs[string]{
	Weight: func(s *scenario.State) float64 {
		if soldOut(s) != "" {
			return 0.75
		}
		return 1
	},
	Sample: func(s *scenario.State, r *rand.Rand) string {
		if flavour := soldOut(s); flavour != "" {
			return flavour
		}
		return kit.Pick(r, flavours)
	},
	Stages: func(s *scenario.State, flavour string) []scenario.Stage {
		if flavour == soldOut(s) {
			return []scenario.Stage{kit.Tell("A delivery came, so " + flavour + " coffee is back in stock.")}
		}
		return []scenario.Stage{kit.Tell(shortage(flavour))}
	},
	Apply: func(s *scenario.State, flavour string) {
		if flavour == soldOut(s) {
			s.Rules.Revoke(outOfStock)
		} else {
			s.Rules.Give(scenario.Rule{Kind: outOfStock, Subject: flavour, Text: flavour + " coffee is out of stock"})
		}
	},
})
