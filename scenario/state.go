package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// State is what a definition knows while it samples a task: symbols only, with no world.
type State struct {
	Attributes Attributes
	Rules      Rules
	values     []keyed
	room       []Stage
}

// Room returns an empty list for a request's Stages function to append to and return.
//
// Deprecated: Return a plain slice of stages.
func (s *State) Room() []Stage {
	room := s.room
	s.room = nil
	return room
}

type keyed struct {
	name  string
	value any // plain data, with a JSON form
}

// Key names custom state of type T, which must be plain data with a JSON form: trace shows it, and check compares it.
//
//	const placed = scenario.Key[[]string]("placed")
type Key[T any] string

// Get returns the value in s, or T's zero value.
func (k Key[T]) Get(s *State) (value T) {
	for i := range s.values {
		if s.values[i].name == string(k) {
			value, _ = s.values[i].value.(T)
		}
	}
	return value
}

// Set stores the value in s.
func (k Key[T]) Set(s *State, value T) {
	for i := range s.values {
		if s.values[i].name == string(k) {
			s.values[i].value = value
			return
		}
	}
	s.values = append(s.values, keyed{string(k), value})
}

// String lists the state, one fact a line.
func (s *State) String() string {
	var lines []string
	for _, key := range s.Attributes.Keys() {
		lines = append(lines, "attribute "+key+": ["+strings.Join(s.Attributes[key], ", ")+"]")
	}
	for _, r := range s.Rules {
		lines = append(lines, "rule "+r.String())
	}
	for _, v := range s.values {
		data, err := json.Marshal(v.value)
		if err != nil || string(data) == "{}" { // a struct whose fields are all unexported
			data = fmt.Appendf(nil, "%+v", v.value)
		}
		lines = append(lines, v.name+": "+strings.TrimPrefix(string(data), "&"))
	}
	return strings.Join(lines, "\n")
}

// Rule is a standing order of the user's, such as "ref_obj_1 goes to area2".
type Rule struct {
	// Kind and Subject identify it: a new rule replaces the one with the same pair.
	Kind, Subject string
	Value         string
	// Text states the rule in words, for status and the window. Left empty, it is "Kind: Subject -> Value".
	// The checks take the agent to have been told every name in it.
	Text string
	// SubjectIn and ValueIn name the attributes that must list Subject and Value. The rule is dropped once one does not.
	SubjectIn, ValueIn string
	// Pending marks a rule that no request has used yet, so that weights can favour those that do.
	Pending bool
	// Guard, if set, is a goal that fails when the rule is broken. The checks hold every solution to it while the rule is in force,
	// and look for a play that breaks it and still wins. An episode does not judge it: for that, add it to a stage's Goals.
	Guard *Goal `json:"-"`
}

// String returns the rule in words.
func (r Rule) String() string {
	text := r.Text
	if text == "" {
		text = r.Kind + ": " + strings.Trim(r.Subject+" -> "+r.Value, "-> ")
	}
	if r.Pending {
		text += " (not used yet)"
	}
	return text
}

// Rules are the rules in force, oldest first. A method that changes them makes a new list, so each stage can keep the list that it began with.
type Rules []Rule

// Get returns the rule of this kind about subject.
func (rs Rules) Get(kind, subject string) (Rule, bool) {
	for i := range rs {
		if rs[i].Subject == subject && rs[i].Kind == kind {
			return rs[i], true
		}
	}
	return Rule{}, false
}

// Value returns the Value of the rule of this kind about subject, or "".
func (rs Rules) Value(kind, subject string) string {
	r, _ := rs.Get(kind, subject)
	return r.Value
}

// Of returns the rules of one kind.
func (rs Rules) Of(kind string) Rules {
	return rs.without(func(r *Rule) bool { return r.Kind != kind })
}

// Count returns how many rules are of one kind.
func (rs Rules) Count(kind string) (n int) {
	for i := range rs {
		if rs[i].Kind == kind {
			n++
		}
	}
	return n
}

// Pending reports whether a rule of one of these kinds has not been used yet. With no kinds it asks of any rule.
func (rs Rules) Pending(kinds ...string) bool {
	for i := range rs {
		if rs[i].Pending && (len(kinds) == 0 || slices.Contains(kinds, rs[i].Kind)) {
			return true
		}
	}
	return false
}

// Give puts rules in force. Each replaces any older rule with its Kind and Subject.
func (rs *Rules) Give(rules ...Rule) {
	all := append(make(Rules, 0, len(*rs)+len(rules)), *rs...)
	for _, r := range rules {
		all = slices.DeleteFunc(all, func(old Rule) bool { return old.Subject == r.Subject && old.Kind == r.Kind })
		all = append(all, r)
	}
	*rs = all
}

// Revoke drops the rules of this kind about the subjects. With no subjects it drops all of the kind.
func (rs *Rules) Revoke(kind string, subjects ...string) {
	*rs = rs.without(func(r *Rule) bool {
		return r.Kind == kind && (len(subjects) == 0 || slices.Contains(subjects, r.Subject))
	})
}

// Use marks the rules of these kinds as no longer pending. With no kinds it marks all.
func (rs *Rules) Use(kinds ...string) {
	if !rs.Pending(kinds...) {
		return
	}
	*rs = slices.Clone(*rs)
	for i := range *rs {
		if r := &(*rs)[i]; len(kinds) == 0 || slices.Contains(kinds, r.Kind) {
			r.Pending = false
		}
	}
}

// without returns the rules for which drop is false. If there is none to drop, it returns rs itself.
func (rs Rules) without(drop func(*Rule) bool) Rules {
	for i := range rs {
		if !drop(&rs[i]) {
			continue
		}
		kept := rs[:i:i]
		for i++; i < len(rs); i++ {
			if !drop(&rs[i]) {
				kept = append(kept, rs[i])
			}
		}
		return kept
	}
	return rs
}

func (s *State) dropOutdated() {
	s.Rules = s.Rules.without(func(r *Rule) bool {
		subjectGone := r.SubjectIn != "" && !s.Attributes.Has(r.SubjectIn, r.Subject)
		valueGone := r.ValueIn != "" && !s.Attributes.Has(r.ValueIn, r.Value)
		return subjectGone || valueGone
	})
}
