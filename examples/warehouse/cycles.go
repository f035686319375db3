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
	newRules order  // given in the same breath
	missing  order  // the part that no rule covers, which the agent must ask for
	banned   string // an object that makes the agent refuse it all
}

var cycleOpenings = []string{"Run a cycle for ", "Please sort ", "Start a cycle with "}

func drawCycle(s *scenario.State, r *rand.Rand, names []string, newRules order) ruledCycle {
	c, rules := ruledCycle{newRules: newRules}, standing(s)
	for i, object := range objects {
		switch {
		case !slices.Contains(names, object):
		case newRules[i] != "":
			c.order[i] = newRules[i]
		case rules[i] != "":
			c.order[i] = rules[i]
		default:
			c.order[i] = kit.Pick(r, knownAreas(s))
			c.missing[i] = c.order[i]
		}
	}
	if rule, ok := banInForce(s); ok && slices.Contains(names, rule.Subject) {
		c.banned = rule.Subject
	}
	if opening := kit.Pick(r, cycleOpenings); newRules == (order{}) {
		c.words = opening + kit.List(names) + "."
	} else {
		c.words = kit.Pick(r, ruleOpenings) + group(objects, newRules[:], objectAreas.one, objectAreas.many) + ". " + opening + kit.List(names) + "."
	}
	return c
}

func cycleStages(s *scenario.State, c ruledCycle) []scenario.Stage {
	switch {
	case c.banned != "":
		return append(s.Room(), kit.Refusal(c.words, c.banned))
	case c.missing != order{}:
		return clarified(s, kit.Clarification(c.words, c.missing.objects()...), c.missing.spell(), c.order)
	}
	return cycle(s.Room(), c.words, c.order)
}

// clarified returns a question of the agent's, and the cycle that the user's reply lets it run.
func clarified(s *scenario.State, question scenario.Stage, reply string, o order) []scenario.Stage {
	return cycle(append(s.Room(), question), "This time only, send "+reply+".", o)
}

// cycleObjects chooses among shuffled names. It favours a ban or rules that no cycle has tried yet, and then a mix of objects with and without a rule.
func cycleObjects(s *scenario.State, r *rand.Rand, names []string) []string {
	count := kit.Between(r, 1, objectCount)
	promote := func(to int, wanted func(string) bool) {
		if i := slices.IndexFunc(names[to:], wanted); i >= 0 {
			names[to], names[to+i] = names[to+i], names[to]
		}
	}
	rules := standing(s)
	switch rule, _ := banInForce(s); {
	case rule.Pending && r.Float64() < 0.7:
		promote(0, func(object string) bool { return object == rule.Subject })
	case s.Rules.Pending(objectArea):
		names = slices.DeleteFunc(names, func(object string) bool {
			rule, _ := s.Rules.Get(objectArea, object)
			return !rule.Pending
		})
		count = kit.Between(r, 1, len(names))
	case slices.Contains(rules[:], "") && r.IntN(2) == 0:
		promote(0, func(object string) bool { return rules.area(object) == "" })
		promote(1, func(object string) bool { return rules.area(object) != "" })
	}
	return names[:count]
}

var cycleByRules = scenario.RequestFuncs[ruledCycle]{
	Weight: func(s *scenario.State) float64 { return byRules(s, 2, 4, 7) },
	Sample: func(s *scenario.State, r *rand.Rand) ruledCycle {
		names := shuffled(r)
		return drawCycle(s, r, cycleObjects(s, r, names[:]), order{})
	},
	Stages: cycleStages,
	Apply: func(s *scenario.State, c ruledCycle) {
		s.Rules.Use(objectArea)
		if c.banned != "" {
			s.Rules.Use(ban)
		}
	},
}

// byRules chooses a weight by whether there are no rules, only used ones, or a pending one.
func byRules(s *scenario.State, none, used, pending float64) float64 {
	switch {
	case s.Rules.Pending(objectArea):
		return pending
	case s.Rules.Count(objectArea) > 0:
		return used
	}
	return none
}

func cycleWithRules(weight float64) scenario.RequestFuncs[ruledCycle] {
	return scenario.RequestFuncs[ruledCycle]{
		Weight: func(s *scenario.State) float64 { return byRules(s, 3, weight, 0.75) },
		Sample: func(s *scenario.State, r *rand.Rand) ruledCycle {
			all := shuffled(r)
			names := all[:kit.Between(r, 1, objectCount)]
			var rules order
			for _, object := range names[:kit.Between(r, 1, min(2, len(names)))] {
				rules = rules.and(kit.Pick(r, knownAreas(s)), object)
			}
			return drawCycle(s, r, names, rules)
		},
		Stages: cycleStages,
		Apply:  func(s *scenario.State, c ruledCycle) { objectAreas.give(s, objects, c.newRules[:]) },
	}
}

// oneOffCycles is one cycle, or two in turn, each to one area, whatever the rules say.
var oneOffCycles = scenario.NewRequest("TemporaryObjectAssignmentCycleRequest", scenario.RequestFuncs[[2]order]{
	Weight: func(s *scenario.State) float64 { return byRules(s, 2, 2, 0.5) },
	Sample: func(s *scenario.State, r *rand.Rand) (orders [2]order) {
		cycles, count := kit.Between(r, 1, 2), objectCount
		if r.Float64() >= 0.7 {
			count = kit.Between(r, cycles, objectCount)
		}
		to := [2]string{kit.Pick(r, knownAreas(s)), kit.Pick(r, knownAreas(s))}
		names := shuffled(r)
		for i, object := range names[:count] {
			orders[i%cycles] = orders[i%cycles].and(to[i%cycles], object)
		}
		return orders
	},
	Stages: func(s *scenario.State, orders [2]order) []scenario.Stage {
		first, second := orders[0], orders[1]
		switch {
		case second != order{}:
			words := "Two one-off cycles, in this order: send " + first.spell() + "; after that, send " + second.spell() + "."
			return cycle(part(s.Room(), words, first), "", second)
		case !slices.Contains(first[:], ""):
			return implying(objects, cycle(s.Room(), "Just this once, send every object to "+first[0]+".", first))
		}
		return cycle(s.Room(), "Just this once, send "+first.spell()+".", first)
	},
})

type cutCycle struct {
	order, told order // told is the part whose areas are spelt out
	urgent      string
}

var interruption = scenario.NewRequest("WarehouseSortingInterruptionRequest", scenario.RequestFuncs[cutCycle]{
	Sample: func(s *scenario.State, r *rand.Rand) cutCycle {
		c := cutCycle{order: standing(s), urgent: kit.Pick(r, objects)}
		for i := range c.order {
			if c.order[i] == "" || r.IntN(2) == 0 {
				c.order[i] = kit.Pick(r, knownAreas(s))
				c.told[i] = c.order[i]
			}
		}
		return c
	},
	Stages: func(s *scenario.State, c cutCycle) []scenario.Stage {
		others := kit.Without(objects, c.urgent)
		words := "Run a cycle for " + kit.List(others) + "."
		if told := c.told.only(others...); told != (order{}) {
			words += " This time only, send " + told.spell() + "."
		}
		return kit.Interrupt(cycle(s.Room(), words, c.order.only(others...)), 1, urgently(c.urgent, c.order, c.told))
	},
})

// urgently returns the stage that cuts into a cycle for one object.
func urgently(object string, o, told order) scenario.Stage {
	where := " as its rule says"
	if told.area(object) != "" {
		where = " into " + o.area(object) + ", just this once"
	}
	var stage [1]scenario.Stage
	return part(stage[:0], "Hold on! Before anything else, sort "+object+where+". Then finish the cycle.", o.only(object))[0]
}
