package intent

import (
	"slices"
	"strings"
)

// link is how a clause is joined to the rest of its sentence.
type link int

const (
	plainLink  link = iota
	beforeLink      // "before ...": the main clause comes first
	afterLink       // "after ...": the main clause comes second
)

// clausesOf splits words into clauses.
func (l *Lexicon) clausesOf(words []string) []*Clause {
	var clauses []*Clause
	sentence := 0
	start := 0
	for i := 0; i <= len(words); i++ {
		if i < len(words) && words[i] != "." && words[i] != "?" {
			continue
		}
		end := i
		if i < len(words) && words[i] == "?" {
			end++
		}
		for _, c := range l.splitSentence(words[start:end]) {
			c.sentence = sentence
			c.Conditional = conditionCues.in(words[start:end])
			clauses = append(clauses, c)
		}
		sentence++
		start = i + 1
	}
	return clauses
}

func (l *Lexicon) splitSentence(words []string) []*Clause {
	var clauses []*Clause
	c := new(Clause)
	for i, word := range words {
		if c.hasContent() && l.opensClause(words, i, c) {
			clauses = append(clauses, c)
			c = new(Clause)
		}
		if !c.hasContent() && c.link == plainLink {
			c.link = linkAt(words, i)
		}
		if len(c.words) > 0 || !isPunctuation(word) && word != "and" && word != "but" {
			c.words = append(c.words, word)
		}
	}
	if len(c.words) > 0 {
		clauses = append(clauses, c)
	}
	return clauses
}

// hasContent reports whether the clause has more so far than the words that lead into one, such as "and then, please".
func (c *Clause) hasContent() bool { return c.verbIndex() < len(c.words) }

func linkAt(words []string, i int) link {
	switch {
	case laterCues.at(words, i) > 0, firstCues.at(words, i) > 0, isOrderWordInAPhrase(words, i):
		return plainLink
	case beforeCues.at(words, i) > 0:
		return beforeLink
	case afterCues.at(words, i) > 0:
		return afterLink
	}
	return plainLink
}

// isOrderWordInAPhrase tells "next to", "the first button", "at once" and "the one after sw1" from the words that order clauses.
func isOrderWordInAPhrase(words []string, i int) bool {
	previous := ""
	next := ""
	if i > 0 {
		previous = words[i-1]
	}
	if i+1 < len(words) {
		next = words[i+1]
	}
	switch words[i] {
	case "next":
		return next == "to" || determiners.has(previous)
	case "once":
		return previous == "at" || next == "" || next == "and" || next == "each" || next == "more" || isPunctuation(next)
	case "after", "before":
		return previous == "one"
	case "second":
		return previous == "a" || isCount(previous)
	case "order": // as a verb
		return (previous == "" || previous == "." || previous == "please") && next != "matters" && next != "is" && next != ":"
	}
	return determiners.has(previous) && previous != "that"
}

// opensClause reports whether a new clause begins at words[i], after the clause c.
func (l *Lexicon) opensClause(words []string, i int, c *Clause) bool {
	word := words[i]
	rest := words[i+1:]
	switch {
	case word == ";", word == "because", word == "while", word == "without", word == "so" && len(rest) > 0:
		return true
	case conditionCues.at(words, i) > 0:
		return true
	case len(c.words) == 1 && narrations.has(c.words[0]):
		return false // as in "I finally found it"
	case laterCues.at(words, i) > 0 && !isOrderWordInAPhrase(words, i):
		// In "press sw1 afterwards" the word closes its own clause.
		end := i + laterCues.at(words, i)
		return end < len(words) && (!isPunctuation(words[end]) || isPunctuation(words[i-1]) || words[i-1] == "and")
	case linkAt(words, i) != plainLink:
		return true
	case word != "," && word != "and" && word != "but" && word != ":":
		return false
	case word == "," && (c.link != plainLink || conditionCues.at(c.words, 0) > 0) && !l.continuesList(rest):
		return true
	case word == "," && c.link != plainLink && len(l.mentionsIn(c.words)) == 0:
		return true // as in "when you have finished, the mug"
	case word == ":":
		return banCues.at(rest, 0) > 0 || stayCues.at(rest, 0) > 0 || (copulas.in(c.words) || len(c.words) <= 3) && l.beginsWithVerb(rest) ||
			hasOwnVerb(rest)
	case ensureCues.at(c.words, c.verbIndex()) > 0 && !copulas.in(c.words) && !l.beginsWithVerb(rest):
		return false // as in "make sure that A and B are open"
	case firstCues.ends(c.words) && word != "but":
		return true
	}
	return l.beginsWithVerb(rest) || hasOwnVerb(rest)
}

// continuesList reports whether the words after a comma go on with a list of things.
func (l *Lexicon) continuesList(words []string) bool {
	return len(words) > 0 && !l.beginsWithVerb(words) && !hasOwnVerb(words) && words[0] != "you" && words[0] != "i"
}

// beginsWithVerb guesses whether the words begin as an order does.
func (l *Lexicon) beginsWithVerb(words []string) bool {
	for len(words) > 0 && politeness.at(words, 0) > 0 {
		if words[0] == "let" {
			return true
		}
		words = words[politeness.at(words, 0):]
	}
	if len(words) == 0 {
		return false
	}
	if banCues.at(words, 0) > 0 || firstCues.at(words, 0) > 0 || words[0] == "do" {
		return true
	}
	if _, isNumber := numberOf(words[0]); isNumber || !isContent(words[0]) {
		return false
	}
	for _, cues := range []*list{exampleCues, exceptCues, contrastCues, landmarkCues, toleranceCues, roughCues, exactCues} {
		if cues.at(words, 0) > 0 {
			return false
		}
	}
	// A word such as "water" may be a name too, but no name comes before "the".
	return l.mentionAt(words, 0).end == 0 || len(words) > 1 && determiners.has(words[1])
}

// hasOwnVerb reports whether the words up to the next comma are a clause with a subject, as "the vase must stay" is.
func hasOwnVerb(words []string) bool {
	for i, word := range words {
		if isPunctuation(word) || word == "and" || relatives.has(word) || linkAt(words, i) != plainLink {
			return false
		}
		if modals.at(words, i) > 0 || copulas.at(words, i) > 0 {
			return true
		}
	}
	return false
}

// main returns the clause's words up to a "that" or a "which", after which they only describe.
func (c *Clause) main() []string {
	for i, word := range c.words {
		if relatives.has(word) && i > 0 && (c.inMention(i-1) || c.words[i-1] == "one" || c.words[i-1] == "ones") && !c.inMention(i+1) {
			return c.words[:i]
		}
	}
	return c.words
}

func (c *Clause) findMood() {
	main := c.main()[min(c.verbIndex(), len(c.main())):]
	switch {
	case conditionCues.at(c.words, 0) > 0:
		c.Mood = Conditions
	case slices.Contains(c.words, "?") && c.verbIndex() == 0:
		c.Mood = States
	case banCues.in(main) && !freeCues.in(main[banCues.index(main):min(len(main), banCues.index(main)+1)]) && !isUnconcerned(main):
		c.Mood = Forbids
	case len(main) > 1 && main[0] == "no" && c.inMention(c.verbIndex()+1) && !copulas.in(main):
		c.Mood = Forbids
	case reasons.at(c.words, 0) > 0 && !stayCues.in(main), c.Narrates():
		c.Mood = States
	case stayCues.in(c.words[:min(len(c.words), c.verbIndex()+len(main))]):
		c.Mood = Keeps
	case copulas.in(main) && !modals.in(main) && (c.Verb() == "" || c.inMention(c.verbIndex())):
		c.Mood = States
	}
}

// Narrates reports whether the clause tells what someone does or did, and wishes nothing.
func (c *Clause) Narrates() bool {
	wish := slices.ContainsFunc(c.words, func(word string) bool {
		return slices.Contains([]string{"need", "want", "like", "you", "would", "can"}, word)
	})
	i := c.verbIndex()
	past := i+2 < len(c.words) && strings.HasSuffix(c.words[i+1], "ed") && determiners.has(c.words[i+2])
	// In "Sam took it" the first word is a subject, and no verb.
	subject := c.Verb() != "" && !c.inMention(i) && !c.inMention(i+1) && !c.OnlySenses() && !plainVerbs.has(c.words[i]) && (past || toldVerbs.at(c.words, i+1) > 0)
	return c.link == plainLink && (narrations.at(c.words, i) > 0 || subject) && !wish && !modals.in(c.words)
}

// isUnconcerned tells "do not mind" and "do not need to" from a ban.
func isUnconcerned(words []string) bool {
	i := banCues.index(words)
	next := i + banCues.at(words, i)
	return freeCues.at(words, i) > 0 || next < len(words) && slices.Contains([]string{"need", "have", "worry", "mind", "know", "forget", "matter"}, words[next])
}

// findRoles gives each mention its role and its quantity, from the words between it and the mention before.
func (c *Clause) findRoles() {
	for i := range c.Mentions {
		m := &c.Mentions[i]
		from := 0
		if i > 0 {
			from = c.Mentions[i-1].end
		}
		lead := c.readQuantity(m, c.words[from:m.start], i == 0)
		m.Role = roleAfter(lead)
		if i == 0 && len(lead) <= c.verbIndex() {
			m.Role = Object // the "on" of "from now on" gives no place
		}
		following := c.words[m.end:]
		alone := i == 0 && len(lead) <= c.verbIndex() && (slices.Equal(following, []string{"too"}) || slices.Equal(following, []string{"as", "well"}))
		m.Echoes = alone || echoCues.ends(lead)
		if m.Echoes {
			m.Role = Object
		}
		m.Sole = m.Role == Object && m.Count == 0 && slices.Contains(c.words[max(0, m.start-2):m.start], "only") && c.words[m.start-1] != "then"
		m.Capped = m.Capped || m.Count > 0 && capCues.in(following)
		m.Definite = !m.Plural && m.start > 0 && c.words[m.start-1] == "the"
		// The "off" of "switch off the lamp" belongs to the verb.
		if n := len(lead); i == 0 && n > 1 && (lead[n-1] == "on" || lead[n-1] == "off") && particleVerbs.has(lead[n-2]) {
			m.Role = Object
		}
		if i > 0 && !slices.ContainsFunc(lead, func(word string) bool { return !slices.Contains([]string{",", "and", "or", "nor", "also"}, word) }) {
			c.joinList(i, lead)
		}
		if len(following) > 0 && (relatives.has(following[0]) || landmarkCues.at(following, 0) > 0 || sourceCues.at(following, 0) > 0 ||
			isContent(following[0]) || following[0] == "you" || following[0] == "i") {
			m.Qualified = true
		}
	}
	// The first word of an order is its verb, even if a thing has that name.
	if len(c.Mentions) > 0 && c.Mood == Asks {
		if m := &c.Mentions[0]; m.start == c.verbIndex() && m.end < len(c.words) && determiners.has(c.words[m.end]) {
			m.Clear = false
		}
	}
}

// joinList gives mention i the role of the one before, which it follows in a list.
func (c *Clause) joinList(i int, lead []string) {
	m := &c.Mentions[i]
	previous := &c.Mentions[i-1]
	m.Role = previous.Role
	m.Listed = len(lead) > 0
	// In "the mug on the shelf and the pen in the bin" the pen is no place.
	following := c.words[m.end:]
	if m.Listed && (previous.Role == Place || previous.Role == Source) && (placeCues.at(following, 0) > 0 || sourceCues.at(following, 0) > 0) {
		m.Role = Object
	}
	if slices.Contains(lead, "or") {
		m.Alternative = true
		for j := i; j > 0 && c.Mentions[j].Listed; j-- {
			c.Mentions[j-1].Alternative = true
		}
	}
}

// readQuantity reads the determiners, adjectives and numbers before a mention, and returns the words that are left before them.
func (c *Clause) readQuantity(m *Mention, lead []string, first bool) []string {
	verb := 0
	if first {
		verb = c.verbIndex() + 1
	}
	whole := lead
	for len(lead) > 0 {
		word := lead[len(lead)-1]
		n, isNumber := numberOf(word)
		m.Any = m.Any || indefinites.ends(lead)
		m.All = m.All || universals.ends(lead)
		switch {
		case isNumber && m.Count == 0 && n == float64(int(n)) && (m.Plural || n == 1) && len(m.Names) > 1:
			m.Count = int(n)
			before := lead[:len(lead)-1]
			m.Optional = mostCues.ends(before) || belowCues.ends(before) || slices.Contains(before, "up") || slices.Contains(before, "or")
			m.Capped = exactCues.ends(before) || mostCues.ends(before)
			m.Any = m.Any || !slices.Contains(before, "the")
		case determiners.has(word):
		case word == "of" && len(lead) > 1 && (determiners.has(lead[len(lead)-2]) || isCount(lead[len(lead)-2])):
		case isContent(word) && len(lead) > verb && roleAfter(lead) == Object && !exactCues.has(word):
			// Only a word between a determiner and the thing is taken for an adjective.
			if !slices.ContainsFunc(lead[max(0, len(lead)-3):], func(w string) bool { return determiners.has(w) || isCount(w) }) {
				return lead
			}
			m.Qualified = true
		default:
			return lead
		}
		lead = lead[:len(lead)-1]
	}
	return whole[:0]
}

func isCount(word string) bool {
	_, ok := numberOf(word)
	return ok
}

// roleAfter returns the role of a thing that follows these words.
func roleAfter(lead []string) Role {
	if len(lead) > 0 && lead[len(lead)-1] == "," {
		if exampleCues.ends(lead[:len(lead)-1]) {
			return Example
		}
		return Object
	}
	switch {
	case exampleCues.ends(lead) && !slices.Contains(lead, "would"):
		return Example
	case exceptCues.ends(lead), len(lead) > 1 && lead[len(lead)-2] == "but" && lead[len(lead)-1] == "not":
		return Excepted
	case contrastCues.ends(lead), len(lead) > 1 && contrastCues.ends(lead[:len(lead)-1]) && placeCues.ends(lead) && !banCues.ends(lead[:len(lead)-1]):
		return Contrast
	case len(lead) >= 3 && placeCues.at(lead, len(lead)-3) == 3:
		return Place
	case sourceCues.ends(lead) && !landmarkCues.ends(lead) || len(lead) > 1 && sourceCues.at(lead, len(lead)-2) == 2:
		return Source
	case len(lead) == 1 && (beforeCues.has(lead[0]) || afterCues.has(lead[0])), laterCues.ends(lead), firstCues.ends(lead):
		return Object
	case landmarkCues.ends(lead):
		return Landmark
	case placeCues.ends(lead):
		return Place
	}
	return Object
}

// Placing is a thing together with the place that the words give it.
type Placing struct {
	Thing, Place string
	// Now says that the words put it there already, as in "the mug from the shelf" and "the mug is on the shelf".
	Now bool
}

// Placings returns each thing that the words clearly give one place.
func (r *Reading) Placings() []Placing {
	var placings []Placing
	for _, c := range r.Clauses {
		if c.Mood == Forbids || c.Mood == Conditions || c.link != plainLink || slices.Contains(c.words, "?") || slices.Contains(c.words, "not") {
			continue
		}
		for i := 1; i < len(c.Mentions); i++ {
			thing := &c.Mentions[i-1]
			place := &c.Mentions[i]
			if thing.Role != Object || place.Listed || place.Role != Place && place.Role != Source || thing.Alternative || place.Alternative {
				continue
			}
			now := c.isThereNow(i)
			if place.Role == Source && !now || !place.Clear {
				continue
			}
			// An order may fit several, as "the red one" does. What is said to be so now must be about one.
			several := len(thing.Names) > 1 || len(place.Names) > 1
			if !thing.Clear || several && (now || thing.Plural || place.Plural) {
				continue
			}
			for _, name := range thing.Names {
				for _, there := range place.Names {
					placings = append(placings, Placing{Thing: name, Place: there, Now: now})
				}
			}
		}
	}
	return placings
}

// isThereNow reports whether mention i is where the one before it is, and not where it is to go.
func (c *Clause) isThereNow(i int) bool {
	place := &c.Mentions[i]
	between := c.words[c.Mentions[i-1].end:place.start]
	comesFrom := place.Role == Source && c.Mood == Asks && !slices.Contains(between, "away")
	isSaidToBe := copulas.in(between) && !modals.in(between) && c.Mood != Keeps && !slices.ContainsFunc(between, isContent) && !slices.Contains(between, "to")
	// In "move the mug on the shelf to the bin" the first place is where it is.
	goesOn := i+1 < len(c.Mentions) && c.Mentions[i+1].Role == Place && !c.Mentions[i+1].Listed
	return comesFrom || isSaidToBe || goesOn && c.Mood == Asks && !modals.in(c.words) && place.Role == Place && !hasAny(between, "to", "into")
}

// PlaceFrame returns the one place that the text gives, and the words around it. The place is "" if there is none, or more than one.
func (r *Reading) PlaceFrame() (frame, place string) {
	for c, m := range r.Mentions {
		if m.Role != Place {
			continue
		}
		if place != "" || len(m.Names) != 1 || c.Mood == Forbids || c.Conditional || r.LeavesAChoice() {
			return "", ""
		}
		place = m.Names[0]
		frame = strings.Join(slices.Concat(c.words[:m.start], c.words[m.end:]), " ")
	}
	return frame, place
}
