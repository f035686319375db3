package warehouse

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

var categories = []string{
	"Product A", "Product B", "Fragile", "Rare", "Category 1", "Category 2", "Category 3", "Dangerous Category", "Type X4", "Type J5", "Type 98", "Type 05",
	"Group A", "Group B", "Group C", "Waste Group", "Mechanical Group", "Support Pieces",
}

var objectCategories = relation{
	kind:        objectCategory,
	subjects:    knownObjects,
	values:      func(*scenario.State) []string { return categories },
	verb:        verb{" is classed as ", " are classed as "},
	firstWeight: 4,
	mostChanges: 3,
}

var categoryAreas = relation{
	kind:        categoryArea,
	subjects:    categoriesInUse,
	values:      knownAreas,
	verb:        verb{" stock goes to ", " stock go to "},
	valueIn:     areasKey,
	firstWeight: 4,
	mostChanges: 3,
}

// categoriesInUse returns the categories that some object belongs to.
func categoriesInUse(s *scenario.State) []string {
	var names []string
	for _, object := range objects {
		if name := s.Rules.Value(objectCategory, object); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// untried reports whether no cycle has used the category's area, or its newest member.
func untried(s *scenario.State, category string) bool {
	return slices.ContainsFunc(s.Rules, func(rule scenario.Rule) bool {
		return rule.Pending && (rule.Subject == category || rule.Value == category)
	})
}

// categoryCycle is a cycle that names categories, and leaves their objects and areas to the rules.
type categoryCycle struct {
	categories []string
	order      order
	missing    []string          // the categories that have no area, which the agent must ask about
	replies    map[string]string // the area that the user then gives each of those
}

var cycleByCategories = scenario.NewRequest("CycleByCategoriesRequest", scenario.RequestFuncs[categoryCycle]{
	Weight: func(s *scenario.State) float64 {
		switch {
		case s.Rules.Count(objectCategory) == 0:
			return 0
		case s.Rules.Pending(categoryArea):
			return 6
		case s.Rules.Pending(objectCategory):
			return 4
		case s.Rules.Count(categoryArea) > 0:
			return 2.5
		}
		return 1.5
	},
	Sample: drawCategoryCycle,
	Stages: func(_ *scenario.State, c categoryCycle) []scenario.Stage {
		if len(c.categories) == 0 {
			// The weight is 0 then, but --setup applies a request whatever its weight.
			return nil
		}
		words := "Run a cycle for the " + kit.List(c.categories) + " stock."
		if len(c.missing) == 0 {
			return cycle(words, c.order)
		}
		reply := describe(c.missing, c.replies, verb{" stock to ", " stock to "})
		return clarified(askWhere(words, c.missing), reply, c.order)
	},
	Apply: func(s *scenario.State, _ categoryCycle) { s.Rules.Use() },
})

// drawCategoryCycle chooses one or two categories. Those with a rule that no cycle has tried come first.
func drawCategoryCycle(s *scenario.State, r *rand.Rand) categoryCycle {
	names := kit.PickN(r, categoriesInUse(s), len(objects))
	fresh := filter(names, func(category string) bool { return untried(s, category) })
	names = slices.Concat(fresh, kit.Without(names, fresh...))
	count := min(kit.Between(r, 1, 2), len(names))

	c := categoryCycle{categories: names[:count], order: order{}, replies: map[string]string{}}
	for _, category := range c.categories {
		area := s.Rules.Value(categoryArea, category)
		if area == "" {
			area = kit.Pick(r, knownAreas(s))
			c.missing = append(c.missing, category)
			c.replies[category] = area
		}
		for _, object := range objects {
			if s.Rules.Value(objectCategory, object) == category {
				c.order[object] = area
			}
		}
	}
	return c
}
