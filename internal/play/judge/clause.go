package judge

import (
	"slices"
	"strings"
)

// clause is a run of tokens that says one thing. A list stays in one clause.
type clause struct {
	tokens   []token
	cues     cue // of its tokens, but for those that a negation cancels
	denied   cue // the cues that a negation cancels, such as the failure in "no errors"
	opener   cue // of the word that joins it to the clause before, such as "because"
	sentence int
	question bool    // its sentence ends in a question mark, and it is in the part that asks
	relative bool    // it begins with ", which" or the like, and so is about the name before it
	heading  *clause // the clause before a colon that it comes under, or nil
}

func (c *clause) has(cues cue) bool { return c.cues&cues != 0 }

func (c *clause) negative() bool { return c.has(negation) }

// any reports whether one of the clause's tokens passes a test.
func (c *clause) any(test func(*token) bool) bool { return anyToken(c.tokens, test) }

func anyToken(tokens []token, test func(*token) bool) bool {
	for i := range tokens {
		if test(&tokens[i]) {
			return true
		}
	}
	return false
}

func (c *clause) hasWord(texts ...string) bool {
	return c.any(func(t *token) bool { return slices.Contains(texts, t.text) })
}

// holds reports whether the tokens have a form of this word, name or number.
func holds(tokens []token, t *token) bool {
	for i := range tokens {
		if tokens[i].sameAs(t) {
			return true
		}
	}
	return false
}

// text is a reply or an instruction, split into clauses.
type text struct {
	tokens  []token
	clauses []*clause
	cues    cue // of all its clauses
}

func (t *text) has(cues cue) bool { return t.cues&cues != 0 }

func (t *text) holds(word *token) bool { return holds(t.tokens, word) }

// any reports whether one of the text's clauses passes a test.
func (t *text) any(test func(*clause) bool) bool { return slices.ContainsFunc(t.clauses, test) }

// splitter cuts tokens into clauses.
type splitter struct {
	text
	start    int // where the present clause begins
	sentence int
	heading  *clause
}

func split(tokens []token) text {
	s := splitter{text: text{tokens: tokens}}
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.shape == mark:
			s.atMark(i)
		case t.text == "and" && s.start < i && s.startsClause(i):
			s.cut(i, i+1)
		case t.is(joining) && !t.is(late) && s.start < i:
			s.cut(i, i)
		}
	}
	s.endSentence(len(tokens), false)
	return s.text
}

func (s *splitter) atMark(i int) {
	switch mark := s.tokens[i].text; mark {
	case ".", "!", "?":
		s.endSentence(i, mark == "?")
		s.heading = nil
	case "\n":
		s.endSentence(i, false)
	case ",":
		if !s.continuesList(i) {
			s.cut(i, i+1)
		}
	case ":", "(", "-":
		if s.describesItem(i) {
			return
		}
		if mark == ":" && s.start < i {
			s.heading = nil
			s.cut(i, i+1)
			s.heading = s.clauses[len(s.clauses)-1]
			return
		}
		s.cut(i, i+1)
	default:
		s.cut(i, i+1)
	}
}

// cut ends the present clause before one index, and begins the next at another.
func (s *splitter) cut(end, next int) {
	if s.start < end {
		c := &clause{tokens: s.tokens[s.start:end], sentence: s.sentence, heading: s.heading}
		first := &c.tokens[0]
		c.opener = first.cues & joining
		c.relative = first.is(asking) && at(s.tokens, s.start-1).text == "," && at(s.tokens, s.start-2).isThing()
		c.scopeNegation()
		s.cues |= c.cues
		s.clauses = append(s.clauses, c)
	}
	s.start = next
}

// endSentence also marks the clauses that ask. In "I have no rule, so which is it?" only the last does.
func (s *splitter) endSentence(i int, asks bool) {
	s.cut(i, i+1)
	first := len(s.clauses)
	for first > 0 && s.clauses[first-1].sentence == s.sentence {
		first--
	}
	sentence := s.clauses[first:]
	from := slices.IndexFunc(sentence, opensQuestion)
	// People leave the question mark out, but then they leave out the full stop too.
	unmarked := from >= 0 && !sentence[from].relative && !at(s.tokens, i).isMark("!") && isInverted(sentence[from])
	// In "I sent it, okay?" only the tag asks.
	if from < 0 && len(sentence) > 1 && sentence[0].tokens[0].is(speaker) {
		from = len(sentence) - 1
	}
	if asks || unmarked {
		for _, c := range sentence[max(0, from):] {
			c.question = true
			c.relative = false
		}
	}
	s.sentence++
}

// opensQuestion reports whether a clause begins as a question does.
func opensQuestion(c *clause) bool {
	i := countIf(c.opener&(result|contrast) != 0 || c.tokens[0].text == "and")
	first := at(c.tokens, i)
	return first.is(asking) || first.is(small) && first.is(verb) || at(c.tokens, i+1).is(asking) && first.is(small)
}

// isInverted reports whether a clause has its verb before "I" or "you", as "where should I put it" has.
func isInverted(c *clause) bool {
	for i := range c.tokens {
		next := at(c.tokens, i+1)
		if c.tokens[i].is(small) && c.tokens[i].is(verb) {
			return next.is(speaker) || next.text == "you" || i > 0 && c.tokens[0].is(asking) && slices.Contains([]string{"do", "does", "should", "would"}, c.tokens[i].text)
		}
	}
	return c.tokens[0].text == "which" || c.tokens[0].text == "where" || follows(c.tokens, 0, "how", "many")
}

// scopeNegation marks what follows a negation, and sums up the clause's cues.
func (c *clause) scopeNegation() {
	const reach = 2 // how many words that say something a negation cancels the cues of
	left := 0
	negated := false
	for i := range c.tokens {
		t := &c.tokens[i]
		t.negated = negated
		if left > 0 {
			c.denied |= t.cues
			c.cues |= t.cues & (negation | inability | ignorance | closer | asking | verb | speaker | pronoun | meta | lasting | other | condition)
			left -= countIf(!t.is(small))
		} else {
			c.cues |= t.cues
		}
		if t.is(negation) {
			negated = true
			left = reach
		}
	}
}

// piece returns the tokens from an index up to the next mark, "and" or joining word.
func (s *splitter) piece(from int) []token {
	end := from
	for t := at(s.tokens, end); t.shape != mark && t.text != "and" && !t.is(joining); t = at(s.tokens, end) {
		end++
	}
	return s.tokens[min(from, len(s.tokens)):min(end, len(s.tokens))]
}

// countThings returns how many separate things the tokens name. "Black coffee" is one, and "coffee for Ada" is two.
func countThings(tokens []token) int {
	count := 0
	for i := range tokens {
		before := at(tokens, i-1)
		if tokens[i].isThing() && before.text != "x" && (!before.isThing() || before.name != nil && tokens[i].name != nil && !before.isNumeric()) {
			count++
		}
	}
	return count
}

func isVerb(t *token) bool { return t.is(verb) }

// startsClause reports whether the "and" or comma at an index begins a new statement, and not the next item of a list.
func (s *splitter) startsClause(i int) bool {
	sofar := s.tokens[s.start:i]
	from := i + 1 + countIf(at(s.tokens, i+1).text == "and")
	next := s.piece(from)
	if len(next) == 0 || next[0].is(speaker|negation|verb|asking) {
		return true
	}
	if opening := &sofar[0]; opening.is(asking) || opening.is(small) && opening.is(verb) && at(sofar, 1).isThing() {
		return false // in "where should A and B go" the verb has its subject after it
	}
	paired := slices.ContainsFunc(sofar, func(t token) bool { return slices.Contains([]string{"for", "to", "in", "on", "at", ":"}, t.text) })
	isPastVerb := func(t *token) bool { return t.name == nil && len(t.text) > 4 && strings.HasSuffix(t.text, "ed") }
	statesBoth := len(sofar) > 2 && anyToken(sofar[1:len(sofar)-1], isPastVerb) && anyToken(next, isVerb) && !next[0].is(pronoun)
	if !anyToken(sofar, isVerb) && !statesBoth && (!paired || countThings(sofar) <= 1) {
		return false
	}
	last := at(s.tokens, i-1)
	first := &next[max(0, slices.IndexFunc(next, func(t token) bool { return !t.is(article) }))]
	if anyToken(next, isVerb) || at(s.tokens, from+len(next)).isMark(":") {
		return true
	}
	if countThings(next) > 1 { // as in "pens go to Hall3 and books to Hall1"
		return paired && countThings(sofar) > 1 && !siblings(last, first) || !last.isThing()
	}
	// A list that is the subject of a later verb begins here, unless it carries on the list before it.
	end := from
	for t := at(s.tokens, end); t.isThing() || t.is(article) || isListSeparator(t) || t.cues == common; t = at(s.tokens, end) {
		end++
	}
	following := at(s.tokens, end)
	plural := following.is(verb) && !strings.HasSuffix(following.text, "s")
	return plural && (s.tokens[i].shape == mark || !siblings(last, first))
}

// continuesList reports whether the comma at an index lies between two items of a list.
func (s *splitter) continuesList(i int) bool {
	if s.start == i || !at(s.tokens, i-1).isThing() || s.tokens[s.start].is(unlike|condition) || s.startsClause(i) {
		return false
	}
	k := i + 1
	for t := at(s.tokens, k); t.is(article) && t.text != "only" && t.text != "just" || isListSeparator(t); t = at(s.tokens, k) {
		k++
	}
	if !at(s.tokens, k).isThing() {
		return false
	}
	sofar := s.tokens[s.start:i]
	if !anyToken(sofar, func(t *token) bool { return t.is(negation) }) && !anyToken(s.piece(k), isVerb) {
		return true
	}
	// "Not area1, area2" is no list, but "no apples, pears or plums" is.
	for k = i + 1; at(s.tokens, k).shape != mark || at(s.tokens, k).text == ","; k++ {
		if s.tokens[k].shape == word && isListSeparator(&s.tokens[k]) {
			return true
		}
	}
	return false
}

// describesItem reports whether the colon, bracket or dash at an index joins a bare item to what is said of it, as in "apple_1: intact".
func (s *splitter) describesItem(i int) bool {
	sofar := s.tokens[s.start:i]
	next := s.piece(i + 1)
	isCandidate := func(t *token) bool { return t.name != nil && t.name.candidate }
	bare := !anyToken(sofar, func(t *token) bool { return !t.isThing() && !t.is(article) && t.cues != common && !isListSeparator(t) })
	if !bare || countThings(sofar) == 0 || len(next) == 0 || anyToken(next, func(t *token) bool { return t.is(speaker | pronoun | verb) }) {
		return false
	}
	return !anyToken(sofar, isCandidate) && s.tokens[i].text != "(" || anyToken(sofar, isCandidate) && !anyToken(next, isCandidate)
}
