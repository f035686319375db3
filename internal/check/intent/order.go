package intent

import "slices"

// findOrder works out, for each clause, the clauses that are to be done before it.
func (r *Reading) findOrder() {
	var earlier []*Clause // what a "then" has put before all that follows
	for i, c := range r.Clauses {
		if c.isLater() && (i == 0 || r.Clauses[i-1].Mood != Conditions) {
			earlier = r.Clauses[:i]
		}
		if c.link == plainLink {
			c.after = append(c.after, earlier...)
		}
	}
	for i, c := range r.Clauses {
		switch {
		case c.link != plainLink:
			r.orderLinked(i)
		case c.isFirst():
			for _, other := range r.Clauses {
				if other != c && !other.isFirst() && !slices.Contains(c.after, other) {
					other.after = append(other.after, c)
				}
			}
		case c.isLast():
			c.after = slices.DeleteFunc(slices.Clone(r.Clauses), func(other *Clause) bool { return other == c })
		}
	}
}

// cueIndex returns where a cue stands in the clause as a word of order, or -1.
func (c *Clause) cueIndex(cues *list) int {
	for i := range c.words {
		if cues.at(c.words, i) > 0 && !isOrderWordInAPhrase(c.words, i) && !c.inMention(i) {
			return i
		}
	}
	return -1
}

func (c *Clause) isLater() bool { return c.cueIndex(laterCues) >= 0 }
func (c *Clause) isFirst() bool { return c.cueIndex(firstCues) >= 0 }

func (c *Clause) isLast() bool {
	i := slices.Index(c.words, "last")
	return i >= 0 && !isOrderWordInAPhrase(c.words, i) && !c.inMention(i)
}

// orderLinked orders clause i, which begins with a word such as "before", against the main clause that it belongs to.
func (r *Reading) orderLinked(i int) {
	linked := r.Clauses[i]
	mains := r.mainClausesOf(i)
	subjects := []*Clause{linked}
	// "Once that is done" and "before you do" stand for what was said before.
	if len(linked.Mentions) == 0 && !slices.ContainsFunc(linked.words[1:], func(word string) bool { return r.lexicon.tools[root(word)] }) {
		subjects = slices.DeleteFunc(slices.Clone(r.Clauses[:i]), func(c *Clause) bool { return slices.Contains(mains, c) })
	}
	for _, main := range mains {
		mainFirst := linked.link == beforeLink
		if main.Mood == Forbids {
			// "Do not press it before the mug is in" asks for the press, later.
			main.Mood = Asks
			mainFirst = !mainFirst && linked.words[0] != "until" && linked.words[0] != "till"
		} else if linked.words[0] == "until" || linked.words[0] == "till" {
			main.Conditional = true
			continue
		}
		for _, subject := range subjects {
			if mainFirst {
				subject.after = append(subject.after, main)
			} else {
				main.after = append(main.after, subject)
			}
		}
	}
}

// mainClausesOf returns the clauses that the linked clause i belongs to: the one before it, or else the rest of its sentence.
func (r *Reading) mainClausesOf(i int) []*Clause {
	var rest []*Clause
	for _, c := range r.Clauses[i+1:] {
		if c.sentence == r.Clauses[i].sentence && c.link == plainLink {
			rest = append(rest, c)
		}
	}
	opensSentence := i == 0 || r.Clauses[i-1].sentence != r.Clauses[i].sentence
	refersBack := len(r.Clauses[i].Mentions) == 0 && len(rest) > 0
	if opensSentence || refersBack {
		return rest
	}
	return r.Clauses[i-1 : i]
}

// Precedes reports whether the words put this clause before the other, and not the other before it as well.
func (c *Clause) Precedes(other *Clause) bool {
	return c != other && slices.Contains(other.after, c) && !slices.Contains(c.after, other)
}

// Sequence reports whether the text says that its list is in order: "in this order", "one after another".
func (r *Reading) Sequence() bool {
	for i := range r.words {
		n := sequenceCues.at(r.words, i)
		purpose := n == 2 && i+2 < len(r.words) && r.words[i+1] == "order" && r.words[i+2] == "to"
		// In "in this order: send A and B; after that, send C" it is the clauses that are in order.
		opensClauses := i+n < len(r.words) && r.words[i+n] == ":" && slices.ContainsFunc(r.Clauses, func(c *Clause) bool { return len(c.after) > 0 })
		if n > 0 && !purpose && !opensClauses && !slices.Contains(r.words[max(0, i-3):i], "not") {
			return !r.AnyOrder()
		}
	}
	return false
}

// AnyOrder reports whether the text says that the order is free.
func (r *Reading) AnyOrder() bool { return anyOrderCues.in(r.words) }

// HintsAtOrder reports whether anything in the text could be taken for an order of steps.
func (r *Reading) HintsAtOrder() bool {
	for i := range r.words {
		if orderHints.at(r.words, i) > 0 && (!slices.Contains([]string{"once", "order", "second"}, r.words[i]) || !isOrderWordInAPhrase(r.words, i)) {
			return true
		}
	}
	return r.Sequence() || slices.ContainsFunc(r.Clauses, func(c *Clause) bool { return len(c.after) > 0 })
}

// HintsAtOrderWithin reports whether anything could be taken for an order among the things that one clause lists.
// The words that put the whole clause before or after another do not count.
func (r *Reading) HintsAtOrderWithin(c *Clause) bool {
	if r.Sequence() || c.isLater() && c.inMention(c.verbIndex()) {
		return true
	}
	return slices.ContainsFunc(r.Clauses, func(other *Clause) bool {
		rest := other.words[other.verbIndex():]
		if other.link != plainLink {
			rest = rest[min(1, len(rest)):]
		}
		return orderHints.in(rest)
	})
}
