package compare

import (
	"fmt"
	"io"
	"strings"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/base/page"
	"github.com/scenarios/scenarios/internal/base/report"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// mostNamed is how many gained or set-aside cases the text names. It names every lost one.
const mostNamed = 10

// Report returns the comparison in every reporter's form.
func (c *Comparison) Report() report.Report {
	r := report.Report{Name: "scenarios compare " + c.A + " " + c.B, Text: c.writeText, JSON: c, Page: c.page}
	r.Remarks = map[string][]string{}
	for _, p := range c.Pairs {
		r.Remarks[p.name()] = append([]string{p.counts()}, p.remarks()...)
		whole := report.Item{Group: p.name(), Name: "difference", Status: report.Passed, Message: p.verdict(), Detail: "difference " + p.difference()}
		switch {
		case p.Paired == 0 && c.OK:
			whole.Status = report.Skipped
		case p.Paired == 0:
			whole.Status = report.Errored
		case p.Worse && c.OK:
			whole.Status = report.Warning
		case p.Worse:
			whole.Status = report.Failed
		}
		r.Items = append(r.Items, whole)
		for i, name := range p.Lost {
			r.Items = append(r.Items, report.Item{Group: p.name(), Name: name, Status: report.Warning, Message: "lost: " + p.loss(i)})
		}
	}
	return r
}

func (p Pair) name() string {
	if p.RunnerA == p.RunnerB {
		return p.RunnerA
	}
	return p.RunnerA + " against " + p.RunnerB
}

func (p Pair) verdict() string {
	switch {
	case p.Paired == 0:
		return "no case could be paired"
	case p.Worse:
		return "B is significantly worse than A"
	case p.Difference.Significant():
		return "B is significantly better than A"
	case p.Paired < fewestCases:
		return fmt.Sprintf("there is no significant difference, and none can show in fewer than %d cases", fewestCases)
	}
	return "there is no significant difference"
}

func (p Pair) counts() string {
	return fmt.Sprintf("%d paired, %d gained, %d lost, %d set aside", p.Paired, len(p.Gained), len(p.Lost), len(p.SetAside))
}

// remarks are the lines that cast doubt on the difference.
func (p Pair) remarks() []string {
	var lines []string
	if remark := p.AnswersA.Remark(); remark != "" {
		lines = append(lines, "A's "+remark)
	}
	if remark := p.AnswersB.Remark(); remark != "" {
		lines = append(lines, "B's "+remark)
	}
	for _, warning := range p.Warnings {
		lines = append(lines, "warning: "+warning)
	}
	return lines
}

func (p Pair) difference() string {
	d := p.Difference
	return fmt.Sprintf("%+.1f points (95%% interval %+.1f to %+.1f; p %s)", 100*d.Value, 100*d.Low, 100*d.High, p.pValue())
}

func (p Pair) pValue() string {
	if p.Difference.P < 0.001 {
		return "< 0.001"
	}
	return fmt.Sprintf("= %.3f", p.Difference.P)
}

// loss says how the lost case at an index fell.
func (p Pair) loss(i int) string {
	a := p.lostResults[i][0]
	b := p.lostResults[i][1]
	if a.Rate.Total == 1 && b.Rate.Total == 1 {
		return b.Message
	}
	return strings.TrimSuffix(fmt.Sprintf("%d of %d, now %d of %d; %s", a.Rate.Passed, a.Rate.Total, b.Rate.Passed, b.Rate.Total, b.Message), "; ")
}

// asides returns a row for each reason why cases were set aside: the reason, their number, and the first of their names.
func (p Pair) asides() [][]string {
	var rows [][]string
	for _, reason := range []string{changed, noVerdict, onlyInA, onlyInB} {
		var names []string
		for _, aside := range p.SetAside {
			if aside.Reason == reason {
				names = append(names, aside.Case)
			}
		}
		if len(names) > 0 {
			rows = append(rows, []string{reason, fmt.Sprint(len(names)), someOf(names)})
		}
	}
	return rows
}

func someOf(names []string) string {
	if len(names) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostNamed], ", "), len(names)-mostNamed)
	}
	return strings.Join(names, ", ")
}

func (c *Comparison) writeText(w io.Writer) error {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintln(&b, textfile.OneLine(fmt.Sprintf(format, args...))) }
	for i, p := range c.Pairs {
		if i > 0 {
			line("")
		}
		for i, name := range p.Lost {
			line("LOST     %s: %s", name, p.loss(i))
		}
		if len(p.Gained) > 0 {
			line("GAINED   %s", someOf(p.Gained))
		}
		for _, row := range p.asides() {
			line("ASIDE    %s (%s): %s", row[0], row[1], row[2])
		}
		line("%s: %s", p.name(), p.counts())
		if p.Paired > 0 {
			line("    A passed %v", p.RateA)
			line("    B passed %v", p.RateB)
			line("    difference %s", p.difference())
		}
		for _, remark := range p.remarks() {
			line("    %s", remark)
		}
		line("    %s", p.verdict())
	}
	for _, warning := range c.Warnings {
		line("warning: %s", warning)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (c *Comparison) page() page.Page {
	whole := page.Page{Title: "scenarios compare", ItemsTitle: "Lost cases", Summary: []string{"Run A is the folder " + c.A + ", and run B is " + c.B + "."},
		Chart: page.Chart{Title: "Pass rate on the paired cases", Note: "The lines are 95% intervals."}}
	rates := page.Table{Title: "Paired cases", Columns: []string{"Run", "Passed"}}
	differences := page.Table{Title: "B against A", Columns: []string{"Runner", "Gained", "Lost", "Difference"}}
	asides := page.Table{Title: "Set aside", Columns: []string{"Reason", "Cases", "Names"}}
	for _, p := range c.Pairs {
		whole.Summary = append(whole.Summary, fmt.Sprintf("%s: %s (%s).", p.name(), p.verdict(), p.counts()))
		whole.Summary = append(whole.Summary, p.remarks()...)
		asides.Rows = append(asides.Rows, p.asides()...)
		if p.Paired == 0 {
			continue
		}
		labelA := "A: " + agent.Label(p.RunnerA, p.ModelA)
		labelB := "B: " + agent.Label(p.RunnerB, p.ModelB)
		whole.Chart.Bars = append(whole.Chart.Bars, p.RateA.Bar(labelA), p.RateB.Bar(labelB))
		rates.Rows = append(rates.Rows, []string{labelA, p.RateA.String()}, []string{labelB, p.RateB.String()})
		differences.Rows = append(differences.Rows, []string{p.name(), fmt.Sprint(len(p.Gained)), fmt.Sprint(len(p.Lost)), p.difference()})
		for i, results := range p.lostResults {
			item := results[1].PageItem()
			item.Status = "lost"
			item.Message = p.loss(i)
			whole.Items = append(whole.Items, item)
		}
	}
	whole.Summary = append(whole.Summary, c.Warnings...)
	whole.Tables = []page.Table{differences, rates, asides}
	return whole
}
