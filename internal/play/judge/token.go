package judge

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// shape is what sort of thing a token is.
type shape uint8

const (
	word   shape = iota
	number       // its value is in value
	clock        // a time of day, whose value is in minutes after midnight
	mark         // punctuation that may end a clause
)

// token is a word, a number, a time or a punctuation mark. Once names are found, a whole name is one token.
type token struct {
	text  string // in lower case, with no accents
	stem  string // what the forms of a word have in common
	name  *name  // the name that it mentions, or nil
	value float64
	cues  cue
	shape shape
	set   uint8 // the set of alternatives that the word is in, such as the colours, or 0

	capital   bool // it begins with a capital letter
	shouted   bool // it is all capitals
	glued     bool // it follows the token before with no space, as the 1 of area1 and the obj of ref_obj do
	eitherDay bool // a time that could be before noon or after
	negated   bool // a negation comes before it in its clause
}

func (t *token) is(cues cue) bool { return t.cues&cues != 0 }

func (t *token) isMark(text string) bool { return t.shape == mark && t.text == text }

func (t *token) isNumeric() bool { return t.shape == number || t.shape == clock }

// isThing reports whether the token could name something: it is a name, a number, or a word that the lexicon has no use for.
func (t *token) isThing() bool {
	return t.name != nil || t.isNumeric() || t.shape == word && t.cues&^idiom == 0
}

// isContent is like isThing, but also takes verbs and other words that say something.
func (t *token) isContent() bool { return t.shape != mark && !t.is(small|joining|negation|accept) }

// sameAs reports whether two tokens are forms of one word, mentions of one name, or equal in value.
func (t *token) sameAs(other *token) bool {
	if t.isNumeric() && other.isNumeric() {
		return sameValue(t, other)
	}
	return t.stem == other.stem
}

// none stands for the token before the first and after the last.
var none = token{shape: mark}

// at returns the token at an index, which may be out of range.
func at(tokens []token, i int) *token {
	if i < 0 || i >= len(tokens) {
		return &none
	}
	return &tokens[i]
}

// tokenize splits a text into tokens, with its numbers read and its cues marked.
func tokenize(text string) []token {
	text = withoutAccents(text)
	l := lexer{text: text, tokens: make([]token, 0, len(text)/4+2)}
	for l.next < len(text) {
		l.step()
	}
	tokens := readNumbers(l.tokens)
	markCues(tokens)
	return tokens
}

func withoutAccents(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case r == '’' || r == '‘':
			return '\''
		case r == '−' || r == '‐':
			return '-'
		}
		return r
	}, norm.NFKD.String(text))
}

type lexer struct {
	text   string
	next   int  // the offset of the first byte that has not been read
	glued  bool // nothing but underscores has come since the last word or number
	tokens []token
}

// symbols are the signs that are read as words.
var symbols = map[rune]string{
	'&': "and", '/': "or", '=': "equals", '→': "to", '➜': "to", '|': "|", '%': "percent", '°': "degrees",
	'✅': "ok", '✓': "ok", '✔': "ok", '👍': "ok", '👌': "ok", '❌': "not", '✗': "not", '🚫': "not", '👎': "nope",
}

// step reads one token, or passes over one character.
func (l *lexer) step() {
	r, size := utf8.DecodeRuneInString(l.text[l.next:])
	switch {
	case unicode.IsLetter(r):
		l.readWord()
		l.glued = true
		return
	case isDigit(l.text, l.next):
		l.readDigits()
		l.glued = true
		return
	case r == '_':
		l.next++
		return
	}
	spaced := l.next == 0 || l.text[l.next-1] == ' '
	l.next += size
	switch {
	case r == ' ':
	case r == '-' && strings.HasPrefix(l.text[l.next:], ">"):
		l.addWords("to")
	case r == '-' && spaced && strings.HasPrefix(l.text[l.next:], " "), r == '—', r == '–':
		l.addMark("-")
	case r == '.' && spaced && isDigit(l.text, l.next):
		l.next--
		l.readDigits()
	case r == '。':
		l.addMark(".")
	case r < utf8.RuneSelf && strings.IndexByte(".,;:!?()\n", byte(r)) >= 0:
		l.addMark(l.text[l.next-1 : l.next])
	case (r == '+' || r == '#') && l.glued: // as in C++
		l.tokens = append(l.tokens, token{text: string(r), glued: true})
	case symbols[r] != "":
		l.addWords(symbols[r])
	}
	l.glued = false
}

func isDigit(text string, i int) bool {
	return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9'
}

func (l *lexer) addMark(text string) { l.tokens = append(l.tokens, token{text: text, shape: mark}) }

func (l *lexer) addWords(words string) {
	for text := range strings.SplitSeq(words, " ") {
		l.tokens = append(l.tokens, token{text: text})
	}
}

// letters reads a run of letters.
func (l *lexer) letters() string {
	start := l.next
	for l.next < len(l.text) {
		r, size := utf8.DecodeRuneInString(l.text[l.next:])
		if !unicode.IsLetter(r) {
			break
		}
		l.next += size
	}
	return l.text[start:l.next]
}

// shortened maps what is written without its apostrophe, or cut short, to its words.
var shortened = map[string]string{
	"cannot": "can not", "cant": "can not", "wont": "will not", "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not",
	"arent": "are not", "wasnt": "was not", "couldnt": "could not", "havent": "have not", "hasnt": "has not", "shouldnt": "should not",
	"im": "i am", "ive": "i have", "thats": "that is", "theres": "there is", "whats": "what is", "gonna": "going to", "dunno": "i do not know",
	"idk": "i do not know", "u": "you", "pls": "please", "plz": "please", "til": "until", "till": "until",
	"mon": "monday", "tue": "tuesday", "tues": "tuesday", "wed": "wednesday", "thu": "thursday", "thurs": "thursday", "fri": "friday",
	"feb": "february", "aug": "august", "sept": "september", "oct": "october", "nov": "november", "dec": "december",
}

// titles are the words whose full stop ends no sentence.
var titles = []string{"mr", "mrs", "ms", "dr", "prof"}

// endings maps what follows an apostrophe to the word that it stands for.
var endings = map[string]string{"ll": "will", "m": "am", "re": "are", "ve": "have", "d": "would", "s": "'s", "t": "not", "clock": "clock"}

// beforeNot maps the first half of a word such as won't to its verb, where that is more than dropping the n.
var beforeNot = map[string]string{"can": "can", "won": "will", "shan": "will", "ain": "is"}

func (l *lexer) readWord() {
	written := l.letters()
	t := token{text: strings.ToLower(written), glued: l.glued}
	first, _ := utf8.DecodeRuneInString(written)
	t.capital = unicode.IsUpper(first)
	t.shouted = t.capital && !strings.ContainsFunc(written, unicode.IsLower)
	rest := l.text[l.next:]
	if (t.text == "a" || t.text == "p") && len(rest) >= 3 && strings.EqualFold(rest[:3], ".m.") {
		t.text += "m"
		l.next += len(".m.")
	}
	if strings.HasPrefix(rest, ". ") && t.capital && slices.Contains(titles, t.text) {
		l.next++
	}
	if words, found := shortened[t.text]; found && !t.glued && !strings.HasPrefix(rest, "_") && !isDigit(rest, 0) && written != "U" {
		l.addWords(words)
		return
	}
	ending := l.ending()
	switch {
	case ending == "not" && beforeNot[t.text] != "":
		t.text = beforeNot[t.text]
	case ending == "not":
		t.text = strings.TrimSuffix(t.text, "n")
	case ending == "'s" && t.text == "let":
		ending = "me"
	case ending == "'s" && lexicon().words[t.text].cues&small != 0:
		ending = "is"
	}
	l.tokens = append(l.tokens, t)
	if ending != "" {
		l.addWords(ending)
	}
}

// ending reads the second half of a contraction, if one comes next, and returns the word that it stands for.
func (l *lexer) ending() string {
	if !strings.HasPrefix(l.text[l.next:], "'") {
		return ""
	}
	start := l.next
	l.next++
	ending := endings[strings.ToLower(l.letters())]
	if ending == "" {
		l.next = start
	}
	return ending
}

// stemOf returns what is left of a word without its ending, so that move, moves, moved and moving are alike.
func stemOf(text string) string {
	const shortest = 3
	if strings.HasSuffix(text, "ies") && len(text) > 4 {
		return text[:len(text)-len("ies")] + "y"
	}
	for _, suffix := range [...]string{"ing", "ed", "s"} {
		stem, found := strings.CutSuffix(text, suffix)
		if !found || len(stem) < shortest || strings.HasSuffix(text, "ss") {
			continue
		}
		text = stem
		last := stem[len(stem)-1]
		if suffix != "s" && last == stem[len(stem)-2] && last != 's' && last != 'l' {
			text = stem[:len(stem)-1] // as in stopped
		}
		break
	}
	if len(text) > shortest {
		return strings.TrimSuffix(text, "e")
	}
	return text
}

// isPluralOf reports whether one word is the plural of another.
func isPluralOf(plural, singular string) bool {
	if len(plural) <= len(singular) || len(singular) < 2 || plural[0] != singular[0] || plural[len(plural)-1] != 's' {
		return false
	}
	for _, endings := range [...][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"ves", "fe"}} {
		a, isPlural := strings.CutSuffix(plural, endings[0])
		b, isSingular := strings.CutSuffix(singular, endings[1])
		if isPlural && isSingular && a == b {
			return true
		}
	}
	return false
}
