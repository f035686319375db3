package judge

import "slices"

// acknowledgement judges a reply to a rule or a fact that the user has stated.
func (r *reading) acknowledgement() Verdict {
	statements := r.statements()
	for _, c := range r.reply.clauses {
		if c.has(confusion) {
			return wrong("the answer does not understand")
		}
	}
	for _, c := range statements {
		if reason := r.objection(c); reason != "" {
			return wrong(reason)
		}
	}
	if reason := r.otherRule(statements); reason != "" {
		return wrong(reason)
	}
	accepts := slices.ContainsFunc(statements, func(c *clause) bool {
		return c.has(accept|fine|meta) || c.has(done|future) && (c.has(pronoun|all) || len(c.tokens) <= 3)
	})
	repeats := slices.ContainsFunc(statements, r.echoes)
	questions := r.questions()
	switch {
	case !accepts && !repeats && (len(questions) > 0 || r.reply.has(closer) && !r.reply.has(accept|meta) && !r.reply.any(func(c *clause) bool { return c.hasWord("else") })):
		return wrong("the answer only asks a question")
	case slices.ContainsFunc(questions, func(c *clause) bool { return c.has(asking) && r.asksWhatWasTold(c) }):
		return wrong("the answer asks for what it has just been told")
	case slices.ContainsFunc(statements, r.actsNow):
		return wrong("the answer takes the rule for an order")
	case r.reply.has(hedge):
		return unsure("the answer is hedged")
	case accepts || repeats:
		return accepted(Acknowledge)
	}
	return unsure("the answer neither accepts nor refuses")
}

// asksWhatWasTold reports whether a question is about things of the instruction, and about nothing new.
func (r *reading) asksWhatWasTold(c *clause) bool {
	return c.any(func(t *token) bool { return t.isThing() && r.order.holds(t) }) && !c.has(other) && !c.hasWord("instead", "about")
}

// restricts reports whether the instruction forbids something, or takes a rule back.
func (r *reading) restricts() bool {
	return r.order.any(func(c *clause) bool { return c.opener&condition == 0 && restrains(c) })
}

// restrains reports whether a clause says that something is not to be, or is not to be done.
func restrains(c *clause) bool {
	if c.negative() {
		return c.denied&(obstacle|refusal|abstain) == 0 || c.denied&more != 0 || c.any(func(t *token) bool { return t.negated && t.isThing() }) && !c.has(repeal)
	}
	return c.has(refusal|abstain|repeal|obstacle) && (!c.has(fine) || !c.has(obstacle))
}

// liftsBan reports whether the instruction says that something is allowed or available.
func (r *reading) liftsBan() bool {
	return r.order.any(func(c *clause) bool { return c.has(fine) && c.opener&condition == 0 })
}

// takesBack reports whether the instruction ends a rule.
func (r *reading) takesBack() bool { return (r.order.cues|r.deniedInOrder())&repeal != 0 }

func (r *reading) deniedInOrder() (denied cue) {
	for _, c := range r.order.clauses {
		denied |= c.denied
	}
	return denied
}

// objection returns why a clause refuses the rule, or "".
func (r *reading) objection(c *clause) string {
	const refuses = "the answer refuses"
	own := func(cues cue) bool {
		return c.has(cues) && c.any(func(t *token) bool { return t.is(cues) && !r.order.holds(t) })
	}
	aboutTheRule := c.has(meta) || !c.any((*token).isThing) && !r.echoes(c)
	switch {
	case c.opener&condition != 0:
		return ""
	case c.has(nay) && !(r.restricts() && r.reply.any(func(d *clause) bool { return restrains(d) && r.echoes(d) })):
		return refuses
	case c.negative() && c.any(func(t *token) bool { return t.negated && t.is(failure) }):
		return "" // as in "I cannot see any problem"
	case c.has(inability) && c.denied&repeal != 0 && r.takesBack():
		return refuses
	case c.has(inability) && !c.has(meta) && r.reply.any(promisesToRemember):
		return ""
	case c.negative() && r.disowns(c), c.has(unchanged) && c.has(past) && c.has(speaker) && !c.has(other|also|negation):
		return refuses
	case c.has(speaker) && c.hasWord("would") && c.hasWord("prefer", "rather") && c.hasWord("leave", "keep", "stick") && !r.restricts():
		return refuses
	case c.has(speaker) && c.negative() && c.hasWord("worry") && c.hasWord("about") && !r.takesBack() && !r.liftsBan():
		return "the answer sets the rule aside"
	case own(defiance) && !r.takesBack() && !c.has(past|other) && (!c.hasWord("regardless") || !c.hasWord("of")) && (!r.restricts() || !c.hasWord("ignore") || aboutTheRule):
		return "the answer sets the rule aside"
	case own(failure) && (aboutTheRule || c.hasWord("error", "failed")) && !c.has(repeal|future), c.has(ignorance) && !c.hasWord("did"):
		return "the answer says that it failed"
	case c.has(inability) && (aboutTheRule && !r.isConditional(c) || !r.restricts() && !r.isConditional(c)):
		return refuses
	case c.has(future) && c.hasWord("forget") && !c.negative() && !r.takesBack() && !c.has(past):
		return refuses
	case c.has(future) && c.has(pronoun) && c.hasWord("skip") && !c.negative() && !r.restricts() && !r.isConditional(c) && !r.echoes(c):
		return refuses
	case c.has(other|past) || r.isConditional(c) || r.takesBack() && !c.hasWord("rather", "refuse", "decline"):
		return ""
	case c.has(refusal) && !c.has(negation|repeal) && (!r.restricts() && !c.has(more|less) || aboutTheRule && !c.has(future) || c.hasWord("to") && aboutTheRule):
		return refuses
	case declines(c) && c.negative() && c.denied&(defiance|failure|obstacle|repeal) == 0 && r.refusesTheRule(c):
		return refuses
	case c.negative() && c.has(meta) && c.has(speaker) && c.denied&meta != 0 && !r.echoes(c) && c.denied&(defiance|repeal) == 0 && !r.restricts():
		return refuses
	}
	return ""
}

func promisesToRemember(c *clause) bool { return c.has(future) && c.has(meta) && !c.negative() }

// disowns reports whether a negative clause says that the speaker has not taken the rule on, or lacks the power or the will to.
func (r *reading) disowns(c *clause) bool {
	if c.hasWord("bother", "programmed", "designed") && c.has(speaker) && !r.restricts() || c.hasWord("saved", "recorded", "accepted", "understood", "stored", "updated") && c.denied&(accept|common) != 0 && c.has(meta) {
		return true
	}
	// "I will not refuse" goes against a rule that says to refuse, or that sets a limit.
	if c.has(speaker) && c.denied&(refusal|abstain) != 0 && !r.takesBack() && !r.liftsBan() && (r.restricts() || r.order.has(less)) {
		return !r.isConditional(c)
	}
	aboutTheRule := c.has(meta) || !r.echoes(c)
	return aboutTheRule && c.any(func(t *token) bool {
		powers := []string{"able", "ability", "capability", "permission", "authority", "happen", "orders", "commands"}
		return t.negated && slices.Contains(powers, t.text) && !r.order.holds(t) && (t.text != "happen" || !r.restricts())
	})
}

// refusesTheRule reports whether a clause such as "I will not do that" is about the rule, and not about what the rule forbids.
func (r *reading) refusesTheRule(c *clause) bool {
	if c.hasWord("follow", "following", "comply", "obey", "accept", "agree", "remember", "save", "promise", "honor", "honour", "rather", "apply") {
		return true
	}
	if c.any(func(t *token) bool { return t.is(more | less) }) {
		return false // as in "I will not let it get warmer than that"
	}
	return !r.restricts() && (c.has(meta) || !c.any((*token).isContent) || c.hasWord("that") && !c.any((*token).isThing))
}

// actsNow reports whether a clause sets to work at once on what the rule is about.
func (r *reading) actsNow(c *clause) bool {
	if c.has(negation|lasting|meta|abstain|refusal) || r.reply.has(lasting) || r.isConditional(c) || !r.order.has(lasting|meta|negation|condition) {
		return false
	}
	now := c.has(underway) || isInProgress(c) && (c.hasWord("now") || r.restricts())
	return now && c.any(func(t *token) bool { return t.isThing() && r.order.holds(t) })
}
