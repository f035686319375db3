package judge

import (
	"slices"
	"strings"
)

// otherRule returns how the statements give another rule than the user's, or "".
func (r *reading) otherRule(statements []*clause) string {
	// What is said of old rules, other things and conditions is no restatement.
	claims := slices.DeleteFunc(slices.Clone(statements), func(c *clause) bool {
		return c.opener&(condition|unlike|cause) != 0 || c.has(past) && !c.has(unchanged) || c.hasWord("was") && !c.has(present)
	})
	for _, c := range claims {
		if t := r.substitute(c); t != nil {
			return "the answer has " + label(t) + ", which is not in the rule"
		}
	}
	switch {
	case r.mixesUpPairs(claims):
		return "the answer pairs the names otherwise than the rule does"
	case r.swapsCounts():
		return "the answer has other counts than the rule does"
	case slices.ContainsFunc(claims, r.sendsElsewhere):
		return "the answer names another place than the rule does"
	case r.reversesOrder(claims), r.swapsSides(), r.reversesLimit(claims), r.reversesPolarity(claims), slices.ContainsFunc(claims, r.keepsOldOrder):
		return "the answer states the opposite rule"
	}
	return ""
}

// substitute returns a token that stands where the instruction has another of its sort, which the reply leaves out. It is nil if there is none.
func (r *reading) substitute(c *clause) *token {
	if c.has(other) || c.has(unchanged) && !r.echoes(c) {
		return nil
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.shape == mark || t.negated && !r.restricts() || r.order.holds(t) && !r.revives(c, t) || at(c.tokens, i-1).text == "from" {
			continue
		}
		for k := range r.order.tokens {
			told := &r.order.tokens[k]
			if r.couldReplace(c, i, k) && !r.reply.holds(told) {
				return t
			}
		}
	}
	return nil
}

// revives reports whether a clause affirms what the instruction only sets aside, as it does white in "black, not white".
func (r *reading) revives(c *clause, t *token) bool {
	return !restrains(c) && !r.order.any(func(told *clause) bool {
		setsAside := !told.has(verb) && (told.tokens[0].text == "not" || told.opener&unlike != 0)
		return !setsAside && holds(told.tokens, t)
	})
}

// couldReplace reports whether a clause's token at one index is of the same sort as the instruction's at another.
func (r *reading) couldReplace(c *clause, i, k int) bool {
	t := &c.tokens[i]
	told := &r.order.tokens[k]
	next := at(c.tokens, i+1)
	toldNext := at(r.order.tokens, k+1)
	switch {
	case t.isNumeric() && told.isNumeric():
		// A number in words most often counts the rules: "both of the two".
		measures := isDigit(t.text, 0) && (isDigit(told.text, 0) || next.sameAs(toldNext)) || next.isThing() && next.sameAs(toldNext)
		return t.shape == clock && told.shape == clock || measures && t.shape == told.shape && !(next.isThing() && toldNext.isThing() && !next.sameAs(toldNext) && t.value < 1)
	case t.is(idiom|accept) || told.is(idiom) || t.set != 0 && t.is(common) && at(c.tokens, i-1).text != "the":
		return false
	case siblings(t, told):
		return true
	case !t.is(small) && !told.is(small) || next.shape == mark && (toldNext.shape == mark || t.text == "on" || t.text == "off"):
		if opposes(t, told) {
			return c.negative() == r.order.has(negation)
		}
	}
	// Two words before the same noun are of one sort if the agent knows both: lungo coffee and hazelnut coffee.
	return t.isThing() && told.isThing() && !t.isNumeric() && !told.isNumeric() && next.isThing() && next.sameAs(toldNext) && r.context().holds(t)
}

// mixesUpPairs reports whether the instruction is a list of parallel statements, and a claim joins things from two of them.
func (r *reading) mixesUpPairs(claims []*clause) bool {
	groups := r.parallelClauses()
	if len(groups) < 2 {
		return false
	}
	for _, c := range claims {
		if c.negative() || c.hasWord("respectively") {
			continue
		}
		// A claim is consistent if its first thing and its last are in one statement. What lies between may be a list.
		var things []*token
		for i := range c.tokens {
			t := &c.tokens[i]
			told := slices.ContainsFunc(groups, func(g *clause) bool { return holds(g.tokens, t) })
			inAll := !slices.ContainsFunc(groups, func(g *clause) bool { return !holds(g.tokens, t) })
			if (t.isThing() || t.set != 0) && told && !inAll && !at(c.tokens, i-1).is(future) {
				things = append(things, t)
			}
		}
		if len(things) == 1 && c.hasWord("everything", "everyone") {
			return true
		}
		for i := 1; i < len(things); i++ {
			a := things[i-1]
			b := things[i]
			together := slices.ContainsFunc(groups, func(g *clause) bool { return holds(g.tokens, a) && holds(g.tokens, b) })
			if !together && !listedTogether(c, a, b) {
				return true
			}
			// In "SKIP for jeans and socks" the last item too is paired with SKIP.
			endsList := i > 1 && b == &c.tokens[len(c.tokens)-1] && !listedTogether(c, things[0], things[1])
			if endsList && listedTogether(c, a, b) && !slices.ContainsFunc(groups, func(g *clause) bool { return holds(g.tokens, things[0]) && holds(g.tokens, b) }) {
				return true
			}
		}
	}
	return false
}

// listedTogether reports whether a comma or an "and" lies between two tokens of a clause.
func listedTogether(c *clause, a, b *token) bool {
	between := false
	for i := range c.tokens {
		t := &c.tokens[i]
		if t == b {
			break
		}
		if between && isListSeparator(t) {
			return true
		}
		between = between || t == a
	}
	return false
}

// parallelClauses returns the instruction's statements that each join two things or more.
func (r *reading) parallelClauses() []*clause {
	return slices.DeleteFunc(slices.Clone(r.order.clauses), func(c *clause) bool {
		things := 0
		for i := range c.tokens {
			things += countIf(c.tokens[i].isThing() || c.tokens[i].set != 0)
		}
		return things < 2 || c.has(negation|condition|early|late) || c.opener&(result|cause) != 0 || !r.order.any(func(d *clause) bool {
			return d != c && areParallel(c, d)
		})
	})
}

// areParallel reports whether two clauses have things of one sort, or are built alike within a sentence.
func areParallel(c, d *clause) bool {
	return c.any(func(t *token) bool {
		return d.any(func(u *token) bool {
			return siblings(t, u) || c.sentence == d.sentence && t.sameAs(u) && !t.is(article)
		})
	})
}

// allowedSide returns 1 if a clause allows what is above a number, -1 if it allows what is below, and 0 if it sets no limit.
func (r *reading) allowedSide(c *clause, in *text) int {
	for i := range c.tokens {
		t := &c.tokens[i]
		if !t.is(more|less) || t.text == "limit" || !anyToken(c.tokens[i:min(i+4, len(c.tokens))], (*token).isNumeric) {
			continue
		}
		// In "anything over 15 kg, I will refuse" the refusal is in a clause of its own.
		forbids := in.any(func(d *clause) bool {
			nearby := d == c || d.sentence == c.sentence && (!c.has(verb) || c.has(condition))
			return nearby && (d.has(negation|refusal|abstain) || d.any(func(u *token) bool { return u.is(obstacle) && !u.is(more|less) }))
		})
		if t.is(more) != forbids {
			return 1
		}
		return -1
	}
	return 0
}

// reversesLimit reports whether a claim allows the side of a limit that the instruction forbids.
func (r *reading) reversesLimit(claims []*clause) bool {
	told := 0
	for _, c := range r.order.clauses {
		told += r.allowedSide(c, &r.order)
	}
	return told != 0 && slices.ContainsFunc(claims, func(c *clause) bool {
		// What is done with things over the limit, such as asking for help, is another matter than the rule.
		sameDeed := c.any(func(t *token) bool {
			return t.isContent() && !t.isNumeric() && !t.is(more|less) && r.order.holds(t) && at(c.tokens, 0) != t
		})
		return r.allowedSide(c, &r.reply) == -told && sameDeed && !c.hasWord("ask", "help", "call", "someone")
	})
}

// reversesPolarity reports whether a claim does what the instruction forbids, or forbids what it asks for.
func (r *reading) reversesPolarity(claims []*clause) bool {
	main := r.mainClause()
	if main == nil {
		return false
	}
	about := slices.DeleteFunc(slices.Clone(claims), func(c *clause) bool {
		return c.has(other) || !c.any(func(t *token) bool { return isKey(t) && holds(main.tokens, t) }) && !refersToRule(c)
	})
	if restrains(main) {
		return slices.ContainsFunc(about, func(c *clause) bool { return r.allowsWhatIsForbidden(c, main, claims) })
	}
	// A rule that sets an order or a limit can well be restated as a ban: "I will not touch the others first".
	setsBounds := r.order.has(early|late|more|less) || r.order.any(func(c *clause) bool { return c.hasWord("only") })
	return slices.ContainsFunc(about, func(c *clause) bool {
		return !setsBounds && r.forbidsWhatIsAsked(c) || r.deniesWholeRule(c, main) || deniesCommand(c, main) || r.stopsDoing(c) || r.goesWithout(c) || c.denied&fine != 0 && !c.has(condition|early|late|more|less)
	})
}

// refersToRule reports whether a clause goes on with "it" or "the rule", and names no thing that it could mean instead.
func refersToRule(c *clause) bool {
	return c.has(unchanged) && c.has(meta|pronoun) && !c.any(func(t *token) bool { return t.name != nil })
}

// keepsOldOrder reports whether a claim puts a thing first or last, after the instruction has ended the rule that did.
func (r *reading) keepsOldOrder(c *clause) bool {
	if !r.takesBack() || !c.has(early|late) || restrains(c) || r.isConditional(c) || c.hasWord("can", "may", "whichever", "whatever", "any") {
		return false
	}
	// An instruction that also sets a new order is restated by such a claim.
	if r.order.any(func(told *clause) bool { return told.has(early|late) && !restrains(told) }) {
		return false
	}
	if anyToken(r.order.tokens, func(t *token) bool { return t.name != nil }) {
		return c.any(func(t *token) bool { return t.name != nil && r.order.holds(t) })
	}
	namesOthers := r.order.has(other)
	return !namesOthers && c.has(unchanged) && c.any(func(t *token) bool { return isKey(t) && r.context().holds(t) })
}

// allowsWhatIsForbidden reports whether a claim goes against an instruction that bans something, or that ends a rule.
func (r *reading) allowsWhatIsForbidden(c, main *clause, claims []*clause) bool {
	hasBound := c.has(more|less) && r.order.has(more|less) || c.has(early|late) && !r.takesBack() || c.hasWord("only", "instead", "free", "any", "like")
	keepsAway := c.has(unchanged) && !c.has(lasting) && c.hasWord("mind", "away", "out", "off", "clear", "aside", "from")
	switch {
	case hasBound, keepsAway, c.negative():
		return false
	case r.takesBack():
		return !restrains(c) && r.keepsOldRule(c, main)
	case r.isConditional(c) && !c.has(unchanged):
		return false
	case c.has(fine) && !c.has(accept|abstain|refusal|obstacle):
		return true
	}
	goesOn := c.has(unchanged) || c.has(future) && !c.has(meta)
	holdsBack := slices.ContainsFunc(claims, func(d *clause) bool { return restrains(d) && d.tokens[0].text != "while" })
	return goesOn && r.sharesDeed(c, main) && !holdsBack
}

// stopsDoing reports whether a claim promises to stop what the instruction asks for.
func (r *reading) stopsDoing(c *clause) bool {
	for i := range c.tokens {
		next := at(c.tokens, i+1)
		if c.tokens[i].is(abstain) && !c.tokens[i].negated && strings.HasSuffix(next.text, "ing") && r.order.holds(next) {
			return !r.isConditional(c) && !c.has(early|more|less)
		}
	}
	return false
}

// goesWithout reports whether a claim promises to act without what the instruction asks for: "I will serve it without checking".
func (r *reading) goesWithout(c *clause) bool {
	i := slices.IndexFunc(c.tokens, func(t token) bool { return t.text == "without" })
	if i < 0 || c.tokens[i].negated || !c.has(future) || c.has(refusal|abstain|obstacle) || r.order.has(negation) {
		return false
	}
	next := at(c.tokens, i+1)
	return strings.HasSuffix(next.text, "ing") && r.order.holds(next)
}

// deniesCommand reports whether a claim is "I will not", and then the words with which the instruction's command opens.
func deniesCommand(c, main *clause) bool {
	from := slices.IndexFunc(c.tokens, func(t token) bool { return t.negated && t.isContent() })
	if from < 0 || !c.has(speaker) || len(c.tokens)-from < 2 || len(c.tokens)-from > len(main.tokens) {
		return false
	}
	return slices.EqualFunc(c.tokens[from:], main.tokens[:len(c.tokens)-from], func(a, b token) bool { return a.sameAs(&b) }) && at(main.tokens, len(c.tokens)-from).is(early|late|joining)
}

// sendsElsewhere reports whether a claim keeps the instruction's "X goes to", and ends it with a place that shares no word with the instruction's.
func (r *reading) sendsElsewhere(c *clause) bool {
	i := lastPlaceWord(c)
	if i < 1 || c.has(negation|other|meta) || anyToken(c.tokens[i+1:], func(t *token) bool { return t.isContent() && r.order.holds(t) }) {
		return false
	}
	return r.order.any(func(told *clause) bool {
		k := lastPlaceWord(told)
		if k < 1 || told.negative() || !told.tokens[k].sameAs(&c.tokens[i]) || !told.tokens[k-1].sameAs(&c.tokens[i-1]) {
			return false
		}
		sameSubject := anyToken(c.tokens[:i], func(t *token) bool { return isKey(t) && holds(told.tokens[:k], t) })
		return sameSubject && !anyToken(told.tokens[k+1:], func(t *token) bool { return isKey(t) && r.reply.holds(t) })
	})
}

// lastPlaceWord returns the index of the last "to", "in" or "into" that "the" and a thing follow, or -1.
func lastPlaceWord(c *clause) int {
	for i, t := range slices.Backward(c.tokens) {
		if (t.text == "to" || t.text == "in" || t.text == "into") && at(c.tokens, i+1).text == "the" && at(c.tokens, i+2).isContent() && !at(c.tokens, i+2).is(common|meta|early|late|other) {
			return i
		}
	}
	return -1
}

func isKey(t *token) bool { return t.isThing() || t.set != 0 }

// mainClause returns the first statement of the instruction that names something, or else its last.
func (r *reading) mainClause() *clause {
	var last *clause
	for _, c := range r.order.clauses {
		if c.opener&condition != 0 {
			continue
		}
		if c.any(isKey) && (c.has(verb|negation) || len(c.tokens) > 3) && !c.has(meta) {
			return c
		}
		last = c
	}
	return last
}

// sharesDeed reports whether a claim is about doing what the instruction is about, and not about some other way to do things.
func (r *reading) sharesDeed(c, main *clause) bool {
	shared := 0
	fresh := 0
	for i := range c.tokens {
		t := &c.tokens[i]
		shared += countIf(t.isContent() && holds(main.tokens, t))
		fresh += countIf(isKey(t) && !r.order.holds(t))
	}
	return shared > fresh
}

// keepsOldRule reports whether a claim goes on with a rule that the instruction ends.
func (r *reading) keepsOldRule(c, main *clause) bool {
	if c.has(unchanged) && !c.hasWord("usual", "normal", "mind") {
		return true
	}
	ordered := (main.cues | main.denied) & (early | late)
	return c.has(ordered) && !r.isConditional(c) || c.has(lasting) && c.has(future) && r.sharesDeed(c, main) && ordered == 0 && !r.reply.any(restrains)
}

// forbidsWhatIsAsked reports whether a claim rules out something that the instruction asks for or allows.
func (r *reading) forbidsWhatIsAsked(c *clause) bool {
	if !restrains(c) || c.has(repeal) && r.liftsBan() || c.has(meta) && !c.has(unchanged) || c.any(r.contradicts) {
		return false
	}
	if r.liftsBan() {
		// The instruction lifts a ban, so "I will stop refusing" agrees with it.
		return (!c.has(abstain) || !c.has(refusal|obstacle)) && !c.has(fine) && c.denied&(obstacle|refusal|abstain) == 0
	}
	fresh := c.any(func(t *token) bool { return isKey(t) && !r.order.holds(t) })
	return c.has(negation|refusal) && !fresh && !r.isConditional(c) && !r.restricts() && c.denied&(abstain|failure|repeal|defiance) == 0
}

// deniesWholeRule reports whether a claim negates the words of the instruction as they stand: "I will not move the bananas first".
func (r *reading) deniesWholeRule(c, main *clause) bool {
	if !c.negative() || r.isConditional(c) || c.hasWord("again", "twice", "second", "without") || c.denied&(abstain|failure|repeal|defiance|obstacle|refusal) != 0 {
		return false
	}
	return !main.any(func(t *token) bool {
		return (t.name != nil || t.set != 0 || t.is(early|late|more|less)) && !holds(c.tokens, t)
	}) &&
		!c.any(func(t *token) bool { return isKey(t) && !holds(main.tokens, t) }) && !r.order.has(early|late)
}
