package intent

import (
	"regexp"
	"strconv"
	"strings"
)

// marker matches the number of an item in a list: "1.", "2)", "(3)" or "Step 4:".
var marker = regexp.MustCompile(`(?i)(?:^|\s)(?:step (\d+)[.:),]?|\(?(\d+)[.)])\s`)

// spellSteps rewrites a numbered list as sentences, so that its numbers are not read as values.
// The sentences are joined by "then" if the items are steps: they begin with verbs, or the text speaks of an order.
func (l *Lexicon) spellSteps(text string) string {
	if !strings.Contains(text, "1") || !strings.Contains(text, "2") {
		return text
	}
	var parts []string
	done := 0
	for _, at := range marker.FindAllStringSubmatchIndex(text, -1) {
		if text[max(at[2], at[4]):max(at[3], at[5])] == strconv.Itoa(len(parts)+1) {
			parts = append(parts, text[done:at[0]])
			done = at[1]
		}
	}
	if len(parts) < 2 {
		return text
	}
	parts = append(parts, text[done:])
	words := split(text)
	joint := ". "
	if (orderHints.in(words) || l.beginsWithVerb(split(parts[1]))) && !anyOrderCues.in(words) {
		joint = ". then "
	}
	return parts[0] + ". " + strings.Join(parts[1:], joint)
}
