package gotest

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/scenarios/scenarios/internal/base/jsonout"
)

// Summary is the outcome of a run.
type Summary struct {
	Version int      `json:"version"`
	OK      bool     `json:"ok"`
	Results []Result `json:"results"`

	named bool
}

// Summarize judges the results. A target with no tests fails only if the user named it.
func Summarize(results []Result, named bool) Summary {
	fails := func(r Result) bool { return r.Status == Failed || named && r.Status == NoTests }
	return Summary{Version: 1, OK: !slices.ContainsFunc(results, fails), Results: results, named: named}
}

// WriteJSON writes the summary as a report.
func (s Summary) WriteJSON(w io.Writer) error {
	return jsonout.Indented(w, s)
}

// WriteText writes a line for each target, then the build tags that were left out.
func (s Summary) WriteText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table)
	var tags []string
	for _, r := range s.Results {
		status := r.Status
		if status == NoTests {
			label := "note"
			if s.named {
				label = "error"
			}
			status = fmt.Sprintf("%s: no tests ran in %s", label, strings.Join(r.Packages, ", "))
		}
		fmt.Fprintf(table, "%s\t%s\n", r.ID, status)
		tags = append(tags, r.LeftOut...)
	}
	slices.Sort(tags)
	if len(tags) > 0 {
		fmt.Fprintf(table, "Tests behind build tags were left out. To run them, add: -- -tags %s\n", strings.Join(slices.Compact(tags), ","))
	} else {
		fmt.Fprintln(table, "No build tag was left out.")
	}
	return table.Flush()
}
