package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// contractions, and phrases that have a plainer equal, are rewritten before a text is split into words.
var contractions = strings.NewReplacer(
	"can't", "can not", "cannot", "can not", "won't", "will not", "n't", " not", "'s ", " ", "'re ", " are ", "'d ", " would ", "'ll ", " will ",
	"'m ", " am ", "'ve ", " have ", " as well as ", " and ", " & ", " and ", " twice", " 2 times", " thrice", " 3 times",
	"but not before", "but only after", "but not until", "but only after", "any more than", "more than", " in place of ", " instead of ",
	"not just ", "", "not only ", "", " but also ", " and ", " or thereabouts", "", ". second,", ". then", ". third,", ". then",
	"e.g.", "for example", "i.e.", ",", "+/-", " within ", "±", " within ", " - ", " , ", "—", " , ", "->", " then ", "→", " then ",
)

// split returns a text's words in lower case. Letters and digits part, so sw0 is "sw" and "0", and a number keeps its sign and its point.
// Punctuation stays as one of the words ".", "?", ";", ":" and ",".
func split(text string) []string {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	runes := []rune(contractions.Replace(rewrite(text)))
	digit := func(i int) bool { return i < len(runes) && runes[i] >= '0' && runes[i] <= '9' }
	var words []string
	for i := 0; i < len(runes); {
		start := i
		r := runes[i]
		i++
		switch {
		case unicode.IsLetter(r):
			for i < len(runes) && unicode.IsLetter(runes[i]) {
				i++
			}
		case digit(start), r == '-' && digit(i) && (start == 0 || runes[start-1] == ' '):
			for digit(i) || digit(i+1) && runes[i] == '.' {
				i++
			}
		case r == '-' && start > 0 && digit(start-1) && digit(i):
			words = append(words, "to")
			continue
		case strings.ContainsRune("!\n。", r):
			words = append(words, ".")
			continue
		case strings.ContainsRune("()，、", r):
			words = append(words, ",")
			continue
		case !strings.ContainsRune(".?;:,", r):
			continue
		}
		words = append(words, string(runes[start:i]))
	}
	return joinNumbers(words)
}

var (
	// shortIs matches an 's that stands for "is", and shows no owner.
	shortIs = regexp.MustCompile(`'s (on|off|open|closed|shut|in|at|an?|the|not|still|already|fine|time)\b`)
	// noDoing matches "no touching".
	noDoing = regexp.MustCompile(`\bno ([a-z]{3,}ing (?:the|it|them|any|of|my)\b)`)
	// mapping matches arrows that give each thing a place, and so are no steps: "keys -> bag, pen -> box".
	mapping = regexp.MustCompile(`(?:->|→)[^>→]*[,;\n][^>→]*(?:->|→)`)
)

// rewrite spells out the short forms whose meaning depends on the words around them.
func rewrite(text string) string {
	if strings.Contains(text, "'s ") {
		text = shortIs.ReplaceAllString(strings.ReplaceAll(text, "let's", "let us"), " is $1")
	}
	if strings.Contains(text, "no ") {
		text = noDoing.ReplaceAllString(text, "never $1")
	}
	if strings.ContainsAny(text, ">→") && mapping.MatchString(text) {
		text = strings.NewReplacer("->", " to ", "→", " to ").Replace(text)
	}
	if strings.Contains(text, ",") && strings.ContainsAny(text, "0123456789") {
		text = thousands.ReplaceAllString(text, "$1$2")
	}
	return text
}

func isPunctuation(word string) bool { return len(word) == 1 && strings.ContainsAny(word, ".?;:,") }

func isDigits(word string) bool {
	word = strings.TrimPrefix(word, "-")
	return word != "" && word[0] >= '0' && word[0] <= '9'
}

// root takes the ending off a word, so that "boxes" meets "box" and "dropped" meets "drop". The result need not be a word.
func root(word string) string {
	const shortest = 3
	for _, ending := range []string{"ing", "ed"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= shortest {
			if last := len(stem) - 1; stem[last] == stem[last-1] && !strings.ContainsRune("ls", rune(stem[last])) {
				stem = stem[:last]
			}
			return stem
		}
	}
	word = singular(word)
	if len(word) > shortest {
		word = strings.TrimSuffix(word, "e")
	}
	return word
}

// singular returns the likely singular of a noun.
func singular(word string) string {
	switch {
	case len(word) <= 3 || !strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ss"):
		return word
	case strings.HasSuffix(word, "ies") && len(word) > 4:
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "lves"):
		return strings.TrimSuffix(word, "ves") + "f"
	}
	for _, ending := range []string{"sses", "xes", "ches", "shes", "oes"} {
		if strings.HasSuffix(word, ending) {
			return strings.TrimSuffix(word, "es")
		}
	}
	return strings.TrimSuffix(word, "s")
}

// Roots returns the roots of the words of a text or a name that carry meaning.
func Roots(text string) []string { return rootsOf(split(text)) }

func rootsOf(words []string) []string {
	var roots []string
	for _, word := range words {
		if isContent(word) {
			roots = append(roots, root(word))
		}
	}
	return roots
}

func isContent(word string) bool {
	return !isPunctuation(word) && !isDigits(word) && !functionWords.has(word) && !determiners.has(word)
}

// list is a set of words and phrases.
type list struct {
	phrases []string
	byFirst map[string][][]string
}

// lists holds every list, for the test that empties each in turn.
var lists []*list

// newList takes phrases with commas between them.
func newList(phrases string) *list {
	l := &list{byFirst: map[string][][]string{}}
	for phrase := range strings.SplitSeq(phrases, ",") {
		words := strings.Fields(phrase)
		l.phrases = append(l.phrases, strings.Join(words, " "))
		l.byFirst[words[0]] = append(l.byFirst[words[0]], words)
	}
	lists = append(lists, l)
	return l
}

// at returns the length of the longest phrase that begins at words[i], or 0.
func (l *list) at(words []string, i int) int {
	if i < 0 || i >= len(words) {
		return 0
	}
	longest := 0
	for _, phrase := range l.byFirst[words[i]] {
		if end := i + len(phrase); end <= len(words) && slices.Equal(words[i:end], phrase) {
			longest = max(longest, len(phrase))
		}
	}
	return longest
}

// ends reports whether the words end on one of the phrases.
func (l *list) ends(words []string) bool {
	const longestPhrase = 4
	for i := max(0, len(words)-longestPhrase); i < len(words); i++ {
		if l.at(words, i) == len(words)-i {
			return true
		}
	}
	return false
}

// index returns where the first of the phrases begins in the words, or -1.
func (l *list) index(words []string) int {
	for i := range words {
		if l.at(words, i) > 0 {
			return i
		}
	}
	return -1
}

func (l *list) in(words []string) bool { return l.index(words) >= 0 }

func (l *list) has(word string) bool { return l.at([]string{word}, 0) == 1 }

// hasAny reports whether one of the words is among those that are wanted.
func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
