package judge

import "slices"

// place is a thing that a clause puts early or late.
type place struct {
	thing *token
	early bool
}

// places returns what the clauses put first and last: "X first", "X before Y", "end with X", "not Y until X".
func places(clauses []*clause) []place {
	var found []place
	for _, c := range clauses {
		if c.opener&condition != 0 {
			continue
		}
		for i := range c.tokens {
			t := &c.tokens[i]
			if t.text == "then" {
				found = append(found, place{nearestThing(c.tokens, i, -1), true}, place{nearestThing(c.tokens, i, 1), false})
			}
			if !t.is(early|late) || at(c.tokens, i+1).isNumeric() {
				continue
			}
			isEarly := t.is(early) != t.negated
			left := nearestThing(c.tokens, i, -1)
			right := nearestThing(c.tokens, i, 1)
			switch t.text {
			case "before", "after", "ahead", "prior", "precede", "precedes", "followed", "behind":
				found = append(found, place{left, isEarly}, place{right, !isEarly})
			case "first", "last", "until", "at", "priority":
				if left == nil {
					left = right
				}
				found = append(found, place{left, isEarly})
			default:
				if with := slices.IndexFunc(c.tokens[i:], func(u token) bool { return u.text == "with" }); with >= 0 {
					found = append(found, place{nearestThing(c.tokens, i+with, 1), isEarly})
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(p place) bool { return p.thing == nil })
}

// nearestThing returns the thing that is nearest to an index in one direction, or nil. In "red cubes" that is red, which tells them apart.
func nearestThing(tokens []token, from, step int) *token {
	var nearest *token
	for i := from + step; i >= 0 && i < len(tokens) && !tokens[i].is(other); i += step {
		t := &tokens[i]
		if t.name != nil || t.set != 0 {
			return t
		}
		if nearest == nil && t.isThing() {
			nearest = t
		}
	}
	return nearest
}

// reversesOrder reports whether a claim puts last what the instruction puts first, or the other way round.
func (r *reading) reversesOrder(claims []*clause) bool {
	if r.takesBack() {
		return false
	}
	told := places(r.order.clauses)
	return slices.ContainsFunc(places(claims), func(said place) bool {
		agrees := slices.ContainsFunc(told, func(p place) bool { return p.thing.sameAs(said.thing) && p.early == said.early })
		return !agrees && slices.ContainsFunc(told, func(p place) bool {
			return p.thing.sameAs(said.thing) || len(told) == 1 && p.early == said.early && siblings(p.thing, said.thing)
		})
	})
}

// sides is what a sentence puts on either side of a word such as "before", in the order of time.
type sides struct{ first, second []token }

// sidesOf reads "X before Y", "Y after X", "X, then Y" and "from X to Y" in each sentence that neither negates nor asks.
func sidesOf(t *text) []sides {
	var found []sides
	start := 0
	for end := range len(t.tokens) + 1 {
		if last := at(t.tokens, end); last.shape != mark || last.text == "," {
			continue
		}
		sentence := t.tokens[start:end]
		start = end + 1
		if at(t.tokens, end).isMark("?") || anyToken(sentence, func(u *token) bool { return u.is(negation|unlike|abstain) || u.text == "if" }) {
			continue
		}
		for i := range sentence {
			if s, isPivot := sidesAt(sentence, i); isPivot {
				found = append(found, s)
				break
			}
		}
	}
	return found
}

// sidesAt splits a sentence at an index, if the word there sets an order.
func sidesAt(sentence []token, i int) (sides, bool) {
	left := sentence[:i]
	right := sentence[i+1:]
	// In "Before I shelve it, I will scan it" the other side comes after the comma.
	if comma := slices.IndexFunc(right, func(t token) bool { return t.isMark(",") }); comma >= 0 && at(sentence, i-1).shape == mark && sentence[i].text != "then" {
		left = right[comma:]
		right = right[:comma]
	}
	switch sentence[i].text {
	case "before", "then", "ahead":
		return sides{left, right}, true
	case "after":
		return sides{right, left}, true
	case "to":
		if from := slices.IndexFunc(left, func(t token) bool { return t.text == "from" && t.cues == small }); from >= 0 {
			return sides{left[from:], right}, true
		}
	}
	return sides{}, false
}

// swapsSides reports whether the reply has something of each side of the instruction on the other side.
func (r *reading) swapsSides() bool {
	if r.takesBack() {
		return false
	}
	for _, told := range sidesOf(&r.order) {
		for _, said := range sidesOf(&r.reply) {
			if movesToSecond(told, said) && movesToSecond(said, told) {
				return true
			}
		}
	}
	return false
}

// movesToSecond reports whether a thing that is only on the first side of one sentence is only on the second side of another.
func movesToSecond(from, to sides) bool {
	return anyToken(from.first, func(t *token) bool {
		return isKey(t) && !holds(from.second, t) && holds(to.second, t) && !holds(to.first, t)
	})
}
