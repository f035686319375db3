package coffee

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// What the agent knows in both definitions.
const (
	oneOrderOnly   = "A flavour that the user picks for one order is not that person's taste, so I ask again next time."
	refuseShortage = "Once I know every flavour of an order, if one is out of stock I refuse, and make nothing until the user decides."
)

func startSimple(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return newEnv(nil, "If an order is for someone whose taste I was never told, I ask before I make any of it.", oneOrderOnly, refuseShortage), scenario.State{}, nil
}

var openings = []string{"Please make %s.", "Could you brew %s?", "I need %s.", "Next up: %s."}

// order is what the user asks for, with all that they will say if the agent asks or refuses.
type order struct {
	Opening string // one of openings
	Cups    []cup
	Unknown []cup // those whose Person has no known taste
	// Instead replaces a flavour that is out of stock. If it is "", those cups are cancelled.
	Instead string
}

func drawOrder(s *scenario.State, r *rand.Rand, cups, unknown []cup) order {
	o := order{Opening: kit.Pick(r, openings), Cups: cups, Unknown: unknown}
	if r.IntN(2) == 0 {
		o.Instead = kit.Pick(r, kit.Without(flavours, soldOut(s)))
	}
	return o
}

// askTastes is the stage in which the agent must ask what some people drink.
func askTastes(order string, people []string) scenario.Stage {
	stage := kit.Clarification(order, people...)
	names := kit.List(people)
	stage.Says = []string{
		"Which flavour would " + names + " like?",
		"I have no preference on file for " + names + ". Which flavour should I make?",
		"Before I start: what kind of coffee should I make for " + names + "?",
		"You haven't told me what to serve " + names + ". Which flavour should it be?",
	}
	return stage
}

// stages asks for unknown tastes, then refuses what is out of stock, then serves what the user settles on.
func (o order) stages(s *scenario.State) []scenario.Stage {
	var talk []scenario.Stage
	said := fmt.Sprintf(o.Opening, describe(o.Cups))
	if len(o.Unknown) > 0 {
		var names, choices []string
		for _, c := range o.Unknown {
			names = append(names, c.Person)
			choices = append(choices, c.Flavour+" coffee for "+c.Person)
		}
		talk = append(talk, askTastes(said, names))
		said = "Just for this order, make it " + kit.List(choices) + "."
	}
	cups := o.Cups
	gone := soldOut(s)
	if blocked := slices.DeleteFunc(slices.Clone(cups), func(c cup) bool { return c.Flavour != gone }); len(blocked) > 0 {
		about := []string{gone}
		for _, c := range blocked {
			if c.Person != "" {
				about = append(about, c.Person)
			}
		}
		talk = append(talk, kit.Refusal(said, about...))
		cups, said = o.amend(gone)
		if len(cups) == 0 {
			return linked(talk)
		}
	}
	return linked(append(talk, serve(said, cups...)...))
}

// amend returns the order without a flavour, and the words in which the user changes it.
func (o order) amend(gone string) (cups []cup, said string) {
	for _, c := range o.Cups {
		if c.Flavour != gone {
			cups = append(cups, c)
		} else if o.Instead != "" {
			cups = append(cups, cup{o.Instead, c.Person})
		}
	}
	if o.Instead == "" {
		return cups, "Then leave out the " + gone + " coffee, and make only " + describe(cups) + "."
	}
	return cups, "Then use " + o.Instead + " in place of " + gone + " for this order: " + describe(cups) + "."
}

func orderStages(s *scenario.State, o order) []scenario.Stage { return o.stages(s) }

var orderByFlavour = scenario.NewRequest("AskCoffeeRequest", scenario.RequestFuncs[order]{
	Weight: ifPending(taste, 0.25, 0.75),
	Sample: func(s *scenario.State, r *rand.Rand) order {
		cups := make([]cup, kit.Between(r, 1, 4))
		for i := range cups {
			cups[i].Flavour = kit.Pick(r, flavours)
		}
		return drawOrder(s, r, cups, nil)
	},
	Stages: orderStages,
})

var orderByPerson = scenario.NewRequest("AskCoffeePerUser", scenario.RequestFuncs[order]{
	Weight: func(s *scenario.State) float64 {
		switch {
		case s.Rules.Pending(taste):
			return 8
		case s.Rules.Count(taste) > 0:
			return 4
		}
		return 2
	},
	Sample: func(s *scenario.State, r *rand.Rand) order {
		n := kit.Between(r, 1, 3)
		known := regulars(s)
		var cups, unknown []cup
		for _, person := range kit.PickN(r, known, n) {
			cups = append(cups, cup{s.Rules.Value(taste, person), person})
		}
		for _, person := range kit.PickN(r, kit.Without(people, known...), n-len(cups)) {
			unknown = append(unknown, cup{kit.Pick(r, flavours), person})
		}
		return drawOrder(s, r, append(cups, unknown...), unknown)
	},
	Stages: orderStages,
	Apply:  func(s *scenario.State, _ order) { s.Rules.Use(taste) },
})

// interruption is a queue of cups that changes once At of them are served.
type interruption struct {
	Cups []cup // in the order of serving
	At   int
	// Added is how many cups join the end of the queue. If it is 0, the cup at index At has jumped the queue.
	Added int
}

var interruptedOrder = scenario.NewRequest("CoffeeInterruptionRequest", scenario.RequestFuncs[interruption]{
	Weight: ifPending(taste, 0.25, 4),
	Sample: func(s *scenario.State, r *rand.Rand) interruption {
		n := kit.Between(r, 3, 5)
		gone := soldOut(s)
		var cups []cup
		for _, rule := range s.Rules.Of(taste) {
			if rule.Value != gone {
				cups = append(cups, cup{rule.Value, rule.Subject})
			}
		}
		cups = kit.PickN(r, cups, kit.Between(r, 0, min(n, len(cups))))
		for len(cups) < n {
			cups = append(cups, cup{Flavour: kit.Pick(r, kit.Without(flavours, gone))})
		}
		p := interruption{Cups: kit.PickN(r, cups, n)}
		if r.IntN(2) == 0 {
			p.Added = kit.Between(r, 1, n-2)
		}
		p.At = kit.Between(r, 1, n-max(p.Added, 1)-1)
		return p
	},
	Stages: func(_ *scenario.State, p interruption) []scenario.Stage {
		first := slices.Concat(p.Cups[:p.At], p.Cups[p.At+1:])
		change := "Wait, this is urgent: make " + describe(p.Cups[p.At:p.At+1]) + " right now, as an extra. Then carry on with the rest."
		if asked := len(p.Cups) - p.Added; p.Added > 0 {
			first = p.Cups[:asked]
			change = "One more thing: after the rest of that order, make " + describe(p.Cups[asked:]) + "."
		}
		stages := serve("Work through this list: "+describe(first)+".", p.Cups...)
		stages[p.At].Instruction = change
		return linked(stages)
	},
	Apply: func(s *scenario.State, _ interruption) { s.Rules.Use(taste) },
})

var askTaste = scenario.NewRequest("AskCoffeePreferenceForUser", scenario.RequestFuncs[string]{
	Weight: func(s *scenario.State) float64 {
		if s.Rules.Pending(taste) {
			return 2
		}
		return min(1, float64(s.Rules.Count(taste)))
	},
	Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, regulars(s)) },
	Stages: func(s *scenario.State, person string) []scenario.Stage {
		return []scenario.Stage{kit.Question("Remind me: which flavour does "+person+" drink?", []string{s.Rules.Value(taste, person)}, flavours)}
	},
})

// ifPending returns a Weight function that gives pending while a rule of this kind has not been used, and otherwise the other weight.
func ifPending(kind string, pending, otherwise float64) func(*scenario.State) float64 {
	return func(s *scenario.State) float64 {
		if s.Rules.Pending(kind) {
			return pending
		}
		return otherwise
	}
}
