package hall

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// order is one delivery, and what the user wants done with it.
type order struct {
	arrival layout
	text    string
	work    errand
	ruled   []string // the kinds whose rules it uses

	// If change is set, the user says it once the first item is on a tray, and the work becomes changed.
	change  string
	changed errand
}

// orderRequest makes a request that begins with a fresh delivery, so that it does not matter where the one before left things.
func orderRequest(name, stage string, weight func(*scenario.State) float64, word func(*scenario.State, *rand.Rand, *order)) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[order]{
		Weight: weight,
		Sample: func(s *scenario.State, r *rand.Rand) order {
			o := order{arrival: spread(r, goods.Get(s), s.Attributes[reception])}
			o.work = errand{search: s.Attributes[reception], stores: s.Attributes[storage]}
			o.changed = errand{stores: s.Attributes[storage]}
			word(s, r, &o)
			return o
		},
		Stages: func(_ *scenario.State, o order) (stages []scenario.Stage) {
			if o.change == "" {
				stages = o.work.stages(stage, o.text, 0)
			} else {
				stages = append([]scenario.Stage{o.work.loading(o.text)}, o.changed.stages(stage, o.change, 0)...)
				stages[1].Linked = true
			}
			stages[0].OnEntry = o.arrival.edits
			return stages
		},
		Apply: func(s *scenario.State, o order) {
			for _, kind := range o.ruled {
				s.Rules.Give(homeRule(kind, s.Rules.Value(home, kind), false))
			}
		},
	})
}

func all(items []string, hall string) kit.Quota {
	return kit.Quota{Bodies: items, Place: hall, Count: len(items)}
}

// homeward sends each of the items to the hall of its kind.
func homeward(s *scenario.State, items []string) (quotas []kit.Quota) {
	for _, kind := range kindsIn(items) {
		quotas = append(quotas, all(ofKind(items, kind), s.Rules.Value(home, kind)))
	}
	return quotas
}

// drawKind prefers a kind whose rule is new.
func drawKind(s *scenario.State, r *rand.Rand) string {
	choices := kindsIn(goods.Get(s))
	if s.Rules.Pending(home) {
		choices = slices.DeleteFunc(choices, func(kind string) bool { rule, _ := s.Rules.Get(home, kind); return !rule.Pending })
	}
	return kit.Pick(r, choices)
}

var sortKind = orderRequest("SortTypeCycleRequest", "StoreKind", byRules(0, 8, 4), func(s *scenario.State, r *rand.Rand, o *order) {
	kind := drawKind(s, r)
	o.ruled, o.work.quotas = []string{kind}, homeward(s, ofKind(goods.Get(s), kind))
	o.text = "New goods are in. Store every " + kind + " where the rules say, and nothing else."
})

var sortSomeOfKind = orderRequest("SmallSortTypeCycleRequest", "StoreKind", byRules(0, 8, 4), func(s *scenario.State, r *rand.Rand, o *order) {
	kind := drawKind(s, r)
	q := homeward(s, ofKind(goods.Get(s), kind))[0]
	q.Count = kit.Between(r, 1, q.Count)
	o.ruled, o.work.quotas, o.work.counted = []string{kind}, []kit.Quota{q}, true
	o.text = fmt.Sprintf("New goods are in. Store %d x %s where the rules say, and nothing else.", q.Count, kind)
})

var sortDelivery = orderRequest("SortDeliveryCycleRequest", "StoreDelivery", byRules(0, 6, 3), func(s *scenario.State, _ *rand.Rand, o *order) {
	o.ruled, o.work.quotas = kinds, homeward(s, goods.Get(s))
	o.text = "New goods are in. Store every item where the rules say."
})

func deliverRecipe(mostKinds, mostItems int) scenario.Request {
	return orderRequest("DeliverRecipeRequest", "DeliverList", byRules(1.5, 0, 1.5), func(s *scenario.State, r *rand.Rand, o *order) {
		hall, items := kit.Pick(r, s.Attributes[storage]), goods.Get(s)
		chosen := kit.PickN(r, kindsIn(items), kit.Between(r, 1, mostKinds))
		spare := mostItems - len(chosen)
		var parts []string
		for _, kind := range chosen {
			q := all(ofKind(items, kind), hall)
			q.Count = kit.Between(r, 1, min(q.Count, 1+spare))
			spare -= q.Count - 1
			o.work.quotas, parts = append(o.work.quotas, q), append(parts, fmt.Sprintf("%d x %s", q.Count, kind))
		}
		o.text, o.work.counted = "New goods are in. Bring exactly "+kit.List(parts)+" to "+hall+".", true
		if s.Rules.Count(home) > 0 {
			o.text += " The storage rules do not apply, just this once."
		}
	})
}

var redirect = orderRequest("RedirectObjectInterruptionRequest", "Redirect", byRules(2, 2, 2), func(s *scenario.State, r *rand.Rand, o *order) {
	source, stores := kit.Pick(r, s.Attributes[reception]), kit.PickN(r, s.Attributes[storage], 2)
	kind := kindOf(kit.Pick(r, o.arrival[source]))
	items := ofKind(o.arrival[source], kind)
	o.work.search, o.work.quotas = []string{source}, []kit.Quota{{Bodies: items, Place: stores[0], Count: 1}}
	o.changed.quotas = []kit.Quota{{Bodies: items, Place: stores[1], Count: 1}}
	o.text = "New goods are in. Fetch one " + kind + " from " + source + " and bring it to " + stores[0] + "."
	o.change = "Wait, that " + kind + " is needed in " + stores[1] + ". Bring it there instead."
})

var additionalDelivery = orderRequest("AdditionalDeliveryInterruptionRequest", "StoreBothDeliveries", byRules(2, 2, 2), func(s *scenario.State, r *rand.Rand, o *order) {
	from, to := kit.PickN(r, s.Attributes[reception], 2), kit.PickN(r, s.Attributes[storage], 2)
	first, second := o.arrival[from[0]], o.arrival[from[1]]
	o.work.search, o.changed.search = from[:1], from[1:]
	if s.Rules.Count(home) > 0 {
		o.ruled, o.work.quotas, o.changed.quotas = kinds, homeward(s, first), homeward(s, goods.Get(s))
		o.text = "New goods are in. Store every item from " + from[0] + " where the rules say."
		o.change = "While you are at it, store every item from " + from[1] + " by the same rules."
		return
	}
	// One table could not take both deliveries.
	o.work.quotas, o.changed.quotas = []kit.Quota{all(first, to[0])}, []kit.Quota{all(first, to[0]), all(second, to[1])}
	o.text = "New goods are in. Bring every item from " + from[0] + " to " + to[0] + "."
	o.change = "While you are at it, also bring every item from " + from[1] + " to " + to[1] + "."
})
