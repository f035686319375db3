package intent

import "slices"

// opposedStates are the pairs of states of which a thing has only one. Each side has the words that mean it, as an order or as a description.
var opposedStates = [][2]*list{
	{newList(`on, running, lit, enable, enabled, activate, activated, active`), newList(`off, stopped, disable, disabled, deactivate, deactivated, inactive`)},
	{newList(`open, opened`), newList(`shut, close, closed`)},
	{newList(`lock, locked`), newList(`unlock, unlocked`)},
	{newList(`fill, filled, full`), newList(`empty, emptied, drain, drained`)},
	{newList(`clean, cleaned, washed`), newList(`dirty, soiled`)},
	{newList(`raise, raised`), newList(`lower, lowered`)},
}

// State is one side of a pair of opposites, such as open. The zero value is no state.
type State struct{ same, opposite *list }

func stateOf(word string) State {
	for _, pair := range opposedStates {
		for side := range pair {
			if pair[side].has(word) {
				return State{pair[side], pair[1-side]}
			}
		}
	}
	return State{}
}

// String returns the usual word for the state.
func (s State) String() string { return s.same.phrases[0] }

// Agrees reports whether a value or a tool's name has a word for the state, and Opposes whether it has one for the opposite.
func (s State) Agrees(text string) bool { return s.same.in(split(text)) }

// Opposes is the counterpart of [State.Agrees].
func (s State) Opposes(text string) bool { return s.opposite.in(split(text)) }

// Condition is a thing together with a state that the words give it.
type Condition struct {
	Thing string
	State State
	// Now says that the words take it to be so already. Otherwise they ask for it.
	Now    bool
	Clause *Clause
}

// Conditions returns each thing that the words clearly give a state, unless they also have a word for its opposite that may be about it.
func (r *Reading) Conditions() []Condition {
	var all []Condition
	for c, m := range r.Mentions {
		if !m.Clear || len(m.Names) != 1 || m.Role != Object || m.Alternative || c.Conditional || c.link != plainLink || c.Mood == Forbids {
			continue
		}
		state, now := c.stateGiven(m)
		if now && !r.standsAlone(c) {
			continue
		}
		undone := func(other *Clause) bool {
			return state.opposite.in(other.words) && (other == c || len(other.Mentions) == 0) && now == (other.Mood == States)
		}
		if state.same != nil && !slices.ContainsFunc(r.Clauses, undone) {
			all = append(all, Condition{Thing: m.Names[0], State: state, Now: now, Clause: c})
		}
	}
	return append(all, r.conditionsOfIt()...)
}

// standsAlone reports whether a statement opens its sentence. A later one may be part of what is wanted: "make sure that A is shut and B is off".
func (r *Reading) standsAlone(c *Clause) bool {
	i := slices.Index(r.Clauses, c)
	return c.words[0] != "so" && !slices.ContainsFunc(r.Clauses, func(other *Clause) bool {
		return other.sentence == c.sentence && (other.link != plainLink || slices.Index(r.Clauses, other) < i && !other.Narrates())
	})
}

// conditionsOfIt reads "close it" as an order for each thing of the clause before, since only one of them is likely to have such a state.
func (r *Reading) conditionsOfIt() []Condition {
	var all []Condition
	for i, c := range r.Clauses {
		verb := c.verbIndex()
		if i == 0 || !c.Orders() || c.link != plainLink || len(c.Mentions) > 0 || verb+1 >= len(c.words) || c.words[verb+1] != "it" {
			continue
		}
		state := stateOf(c.words[verb])
		for _, m := range r.Clauses[i-1].Mentions {
			if state.same != nil && m.Clear && len(m.Names) == 1 && m.Meant() && !state.opposite.in(r.Clauses[len(r.Clauses)-1].words) {
				all = append(all, Condition{Thing: m.Names[0], State: state, Clause: c})
			}
		}
	}
	return all
}

// stateGiven returns the state that the clause gives one of its objects, and whether it says that this is so now.
func (c *Clause) stateGiven(m *Mention) (state State, now bool) {
	words := slices.DeleteFunc(slices.Clone(c.words[m.end:]), func(word string) bool { return isPunctuation(word) || fillers.has(word) })
	verb := c.verbIndex()
	switch {
	case slices.Contains(c.words, "not"), c.Mood == States && slices.Contains(c.words, "?"):
		return State{}, false
	case len(words) == 2 && (words[0] == "is" || words[0] == "are"):
		ensured := ensureCues.at(c.words, verb) > 0
		if !ensured && (c.Mood != States || m != &c.Mentions[0] || m.start > verb+2) {
			return State{}, false
		}
		return stateOf(words[1]), !ensured
	case c.Mood == Asks && len(words) > 0 && c.wantsAState(m, words[:len(words)-1]):
		return stateOf(words[len(words)-1]), false
	case c.Mood != Asks || verb >= m.start || m.Qualified:
		return State{}, false
	case particleVerbs.has(c.words[verb]) && c.words[verb] != "take" && c.words[verb] != "put":
		for _, word := range []string{c.words[verb+1], c.words[len(c.words)-1]} {
			if word == "on" || word == "off" {
				return stateOf(word), false
			}
		}
	}
	if c.Verb() == "" || c.words[verb+1] == "down" || m != &c.Mentions[0] && !m.Listed {
		return State{}, false
	}
	return stateOf(c.words[verb]), false
}

// wantsAState reports whether the word after these, which follow the mention, is how the thing is to be: "I want it off", "it must be shut".
func (c *Clause) wantsAState(m *Mention, between []string) bool {
	if len(between) == 0 {
		return m == &c.Mentions[0] && slices.Contains([]string{"want", "need", "like", "get"}, c.Verb())
	}
	return between[len(between)-1] == "be" && modals.at(between, 0) == len(between)-1 && between[0] != "may"
}
