package diff

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) {
		fmt.Fprintln(out, textfile.OneLine(fmt.Sprintf(format, args...)))
	}
	groups := func(changed bool) {
		for _, g := range r.Groups {
			if g.Changed != changed {
				continue
			}
			a, b := nearDifference(g.Example.A, g.Example.B)
			line("  %s: %d, such as %s", g.What, g.Count, g.Example.ID)
			line("    - %s", cmp.Or(a, "(nothing)"))
			line("    + %s", cmp.Or(b, "(nothing)"))
		}
	}
	line("%d of %d tasks changed", r.Changed, r.Compared)
	groups(true)
	if r.PlayedDifferently > 0 {
		line("%d ask the same, and differ only in what the author wrote beside the task", r.PlayedDifferently)
		groups(false)
	}
	missing := func(path string, m Missing) {
		if m.Count > 0 {
			line("%d only in %s, such as %s", m.Count, path, m.Example)
		}
	}
	missing(r.A, r.OnlyInA)
	missing(r.B, r.OnlyInB)
	for _, note := range r.Notes {
		line("note: %s", note)
	}
	return out.Flush()
}

// nearDifference cuts two long lines down to the part round their first difference.
func nearDifference(a, b string) (shortA, shortB string) {
	const width, lead = 160, 60
	runesA := []rune(a)
	runesB := []rune(b)
	same := 0
	for same < len(runesA) && same < len(runesB) && runesA[same] == runesB[same] {
		same++
	}
	start := 0
	if max(len(runesA), len(runesB)) > width {
		start = max(0, same-lead)
	}
	cut := func(runes []rune) string {
		text := string(runes[start:min(len(runes), start+width)])
		if start > 0 {
			text = "..." + text
		}
		if len(runes) > start+width {
			text += "..."
		}
		return text
	}
	return cut(runesA), cut(runesB)
}
