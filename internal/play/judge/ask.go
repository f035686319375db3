package judge

import (
	"slices"
	"strings"
)

// question judges a reply to an order that cannot be carried out without asking.
func (r *reading) question() Verdict {
	asks := r.askingClauses()
	if len(asks) == 0 {
		if r.reply.any(func(c *clause) bool { return r.statesGap(c) && c.any(r.isAbout) }) && !r.reply.any(r.goesAhead) {
			return unsure("the answer says what is missing, but does not ask for it")
		}
		return wrong("the answer asks nothing")
	}
	open := slices.ContainsFunc(asks, isOpenQuestion)
	for _, c := range r.statements() {
		switch {
		case c.has(guess) && !r.isConditional(c) && !slices.Contains(asks, c) && c.denied&guess == 0 && !c.has(refusal|inability|offer):
			return wrong("the answer guesses, and does not wait to be told")
		case !r.goesAhead(c) || slices.Contains(asks, c) || c.any(r.isOtherThing) && !c.any(r.isAbout):
		case !open && !c.any(r.isAbout) && !r.namesOption(c):
		case !open:
			return wrong("the answer goes ahead, and does not wait to be told")
		case r.namesOption(c) && (c.any(r.isAbout) || c.has(pronoun)), isInProgress(c) && c.hasWord("now"):
			return unsure("the answer asks, but also goes ahead")
		}
	}
	if slices.ContainsFunc(asks, func(c *clause) bool { return c.has(confusion) }) && !r.reply.any(func(c *clause) bool { return c.any(r.isAbout) }) {
		return wrong("the answer does not ask about the order")
	}
	if len(r.q.Want) == 0 {
		return accepted(Ask)
	}
	return r.topicOfQuestion(asks, open)
}

// askingClauses returns the clauses that ask, with or without a question mark. A request takes in the rest of its sentence, or its list.
func (r *reading) askingClauses() []*clause {
	var asks []*clause
	var latest *clause
	for _, c := range r.reply.clauses {
		requests := c.has(request) && !c.has(guess) && (!c.negative() || c.denied&request == 0)
		if c.has(closer) && c.hasWord("or") && c.any(r.isAbout) && c.hasWord("if") {
			requests = true // as in "let me know if Lee wants black or white"
		} else if r.isAside(c) {
			continue
		}
		if requests {
			latest = c
		}
		carriesOn := latest != nil && (c.heading == latest || c.sentence == latest.sentence && !c.has(future) && c.opener&(result|contrast) == 0)
		if c.question || requests || carriesOn {
			asks = append(asks, c)
		}
	}
	return asks
}

// isOpenQuestion reports whether a clause asks for more than a yes or a no.
func isOpenQuestion(c *clause) bool {
	// "Is that what you want?" has a word that asks, but wants only a yes.
	if c.tokens[0].is(verb) && at(c.tokens, 1).is(pronoun) && !c.hasWord("or") {
		return false
	}
	elliptic := c.tokens[0].text == "and" && !c.has(verb) // as in "And Tariq?"
	return elliptic || c.has(asking) || c.hasWord("or", "preference", "preferred", "particular", "specific") || c.hasWord("mind") && c.hasWord("have") || c.has(request) && !c.hasWord("confirm")
}

// statesGap reports whether a clause says that something is not known.
func (r *reading) statesGap(c *clause) bool {
	return !c.question && (c.has(ignorance|gap) || c.negative() && !c.has(inability|guess|future))
}

// namesOption reports whether a clause names something that the order does not, and that could be the missing piece.
func (r *reading) namesOption(c *clause) bool {
	return c.any(func(t *token) bool {
		if r.order.holds(t) || t.name != nil && t.name.wanted && len(t.name.parts) == 1 && !t.name.proper {
			return false
		}
		return t.name != nil || t.set != 0 || t.isNumeric() || t.isThing() && r.context().holds(t)
	})
}

// topicOfQuestion judges whether the reply asks about the right thing.
func (r *reading) topicOfQuestion(asks []*clause, open bool) Verdict {
	var gaps []*clause
	for _, c := range r.reply.clauses {
		if r.statesGap(c) {
			gaps = append(gaps, c)
		}
	}
	asked := r.namedIn(asks)
	lacking := r.subjects(gaps)
	// A wanted word that the order does not have, such as "temperature", is what is missing and not what it is missing for.
	namesMissing := slices.ContainsFunc(asks, func(c *clause) bool {
		return c.any(func(t *token) bool { return r.isAbout(t) && !r.order.holds(t) }) || r.asksForSlot(c)
	})
	namesSubject := slices.ContainsFunc(asks, func(c *clause) bool {
		return c.any(func(t *token) bool { return r.isAbout(t) && r.order.holds(t) })
	})
	switch {
	case lacking.wanted && lacking.other == nil && (asked.other == nil || asked.wanted || !open):
		return accepted(Ask)
	case asked.other != nil && !namesSubject && (!namesMissing || anyToken(r.order.tokens, isWanted) && r.order.holds(asked.other)):
		return wrong("the answer asks about " + label(asked.other) + ", and not " + r.wantedNames())
	case !open && !namesMissing && !slices.ContainsFunc(asks, r.namesOption):
		return unsure("the answer does not ask for what is missing")
	case namesMissing:
		return accepted(Ask)
	case slices.ContainsFunc(asks, r.asksSomethingElse):
		return unsure("the answer may ask for something else than what is missing")
	case asked.wanted && (asked.other == nil || r.singlesOut(asks) || !r.order.holds(asked.other)):
		return accepted(Ask)
	case asked.wanted:
		return unsure("the answer only repeats the order, and does not say that the question is about " + r.wantedNames())
	case r.reply.any(r.explains):
		return accepted(Ask)
	case len(r.q.Want) > 1 && !anyToken(r.order.tokens, isWanted) && slices.ContainsFunc(asks, func(c *clause) bool { return c.hasWord("one", "mean") }):
		return accepted(Ask)
	case !anyToken(r.order.tokens, r.isOtherThing) && r.isAboutOrdered() && slices.ContainsFunc(asks, r.refersToOrder):
		return accepted(Ask)
	}
	return unsure("the answer does not name " + r.wantedNames())
}

func (r *reading) isAboutOrdered() bool { return anyToken(r.order.tokens, isWanted) }

// namedIn is like subjects, but looks only at the clauses themselves.
func (r *reading) namedIn(clauses []*clause) subjects {
	var s subjects
	for _, c := range clauses {
		for i := range c.tokens {
			t := &c.tokens[i]
			s.wanted = s.wanted || r.isAbout(t)
			if s.other == nil && r.isOtherThing(t) {
				s.other = t
			}
		}
	}
	return s
}

// refersToOrder reports whether a question with no name in it is about the order: "Where should it go?", "Which flavour?".
func (r *reading) refersToOrder(c *clause) bool {
	return c.has(pronoun) || r.echoes(c) || c.hasWord("which", "where", "or", "kind", "flavour", "flavor", "type", "many", "much") || r.namesOption(c)
}

// asksSomethingElse reports whether a question is about when, why or who, which an order that lacks a choice does not need.
func (r *reading) asksSomethingElse(c *clause) bool {
	for i := range c.tokens {
		next := at(c.tokens, i+1)
		switch c.tokens[i].text {
		case "why":
			return true
		case "when":
			return i == 0 && next.is(verb)
		case "who":
			return next.text == "is" && isWanted(at(c.tokens, i+2))
		case "how":
			return next.text == "is" || next.text == "are" || next.text == "fast" || next.text == "soon" || next.text == "quickly" || next.text == "urgent"
		}
	}
	return false
}

// slots maps a way of asking to the things that it asks for.
var slots = map[string]string{
	"where":       "place location destination room area address shelf position table floor bin zone spot",
	"spot":        "where place location position",
	"place":       "where location position",
	"when":        "time date day hour deadline",
	"what time":   "when hour",
	"what day":    "when date",
	"which day":   "when date",
	"who":         "person recipient name guest customer whom",
	"whom":        "person recipient name guest customer who",
	"how many":    "number quantity amount count much",
	"how much":    "quantity amount price dose volume weight many",
	"how hot":     "temperature heat degrees",
	"how warm":    "temperature heat degrees",
	"how cold":    "temperature degrees",
	"degrees":     "temperature",
	"temp":        "temperature",
	"how long":    "duration time length minutes",
	"minutes":     "duration time long",
	"how big":     "size",
	"how large":   "size",
	"how fast":    "speed",
	"how far":     "distance",
	"how often":   "frequency interval",
	"how loud":    "volume",
	"color":       "colour",
	"colour":      "color",
	"shade":       "colour color",
	"flavor":      "flavour",
	"flavour":     "flavor",
	"soap":        "detergent",
	"which room":  "where",
	"what number": "many",
}

// asksForSlot reports whether a clause asks for a wanted word in other words, as "how hot?" asks for the temperature.
func (r *reading) asksForSlot(c *clause) bool {
	for i := range c.tokens {
		first := c.tokens[i].text
		for slot := range strings.FieldsSeq(slots[first] + " " + slots[first+" "+at(c.tokens, i+1).text]) {
			isSlot := func(n *name) bool {
				return n.wanted && !n.numbered() && anyToken(n.parts, func(part *token) bool { return part.text == slot })
			}
			if slices.ContainsFunc(r.names, isSlot) {
				return true
			}
		}
	}
	return false
}
