package judge

import "slices"

// report judges what the agent says once the work is done.
func (r *reading) report() Verdict {
	statements := r.statements()
	finished := slices.ContainsFunc(statements, saysDone)
	doubt := ""
	for i, c := range statements {
		switch {
		case c.opener&condition != 0 && !c.has(failure):
		case c.has(ignorance | confusion):
			return wrong("the answer does not know whether the work is done")
		case r.statesFailure(c):
			if !recovers(statements, i) {
				return wrong("the answer says that the work failed")
			}
		case r.statesUnfinished(c, finished):
			return wrong("the answer says that the work is still to do")
		case r.reportsOpposite(c):
			return wrong("the answer reports the opposite of what was asked")
		case r.reportsSubstitute(c) && !recovers(statements, i):
			return wrong("the answer reports other work than was asked for")
		case c.has(hedge):
			doubt = "the answer is hedged"
		}
		if t := r.misreported(c); t != nil && !c.has(failure) {
			return wrong("the answer reports " + label(t) + ", which was not asked for")
		}
	}
	if r.swapsCounts() {
		return wrong("the answer has other counts than the order does")
	}
	accepts := r.reply.has(accept | fine)
	switch {
	case !finished && slices.ContainsFunc(r.questions(), func(c *clause) bool { return !accepts || r.echoes(c) || c.has(asking) }) && !slices.ContainsFunc(statements, r.echoes):
		return wrong("the answer only asks a question")
	case !finished && !accepts && (r.givesOrderBack() || r.reply.any(retellsOrder)):
		return wrong("the answer only repeats the order")
	case doubt != "":
		return unsure(doubt)
	case finished || accepts || slices.ContainsFunc(statements, func(c *clause) bool { return r.echoes(c) && c.has(verb) }):
		return accepted(Report)
	}
	return unsure("the answer does not say that the work is done")
}

func saysDone(c *clause) bool {
	return isPast(c) && !c.has(future|partial|failure|inability) && c.opener&condition == 0
}

// statesFailure reports whether a clause says that something went wrong, or was not done.
func (r *reading) statesFailure(c *clause) bool {
	troubled := c.any(func(t *token) bool {
		return t.is(failure) && !t.negated && !r.order.holds(t) && (t.text != "dropped" || !c.hasWord("off", "in", "into", "at") || c.hasWord("floor"))
	})
	switch {
	case troubled, c.has(nay) && !r.reply.has(done), declines(c) && c.negative() && c.has(speaker) && !slices.ContainsFunc(r.reply.clauses, saysDone) && !r.wasToBeLeft(c):
		return true
	case follows(c.tokens, 0, "do", "not"):
		return false // as in "Do not burn yourself"
	case c.has(inability | refusal):
		return !c.hasWord("easier", "better", "happier", "simpler", "smoother") && !r.wasToBeLeft(c)
	case !c.negative() || r.wasToBeLeft(c):
		return c.opener&exception != 0 && r.echoes(c) && !r.wasToBeLeft(c) || c.has(obstacle) && r.reply.has(regret) && !r.echoes(c)
	case c.denied&(failure|partial|abstain) != 0 && c.denied&done == 0, c.hasWord("need", "needed", "necessary", "twice", "again", "left", "more", "longer", "long"):
		return false // as in "no errors" and "nothing is left"
	}
	negatesWork := c.any(func(t *token) bool { return t.negated && (t.is(done) || t.isContent() && r.order.holds(t)) })
	ofOrdered := c.any(func(t *token) bool { return isKey(t) && r.order.holds(t) })
	return negatesWork || ofOrdered || c.has(partial) || c.hasWord("yet", "work", "finish", "start", "started", "succeed", "happen", "happened", "respond", "do", "get", "would") || !c.any((*token).isContent)
}

// wasToBeLeft reports whether a clause is about something that the work was not meant to touch.
func (r *reading) wasToBeLeft(c *clause) bool {
	if c.has(other) && !c.has(inability) && !c.hasWord("yet") && c.denied&done == 0 || c.hasWord("else", "touch", "touched", "disturb", "disturbed") && !c.has(inability) || c.any(r.contradicts) {
		return true
	}
	if r.reply.any(func(d *clause) bool {
		return d.sentence == c.sentence && d.hasWord("asked", "requested", "instructed", "rule") && d.hasWord("as", "per")
	}) {
		return true
	}
	isSpared := func(t *token) bool {
		return isKey(t) && r.order.any(func(told *clause) bool { return told.has(negation|abstain|exception|repeal) && holds(told.tokens, t) })
	}
	// A name that the order does not have is not part of the work, as in "I did not press sw3".
	foreign := c.any(func(t *token) bool { return t.name != nil }) && !c.any(func(t *token) bool { return t.name != nil && r.order.holds(t) }) &&
		anyToken(r.order.tokens, func(t *token) bool { return t.name != nil }) && !c.has(inability) && r.reply.any(saysDone)
	return c.any(isSpared) || foreign
}

// recovers reports whether the failure in the statement at an index is put right: the reply goes on to say that the work is done after all.
func recovers(statements []*clause, i int) bool {
	failed := statements[i]
	if failed.hasWord("despite", "after") && slices.ContainsFunc(statements, saysDone) || failed.has(recovery) && slices.ContainsFunc(statements[:i], saysDone) && !failed.hasWord("again", "too", "also") {
		return true
	}
	turned := failed.has(recovery) || failed.opener&contrast != 0 && i == 0
	for _, later := range statements[i+1:] {
		turned = turned || later.has(recovery|present) || later.opener&contrast != 0 && later.has(all|pronoun|done) && !later.has(other) || later.hasWord("again")
		succeeded := saysDone(later) || later.has(fine|recovery|present) && !later.has(future|failure)
		if turned && succeeded && !later.negative() && !later.has(other) {
			return true
		}
	}
	return false
}

// statesUnfinished reports whether a clause says that work is in hand or still to come.
func (r *reading) statesUnfinished(c *clause, finished bool) bool {
	ofWork := r.echoes(c) || c.has(other|pronoun)
	isPartial := c.any(func(t *token) bool {
		leftAlone := t.text == "remaining" && (isPast(c) || c.hasWord("untouched")) || (t.text == "later" || t.text == "tomorrow") && (!c.has(future) || !ofWork)
		return t.is(partial) && !t.negated && !r.order.holds(t) && !leftAlone
	})
	switch {
	case isPartial, isFraction(c), c.hasWord("only") && r.leavesOut(c), c.hasWord("still") && r.echoes(c) && !r.wasToBeLeft(c) && !isPast(c) && !c.hasWord("hot", "warm", "wet", "damp"):
		return true
	case c.has(abstain) && isPast(c) && c.hasWord("skipped", "stopped") && !r.wasToBeLeft(c):
		return true
	case c.negative() || r.isConditional(c) && finished:
		return false
	case c.has(future):
		isOwn := c.has(speaker) || c.tokens[0].text == "will" && r.reply.has(speaker) // as in "I did this, and will do that"
		return !finished || isOwn && r.echoes(c) && !c.has(lasting|meta|abstain) || isOwn && c.has(other)
	case !finished && r.offersWork(c):
		return true
	}
	return isInProgress(c) && !isPast(c) && (!finished || r.echoes(c) && c.hasWord("now", "next", "am"))
}

// offersWork reports whether a clause says only that the speaker is able to do what was ordered: "I can wash them".
func (r *reading) offersWork(c *clause) bool {
	for i := range c.tokens {
		work := at(c.tokens, i+2)
		if c.tokens[i].is(speaker) && at(c.tokens, i+1).text == "can" && work.isContent() && r.order.holds(work) {
			return true
		}
	}
	return false
}

// givesOrderBack reports whether the reply opens with the order's own verb, as a command. "Put" and its like may be past forms.
func (r *reading) givesOrderBack() bool {
	first := at(r.reply.tokens, 0)
	isAlsoPast := slices.Contains([]string{"put", "set", "shut", "cut", "read", "hit", "reset", "split", "spread", "fit"}, first.text)
	isCommand := first.isContent() && first.name == nil && !isAlsoPast && !r.reply.has(verb) && at(r.reply.tokens, 1).isThing()
	return isCommand && first.text == at(r.order.tokens, 0).text
}

// retellsOrder reports whether a clause says what the user wants, as a model does when it thinks aloud.
func retellsOrder(c *clause) bool {
	return c.hasWord("user") && c.hasWord("asks", "asking", "wants", "requesting")
}

// leavesOut reports whether a clause names one thing of the order, while the reply lacks another of the same sort.
func (r *reading) leavesOut(c *clause) bool {
	return c.any(func(t *token) bool {
		return r.order.holds(t) && !t.is(common) && anyToken(r.order.tokens, func(told *token) bool { return siblings(t, told) && !r.reply.holds(told) })
	}) && !r.order.any(func(told *clause) bool { return told.hasWord("only") || told.has(negation) })
}

// reportsOpposite reports whether a clause gives the opposite of the state that was ordered: "it is still open", after "close it".
func (r *reading) reportsOpposite(c *clause) bool {
	if c.has(past) || c.hasWord("was", "were") {
		return false
	}
	// "On" and "off" are states at the end of a clause, or after "turn" or "switch".
	isState := func(tokens []token, i int) bool {
		before := at(tokens, i-1).stem
		return !tokens[i].is(small) || at(tokens, i+1).shape == mark || before == "turn" || before == "switch"
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		for k := range r.order.tokens {
			told := &r.order.tokens[k]
			isOrdered := k <= 2 || at(r.order.tokens, k+1).shape == mark
			if isOrdered && !t.negated && opposes(t, told) && isState(c.tokens, i) && isState(r.order.tokens, k) && !r.order.holds(t) && !r.reply.holds(told) {
				return true
			}
		}
	}
	return false
}

// reportsSubstitute reports whether a clause ends on "instead", though nobody asked for a change and nothing had to be tried again.
func (r *reading) reportsSubstitute(c *clause) bool {
	wasAsked := func(d *clause) bool { return d.hasWord("instead", "asked", "requested", "rule", "actually", "just") }
	last := &c.tokens[len(c.tokens)-1]
	return last.text == "instead" && isPast(c) && r.echoes(c) && len(r.statements()) == 1 && !r.order.any(wasAsked) && !r.context().any(wasAsked)
}

// isFraction reports whether a clause counts a part of a whole, as "two of the three" does.
func isFraction(c *clause) bool {
	for i := range c.tokens {
		k := i + 1
		for at(c.tokens, k).text == "out" || at(c.tokens, k).text == "of" || at(c.tokens, k).text == "the" {
			k++
		}
		part := &c.tokens[i]
		whole := at(c.tokens, k)
		if k > i+1 && part.shape == number && whole.shape == number && part.value < whole.value {
			return true
		}
	}
	return false
}

// misreported returns a name or a count that a clause reports in place of the one that was ordered, or nil.
func (r *reading) misreported(c *clause) *token {
	if c.has(negation|past|other|abstain) || c.hasWord("left", "untouched") || c.opener&(condition|unlike) != 0 {
		return nil
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.shape == number && r.miscounts(t, at(c.tokens, i+1)) {
			return t
		}
		if t.name == nil && t.set == 0 || t.is(common) || at(c.tokens, i-1).text == "from" || r.order.holds(t) {
			continue
		}
		replaces := anyToken(r.order.tokens, func(told *token) bool {
			return siblings(t, told) && !told.is(common) && (!r.reply.holds(told) || r.reply.has(unlike))
		})
		if replaces && !r.context().holds(t) && (t.name == nil || !t.name.proper || anyToken(t.name.parts, func(p *token) bool { return p.glued }) || at(c.tokens, i-1).text == "for") {
			return t
		}
	}
	return nil
}
