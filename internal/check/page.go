package check

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/page"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/play/script"
)

// page returns the report for the HTML and Markdown reporters.
func (r *Report) page() page.Page {
	p := page.Page{Title: "scenarios check", Summary: []string{r.totals()}, ItemsTitle: "Findings", Chart: page.Chart{Title: "Findings by check"}}
	for _, name := range r.NothingChecked {
		p.Summary = append(p.Summary, "Nothing was checked in "+name+", which fails the run.")
	}
	if r.Interrupted {
		p.Summary = append(p.Summary, "The run was interrupted: this is what had been found.")
	}
	components := page.Table{Title: "Components", Columns: []string{"Component", "Findings", "Seeds", "Seeds with mutants", "Rules not checked"}}
	gaps := page.Table{Title: "Not checked", Columns: []string{"Component", "Check", "Seeds", "What"}}
	byCheck := map[string]int{}
	for i := range r.Components {
		c := &r.Components[i]
		idle := slices.DeleteFunc(slices.Clone(c.Rules), func(rule Coverage) bool { return rule.Plays > 0 })
		components.Rows = append(components.Rows, []string{c.Name, strconv.Itoa(len(c.Findings) + len(c.Shared)), strconv.Itoa(c.Seeds), strconv.Itoa(c.Deep),
			fmt.Sprintf("%d of %d", len(idle), len(c.Rules))})
		for _, g := range c.Gaps {
			gaps.Rows = append(gaps.Rows, []string{c.Name, g.Check, strconv.Itoa(g.Seeds), g.Reason})
		}
		for k := range c.Findings {
			byCheck[c.Findings[k].Check]++
			p.Items = append(p.Items, c.item(&c.Findings[k]))
		}
	}
	// "error" sorts before "warning".
	slices.SortStableFunc(p.Items, func(a, b page.Item) int { return strings.Compare(a.Status, b.Status) })
	for _, check := range Names() {
		if n := byCheck[check]; n > 0 {
			p.Chart.Bars = append(p.Chart.Bars, page.Bar{Label: check, Value: float64(n) / float64(len(p.Items)), Text: strconv.Itoa(n)})
		}
	}
	p.Tables = []page.Table{components}
	if len(gaps.Rows) > 0 {
		p.Tables = append(p.Tables, gaps)
	}
	return p
}

func (c *Component) item(f *Finding) page.Item {
	// The transcript and the command have places of their own.
	bare := *f
	bare.Lines = nil
	bare.Command = ""
	item := page.Item{Title: c.Name + ": " + f.Check + "/" + f.Rule, Status: string(f.Severity), Message: f.Message, Detail: strings.Join(c.Details(&bare), "\n")}
	if f.Command != "" {
		item.Commands = []page.Command{{Label: "see it", Line: f.Command}}
	}
	if f.Case.Component == "" {
		return item
	}
	item.Transcript = func() []page.Line {
		var lines []page.Line
		for _, line := range f.Lines {
			lines = append(lines, page.Line{Who: "call", Text: line})
		}
		return lines
	}
	if rule := f.rule(); rule != analysis.Hang && rule != analysis.Crash {
		// The last line only judges, and may run a whole check.
		item.Picture = func() image.Image {
			return script.Still(string(script.Format(f.Case, f.Lines[:max(0, len(f.Lines)-1)])))
		}
	}
	return item
}
