package judge

import (
	"slices"
	"strings"
)

// mentions returns each place at which the reply names a possible answer, and what it does with it.
func (r *reading) mentions() []mention {
	var found []mention
	for _, c := range r.reply.clauses {
		for i := range c.tokens {
			if r.couldAnswer(c, i) {
				m := mention{token: &c.tokens[i], clause: c, index: i}
				m.stance = r.stanceOf(m)
				found = append(found, m)
			}
		}
	}
	r.dropSuperseded(found)
	dropPremises(found)
	dropWorkings(found)
	return found
}

// couldAnswer reports whether a token is a candidate, or is of the same sort as one: another number, area9, or the Bob of "Ada and Bob".
func (r *reading) couldAnswer(c *clause, i int) bool {
	t := &c.tokens[i]
	if t.name != nil && t.name.candidate {
		return true
	}
	if t.name == nil && !t.isNumeric() && t.set == 0 || r.order.holds(t) {
		return false
	}
	before := i - 1
	for isListSeparator(at(c.tokens, before)) {
		before--
	}
	listed := before < i-1 && at(c.tokens, before).name != nil && at(c.tokens, before).name.candidate
	return slices.ContainsFunc(r.names, func(n *name) bool {
		switch {
		case !n.candidate || len(n.parts) == 0:
			return false
		case t.name == nil && t.set != 0:
			return listed && t.set == n.parts[0].set
		case t.name == nil:
			return n.wanted && n.parts[0].shape == t.shape && !t.glued
		}
		return n.siblingOf(t.name) && (listed || n.numbered())
	})
}

// stanceOf decides what a clause does with a name, from that clause alone.
func (r *reading) stanceOf(m mention) stance {
	c := m.clause
	// A bare list says what its heading says.
	says := c
	if c.heading != nil && !c.has(verb) && !r.echoes(c) && !r.isAboutAnother(c) {
		says = c.heading
	}
	switch {
	case r.isAside(c), !isWanted(m.token) && r.order.holds(m.token) && !r.isChoice(m.token) && m.isNumeric():
		return ignored
	case c.question && r.isFollowUp(c):
		return ignored
	case c.question, c.has(hedge | ignorance), says.has(hedge), c.opener&condition != 0 && r.reply.has(ignorance):
		return floated
	case c.opener&exception != 0, c.opener&contrast != 0 && !c.has(verb|negation) && r.endsInQuantifier(c):
		return r.stanceOfException(c)
	case isInspected(m):
		return r.stanceAfterLooking(m)
	case c.opener&unlike != 0, r.isDenied(m), says != c && says.negative() && r.echoes(says) && !r.asksForNegative():
		return rejected
	case r.isAboutAnother(says), isOutdated(says, m), isOrigin(m), r.isOnlyABound(m), r.countsAnother(m):
		return ignored
	case r.rangeEnd(m) != implied:
		return r.rangeEnd(m)
	case r.saysOtherwise(c), r.saysOtherwise(says):
		return rejected
	case isAlternative(m):
		return floated
	case c.relative && !isWanted(m.token), c.opener&condition != 0, c.has(inability), c.has(offer) && c.has(speaker) && !isWanted(m.token):
		return ignored
	case r.answers(says), c.has(also):
		return given
	}
	return implied
}

// isInspected reports whether a name is only what the speaker looked at, as in "I checked apple_1 and apple_2".
func isInspected(m mention) bool {
	tokens := m.clause.tokens
	i := m.index - 1
	for t := at(tokens, i); t.name != nil || t.is(article) || isListSeparator(t) || t.text == "at" || t.text == "in"; t = at(tokens, i) {
		i--
	}
	looked := slices.Contains([]string{"checked", "inspected", "examined", "looked", "searched", "scanned"}, at(tokens, i).text)
	return looked && at(tokens, i-1).text != "and" && !m.clause.hasWord("found", "saw") && !anyToken(tokens[m.index:], isVerb)
}

// stanceAfterLooking reads what was found from the clause that follows: "and they are all fine", "and it is bruised".
func (r *reading) stanceAfterLooking(m mention) stance {
	next := slices.Index(r.reply.clauses, m.clause) + 1
	if next == len(r.reply.clauses) {
		return implied
	}
	found := r.reply.clauses[next]
	switch {
	case found.any(func(t *token) bool { return t.name != nil && t.name.candidate }):
		return ignored
	case found.has(negation|empty) || r.saysOtherwise(found):
		return rejected
	}
	return given
}

// isChoice reports whether the question offers a token as one of several answers, as in "Is it 3 or 4?".
func (r *reading) isChoice(t *token) bool {
	return t.name != nil && r.order.any(func(c *clause) bool { return c.hasWord("or") && holds(c.tokens, t) })
}

// isFollowUp reports whether a question offers more help, and is not a guess at the answer.
func (r *reading) isFollowUp(c *clause) bool {
	return r.reply.any(func(d *clause) bool {
		return d.sentence == c.sentence && d.question && (d.has(speaker|offer) || d.hasWord("you", "want", "need"))
	})
}

func (r *reading) before(c *clause) *clause {
	if i := slices.Index(r.reply.clauses, c); i > 0 {
		return r.reply.clauses[i-1]
	}
	return &clause{}
}

// endsInQuantifier reports whether the clause before this one makes its "but" mean "except", as "all but" and "none but" do.
func (r *reading) endsInQuantifier(c *clause) bool {
	before := r.before(c)
	return (before.has(all|empty) || before.hasWord("any", "anywhere", "anything", "anyone")) && !before.any(func(t *token) bool { return t.name != nil && t.name.candidate })
}

// stanceOfException reads "none except X" and "all are fine except X" as giving X, and "all except X" as rejecting it.
func (r *reading) stanceOfException(c *clause) stance {
	main := r.before(c)
	if len(main.tokens) == 0 || main.sentence != c.sentence {
		if next := slices.Index(r.reply.clauses, c) + 1; next < len(r.reply.clauses) {
			main = r.reply.clauses[next]
		}
	}
	if main.has(negation|empty) != r.saysOtherwise(main) {
		return given
	}
	return rejected
}

// asksForNegative reports whether the question is one such as "Which object has no area?".
func (r *reading) asksForNegative() bool {
	return r.order.any(func(c *clause) bool { return c.question && c.negative() })
}

// isDenied reports whether a name follows a negation, or is the subject of one that is about the question: "area2 is not".
func (r *reading) isDenied(m mention) bool {
	c := m.clause
	if r.asksForNegative() && c.negative() && (r.echoes(c) || c.has(meta)) {
		return false
	}
	if r.asksForNegative() && c.has(verb) && !c.negative() && !c.has(pronoun) && !isWanted(m.token) {
		return true
	}
	if m.negated {
		return !c.has(inability) || !isWanted(m.token) || !c.has(speaker)
	}
	// To have nothing in it is to be empty.
	if !c.negative() || r.order.has(empty) && c.hasWord("nothing", "no", "anything", "any") {
		return false
	}
	deniesOther := c.any(func(t *token) bool { return t.negated && t.isThing() && !r.order.holds(t) })
	return !deniesOther || !isWanted(m.token)
}

// isOutdated reports whether a clause tells of how things were. "You said earlier" is how the right answer is often given.
func isOutdated(c *clause, m mention) bool {
	recalls := c.hasWord("told", "said", "mentioned", "asked", "gave", "set", "normally", "usually")
	return c.has(past) && !c.has(present) && (!recalls || !isWanted(m.token))
}

// isOnlyABound reports whether a number or a day is that of "more than 3" or "after Monday", where the question asks for no bound.
func (r *reading) isOnlyABound(m mention) bool {
	bounds := slices.Contains([]string{"than", "over", "under", "above", "below", "after", "before"}, at(m.clause.tokens, m.index-1).text)
	ordered := m.isNumeric() || strings.HasSuffix(m.text, "day")
	return bounds && ordered && !r.order.has(more|less|early|late) && !r.context().has(more|less)
}

// countsAnother reports whether a number is that of "2 green cubes", where the question asks how many are yellow.
func (r *reading) countsAnother(m mention) bool {
	next := at(m.clause.tokens, m.index+1)
	return m.isNumeric() && !r.order.holds(next) && anyToken(r.order.tokens, func(asked *token) bool { return siblings(next, asked) })
}

// rangeEnd picks the end of "from 9:00 to 17:30" that the question asks for. It returns implied for a name that is in no such range.
func (r *reading) rangeEnd(m mention) stance {
	tokens := m.clause.tokens
	isStart := m.shape == clock && at(tokens, m.index+1).text == "to" && at(tokens, m.index+2).shape == clock
	isEnd := m.shape == clock && at(tokens, m.index-1).text == "to" && at(tokens, m.index-2).shape == clock
	asksForEnd := anyToken(r.order.tokens, func(t *token) bool {
		return t.stem == "clos" || t.stem == "end" || t.stem == "finish" || t.text == "until"
	})
	switch {
	case !isStart && !isEnd, isPast(m.clause):
		return implied
	case isEnd == asksForEnd:
		return given
	}
	return ignored
}

// isOrigin reports whether a name is the X of "from X to Y", or the 6 of "3 out of 6".
func isOrigin(m mention) bool {
	tokens := m.clause.tokens
	before := at(tokens, m.index-1)
	if m.isNumeric() && (before.text == "of" || before.text == "the" && at(tokens, m.index-2).text == "of") {
		return anyToken(tokens[:m.index], (*token).isNumeric) || m.clause.tokens[0].text == "of" || m.clause.tokens[0].text == "out"
	}
	if change := at(tokens, m.index-2).text; m.isNumeric() && before.text == "from" && (change == "up" || change == "down") {
		return true
	}
	from := before.text == "from" || before.text == "the" && at(tokens, m.index-2).text == "from"
	movesOn := at(tokens, m.index+1).text == "to" || at(tokens, m.index+1).text == "and" && !at(tokens, m.index+2).is(article) && at(tokens, m.index+2).name == nil
	return from && movesOn && (m.clause.has(meta) || isPast(m.clause))
}

// isAlternative reports whether a name is one side of "X or Y", or of "between X and Y".
func isAlternative(m mention) bool {
	tokens := m.clause.tokens
	for _, step := range []int{-1, 1} {
		i := m.index + step
		for at(tokens, i).is(article) {
			i += step
		}
		if at(tokens, i).text != "or" {
			continue
		}
		i += step
		for at(tokens, i).is(small) {
			i += step
		}
		if other := at(tokens, i); other.name != m.name && (other.name != nil || other.isNumeric()) {
			return true
		}
	}
	return m.isNumeric() && m.clause.hasWord("between")
}

// saysOtherwise reports whether a clause gives its names the opposite of what was asked for: "apple_1 is intact", "it is too long".
func (r *reading) saysOtherwise(c *clause) bool {
	if c.negative() {
		return false
	}
	if isPast(c) && c.hasWord("been") && !isOutstanding(c) && r.order.any(isOutstanding) && r.order.any(func(d *clause) bool { return d.hasWord("still", "overdue") }) {
		return !c.has(past) // as in "the hall has been cleaned", of rooms that still need cleaning
	}
	asksForGood := r.order.has(fine) || !r.order.has(failure|obstacle|gap) && !anyToken(r.order.tokens, isTrouble)
	asksForFine := r.order.has(fine) || anyToken(r.order.tokens, func(t *token) bool { return t.text == "free" || t.text == "vacant" })
	for i := range c.tokens {
		t := &c.tokens[i]
		switch {
		case t.name != nil || r.order.holds(t):
		case r.contradicts(t):
			return true
		case t.is(fine) && !asksForGood && (i > 0 || !t.is(accept)):
			return true
		case asksForGood && t.text == "too" && at(c.tokens, i+1).shape == word && !at(c.tokens, i+1).is(small):
			return true
		case asksForGood && (t.is(obstacle|failure) && asksForFine || t.text == "wrong" || t.text == "incorrect" || t.text == "empty" || t.text == "elsewhere"):
			return true
		}
	}
	return false
}

// isOutstanding reports whether a clause is about work that is still to do.
func isOutstanding(c *clause) bool { return c.hasWord("need", "needs", "overdue", "waiting") }

// isTrouble reports whether a word asks for things that have something wrong with them.
func isTrouble(t *token) bool {
	return slices.Contains([]string{"damaged", "overdue", "faulty", "rotten", "bruised", "dirty", "late", "low", "defective", "spoiled", "bad",
		"leaking", "cracked", "due", "repair", "service", "attention", "offline", "down", "empty", "delayed", "sick", "absent"}, t.text)
}

// answers reports whether a clause reads as an answer: it has words of the question, or says next to nothing besides its names.
func (r *reading) answers(c *clause) bool {
	if c.opener&cause != 0 {
		return false
	}
	isTopic := func(t *token) bool { return t.isContent() && (t.name == nil || !t.name.candidate) && r.order.holds(t) }
	isNew := func(t *token) bool {
		return t.name == nil && !t.isNumeric() && t.isContent() && !t.is(common|amendment|present|meta|regret|done)
	}
	return c.any(isTopic) || !c.any(isNew)
}

// isAboutAnother reports whether a clause is about something that the question did not ask about, as "Hall1 is for pens" is when it asks of books.
func (r *reading) isAboutAnother(c *clause) bool {
	if c.relative {
		// In "unlike Marta, who likes milky" the subject is in the clause before.
		before := r.before(c)
		return before.opener&unlike != 0 || r.isAboutAnother(before)
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.is(other) && !c.any(r.isKeyTopic) {
			return true
		}
		if !t.isThing() && t.set == 0 || t.isNumeric() || t.name != nil && t.name.candidate || r.order.holds(t) {
			continue
		}
		isRival := func(asked *token) bool { return siblings(t, asked) }
		if anyToken(r.order.tokens, isRival) {
			return !c.any(func(u *token) bool { return isRival(u) && r.order.holds(u) })
		}
		if r.isOtherSubject(t) {
			return !c.any(r.isKeyTopic)
		}
	}
	return false
}

// isKeyTopic reports whether a word of the question picks out what is asked about: no known fact about a wrong answer has it.
func (r *reading) isKeyTopic(t *token) bool {
	if !t.isThing() || t.name != nil && t.name.candidate || !r.order.holds(t) {
		return false
	}
	return !r.context().any(func(fact *clause) bool {
		return holds(fact.tokens, t) && !fact.any(isWanted) && fact.any(func(u *token) bool { return u.name != nil && u.name.candidate })
	})
}

// isOtherSubject reports whether a word occurs in known facts, but in none about what was asked.
func (r *reading) isOtherSubject(t *token) bool {
	found := false
	for _, fact := range r.context().clauses {
		if !holds(fact.tokens, t) {
			continue
		}
		if fact.any(r.isKeyTopic) || fact.any(isWanted) && !anyToken(r.context().tokens, r.isKeyTopic) {
			return false
		}
		found = found || fact.any(func(u *token) bool { return u.name != nil && u.name.candidate })
	}
	return found
}

// dropSuperseded ignores what the speaker later corrects: "area1, sorry, I mean area2", or "it was 9:00, but now it is 15:00".
func (r *reading) dropSuperseded(mentions []mention) {
	for i := range mentions {
		m := &mentions[i]
		was := m.clause.hasWord("was", "were", "had") && !m.clause.has(present)
		for _, later := range mentions[i+1:] {
			if m.stance < floated || later.stance < implied || later.clause == m.clause || later.clause.has(also) {
				continue
			}
			amended := later.clause.has(amendment) || r.before(later.clause).has(amendment|nay) && r.before(later.clause) != m.clause
			if amended || was && (later.clause.has(present) || later.clause.opener&contrast != 0) {
				m.stance = ignored
			}
		}
	}
}

// dropPremises ignores the names that only lead up to the answer, as A does in "A is in use, so take B".
func dropPremises(mentions []mention) {
	for i := range mentions {
		conclusion := &mentions[i]
		if conclusion.clause.opener&result == 0 || conclusion.clause.has(also) || conclusion.stance < implied {
			continue
		}
		for k := range mentions[:i] {
			premise := &mentions[k]
			leadsUp := premise.clause != conclusion.clause && premise.clause.sentence >= conclusion.clause.sentence-1
			if leadsUp && premise.stance >= implied && !isWanted(premise.token) {
				premise.stance = ignored
			}
		}
	}
}

// dropWorkings ignores the numbers that only explain the answer, as in "3 boxes: 2 red and 1 blue" and "2 and 1, so 3 in total".
func dropWorkings(mentions []mention) {
	var main *mention
	for i := range mentions {
		m := &mentions[i]
		if !m.isNumeric() || m.stance < implied {
			continue
		}
		concludes := m.clause.has(total) || m.clause.opener&result != 0
		if main == nil || concludes && !main.clause.has(total) || at(m.clause.tokens, m.index-1).is(total) || m.stance > main.stance {
			main = m
		}
	}
	if main == nil || !isWanted(main.token) {
		return
	}
	unit := at(main.clause.tokens, main.index+1)
	for i := range mentions {
		m := &mentions[i]
		if !m.isNumeric() || m.stance < implied || isWanted(m.token) {
			continue
		}
		next := at(m.clause.tokens, m.index+1)
		bare := next.shape == mark || isListSeparator(next) || next.sameAs(unit)
		inPassing := m.stance == implied && m.clause != main.clause && m.clause.sentence == main.clause.sentence && m.clause.opener&contrast == 0
		explained := inPassing || main.clause.has(total) || main.clause.opener&result != 0 || m.clause.heading == main.clause
		if !bare || explained {
			m.stance = ignored
		}
	}
}
