package judge

import (
	"slices"
	"strings"
)

// stance is what a reply does with a name that it mentions.
type stance int

const (
	ignored  stance = iota // it is mentioned in passing, or of something that was not asked about
	rejected               // it is said not to be the answer
	floated                // it is only guessed at
	implied                // it is mentioned in a clause that does not seem to answer the question
	given                  // it is given as the answer
)

// mention is one place at which a reply names a possible answer.
type mention struct {
	*token
	clause *clause
	index  int // in the clause
	stance stance
}

// withoutNone returns the question with the name "none" taken out, since it is the absence of names.
func withoutNone(q *Question) *Question {
	isNone := func(name string) bool {
		return strings.EqualFold(name, "none") || strings.EqualFold(name, "nothing") || strings.EqualFold(name, "nobody")
	}
	if q.Kind != Facts || !slices.ContainsFunc(q.Want, isNone) && !slices.ContainsFunc(q.Among, isNone) {
		return q
	}
	without := *q
	without.Want = slices.DeleteFunc(slices.Clone(q.Want), isNone)
	without.Among = slices.DeleteFunc(slices.Clone(q.Among), isNone)
	return &without
}

// facts judges the answer to a question.
func (r *reading) facts() Verdict {
	if isYesOrNo(r.q.Want) {
		return r.yesOrNo()
	}
	mentions := r.mentions()
	for _, m := range mentions {
		// To offer the right name and a wrong one is to give no answer.
		if !isWanted(m.token) && (m.stance == given || m.stance == floated && isAlternative(m)) {
			return wrong("the answer wrongly names " + label(m.token))
		}
	}
	wanted := slices.DeleteFunc(slices.Clone(r.names), func(n *name) bool { return !n.wanted })
	stated := slices.ContainsFunc(mentions, func(m mention) bool { return isWanted(m.token) && m.stance >= implied })
	if len(wanted) == 0 || !stated && len(wanted) == 1 && wanted[0].text == "0" {
		return r.noneAtAll(mentions)
	}
	sure := true
	for _, n := range wanted {
		switch best := r.stanceOn(n, mentions); best {
		case ignored:
			return wrong("the answer leaves out " + n.text)
		case rejected:
			return wrong("the answer denies " + n.text)
		case floated:
			return unsure("the answer only guesses at " + n.text)
		case implied:
			sure = false
		}
	}
	for _, m := range mentions {
		if !isWanted(m.token) && (m.stance == floated || m.stance == implied && !sure) {
			return unsure("the answer also names " + label(m.token))
		}
	}
	return r.doubtOfFacts(mentions)
}

// stanceOn returns what the reply as a whole does with a wanted name.
func (r *reading) stanceOn(n *name, mentions []mention) stance {
	best := ignored
	for _, m := range mentions {
		switch {
		case m.name != n:
		case m.stance == rejected && best == given && r.echoes(m.clause) && m.clause.opener&(cause|result|condition) == 0 && !m.clause.has(inability):
			best = floated
		default:
			best = max(best, m.stance)
		}
	}
	if best == ignored && r.saysAll(mentions) {
		return given
	}
	return best
}

// saysAll reports whether the reply gives every candidate without naming them, as "All three" does, or all but those that are not wanted.
func (r *reading) saysAll(mentions []mention) bool {
	for _, n := range r.names {
		excluded := slices.ContainsFunc(mentions, func(m mention) bool { return m.name == n && m.stance == rejected })
		if n.candidate && !n.wanted && !excluded {
			return false
		}
	}
	if len(r.q.Want) < 2 || slices.ContainsFunc(mentions, func(m mention) bool { return m.stance == given }) {
		return false
	}
	return slices.ContainsFunc(r.statements(), func(c *clause) bool {
		return c.has(all) && !c.has(negation|hedge) && !r.saysOtherwise(c) && !r.isAboutAnother(c)
	})
}

// doubtOfFacts looks for what takes back an answer whose names are right.
func (r *reading) doubtOfFacts(mentions []mention) Verdict {
	for _, c := range r.statements() {
		if slices.ContainsFunc(mentions, func(m mention) bool { return m.clause == c }) || r.isAboutAnother(c) {
			continue
		}
		corrected := c.has(past) || r.reply.clauses[len(r.reply.clauses)-1] != c && r.reply.has(contrast)
		switch {
		case corrected:
		case c.has(ignorance | hedge):
			return unsure("the answer is hedged")
		case c.negative() && !c.has(other|inability) && c.opener&(cause|result|condition) == 0 && r.deniesTopic(c):
			return unsure("the answer takes back a part of what it says")
		}
	}
	return accepted(Facts)
}

// deniesTopic reports whether a negative clause is about a name in the question, or is only a denial such as "but not any more".
func (r *reading) deniesTopic(c *clause) bool {
	if anyToken(r.order.tokens, func(t *token) bool { return t.is(negation) }) && !c.has(repeal) {
		return false
	}
	bare := !c.any(func(t *token) bool { return t.isContent() }) && c.opener&contrast != 0
	return bare || c.has(meta) && c.any(func(t *token) bool { return t.isThing() && r.order.holds(t) })
}

// noneAtAll judges a reply to a question whose answer is that there is none.
func (r *reading) noneAtAll(mentions []mention) Verdict {
	for _, m := range mentions {
		if m.stance == floated && !m.clause.question {
			return wrong("the answer guesses at " + label(m.token))
		}
	}
	says := false
	for _, c := range r.statements() {
		switch {
		case c.has(nay):
			return accepted(Facts)
		case c.has(ignorance | hedge | confusion):
			return wrong("the answer does not know")
		case c.has(inability) && !says && !c.hasWord("any", "anything"):
			return wrong("the answer does not say that there is none")
		case c.has(yes) && !r.reply.has(negation|empty), c.tokens[0].text == "not" && at(c.tokens, 1).is(all):
			return wrong("the answer says that there is one")
		}
		zero := c.any(func(t *token) bool { return t.shape == number && t.value == 0 })
		says = says || c.has(negation|empty) || zero || r.saysOtherwise(c) || c.has(obstacle) && c.hasWord("out") || c.hasWord("free")
	}
	if !says {
		return wrong("the answer does not say that there is none")
	}
	return accepted(Facts)
}
