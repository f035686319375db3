package search

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/scenarios/scenarios/scenario"
)

var (
	wordPattern   = regexp.MustCompile(`[\pL\pN_]+(?:-[\pL\pN_]+)*`)
	quotedPattern = regexp.MustCompile(`"([^"]{1,80})"|(?:^|\W)'([^']{1,80})'`)
	numberPattern = regexp.MustCompile(`(?:^|[^\pL\pN_.-])(-?(?:0|[1-9]\d{0,8})(?:\.\d+)?)`)
	choicePattern = regexp.MustCompile(`(?:\w+, )*\w+,? or \w+(?:[.;]|$)`)
	// strangePattern matches a refusal that is about an argument, even if it does not quote it.
	strangePattern = regexp.MustCompile(`(?i)\b(unknown?|invalid|unrecogni[sz]ed|unsupported|no such|not a valid)\b`)
	suffixPattern  = regexp.MustCompile(`[1-9]\d{0,8}$|0$`)
)

// bodyWords are what a parameter's description calls a loose body.
var bodyWords = []string{"object", "item", "product", "thing"}

// choicesIn returns the words of a list that ends a sentence, as in "Destination: table, tray or bin."
func choicesIn(text string) []string {
	words := wordPattern.FindAllString(choicePattern.FindString(text), -1)
	return slices.DeleteFunc(words, func(word string) bool { return word == "or" })
}

// wordsOf returns a text's quoted phrases, and then its words.
func wordsOf(text string) []string {
	var found []string
	for _, match := range quotedPattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1]+match[2])
	}
	return append(found, wordPattern.FindAllString(text, -1)...)
}

// numbersOf returns the numbers that a text writes in digits, apart from any name.
func numbersOf(text string) []string {
	var found []string
	for _, match := range numberPattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// partsOf returns the parts of a name or a text that are not numbers, in lower case and with no plural s: red and cube for red_cubes_2.
func partsOf(name string) []string {
	var parts []string
	for _, part := range strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return !isWordRune(c) || c == '_' }) {
		if strings.ContainsFunc(part, unicode.IsLetter) {
			parts = append(parts, strings.TrimSuffix(part, "s"))
		}
	}
	return parts
}

// beginsWithOneOf reports whether the first part of a name is among the words.
func beginsWithOneOf(name string, words []string) bool {
	parts := partsOf(name)
	return len(parts) > 0 && slices.Contains(words, parts[0])
}

func isWordRune(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' }

// stemOf returns a name without the number that ends it.
func stemOf(name string) string { return strings.TrimRight(name, "0123456789_-") }

// isKindOf reports whether a body is named for a kind, as red_cube_2 is for red and for red_cube, or is the very thing.
func isKindOf(body, kind string) bool {
	return body == kind || stemOf(body) == kind || strings.HasPrefix(body, kind+"_")
}

// indexOfName returns where a text first has a name as a whole, or -1.
func indexOfName(text, name string) int {
	for from := 0; name != ""; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		start := from + i
		before := text[:start]
		after := text[start+len(name):]
		if strings.TrimRightFunc(before, isWordRune) == before && strings.TrimLeftFunc(after, isWordRune) == after {
			return start
		}
		from = start + 1
	}
	return -1
}

// mentionsAny reports whether a message has one of a call's strings.
func mentionsAny(message string, call scenario.Call) bool {
	return slices.ContainsFunc(call.Args, func(a scenario.Arg) bool {
		return slices.ContainsFunc(stringsOf(a.Value), func(name string) bool { return indexOfName(message, name) >= 0 })
	})
}

// eachValue shows see a JSON value and all that is inside it, each with the key that it is under.
func eachValue(key string, value any, see func(key string, value any)) {
	see(key, value)
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			eachValue(key, item, see)
		}
	case map[string]any:
		for _, inner := range slices.Sorted(maps.Keys(v)) {
			eachValue(inner, v[inner], see)
		}
	}
}

// stringsOf returns the strings in a JSON value, and the keys of its objects. A key whose count is zero asks for nothing, and is left out.
func stringsOf(value any) []string {
	var found []string
	eachValue("", value, func(key string, inner any) {
		if key != "" && inner != 0.0 {
			found = append(found, key)
		}
		if text, ok := inner.(string); ok && text != "" {
			found = append(found, text)
		}
	})
	return found
}
