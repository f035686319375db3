package check

import (
	"fmt"
	"io"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
)

// Listing is the checks and their rules, as --list and the manual show them.
type Listing struct {
	Version int               `json:"version"`
	Checks  map[string]string `json:"checks"`
	Rules   []ListedRule      `json:"rules"`
}

// ListedRule is one rule of a Listing.
type ListedRule struct {
	Rule     string            `json:"rule"`
	Doc      string            `json:"doc"`
	Severity analysis.Severity `json:"severity"`
	Deep     bool              `json:"deep"` // it runs only on the seeds that get mutants
}

// NewListing lists every check and rule.
func NewListing() Listing {
	l := Listing{Version: 1, Checks: map[string]string{}}
	for _, c := range All() {
		l.Checks[c.Name] = c.Doc
		for _, rule := range Rules(c.Name) {
			l.Rules = append(l.Rules, ListedRule{rule.String(), rule.Doc, rule.Severity, rule.Deep})
		}
	}
	return l
}

// WriteText writes each check, with its rules under it.
func (l Listing) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, c := range All() {
		fmt.Fprintf(&text, "%-12s %s\n", c.Name, c.Doc)
		for _, rule := range Rules(c.Name) {
			fmt.Fprintf(&text, "  %-27s %-16s  %s\n", rule, rule.Severity, strings.ReplaceAll(rule.Doc, "`", ""))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// WriteTable writes the rules as the Markdown table that the manual holds.
func (l Listing) WriteTable(w io.Writer) error {
	var text strings.Builder
	text.WriteString("| Rule | Gives | Seeds | Reports |\n|---|---|---|---|\n")
	for _, rule := range l.Rules {
		seeds := "all"
		if rule.Deep {
			seeds = "deep"
		}
		fmt.Fprintf(&text, "| `%s` | %s | %s | %s |\n", rule.Rule, rule.Severity, seeds, rule.Doc)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
