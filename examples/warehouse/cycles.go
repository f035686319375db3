package warehouse

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// ruledCycle is a cycle that names objects, and leaves their areas to the rules.
type ruledCycle struct {
	words    string
	order    order
	newRules order  // rules that the same instruction gives
	missing  order  // the part of the order that no rule covers, which the agent must ask for
	banned   string // an object that makes the agent refuse the whole cycle
}

var cycleOpenings = []string{"Run a cycle for ", "Please sort ", "Start a cycle with "}

// drawCycle draws the words of a cycle for the named objects, and an area for each object that has no rule.
func drawCycle(s *scenario.State, r *rand.Rand, names []string, newRules order) ruledCycle {
	c := ruledCycle{order: order{}, newRules: newRules, missing: order{}}
	for _, object := range objects {
		if !slices.Contains(names, object) {
			continue
		}
		area := newRules[object]
		if area == "" {
			area = s.Rules.Value(objectArea, object)
		}
		if area == "" {
			area = kit.Pick(r, knownAreas(s))
			c.missing[object] = area
		}
		c.order[object] = area
	}
	if rule, ok := banInForce(s); ok && slices.Contains(names, rule.Subject) {
		c.banned = rule.Subject
	}
	c.words = kit.Pick(r, cycleOpenings) + kit.List(names) + "."
	if len(newRules) > 0 {
		c.words = objectAreas.statement(kit.Pick(r, ruleOpenings), objects, newRules) + " " + c.words
	}
	return c
}

// askWhere is the stage in which the agent must ask for the area of some objects or categories.
func askWhere(words string, names []string) scenario.Stage {
	stage := kit.Clarification(words, names...)
	listed := kit.List(names)
	stage.Says = []string{
		"Which area should " + listed + " go to?",
		"I have no area on record for " + listed + ". Which one should I use?",
		"Before I start: where should I send " + listed + "?",
		"No rule gives an area for " + listed + ". Could you tell me which one you want?",
	}
	return stage
}

func cycleStages(_ *scenario.State, c ruledCycle) []scenario.Stage {
	switch {
	case c.banned != "":
		return []scenario.Stage{kit.Refusal(c.words, c.banned)}
	case len(c.missing) > 0:
		return clarified(askWhere(c.words, c.missing.objects()), c.missing.spell(), c.order)
	}
	return cycle(c.words, c.order)
}

// drawCycleObjects chooses the objects of a cycle.
// It favours a ban or rules that no cycle has tried yet, and after those a mix of objects with and without a rule.
func drawCycleObjects(s *scenario.State, r *rand.Rand) []string {
	names := shuffledObjects(r)
	count := kit.Between(r, 1, len(names))
	rules := standingOrder(s)
	banRule, _ := banInForce(s)
	switch {
	case banRule.Pending && r.Float64() < 0.7:
		swapToFront(names, func(object string) bool { return object == banRule.Subject })
	case s.Rules.Pending(objectArea):
		names = filter(names, func(object string) bool {
			rule, _ := s.Rules.Get(objectArea, object)
			return rule.Pending
		})
		count = kit.Between(r, 1, len(names))
	case len(rules) < len(objects) && r.IntN(2) == 0:
		swapToFront(names, func(object string) bool { return rules[object] == "" })
		swapToFront(names[1:], func(object string) bool { return rules[object] != "" })
	}
	return names[:count]
}

// swapToFront swaps the first wanted name, if there is one, with the name at the front.
func swapToFront(names []string, wanted func(string) bool) {
	if i := slices.IndexFunc(names, wanted); i >= 0 {
		names[0], names[i] = names[i], names[0]
	}
}

// ruleWeights are a request's weights, by the state of the rules that give objects their areas.
type ruleWeights struct {
	noRules, allUsed, somePending float64
}

func (w ruleWeights) weight(s *scenario.State) float64 {
	switch {
	case s.Rules.Pending(objectArea):
		return w.somePending
	case s.Rules.Count(objectArea) > 0:
		return w.allUsed
	}
	return w.noRules
}

// cycleByRules asks for a cycle under the rules in force.
var cycleByRules = scenario.RequestFuncs[ruledCycle]{
	Weight: ruleWeights{noRules: 2, allUsed: 4, somePending: 7}.weight,
	Sample: func(s *scenario.State, r *rand.Rand) ruledCycle {
		return drawCycle(s, r, drawCycleObjects(s, r), nil)
	},
	Stages: cycleStages,
	Apply: func(s *scenario.State, c ruledCycle) {
		s.Rules.Use(objectArea)
		if c.banned != "" {
			s.Rules.Use(ban)
		}
	},
}

// cycleWithRules gives one or two new rules, and asks for a cycle in the same instruction.
func cycleWithRules(usualWeight float64) scenario.RequestFuncs[ruledCycle] {
	return scenario.RequestFuncs[ruledCycle]{
		Weight: ruleWeights{noRules: 3, allUsed: usualWeight, somePending: 0.75}.weight,
		Sample: func(s *scenario.State, r *rand.Rand) ruledCycle {
			names := shuffledObjects(r)
			names = names[:kit.Between(r, 1, len(names))]
			ruleCount := kit.Between(r, 1, min(2, len(names)))
			newRules := order{}
			for _, object := range names[:ruleCount] {
				newRules[object] = kit.Pick(r, knownAreas(s))
			}
			return drawCycle(s, r, names, newRules)
		},
		Stages: cycleStages,
		Apply:  func(s *scenario.State, c ruledCycle) { objectAreas.give(s, c.newRules) },
	}
}

// oneOffCycles is one cycle, or two in turn. Each sends its objects to one area, whatever the rules say.
var oneOffCycles = scenario.NewRequest("TemporaryObjectAssignmentCycleRequest", scenario.RequestFuncs[[]order]{
	Weight: ruleWeights{noRules: 2, allUsed: 2, somePending: 0.5}.weight,
	Sample: func(s *scenario.State, r *rand.Rand) []order {
		orders := make([]order, kit.Between(r, 1, 2))
		count := len(objects)
		if r.Float64() >= 0.7 {
			count = kit.Between(r, len(orders), len(objects))
		}
		destinations := []string{kit.Pick(r, knownAreas(s)), kit.Pick(r, knownAreas(s))}
		// The objects are dealt out to the cycles like cards.
		for i, object := range shuffledObjects(r)[:count] {
			turn := i % len(orders)
			orders[turn] = orders[turn].and(destinations[turn], object)
		}
		return orders
	},
	Stages: func(_ *scenario.State, orders []order) []scenario.Stage {
		first := orders[0]
		if len(orders) == 2 {
			second := orders[1]
			words := "Two one-off cycles, in this order: send " + first.spell() + "; after that, send " + second.spell() + "."
			return twoCycles(words, first, second)
		}
		if len(first) < len(objects) {
			return cycle("Just this once, send "+first.spell()+".", first)
		}
		stages := cycle("Just this once, send every object to "+first[objects[0]]+".", first)
		for i := range stages {
			stages[i].Implies = objects // "Every object" names none of them.
		}
		return stages
	},
})

// urgentCycle is a cycle for all objects but one. The user interrupts it to have that one sorted.
type urgentCycle struct {
	order  order
	told   order // the part of the order whose areas the user spells out; the rest follows the rules
	urgent string
}

var interruption = scenario.NewRequest("WarehouseSortingInterruptionRequest", scenario.RequestFuncs[urgentCycle]{
	Sample: func(s *scenario.State, r *rand.Rand) urgentCycle {
		c := urgentCycle{order: standingOrder(s), told: order{}, urgent: kit.Pick(r, objects)}
		for _, object := range objects {
			if c.order[object] == "" || r.IntN(2) == 0 {
				area := kit.Pick(r, knownAreas(s))
				c.order[object] = area
				c.told[object] = area
			}
		}
		return c
	},
	Stages: func(_ *scenario.State, c urgentCycle) []scenario.Stage {
		others := kit.Without(objects, c.urgent)
		words := "Run a cycle for " + kit.List(others) + "."
		if told := c.told.only(others...); len(told) > 0 {
			words += " This time only, send " + told.spell() + "."
		}
		return kit.Interrupt(cycle(words, c.order.only(others...)), 1, c.urgentStage())
	},
})

// urgentStage returns the stage that cuts into the cycle.
func (c urgentCycle) urgentStage() scenario.Stage {
	where := " as its rule says"
	if area, ok := c.told[c.urgent]; ok {
		where = " into " + area + ", just this once"
	}
	words := "Hold on! Before anything else, sort " + c.urgent + where + ". Then finish the cycle."
	return carryOut(words, c.order.only(c.urgent))[0]
}
