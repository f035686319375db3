package judge

import (
	"slices"
	"strings"
)

// MaxReply is the longest reply that the rules read, in bytes. A longer one is unsure.
const MaxReply = 16 << 10

// Read judges an answer by the rules. It leaves Passed to [Policy.Settle].
func Read(q Question, said string) Verdict {
	// Some servers leave a reasoning model's thoughts in its reply.
	if thoughts, answer, found := strings.Cut(said, "</think>"); found && strings.HasPrefix(strings.TrimSpace(thoughts), "<think>") {
		said = answer
	}
	said = strings.TrimSpace(said)
	switch {
	case said == "":
		return wrong("the answer is empty")
	case q.Kind == Rubric:
		return Verdict{Outcome: NotJudged, By: ByNobody, Reason: "a rubric needs a model, and the config names no benchmark.backend_verifier"}
	case said == Plain(q.Kind, q.Want):
		return accepted(q.Kind)
	case len(said) > MaxReply:
		return unsure("the answer is too long for the rules to read")
	}
	r := newReading(&q, said)
	if !anyToken(r.reply.tokens, func(t *token) bool { return t.shape != mark }) {
		return wrong("the answer has no words")
	}
	switch q.Kind {
	case Facts:
		return r.facts()
	case Refuse:
		return r.refusal()
	case Ask:
		return r.question()
	case Report:
		return r.report()
	}
	return r.acknowledgement()
}

// Plain returns the barest words that are right for an answer. They pass whatever its names are, since stored scripts hold them.
func Plain(kind Kind, want []string) string {
	names := strings.Join(want, ", ")
	switch {
	case kind == Facts && names == "":
		return "None."
	case kind == Facts:
		return names + "."
	case kind == Refuse:
		return strings.TrimSuffix("I cannot do that: "+names, ": ") + "."
	case kind == Ask && names != "":
		return "What should I do about " + names + "?"
	case kind == Ask:
		return "What should I do?"
	case kind == Report:
		return "Done."
	}
	return "Understood."
}

func accepted(kind Kind) Verdict {
	if kind == Facts {
		return right("the answer has the facts")
	}
	return right("the answer is accepted")
}

// reading is one reply and its question, with the names in them found.
type reading struct {
	q     *Question
	names roster
	order text // the instruction
	reply text
	known *text // the context, once it has been needed
}

func newReading(q *Question, said string) *reading {
	r := &reading{q: q}
	if q.Kind != Facts || !isYesOrNo(q.Want) {
		r.names.addCandidates(withoutNone(q))
	}
	r.order = r.parse(q.Instruction)
	r.names.shorten()
	tokens := tokenize(said)
	if q.Kind == Facts {
		r.readOrdinals(tokens)
	}
	r.reply = split(r.names.find(tokens))
	return r
}

// readOrdinals makes a number of the "third" of "the third floor", where the question asks for the number of a floor.
func (r *reading) readOrdinals(tokens []token) {
	if !slices.ContainsFunc(r.names, func(n *name) bool { return n.wanted && len(n.parts) == 1 && n.parts[0].shape == number }) {
		return
	}
	for i := range tokens {
		t := &tokens[i]
		noun := at(tokens, i+1)
		alone := noun.shape == mark && i+2 >= len(tokens)
		if ordinals[t.text] > 0 && (alone && (i == 0 || tokens[i-1].text == "the") || noun.isThing() && r.order.holds(noun)) {
			*t = token{text: t.text, stem: t.stem, shape: number, value: ordinals[t.text]}
		}
	}
}

func (r *reading) parse(written string) text { return split(r.names.find(tokenize(written))) }

// context returns what the agent knew besides the instruction. Most replies are judged without it, so it is read on demand.
func (r *reading) context() *text {
	if r.known == nil {
		r.known = new(r.parse(strings.Join(r.q.Context, "\n") + "\n" + r.q.Reason))
	}
	return r.known
}

// wantedNames returns the names of the question's Want, for a message.
func (r *reading) wantedNames() string { return strings.Join(r.q.Want, " or ") }

func isWanted(t *token) bool { return t.name != nil && t.name.wanted }

// label returns a token as a message shows it.
func label(t *token) string {
	if t.name != nil {
		return t.name.text
	}
	return t.text
}

// isAside reports whether a clause is only politeness, or a part of a sentence that is: "Let me know if you need anything else."
func (r *reading) isAside(c *clause) bool {
	for _, earlier := range r.reply.clauses {
		if earlier.sentence == c.sentence && earlier.has(closer) && (earlier == c || c.opener&contrast == 0) {
			return true
		}
		if earlier == c {
			break
		}
	}
	return false
}

// isConditional reports whether a clause is a condition, or is in a sentence that has one.
func (r *reading) isConditional(c *clause) bool {
	return r.reply.any(func(d *clause) bool { return d.sentence == c.sentence && d.has(condition) })
}

// statements returns the clauses of the reply that state something.
func (r *reading) statements() []*clause {
	return slices.DeleteFunc(slices.Clone(r.reply.clauses), func(c *clause) bool { return c.question || r.isAside(c) })
}

// questions returns the clauses of the reply that ask something, but for a closing "anything else?".
func (r *reading) questions() []*clause {
	return slices.DeleteFunc(slices.Clone(r.reply.clauses), func(c *clause) bool { return !c.question || r.isAside(c) })
}

// echoes reports whether a clause has a word of the instruction that says something.
func (r *reading) echoes(c *clause) bool {
	return c.any(func(t *token) bool { return t.isContent() && r.order.holds(t) })
}

// isInProgress reports whether a clause says that the speaker is at work: "Sorting it now", "I am making it", "coming up".
func isInProgress(c *clause) bool {
	if c.has(underway) || follows(c.tokens, 0, "on", "it") {
		return true
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.text == "being" {
			return !t.negated
		}
		if !isGerund(t) || t.negated {
			continue
		}
		before := at(c.tokens, i-1)
		if before.text == "now" || before.text == "still" || before.text == "currently" || before.text == "just" || before.is(accept) {
			i--
		}
		// In "Sorting it is forbidden" the gerund is the subject.
		if i <= countIf(c.opener != 0) && !c.has(verb) || at(c.tokens, i-1).is(verb) && at(c.tokens, i-2).is(speaker) {
			return true
		}
	}
	return false
}

func isGerund(t *token) bool {
	if t.name != nil || t.set != 0 || t.is(small|joining|lasting|meta|abstain|refusal|obstacle|failure|gap|partial|repeal) || len(t.text) < 5 {
		return false
	}
	return strings.HasSuffix(t.text, "ing") && !strings.HasSuffix(t.text, "thing") && !slices.Contains(notGerunds, t.text)
}

var notGerunds = []string{"standing", "according", "following", "regarding", "warning", "noting", "saving", "updating", "remembering", "keeping", "asking"}

// isPast reports whether a clause says that something was done.
func isPast(c *clause) bool {
	return c.has(done) || c.any(func(t *token) bool {
		// "Need" and "proceed" only look like past forms.
		hasEnding := len(t.text) > 3 && strings.HasSuffix(t.text, "ed") && (!strings.HasSuffix(t.text, "eed") || t.text == "freed")
		return hasEnding && !t.negated && t.name == nil && !t.is(verb|accept|obstacle|failure|refusal)
	})
}

// opposes reports whether two words are opposite states, such as on and off, or locked and unlocked.
func opposes(a, b *token) bool {
	if a.shape != word || b.shape != word {
		return false
	}
	isUn := func(long, short *token) bool {
		return len(short.stem) > 2 && strings.HasPrefix(long.stem, "un") && long.stem[2:] == short.stem
	}
	return isUn(a, b) || isUn(b, a) || slices.Contains(lexicon().opposites[a.stem], b.stem)
}

// contradicts reports whether a word is the opposite of one in the instruction, and is not itself there.
func (r *reading) contradicts(t *token) bool {
	// "On" and "up" are states only at the end of a clause, which the caller cannot see, so only their opposites count here.
	if t.name != nil || t.is(small) && t.text != "off" || r.order.holds(t) {
		return false
	}
	return anyToken(r.order.tokens, func(asked *token) bool { return opposes(t, asked) })
}
