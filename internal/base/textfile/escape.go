package textfile

import (
	"strconv"
	"strings"
	"unicode"
)

// OneLine makes a user's text safe to print within a line. It can then forge no line of a report, drive no terminal,
// and give no command to a CI system. Control characters are shown as Go escapes, such as \n and \x1b.
func OneLine(text string) string { return escape(text, unicode.IsControl) }

// Lines is OneLine for text that may keep its line breaks and tabs.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = escape(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' })
	}
	return strings.Join(lines, "\n")
}

func escape(line string, unsafe func(rune) bool) string {
	if strings.ContainsFunc(line, unsafe) {
		var safe strings.Builder
		for _, r := range line {
			if unsafe(r) {
				safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
			} else {
				safe.WriteRune(r)
			}
		}
		line = safe.String()
	}
	// GitHub Actions obeys "::command::" at the start of a line, even an indented one, and "##[command]" anywhere.
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", `\::`, 1)
	}
	return strings.ReplaceAll(line, "##[", `##\[`)
}
