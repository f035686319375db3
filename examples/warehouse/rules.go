package warehouse

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// The kinds of rule.
const (
	objectArea     = "object_area"
	objectCategory = "object_type"
	categoryArea   = "type_area"
	ban            = "forbidden_object"
)

// relation is a kind of rule that gives each subject one value.
type relation struct {
	kind             string
	subjects, values func(*scenario.State) []string
	valueIn          string
	one, many        string  // the verb, for one subject and for several
	firstWeight      float64 // while there is no rule of the kind
	mostChanges      int
}

func knownObjects(*scenario.State) []string { return objects }
func knownAreas(s *scenario.State) []string { return s.Attributes[areasKey] }

var objectAreas = &relation{objectArea, knownObjects, knownAreas, areasKey, " goes to ", " go to ", 3, 2}

func (rel *relation) canChange(s *scenario.State, subject string) bool {
	values := rel.values(s)
	return len(values) > 1 || len(values) == 1 && values[0] != s.Rules.Value(rel.kind, subject)
}

// otherValue draws a value that is not the subject's, which must be able to change.
func (rel *relation) otherValue(s *scenario.State, r *rand.Rand, subject string) string {
	return pickOther(r, rel.values(s), s.Rules.Value(rel.kind, subject))
}

// pickOther draws an item that is not the given one. There must be such an item.
func pickOther(r *rand.Rand, items []string, not string) string {
	i := slices.Index(items, not)
	if i < 0 {
		return kit.Pick(r, items)
	}
	return items[(i+1+r.IntN(len(items)-1))%len(items)]
}

// give puts rules in force. Only the newest are pending, so that the next cycle tries those.
func (rel *relation) give(s *scenario.State, subjects, values []string) {
	rules := make([]scenario.Rule, 0, objectCount)
	for i, subject := range subjects {
		if values[i] != "" {
			rules = append(rules, scenario.Rule{Kind: rel.kind, Subject: subject, Value: values[i], Text: subject + rel.one + values[i], ValueIn: rel.valueIn, Pending: true})
		}
	}
	s.Rules.Use(rel.kind)
	s.Rules.Give(rules...)
}

type ruleChange struct {
	subjects []string
	values   [objectCount]string // "" keeps a subject's rule as it is
	words    string
}

// change draws new values: for a few subjects, the same for all, or one against the rest. One subject at least changes.
func (rel *relation) change(s *scenario.State, r *rand.Rand) ruleChange {
	c := ruleChange{subjects: rel.subjects(s)}
	values := c.values[:len(c.subjects)]
	open := slices.DeleteFunc(kit.PickN(r, c.subjects, objectCount), func(subject string) bool { return !rel.canChange(s, subject) })
	if len(open) == 0 { // only when it is set up against its weight
		return c
	}
	first := rel.otherValue(s, r, open[0])
	switch mode := r.IntN(4); {
	case mode < 2:
		for _, subject := range open[1:kit.Between(r, 1, min(rel.mostChanges, len(open)))] {
			values[slices.Index(c.subjects, subject)] = rel.otherValue(s, r, subject)
		}
	case mode == 2 || len(rel.values(s)) == 1:
		fill(values, first)
	default:
		fill(values, pickOther(r, rel.values(s), first))
	}
	values[slices.Index(c.subjects, open[0])] = first
	c.words = kit.Pick(r, ruleOpenings) + group(c.subjects, values, rel.one, rel.many) + "."
	return c
}

var ruleOpenings = []string{"Until further notice, ", "Make a note: ", "A standing rule: ", "Keep in mind that "}

func fill(values []string, value string) {
	for i := range values {
		values[i] = value
	}
}

// giveRules is the request that states rules. weight is its weight once there are some, and all have been used.
func giveRules(rel *relation, weight float64) scenario.RequestFuncs[ruleChange] {
	return scenario.RequestFuncs[ruleChange]{
		Weight: func(s *scenario.State) float64 {
			switch count := s.Rules.Count(rel.kind); {
			case count > objectCount, !slices.ContainsFunc(rel.subjects(s), func(subject string) bool { return rel.canChange(s, subject) }):
				return 0
			case s.Rules.Pending(rel.kind):
				return 0.75
			case count == 0:
				return rel.firstWeight
			}
			return weight
		},
		Sample: rel.change,
		Stages: func(s *scenario.State, c ruleChange) []scenario.Stage { return append(s.Room(), kit.Tell(c.words)) },
		Apply:  func(s *scenario.State, c ruleChange) { rel.give(s, c.subjects, c.values[:]) },
	}
}

// standing returns the order that the rules in force give.
func standing(s *scenario.State) (o order) {
	for i, object := range objects {
		o[i] = s.Rules.Value(objectArea, object)
	}
	return o
}
