package intent

import "regexp"

var (
	// leftovers matches {name}, $name, a verb such as %s, and what package fmt writes for a wrong value, a map or a pointer.
	leftovers = regexp.MustCompile(`\{\{?\.?[A-Za-z_]*\}|\$\{?[A-Za-z_]{2,}|%[sdvq]\b|%!\w*\([^)]*\)|<nil>|<no value>|\bmap\[|\b0xc[0-9a-f]{8,}`)
	// gaps matches a "the" whose name is missing, or is a marker for one.
	gaps = regexp.MustCompile(`\b[Tt]he(?:  +(?:in|on|to|into|onto|and|from)\b| (?:in|on|to|into|onto|and|from) the\b| ?[.,?!](?:\s|$)| (?:None|null|undefined|<\w+>|\[[A-Z_]*\]))`)
	// chatter matches what a model says around the paraphrases that it was asked for.
	chatter = regexp.MustCompile(`(?i)\b(?:here (?:is|are)|here's|sure)\b[^.]*\b(?:paraphras|rephras|reword|phrasings)\w*|\bas an AI\b`)
)

// Garble returns the part of an instruction which shows that it was not made as it was meant to be, or "".
func Garble(text string) string {
	for _, mark := range []*regexp.Regexp{leftovers, gaps, chatter} {
		if found := mark.FindString(text); found != "" {
			return found
		}
	}
	return ""
}
