package judge

import (
	"slices"
	"strings"
)

func isYesOrNo(want []string) bool {
	return len(want) == 1 && slices.Contains([]string{"yes", "no", "true", "false"}, strings.ToLower(want[0]))
}

// yesOrNo judges the answer to a question such as "Is the door locked?", which may be given without either word.
func (r *reading) yesOrNo() Verdict {
	said := 0  // 1 for yes and -1 for no
	shown := 0 // the same, from how the reply states the fact
	for _, c := range r.statements() {
		switch {
		case c.has(ignorance | confusion):
			return wrong("the answer does not know")
		case c.has(hedge), c.has(yes) && c.hasWord("no"):
			return unsure("the answer is hedged")
		case c.has(yes) && (said == 0 || r.reply.has(amendment)):
			said = 1
		case (c.has(nay) || c.tokens[0].text == "no" && at(c.tokens, 1).is(pronoun|speaker|article) || c.tokens[len(c.tokens)-1].text == "no") && (said == 0 || r.reply.has(amendment)):
			said = -1
		case c.has(yes | nay):
			if c.has(yes) != (said > 0) {
				return unsure("the answer says both yes and no")
			}
		case shown == 0 || c.has(present) && c.opener&contrast != 0:
			shown = r.polarityOf(c)
		}
	}
	want := strings.ToLower(r.q.Want[0])
	wanted := -1
	if want == "yes" || want == "true" {
		wanted = 1
	}
	switch {
	case said == 0 && shown == 0:
		return unsure("the answer says neither yes nor no")
	case said == -wanted || said == 0 && shown == -wanted:
		return wrong("the answer is not " + want)
	case shown == -wanted && r.reply.any(func(c *clause) bool { return c.any(r.contradicts) && !c.negative() == (wanted > 0) }):
		return unsure("the answer contradicts itself")
	}
	return accepted(Facts)
}

// polarityOf returns 1 if a clause states what the question asks, -1 if it states the opposite, and 0 if it does neither.
func (r *reading) polarityOf(c *clause) int {
	if c.has(past|inability) || c.opener&condition != 0 || r.isAboutAnother(c) {
		return 0
	}
	sign := 1
	if c.negative() {
		sign = -1
	}
	// The last word of the question is most often the state that it asks about.
	state := &none
	for _, asked := range r.order.clauses {
		if asked.question {
			state = &asked.tokens[len(asked.tokens)-1]
			if state.is(small) && state.text != "on" && state.text != "off" {
				state = at(asked.tokens, len(asked.tokens)-2)
			}
		}
	}
	switch {
	case c.any(r.contradicts), opposes(&c.tokens[len(c.tokens)-1], state):
		return -sign
	case c.hasWord("still") && c.hasWord("waiting") && !r.order.any(isOutstanding):
		return -1
	case holds(c.tokens, state), c.negative() && r.echoes(c):
		return sign
	case c.has(verb|negation) && !c.any(func(t *token) bool { return t.isContent() && !t.is(lasting|verb) }): // as in "It is." and "Not yet."
		return sign
	}
	return 0
}
