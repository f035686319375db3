package check

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/report"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

const shownLines = 8

// idleReason says why a check had nothing to look at in a component, or returns "".
func idleReason(check string) string { return All()[slices.Index(Names(), check)].Idle }

// Forms returns the report for the reporters. With strict, warnings count as failures.
func (r *Report) Forms(strict bool) report.Report {
	forms := report.Report{Name: "scenarios check", JSON: r, Text: r.writeText, Page: r.page}
	for _, c := range r.Components {
		for _, f := range c.Findings {
			status := report.Failed
			if f.Severity == Warning && !strict {
				status = report.Warning
			}
			forms.Items = append(forms.Items, report.Item{Group: c.Name, Name: strings.TrimSpace(f.Check + "/" + f.Rule + " " + f.where()), Status: status,
				Message: f.Message, Detail: strings.Join(c.Details(&f), "\n"), File: f.File, Line: f.Line})
		}
		for _, check := range checksIn(r.Checks) {
			item := report.Item{Group: c.Name, Name: check, Status: report.Passed}
			if c.Checked[check] == 0 {
				item.Status = report.Skipped
				item.Message = "not checked: " + cmp.Or(idleReason(check), "no seed got that far")
			}
			if !c.found(check) {
				forms.Items = append(forms.Items, item)
			}
		}
		for _, shared := range c.Shared {
			forms.Items = append(forms.Items, report.Item{Group: c.Name, Name: shared.Check + "/" + shared.Rule, Status: report.Skipped, Message: "reported once, as " + shared.String()})
		}
		if slices.Contains(r.NothingChecked, c.Name) {
			forms.Items = append(forms.Items, report.Item{Group: c.Name, Name: "nothing checked", Status: report.Failed, Message: "no selected rule could look at " + c.Name})
		}
		for _, g := range c.Gaps {
			forms.Items = append(forms.Items, report.Item{Group: c.Name, Name: g.Check + ": " + g.Reason, Status: report.Skipped, Message: "not checked on " + count(g.Seeds, "seed")})
		}
	}
	return forms
}

func (c *Component) found(check string) bool {
	return slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Check == check }) ||
		slices.ContainsFunc(c.Shared, func(e Echo) bool { return e.Check == check })
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func (c Cause) where() string {
	var parts []string
	if c.Stage != "" {
		parts = append(parts, "stage "+c.Stage)
	}
	if c.Request != "" {
		parts = append(parts, "request "+c.Request)
	}
	return strings.Join(parts, " of ")
}

// Headline returns the finding's first line.
func (f *Finding) Headline() string {
	return fmt.Sprintf("%s %s/%s: %s", f.Severity, f.Check, f.Rule, strings.Join(strings.Fields(f.Message), " "))
}

// Details returns the lines under the headline of one of the component's findings.
func (c *Component) Details(f *Finding) (lines []string) {
	place := f.where()
	if f.File != "" {
		place = strings.TrimSuffix(fmt.Sprintf("%s:%d, %s", f.File, f.Line, place), ", ")
	}
	if place != "" {
		lines = append(lines, "at "+place)
	}
	if len(f.Through) > 0 {
		lines = append(lines, "through "+strings.Join(f.Through, ", "))
	}
	for _, r := range f.Related {
		lines = append(lines, fmt.Sprintf("%s from %s:%d", r.Role, r.File, r.Line))
	}
	if f.Case.Component == "" {
		return lines
	}
	among := count(c.Seeds, "seed")
	kind := "smallest"
	if f.Deep && c.Deep < c.Seeds {
		among = "the " + count(c.Deep, "seed") + " tried"
	}
	if f.Task >= c.Seeds && c.OnlyBuilt > 0 {
		among = count(c.Seeds+c.OnlyBuilt, "seed")
	}
	if f.Rule == batch.Hang || f.Rule == batch.Crash {
		kind = "first" // to shrink it would take a worker for each try
	}
	smallest := fmt.Sprintf("on %d of %s; %s case: seed %d, task %d", f.Seeds, among, kind, f.Case.Seed, f.Case.Task)
	for i, d := range f.Case.Draws {
		if i == 0 {
			smallest += ", cut to"
		}
		smallest += " " + d.Request
	}
	lines = append(lines, smallest)
	if earlier := len(f.Lines) - shownLines; earlier > 0 {
		lines = append(lines, "  ("+count(earlier, "line")+" before)")
	}
	for _, line := range f.Lines[max(0, len(f.Lines)-shownLines):] {
		lines = append(lines, "  > "+line)
	}
	if f.Physics != "" {
		lines = append(lines, f.Physics)
	}
	for _, echo := range f.Also {
		lines = append(lines, "the same cause: "+echo.String())
	}
	if f.Command != "" {
		lines = append(lines, "see it: "+f.Command)
	}
	return lines
}

func (r *Report) writeText(w io.Writer) error {
	var text strings.Builder
	for i := range r.Components {
		r.Components[i].write(&text, checksIn(r.Checks))
	}
	r.writeIdleRules(&text)
	for _, name := range r.NothingChecked {
		fmt.Fprintf(&text, "Nothing was checked in %s, which fails the run.\n", name)
	}
	if skipped := r.leftOut(); len(skipped) > 0 {
		fmt.Fprintf(&text, "Not checked, as asked: %s\n", strings.Join(skipped, ", "))
	}
	if r.Interrupted {
		text.WriteString("Interrupted: this is what had been found.\n")
	}
	fmt.Fprintln(&text, r.totals())
	_, err := io.WriteString(w, textfile.Lines(text.String()))
	return err
}

func (c *Component) write(w io.Writer, checks []string) {
	verdict := "no findings"
	if len(c.Findings) > 0 {
		verdict = count(len(c.Findings), "finding")
	}
	if len(c.Shared) > 0 {
		verdict = count(len(c.Findings)+len(c.Shared), "finding")
	}
	fmt.Fprintf(w, "%s: %s\n", c.Name, verdict)
	for _, shared := range c.Shared {
		fmt.Fprintf(w, "  reported above: %s\n", shared)
	}
	for i := range c.Findings {
		fmt.Fprintf(w, "  %s\n", c.Findings[i].Headline())
		for _, line := range c.Details(&c.Findings[i]) {
			fmt.Fprintf(w, "      %s\n", line)
		}
	}
	var checked, idle []string
	for _, check := range checks {
		if n := c.Checked[check]; n > 0 {
			checked = append(checked, fmt.Sprint(check, " ", n))
		} else if c.Seeds > 0 && !slices.ContainsFunc(c.Gaps, func(g Gap) bool { return g.Check == check }) {
			idle = append(idle, check+" ("+cmp.Or(idleReason(check), "nothing to look at")+")")
		}
	}
	if len(checked) > 0 {
		fmt.Fprintf(w, "  seeds checked: %s\n", strings.Join(checked, ", "))
	}
	if c.OnlyBuilt > 0 {
		fmt.Fprintf(w, "  seeds played: %d; more that were only built: %d\n", c.Deep, c.OnlyBuilt)
	}
	c.writeCoverage(w)
	if len(idle) > 0 {
		fmt.Fprintf(w, "  not checked: %s\n", strings.Join(idle, ", "))
	}
	for i := 0; i < len(c.Gaps); {
		var names []string
		reason := c.Gaps[i].Reason
		seeds := 0
		for ; i < len(c.Gaps) && c.Gaps[i].Reason == reason; i++ {
			names = append(names, c.Gaps[i].Check)
			seeds = max(seeds, c.Gaps[i].Seeds)
		}
		fmt.Fprintf(w, "  not checked on %s (%s): %s\n", count(seeds, "seed"), strings.Join(names, ", "), reason)
	}
	for _, waiver := range c.Waivers {
		fmt.Fprintf(w, "  waived: %s on %s, hiding %s: %s\n", strings.TrimSuffix(waiver.Check+"/"+waiver.Rule, "/"), waiver.where(), count(waiver.Hid, "finding"), waiver.Reason)
	}
	fmt.Fprintln(w)
}

func (r *Report) totals() string {
	return fmt.Sprintf("%s, %s from seed %d: %s, %s", count(len(r.Components), "component"), count(r.Count, "task"), r.Seed, count(r.Errors, "error"), count(r.Warnings, "warning"))
}
