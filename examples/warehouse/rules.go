package warehouse

import (
	"math/rand/v2"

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

var ruleOpenings = []string{"Until further notice, ", "Make a note: ", "A standing rule: ", "Keep in mind that "}

// relation is a kind of rule that gives each subject one value, such as an area for each object.
type relation struct {
	kind     string
	subjects func(*scenario.State) []string
	values   func(*scenario.State) []string
	verb     verb
	// valueIn is the attribute that must list a rule's value for the rule to stand, if there is one.
	valueIn string
	// firstWeight is the weight of stating such rules while there are none.
	firstWeight float64
	// mostChanges is the most subjects that get a value of their own in one request.
	mostChanges int
}

var objectAreas = relation{
	kind:        objectArea,
	subjects:    knownObjects,
	values:      knownAreas,
	verb:        verb{" goes to ", " go to "},
	valueIn:     areasKey,
	firstWeight: 3,
	mostChanges: 2,
}

func knownObjects(*scenario.State) []string { return objects }
func knownAreas(s *scenario.State) []string { return s.Attributes[areasKey] }

// standingOrder returns the order that the rules in force give.
func standingOrder(s *scenario.State) order {
	o := order{}
	for _, rule := range s.Rules.Of(objectArea) {
		o[rule.Subject] = rule.Value
	}
	return o
}

// changeable returns those of the subjects that could be given another value than the one that they have.
func (rel relation) changeable(s *scenario.State, subjects []string) []string {
	values := rel.values(s)
	if len(values) > 1 {
		return subjects
	}
	return filter(subjects, func(subject string) bool {
		return len(values) == 1 && values[0] != s.Rules.Value(rel.kind, subject)
	})
}

// otherValue draws a new value for a subject that is changeable.
func (rel relation) otherValue(s *scenario.State, r *rand.Rand, subject string) string {
	return pickOther(r, rel.values(s), s.Rules.Value(rel.kind, subject))
}

// give puts a rule in force for each subject that has a value. Only these rules are then pending, so that the next cycle tries them.
func (rel relation) give(s *scenario.State, values map[string]string) {
	s.Rules.Use(rel.kind)
	for _, subject := range rel.subjects(s) {
		value, ok := values[subject]
		if !ok {
			continue
		}
		s.Rules.Give(scenario.Rule{
			Kind:    rel.kind,
			Subject: subject,
			Value:   value,
			Text:    subject + rel.verb.singular + value,
			ValueIn: rel.valueIn,
			Pending: true,
		})
	}
}

// ruleChange is new values for some subjects, and the words in which the user states them.
type ruleChange struct {
	values map[string]string
	words  string
}

// drawChange draws new values, so that at least one subject's value changes.
func (rel relation) drawChange(s *scenario.State, r *rand.Rand) ruleChange {
	subjects := rel.subjects(s)
	changeable := rel.changeable(s, kit.PickN(r, subjects, len(subjects)))
	if len(changeable) == 0 {
		// The weight is 0 then, but --setup applies a request whatever its weight.
		return ruleChange{}
	}
	values := map[string]string{}
	giveAll := func(value string) {
		for _, subject := range subjects {
			values[subject] = value
		}
	}
	firstValue := rel.otherValue(s, r, changeable[0])
	switch pattern := r.IntN(4); {
	case pattern < 2: // A few subjects each get a value of their own.
		count := kit.Between(r, 1, min(rel.mostChanges, len(changeable)))
		for _, subject := range changeable[1:count] {
			values[subject] = rel.otherValue(s, r, subject)
		}
	case pattern == 2 || len(rel.values(s)) == 1: // All get the same value.
		giveAll(firstValue)
	default: // All but the first get the same value.
		giveAll(pickOther(r, rel.values(s), firstValue))
	}
	values[changeable[0]] = firstValue
	return ruleChange{values: values, words: rel.statement(kit.Pick(r, ruleOpenings), subjects, values)}
}

// statement is the sentence in which the user gives subjects their values.
func (rel relation) statement(opening string, subjects []string, values map[string]string) string {
	return opening + describe(subjects, values, rel.verb) + "."
}

// giveRules is the request that states rules. usualWeight is its weight once there are some, and all have been used.
func giveRules(rel relation, usualWeight float64) scenario.RequestFuncs[ruleChange] {
	return scenario.RequestFuncs[ruleChange]{
		Weight: func(s *scenario.State) float64 {
			count := s.Rules.Count(rel.kind)
			switch {
			case count > len(objects) || len(rel.changeable(s, rel.subjects(s))) == 0:
				return 0
			case s.Rules.Pending(rel.kind):
				return 0.75
			case count == 0:
				return rel.firstWeight
			}
			return usualWeight
		},
		Sample: rel.drawChange,
		Stages: func(_ *scenario.State, c ruleChange) []scenario.Stage {
			return []scenario.Stage{kit.Tell(c.words)}
		},
		Apply: func(s *scenario.State, c ruleChange) { rel.give(s, c.values) },
	}
}
