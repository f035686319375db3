package skillcheck

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

const (
	reportVersion    = 1
	descriptionWidth = 80
)

// WriteJSON writes the files as a report.
func WriteJSON(w io.Writer, files []File) error {
	return jsonout.Indented(w, struct {
		Version int    `json:"version"`
		Files   []File `json:"files"`
	}{reportVersion, append([]File{}, files...)})
}

// WriteList writes a table of skills.
func WriteList(w io.Writer, skills []File) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SKILL\tFROM\tDESCRIPTION")
	for _, f := range skills {
		words := strings.Fields(cmp.Or(f.Description, "(unreadable: skills check says why)"))
		description := []rune(textfile.OneLine(strings.Join(words, " ")))
		if len(description) > descriptionWidth {
			description = append(description[:descriptionWidth-3], []rune("...")...)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", textfile.OneLine(f.Name), textfile.OneLine(cmp.Or(f.Provider, f.Path)), string(description))
	}
	return table.Flush()
}

// WriteText writes each checked file with its problems, then the totals.
func WriteText(w io.Writer, files []File) error {
	var out strings.Builder
	count := map[string]int{}
	for _, f := range files {
		count[f.Status]++
		fmt.Fprintln(&out, strings.ToUpper(f.Status), textfile.OneLine(f.Path))
		for _, p := range f.Problems {
			if p.Location != "" {
				p.Message = p.Location + ": " + p.Message
			}
			if p.Rule != "" {
				p.Message += " (" + p.Rule + ")"
			}
			fmt.Fprintf(&out, "  %s:%d: %s: %s\n", textfile.OneLine(f.Path), p.Line, p.Severity, textfile.OneLine(p.Message))
		}
	}
	fmt.Fprintf(&out, "%d passed, %d passed with warnings, %d failed\n", count[Pass], count[Warn], count[Fail])
	_, err := io.WriteString(w, out.String())
	return err
}
