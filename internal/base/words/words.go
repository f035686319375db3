// Package words finds names in prose: as whole words, in any case, with an underscore for a space.
package words

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is prose in lower case, with one space before and after each word, and a bar for each run of punctuation.
type Text string

// Of normalises s. Hyphens and apostrophes part words as spaces do, so "can't" is "can t".
// Other punctuation stays as a bar, so that "a banana, 1 apple" does not name banana_1.
func Of(s string) Text { return Text(normalise(make([]byte, 0, len(s)+8), s)) }

// normalise returns s as a Text has it, using the memory of out.
func normalise(out []byte, s string) []byte {
	out = append(out[:0], ' ')
	gap := "" // what must come before the next letter
	for _, r := range s {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			if len(out) > 1 {
				out = append(out, gap...)
			}
			out = utf8.AppendRune(out, unicode.ToLower(r))
			gap = ""
		case r == '_' || r == '-' || r == '\'' || r == '’' || r != '\n' && unicode.IsSpace(r):
			gap = cmp.Or(gap, " ")
		default:
			gap = " | "
		}
	}
	return append(out, ' ')
}

// Has reports whether the text holds any of the names.
func (t Text) Has(names ...string) bool {
	var room [64]byte
	for _, name := range names {
		if n := normalise(room[:], name); len(n) > 2 && strings.Contains(string(t), string(n)) {
			return true
		}
	}
	return false
}

// Find returns the names that the text holds. Longer names go first, so "red_cube_1" does not also name "red".
func (t Text) Find(names []string) []string {
	var found []string
	text := string(t)
	present := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !t.Has(name) })
	slices.SortStableFunc(present, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, name := range present {
		n := string(Of(name))
		if !strings.Contains(text, n) {
			continue
		}
		found = append(found, name)
		for strings.Contains(text, n) {
			text = strings.ReplaceAll(text, n, " | ")
		}
	}
	return found
}

// IsIdentifier reports whether s can be written as a robot, tool or parameter name in a call.
func IsIdentifier(s string) bool {
	for i, c := range []byte(s) {
		letter := c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')
		digit := c >= '0' && c <= '9'
		if !letter && (!digit || i == 0) {
			return false
		}
	}
	// Calls have Python's syntax, so its keywords are out, and Starlark's load.
	switch s {
	case "", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except", "finally", "for", "from",
		"global", "if", "import", "in", "is", "lambda", "load", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return false
	}
	return true
}
