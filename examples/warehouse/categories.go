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

var (
	objectCategories = &relation{objectCategory, knownObjects, func(*scenario.State) []string { return categories }, "", " is classed as ", " are classed as ", 4, 3}
	categoryAreas    = &relation{categoryArea, categoriesInUse, knownAreas, areasKey, " stock goes to ", " stock go to ", 4, 3}
)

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

type categoryCycle struct {
	categories []string
	order      order
	missing    []string // the categories with no rule
	replies    []string // their areas, this time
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
	Sample: func(s *scenario.State, r *rand.Rand) (c categoryCycle) {
		names := kit.PickN(r, categoriesInUse(s), objectCount)
		tried := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return untried(s, name) })
		c.categories = append(kit.Without(names, tried...), tried...)[:min(kit.Between(r, 1, 2), len(names))]
		for _, category := range c.categories {
			area := s.Rules.Value(categoryArea, category)
			if area == "" {
				area = kit.Pick(r, knownAreas(s))
				c.missing, c.replies = append(c.missing, category), append(c.replies, area)
			}
			for i, object := range objects {
				if s.Rules.Value(objectCategory, object) == category {
					c.order[i] = area
				}
			}
		}
		return c
	},
	Stages: func(s *scenario.State, c categoryCycle) []scenario.Stage {
		if len(c.categories) == 0 { // only when it is set up against its weight
			return nil
		}
		words := "Run a cycle for the " + kit.List(c.categories) + " stock."
		if len(c.missing) == 0 {
			return cycle(s.Room(), words, c.order)
		}
		return clarified(s, kit.Clarification(words, c.missing...), group(c.missing, c.replies, " stock to ", " stock to "), c.order)
	},
	Apply: func(s *scenario.State, _ categoryCycle) { s.Rules.Use() },
})
