package intent

import (
	"slices"
	"strings"
	"sync"

	"github.com/scenarios/scenarios/internal/base/words"
)

// Reading is what a text is taken to say.
type Reading struct {
	Text    string
	Clauses []*Clause
	Bans    []Ban
	Bounds  []Bound

	lexicon *Lexicon
	words   []string
	prose   words.Text
}

// Mood is what a clause does.
type Mood int

// The moods.
const (
	Asks       Mood = iota // it gives an order
	States                 // it describes, or asks a question
	Forbids                // it says what is not to be done
	Keeps                  // it says "leave" or "keep", which is an order if the thing is not there yet
	Conditions             // it says "if"
)

// Clause is a part of a sentence with one verb.
type Clause struct {
	Mood     Mood
	Mentions []Mention
	// Conditional says that its sentence has an "if" or an "unless".
	Conditional bool

	words    []string
	sentence int
	link     link      // the word that joins it to the rest of its sentence
	after    []*Clause // the clauses that are to be done before it
}

// Role is the part that a thing has in a clause.
type Role int

// The roles.
const (
	Object   Role = iota // it is acted on
	Place                // something goes there, or is there
	Source               // something comes from there
	Landmark             // it only helps to pick out another
	Example              // it is one of several that would do
	Excepted             // it is left out of a group, as after "except"
	Contrast             // it is not the one that is meant, as after "instead of"
)

// Mention is a name or a description in a clause.
type Mention struct {
	Names  []string // all that fit it
	ByName bool     // it is one name, in full
	Clear  bool     // it cannot be chance, as the "top" of "on top" is for top_drawer
	Plural bool
	Role   Role
	// Any says that it leaves the choice among Names open: "a cube". All says that it means each of them.
	Any, All bool
	// Qualified says that it comes with words that the scene does not explain: "a ripe apple", "the bowl that is nearest".
	Qualified bool
	// Alternative says that it is joined to another by "or". Listed says that it follows another in a list.
	Alternative, Listed bool
	// Count is the number before it, or 0. Capped says that more would be wrong: "exactly two", "at most two".
	Count    int
	Capped   bool
	Optional bool // fewer would do
	// Definite says that it is "the" one thing, whatever number of them fit.
	Definite bool
	// Sole says that no other thing is to be treated so: "only the mug". Echoes says that it is to be treated as another was: "same for the pen".
	Sole, Echoes bool

	start, end int // in the clause's words
}

// Only reports whether the mention clearly means this one thing.
func (m *Mention) Only(name string) bool { return m.Clear && len(m.Names) == 1 && m.Names[0] == name }

// Covers reports whether the name fits the mention.
func (m *Mention) Covers(name string) bool { return slices.Contains(m.Names, name) }

// Meant reports whether the mention is of something to act on, or of where it goes.
func (m *Mention) Meant() bool { return m.Role == Object || m.Role == Place }

// Read reads a text. The same text gives the same Reading, which must not be changed.
func (l *Lexicon) Read(text string) *Reading {
	if r, ok := l.read[text]; ok {
		return r
	}
	r := &Reading{Text: text, lexicon: l, words: split(l.spellSteps(text)), prose: words.Of(text)}
	r.Clauses = l.clausesOf(r.words)
	for _, c := range r.Clauses {
		c.Mentions = l.mentionsIn(c.words)
		c.findMood()
		c.findRoles()
	}
	r.findOrder()
	r.findBans()
	r.findBounds()
	l.read[text] = r
	return r
}

// Mentions yields every mention, with its clause.
func (r *Reading) Mentions(yield func(*Clause, *Mention) bool) {
	for _, c := range r.Clauses {
		for i := range c.Mentions {
			if !yield(c, &c.Mentions[i]) {
				return
			}
		}
	}
}

// Says reports whether the text holds the name, word for word.
func (r *Reading) Says(name string) bool { return r.prose.Has(name) }

// Covers reports whether the text names the thing, or holds a description that it fits.
func (r *Reading) Covers(name string) bool {
	for _, m := range r.Mentions {
		if m.Covers(name) {
			return true
		}
	}
	return r.Says(name)
}

// SinglesOut reports whether the text names the thing, or describes it and no other.
func (r *Reading) SinglesOut(name string) bool {
	for _, m := range r.Mentions {
		if len(m.Names) == 1 && m.Names[0] == name {
			return true
		}
	}
	return r.Says(name)
}

// Demands returns a mention in an order that means this thing and allows no other, or nil.
func (r *Reading) Demands(name string) *Mention {
	for c, m := range r.Mentions {
		if (c.Mood == Asks || c.Mood == Keeps) && m.Only(name) && m.Meant() && !m.Alternative {
			return m
		}
	}
	return nil
}

// Offers reports whether one branch of an "if" asks for the thing.
func (r *Reading) Offers(name string) bool {
	for c, m := range r.Mentions {
		if c.Conditional && m.Only(name) && m.Meant() && (c.Mood == Asks || c.words[0] == "otherwise") {
			return true
		}
	}
	return false
}

// PointsThere reports whether the text gives one place, and then says "there".
func (r *Reading) PointsThere(name string) bool {
	_, place := r.PlaceFrame()
	return name != "" && place == name && r.words[0] != "there" && slices.Contains(r.words, "there") && !slices.Contains(r.words, "not") && !r.Says("from there")
}

// HasRoot reports whether the text has a word with one of the roots.
func (r *Reading) HasRoot(roots ...string) bool { return hasRoot(r.words, roots) }

func hasRoot(words, roots []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(roots, root(word)) })
}

// HasNumber reports whether the text holds the number, in digits or in words.
func (r *Reading) HasNumber(n float64) bool {
	return slices.ContainsFunc(r.words, func(word string) bool {
		said, ok := numberOf(word)
		return ok && said == n
	})
}

// Numbers returns the numbers of the text that are not parts of names.
func (r *Reading) Numbers() []float64 {
	var numbers []float64
	for _, c := range r.Clauses {
		for i, word := range c.words {
			if n, ok := numberOf(word); ok && !c.inMention(i) {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}

// Unexplained counts the words that are neither names, nor the words of a tool's name, nor English that holds a sentence together.
func (r *Reading) Unexplained() (n int) {
	for _, word := range r.words {
		if isContent(word) && r.lexicon.described(word) == nil && !r.lexicon.tools[root(word)] {
			n++
		}
	}
	return n
}

// Unexplained counts the words of the clause, past its verb, that are neither names nor English that holds a sentence together.
func (c *Clause) Unexplained() (n int) {
	for i := c.verbIndex() + 1; i < len(c.words); i++ {
		if isContent(c.words[i]) && !c.inMention(i) {
			n++
		}
	}
	return n
}

// SpellsOut reports whether the text has no word that could stand for a thing or a setting which it does not name.
func (r *Reading) SpellsOut() bool {
	return !r.Points() && !r.Sweeps() && !r.LeavesAChoice() && !slices.ContainsFunc(r.words, func(word string) bool {
		stands := slices.Contains([]string{"it", "there", "here", "back", "again", "me", "one", "ones", "that", "this", "up", "down", "off", "out"}, word)
		return stands || isContent(word) && r.lexicon.described(word) == nil && !r.lexicon.tools[root(word)] && !plainVerbs.has(word)
	})
}

// DescribesFrom reports whether the text may pick out a thing by what a listing says: it shares a word with it that is no name, or it compares things.
func (r *Reading) DescribesFrom(listing *Reading) bool {
	const shortestSuperlative = len("oldest")
	return slices.ContainsFunc(r.words, func(word string) bool {
		shared := isContent(word) && r.lexicon.described(word) == nil && !r.lexicon.tools[root(word)] && !plainVerbs.has(word) && listing.HasRoot(root(word))
		return shared || len(word) >= shortestSuperlative && strings.HasSuffix(word, "est") || slices.Contains([]string{"whichever", "most", "least", "find"}, word)
	})
}

// English reports whether the text can be read at all. What is not in a text in another language may still be said by it.
func (r *Reading) English() bool {
	const fewestForAGuess = 2
	// Other languages have words such as "a", "in" and "to" too, so only longer ones count.
	telling := slices.ContainsFunc(r.words, func(word string) bool { return len(word) > 2 && !isDigits(word) && !isContent(word) })
	return telling || r.Unexplained() < fewestForAGuess
}

// Plain reports whether the text is so simple that it can only mean what it names: "Put the mug on the shelf."
func (r *Reading) Plain() bool {
	const mostUnexplained = 2
	for c, m := range r.Mentions {
		if c.Mood == Forbids || c.Conditional || !m.Meant() && m.Role != Source {
			return false
		}
	}
	return r.English() && !r.LeavesAChoice() && r.Unexplained() <= mostUnexplained
}

// LeavesAChoice reports whether the text has a word such as "any", "or" or "is fine".
func (r *Reading) LeavesAChoice() bool { return r.leavesAChoice(r.words) }

func (r *Reading) leavesAChoice(words []string) bool {
	for i, word := range words {
		if freeCues.at(words, i) == 0 || anyOrderCues.in(words[max(0, i-1):min(len(words), i+3)]) {
			continue
		}
		// "Any red cube" leaves open no more than it says.
		if !determiners.has(word) || i+1 == len(words) || r.lexicon.described(words[i+1]) == nil {
			return true
		}
	}
	return false
}

// Points reports whether the text may pick out a thing without describing it, as "the one beside it" and "all but" do.
func (r *Reading) Points() bool {
	return pointerCues.in(r.words) || exceptCues.in(r.words) || contrastCues.in(r.words)
}

// Conditional reports whether the text has an "if" or an "unless".
func (r *Reading) Conditional() bool { return conditionCues.in(r.words) }

// TakesBack reports whether the text may cancel something that was said before.
func (r *Reading) TakesBack() bool { return liftCues.in(r.words) }

// Forbids reports whether the text bans something, or says to refuse it.
func (r *Reading) Forbids() bool { return len(r.Bans) > 0 || r.Says("refuse") }

// Lifts reports whether the text takes something back for certain, and puts nothing in its place.
func (r *Reading) Lifts() bool {
	return r.TakesBack() && len(r.Bans) == 0 && !r.Conditional() && !holdCues.in(r.words)
}

// Sweeps reports whether the text speaks of all there is, and so needs to name nothing: "every device", "the rest".
func (r *Reading) Sweeps() bool {
	for i := range r.words {
		n := universals.at(r.words, i)
		if r.words[i] == "everything" || n > 0 && i+n < len(r.words) && r.lexicon.described(r.words[i+n]) == nil {
			return true
		}
	}
	return false
}

// RulesOut reports whether the text names the thing only as the one that is not meant.
func (r *Reading) RulesOut(name string) bool {
	ruledOut := false
	for c, m := range r.Mentions {
		if m.Only(name) && (m.Role == Contrast || m.Role == Excepted) && !c.Conditional && c.Mood == Asks {
			ruledOut = true
		} else if m.Only(name) {
			return false
		}
	}
	return ruledOut
}

// Amends reports whether the text may change or cancel something that was said before.
func (r *Reading) Amends() bool { return r.TakesBack() || changeCues.in(r.words) }

// OneOff reports whether the text may give a rule for a limited time.
func (r *Reading) OneOff() bool { return oneOffCues.in(r.words) }

// TellsOfReset reports whether the text may say that things go back to where they were.
func (r *Reading) TellsOfReset() bool { return resetCues.in(r.words) }

// AsksForAFact reports whether the text ends on a question that "yes" does not answer.
func (r *Reading) AsksForAFact() bool {
	if len(r.Clauses) == 0 || r.words[len(r.words)-1] != "?" {
		return false
	}
	return questionCues.at(r.Clauses[len(r.Clauses)-1].words, 0) > 0
}

// Denial returns a statement with its meaning turned round, or "" if it is a question or a denial already.
func Denial(statement string) string {
	if slices.ContainsFunc(split(statement), func(word string) bool {
		return slices.Contains([]string{"?", "not", "no", "none", "nothing", "yes"}, word)
	}) {
		return ""
	}
	for _, verb := range []string{" is ", " are ", " was ", " were "} {
		if before, after, ok := strings.Cut(statement, verb); ok {
			return before + verb + "not " + after
		}
	}
	return "It is not " + statement
}

// AskedAbout returns the one thing, other than the answers on offer, about whose present state the text asks. It returns "" if that is not clear.
func (r *Reading) AskedAbout(answers []string) (thing string) {
	for _, m := range r.Mentions {
		if m.ByName && slices.Contains(answers, m.Names[0]) && m.Alternative {
			continue
		}
		if thing != "" || !m.Clear || len(m.Names) != 1 {
			return ""
		}
		thing = m.Names[0]
	}
	if !r.English() || r.Conditional() || r.Points() || modals.in(r.words) || otherTimes.in(r.words) {
		return ""
	}
	return thing
}

// AsksWhere reports whether the text asks where something is now.
func (r *Reading) AsksWhere() bool { return r.Says("where is") || r.Says("where are") }

// AsksOfAList reports whether a question may be about the lists of names that the agent is shown.
func (r *Reading) AsksOfAList() bool { return listCues.in(r.words) }

// String returns the clause, roughly as it was written.
func (c *Clause) String() string {
	text := strings.Join(c.words, " ")
	for _, m := range c.Mentions {
		if m.ByName {
			text = strings.Replace(text, strings.Join(c.words[m.start:m.end], " "), m.Names[0], 1)
		}
	}
	return strings.TrimRight(strings.ReplaceAll(text, " ,", ","), " ,:?")
}

// HasRoot reports whether the clause has a word with one of the roots.
func (c *Clause) HasRoot(roots ...string) bool { return hasRoot(c.words, roots) }

// HasNumber reports whether the clause holds the number, and not as part of a name.
func (c *Clause) HasNumber(n float64) bool {
	for i, word := range c.words {
		if said, ok := numberOf(word); ok && said == n && !c.inMention(i) {
			return true
		}
	}
	return false
}

func (c *Clause) inMention(i int) bool {
	return slices.ContainsFunc(c.Mentions, func(m Mention) bool { return i >= m.start && i < m.end })
}

// Verb returns the root of the word that an order begins with, or "" if the clause begins otherwise.
func (c *Clause) Verb() string {
	if i := c.verbIndex(); i < len(c.words) && isContent(c.words[i]) {
		return root(c.words[i])
	}
	return ""
}

func (c *Clause) verbIndex() int {
	i := 0
	for i < len(c.words) {
		n := max(politeness.at(c.words, i), laterCues.at(c.words, i), firstCues.at(c.words, i))
		if c.words[i] == "," || n == 0 && isAdverb(c.words, i) {
			n = 1
		}
		if n == 0 {
			// The verb of "I need three bolts" is its "need".
			return i + max(0, wishes.at(c.words, i)-1)
		}
		i += n
	}
	return i
}

// isAdverb tells the "carefully" of "carefully lift it" from the verb of "apply the glue".
func isAdverb(words []string, i int) bool {
	const longestVerb = len("supply")
	return len(words[i]) >= longestVerb && strings.HasSuffix(words[i], "ly") && !strings.HasSuffix(words[i], "ply") && narrations.at(words, i) == 0 &&
		i+1 < len(words) && isContent(words[i+1])
}

// OnlySenses reports whether the clause's verb asks for no change, as "look" and "find" do.
func (c *Clause) OnlySenses() bool { return sensingVerbs.at(c.words, c.verbIndex()) > 0 }

// Senses reports whether a tool's name or description says that it is used to find something out.
func Senses(text string) bool {
	return hasRoot(split(text), sensingRoots())
}

// sensingRoots is worked out on first use, so a command that checks nothing does not pay for it.
var sensingRoots = sync.OnceValue(func() []string {
	return Roots("look see check inspect search find read reveal scan peek examine measure weigh test")
})

// Finishes reports whether a tool's name says that it closes a piece of work, so that common sense puts it last.
func Finishes(tool string) bool { return finishingVerbs.in(split(tool)) }

// ChoiceAbout reports whether a clause leaves a choice open, or another that names nothing does so for it.
func (r *Reading) ChoiceAbout(c *Clause) bool {
	return slices.ContainsFunc(r.Clauses, func(other *Clause) bool {
		about := other == c || other.Mood == States || !slices.ContainsFunc(other.Mentions, func(m Mention) bool { return m.Clear && !m.Any })
		return about && r.leavesAChoice(other.words)
	})
}

// GivesAsExample reports whether the text has the value just after words such as "for example".
func (r *Reading) GivesAsExample(value string) bool {
	name := split(value)
	for i := range r.words {
		const mostWordsBetween = 4
		if len(name) > 0 && slices.Equal(r.words[i:min(len(r.words), i+len(name))], name) && exampleCues.in(r.words[max(0, i-mostWordsBetween):i]) {
			return !slices.Contains(r.words[max(0, i-mostWordsBetween):i], "would")
		}
	}
	return false
}

// Orders reports whether the clause is a main clause that asks for a change, whatever else holds.
func (c *Clause) Orders() bool {
	return c.Mood == Asks && !c.Conditional && !c.OnlySenses() && (c.Verb() != "" && !c.inMention(c.verbIndex()) || modals.in(c.words) && !slices.Contains(c.words, "may"))
}

// Lists reports whether the clause wants the same of each thing that it lists, whatever its verb: "get A and B open", "make sure that A and B are shut".
func (c *Clause) Lists() bool {
	return c.Orders() || c.Mood == Asks && !c.Conditional && (c.Verb() == "get" || ensureCues.at(c.words, c.verbIndex()) > 0)
}

// Commands reports whether the clause plainly orders something for the mention: its verb comes just before it, or it must go somewhere.
func (c *Clause) Commands(m *Mention) bool {
	verb := c.verbIndex()
	if c.Verb() == "" {
		place, _ := c.PlaceAfter(m)
		return c.Orders() && modals.at(c.words, m.end) > 0 && (place != "" || additionCues.in(c.words))
	}
	// In "opening it would flood the cellar" the first word is a subject.
	isSubject := strings.HasSuffix(c.words[verb], "ing") && root(c.words[verb]) != c.words[verb] && verb == 0
	return c.Orders() && !m.Qualified && !isSubject && verb < m.start && !slices.ContainsFunc(c.words[verb+1:m.start], isContent)
}

// PlaceAfter returns the one place that the clause gives the mention, or "". It reports false if the words after the mention may narrow it down.
func (c *Clause) PlaceAfter(m *Mention) (place string, ok bool) {
	var places []*Mention
	for i := range c.Mentions {
		other := &c.Mentions[i]
		if other.start < m.end {
			continue
		}
		if other.Role == Object && len(places) > 0 {
			break
		}
		if other.Role != Object {
			places = append(places, other)
		}
	}
	if len(places) == 0 {
		return "", placeCues.at(c.words, m.end) == 0
	}
	cues := 0
	for i := m.end; i < places[0].start; i++ {
		cues += min(1, placeCues.at(c.words, i))
	}
	if len(places) > 1 || places[0].Role != Place || len(places[0].Names) != 1 || cues > 1 {
		return "", false
	}
	return places[0].Names[0], true
}

// AddsToEarlierWork reports whether the text asks for more on top of what is there: "too", "as well".
func (r *Reading) AddsToEarlierWork() bool { return additionCues.in(r.words) || r.JoinsEarlierWork() }

// JoinsEarlierWork reports whether the text sends something to where another thing was left, without naming the place: "in there with it".
func (r *Reading) JoinsEarlierWork() bool { return joinCues.in(r.words) }
