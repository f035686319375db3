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
	work    job
	ruled   []string // the kinds whose rules it uses

	// If change is set, the user says it once the first item is on a tray, and the work becomes changed.
	change  string
	changed job
}

// orderRequest makes a request that begins with a fresh delivery, so that it does not matter where the one before left things.
// fill draws the rest of the order: its words and its work.
func orderRequest(name, stage string, weight func(*scenario.State) float64, fill func(*scenario.State, *rand.Rand, *order)) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[order]{
		Weight: weight,
		Sample: func(s *scenario.State, r *rand.Rand) order {
			o := order{arrival: spread(r, goods.Get(s), s.Attributes[reception])}
			o.work = job{search: s.Attributes[reception], stores: s.Attributes[storage]}
			o.changed = job{stores: s.Attributes[storage]}
			fill(s, r, &o)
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
			// Giving a rule again marks it as used.
			for _, kind := range o.ruled {
				s.Rules.Give(homeRule(kind, s.Rules.Value(home, kind), false))
			}
		},
	})
}

// allTo is the quota that wants every one of the items in a hall.
func allTo(items []string, hall string) kit.Quota {
	return kit.Quota{Bodies: items, Place: hall, Count: len(items)}
}

// quotasByRules sends each of the items to the hall of its kind.
func quotasByRules(s *scenario.State, items []string) (quotas []kit.Quota) {
	for _, kind := range kindsIn(items) {
		quotas = append(quotas, allTo(ofKind(items, kind), s.Rules.Value(home, kind)))
	}
	return quotas
}

// drawKind draws a kind among the goods. If some have a rule that no order has used, it draws one of those.
func drawKind(s *scenario.State, r *rand.Rand) string {
	choices := kindsIn(goods.Get(s))
	if s.Rules.Pending(home) {
		choices = slices.DeleteFunc(choices, func(kind string) bool {
			rule, _ := s.Rules.Get(home, kind)
			return !rule.Pending
		})
	}
	return kit.Pick(r, choices)
}

var sortKind = orderRequest("SortTypeCycleRequest", "StoreKind", byRules(0, 8, 4), func(s *scenario.State, r *rand.Rand, o *order) {
	kind := drawKind(s, r)
	o.ruled = []string{kind}
	o.work.quotas = quotasByRules(s, ofKind(goods.Get(s), kind))
	o.text = "New goods are in. Store every " + kind + " where the rules say, and nothing else."
})

var sortSomeOfKind = orderRequest("SmallSortTypeCycleRequest", "StoreKind", byRules(0, 8, 4), func(s *scenario.State, r *rand.Rand, o *order) {
	kind := drawKind(s, r)
	q := quotasByRules(s, ofKind(goods.Get(s), kind))[0]
	q.Count = kit.Between(r, 1, q.Count)
	o.ruled = []string{kind}
	o.work.quotas = []kit.Quota{q}
	o.work.counted = true
	o.text = fmt.Sprintf("New goods are in. Store %d x %s where the rules say, and nothing else.", q.Count, kind)
})

var sortDelivery = orderRequest("SortDeliveryCycleRequest", "StoreDelivery", byRules(0, 6, 3), func(s *scenario.State, _ *rand.Rand, o *order) {
	o.ruled = kinds
	o.work.quotas = quotasByRules(s, goods.Get(s))
	o.text = "New goods are in. Store every item where the rules say."
})

// deliverRecipe asks for exact numbers of some kinds in one hall, whatever the rules say.
func deliverRecipe(mostKinds, mostItems int) scenario.Request {
	return orderRequest("DeliverRecipeRequest", "DeliverList", byRules(1.5, 0, 1.5), func(s *scenario.State, r *rand.Rand, o *order) {
		hall := kit.Pick(r, s.Attributes[storage])
		items := goods.Get(s)
		chosen := kit.PickN(r, kindsIn(items), kit.Between(r, 1, mostKinds))
		spare := mostItems - len(chosen) // the items to share out beyond one of each kind
		var parts []string
		for _, kind := range chosen {
			q := allTo(ofKind(items, kind), hall)
			q.Count = kit.Between(r, 1, min(q.Count, 1+spare))
			spare -= q.Count - 1
			o.work.quotas = append(o.work.quotas, q)
			parts = append(parts, fmt.Sprintf("%d x %s", q.Count, kind))
		}
		o.text = "New goods are in. Bring exactly " + kit.List(parts) + " to " + hall + "."
		o.work.counted = true
		if s.Rules.Count(home) > 0 {
			o.text += " The storage rules do not apply, just this once."
		}
	})
}

// redirect asks for one item, and changes its destination once it is on a tray.
var redirect = orderRequest("RedirectObjectInterruptionRequest", "Redirect", byRules(2, 2, 2), func(s *scenario.State, r *rand.Rand, o *order) {
	source := kit.Pick(r, s.Attributes[reception])
	stores := kit.PickN(r, s.Attributes[storage], 2)
	kind := kindOf(kit.Pick(r, o.arrival[source]))
	items := ofKind(o.arrival[source], kind)
	o.work.search = []string{source}
	o.work.quotas = []kit.Quota{{Bodies: items, Place: stores[0], Count: 1}}
	o.changed.quotas = []kit.Quota{{Bodies: items, Place: stores[1], Count: 1}}
	o.text = "New goods are in. Fetch one " + kind + " from " + source + " and bring it to " + stores[0] + "."
	o.change = "Wait, that " + kind + " is needed in " + stores[1] + ". Bring it there instead."
})

// additionalDelivery asks for the items of one reception hall, and adds those of the other once the work has begun.
var additionalDelivery = orderRequest("AdditionalDeliveryInterruptionRequest", "StoreBothDeliveries", byRules(2, 2, 2), func(s *scenario.State, r *rand.Rand, o *order) {
	from := kit.PickN(r, s.Attributes[reception], 2)
	to := kit.PickN(r, s.Attributes[storage], 2)
	first := o.arrival[from[0]]
	second := o.arrival[from[1]]
	o.work.search = from[:1]
	o.changed.search = from[1:]
	if s.Rules.Count(home) > 0 {
		o.ruled = kinds
		o.work.quotas = quotasByRules(s, first)
		o.changed.quotas = quotasByRules(s, goods.Get(s))
		o.text = "New goods are in. Store every item from " + from[0] + " where the rules say."
		o.change = "While you are at it, store every item from " + from[1] + " by the same rules."
		return
	}
	// One table could not take both deliveries.
	o.work.quotas = []kit.Quota{allTo(first, to[0])}
	o.changed.quotas = []kit.Quota{allTo(first, to[0]), allTo(second, to[1])}
	o.text = "New goods are in. Bring every item from " + from[0] + " to " + to[0] + "."
	o.change = "While you are at it, also bring every item from " + from[1] + " to " + to[1] + "."
})
