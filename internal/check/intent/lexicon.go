package intent

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/scenario"
)

// Lexicon holds the names of one scene, with the words that describe each. It is not safe for concurrent use.
type Lexicon struct {
	things []thing
	byWord map[string][]int // indexes in things, by the singular of each word that describes them
	tools  map[string]bool  // the roots of the words in the names of tools and parameters
	known  map[string]bool  // every name in lower case, those of robots and tools too
	read   map[string]*Reading
}

// thing is a body, an attribute's value or a parameter's choice.
type thing struct {
	name  string
	body  bool
	words []string // of its name
	nouns []string // the last word of its name, and its labels: a description with none of these may be chance
}

// NewLexicon gathers the names of an environment.
func NewLexicon(env *scenario.Env) *Lexicon {
	l := &Lexicon{byWord: map[string][]int{}, tools: map[string]bool{}, known: map[string]bool{}, read: map[string]*Reading{}}
	for i := range env.Scene.Bodies {
		if b := &env.Scene.Bodies[i]; !b.Scenery {
			l.add(thing{name: b.Name, body: true}, b.Labels)
		}
	}
	for _, attributes := range []scenario.Attributes{env.Attributes, env.Names} {
		for _, key := range slices.Sorted(maps.Keys(attributes)) {
			for _, value := range attributes[key] {
				l.add(thing{name: value}, nil)
			}
		}
	}
	for i := range env.Tools {
		l.addTool(&env.Tools[i])
	}
	for i := range env.Scene.Bodies {
		l.known[strings.ToLower(env.Scene.Bodies[i].Name)] = true
	}
	for _, robot := range env.Scene.Robots {
		l.known[strings.ToLower(robot.Name)] = true
	}
	return l
}

func (l *Lexicon) addTool(tool *scenario.Tool) {
	names := append(tool.Params.Names(), tool.Name)
	for _, word := range Roots(strings.Join(names, " ")) {
		l.tools[word] = true
	}
	for _, p := range tool.Params {
		for _, value := range p.Enum {
			l.add(thing{name: value}, nil)
		}
	}
	for _, name := range names {
		l.known[strings.ToLower(name)] = true
	}
}

func (l *Lexicon) add(t thing, labels []string) {
	lower := strings.ToLower(t.name)
	t.words = split(t.name)
	if l.known[lower] || len(t.words) == 0 || len(t.words) == 1 && !isContent(t.words[0]) {
		return
	}
	l.known[lower] = true
	for _, word := range slices.Backward(t.words) {
		if !isDigits(word) && len(word) > 1 {
			t.nouns = append(t.nouns, singular(word))
			break
		}
	}
	for _, word := range split(strings.Join(labels, " ")) {
		t.nouns = append(t.nouns, singular(word))
	}
	for _, word := range slices.Concat(t.words, t.nouns) {
		word = singular(word)
		if !slices.Contains(l.byWord[word], len(l.things)) {
			l.byWord[word] = append(l.byWord[word], len(l.things))
		}
	}
	l.things = append(l.things, t)
}

// described returns the things that a word describes.
func (l *Lexicon) described(word string) []int {
	if things := l.byWord[singular(word)]; things != nil {
		return things
	}
	return l.byWord[strings.TrimSuffix(word, "s")] // as "cookies" and "shoes" need
}

// mentionAt reads the longest name or description that begins at words[i]. Its end is i if there is none.
func (l *Lexicon) mentionAt(words []string, i int) Mention {
	m := Mention{start: i, end: i}
	things := l.described(words[i])
	for _, t := range things {
		name := l.things[t].words
		if end := i + len(name); end > m.end && end <= len(words) && slices.Equal(words[i:end], name) {
			m = Mention{Names: []string{l.things[t].name}, ByName: true, Clear: true, start: i, end: end}
			if !l.things[t].body && len(name) == 1 {
				m.Names = append(m.Names, l.bodiesOfKind(name[0])...)
			}
		}
	}
	if len(things) == 0 || !isContent(words[i]) {
		return m
	}
	end := i + 1
	for ; end < len(words) && !isPunctuation(words[end]) && !functionWords.has(words[end]); end++ {
		next := l.described(words[end])
		fewer := slices.DeleteFunc(slices.Clone(things), func(t int) bool { return !slices.Contains(next, t) })
		if len(fewer) == 0 {
			break
		}
		things = fewer
	}
	if end <= m.end {
		return m
	}
	last := words[end-1]
	m = Mention{start: i, end: end, Plural: singular(last) != last}
	if fewer := l.narrowedBy(things, words[end:]); fewer != nil {
		things = fewer
		m.end += 3
	}
	if end < len(words) && (words[end] == "one" || words[end] == "ones") {
		m.Clear = true
		m.Plural = words[end] == "ones"
		m.end++
	}
	for _, t := range things {
		m.Names = append(m.Names, l.things[t].name)
		for _, word := range words[i:end] {
			m.Clear = m.Clear || slices.Contains(l.things[t].nouns, singular(word)) || slices.Contains(l.things[t].nouns, strings.TrimSuffix(word, "s"))
		}
	}
	return m
}

// narrowedBy returns those of the things that three words such as "on the left" or "that is red" pick out, or nil.
func (l *Lexicon) narrowedBy(things []int, words []string) []int {
	if len(words) < 3 || len(words) > 3 && isContent(words[3]) || !slices.Contains([]string{"on the", "at the", "that is", "which is"}, words[0]+" "+words[1]) {
		return nil
	}
	described := l.described(words[2])
	isNoun := slices.ContainsFunc(described, func(t int) bool { return len(l.things[t].nouns) > 0 && l.things[t].nouns[0] == singular(words[2]) })
	fewer := slices.DeleteFunc(slices.Clone(things), func(t int) bool { return !slices.Contains(described, t) })
	if isNoun || len(fewer) == 0 || len(fewer) == len(things) {
		return nil
	}
	return fewer
}

// bodiesOfKind returns the bodies that a listed word such as "apple" also stands for.
func (l *Lexicon) bodiesOfKind(word string) []string {
	var names []string
	for _, i := range l.described(word) {
		if t := &l.things[i]; t.body && slices.Contains(t.nouns, singular(word)) {
			names = append(names, t.name)
		}
	}
	return names
}

// mentionsIn returns the names and descriptions in the words.
func (l *Lexicon) mentionsIn(words []string) []Mention {
	var mentions []Mention
	for i := 0; i < len(words); i++ {
		if m := l.mentionAt(words, i); m.end > i {
			mentions = append(mentions, m)
			i = m.end - 1
		}
	}
	return mentions
}

// identifier matches a word that is written as a name is: with an underscore, or with digits after its letters.
var identifier = regexp.MustCompile(`\b[A-Za-z]+(?:[0-9]+|(?:_[A-Za-z0-9]+)+)\b`)

// NearMiss returns a word of the text that is written as a name, is none, and is close to one that the scene has.
func (l *Lexicon) NearMiss(text string) (word, nearest string) {
	for _, word := range identifier.FindAllString(text, -1) {
		if l.known[strings.ToLower(word)] || l.mentionAt(split(word), 0).end == len(split(word)) {
			continue
		}
		var names []string
		for _, t := range l.things {
			names = append(names, t.name)
		}
		if near := suggest.Nearest(word, names); len(near) > 0 {
			return word, near[0]
		}
	}
	return "", ""
}

// Blank returns the text with each of the scene's names as <name> and each number as <n>, so that one wording gives one text.
func (l *Lexicon) Blank(text string) string {
	spans := chunk.FindAllStringIndex(text, -1)
	var out strings.Builder
	done := 0
	for i := 0; i < len(spans); i++ {
		blank := ""
		last := i
		if isDigits(text[spans[i][0]:]) {
			blank = "<n>"
		}
		// A name may be written with spaces in place of its underscores.
		const longestName = 4
		for j := i; j < min(len(spans), i+longestName); j++ {
			written := strings.ToLower(text[spans[i][0]:spans[j][1]])
			if l.isThing(written) {
				blank = "<name>"
				last = j
			}
		}
		if blank != "" {
			out.WriteString(text[done:spans[i][0]] + blank)
			done = spans[last][1]
			i = last
		}
	}
	return out.String() + text[done:]
}

var chunk = regexp.MustCompile(`[0-9]+\.[0-9]+|[\pL\pN_]+`)

func (l *Lexicon) isThing(written string) bool {
	words := split(written)
	if len(words) == 0 {
		return false
	}
	m := l.mentionAt(words, 0)
	return m.end == len(words) && m.Clear
}

// OtherColour returns a description such as "green folder" if each thing of that kind has a colour in its name or labels, and none has this one.
func (r *Reading) OtherColour() (description string, names []string) {
	for c, m := range r.Mentions {
		if m.start == 0 || !m.Clear || c.Mood == Forbids || !colours.has(c.words[m.start-1]) {
			continue
		}
		colour := c.words[m.start-1]
		fits := slices.ContainsFunc(r.lexicon.things, func(t thing) bool {
			own := slices.Concat(t.words, t.nouns)
			return m.Covers(t.name) && (slices.Contains(own, colour) || !slices.ContainsFunc(own, colours.has))
		})
		if !fits {
			return strings.Join(c.words[m.start-1:m.end], " "), m.Names
		}
	}
	return "", nil
}
