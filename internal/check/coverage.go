package check

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
)

// isListed reports whether the text report names a rule's own count. The others run on every seed that their check does,
// and a check that is idle as a whole has its own line.
func (c *Component) isListed(rule *analysis.Rule, coverage Coverage) bool {
	return c.Checked[rule.Check.Name] > 0 && rule.Family == analysis.Meaning && (rule.Deep || coverage.Plays == 0 || rule.Needs&analysis.Solutions != 0) ||
		coverage.NotChecked != "" && coverage.NotChecked != rule.Idle && c.Checked[rule.Check.Name] > 0
}

// writeCoverage writes how many plays each rule made, and which made none.
func (c *Component) writeCoverage(w io.Writer) {
	var plays, idle, searches []string
	for _, coverage := range c.Rules {
		rule := ruleNamed(coverage.Rule)
		switch {
		case !c.isListed(rule, coverage):
		case coverage.Plays > 0:
			plays = append(plays, fmt.Sprint(rule.ID, " ", coverage.Plays))
		default:
			idle = append(idle, rule.ID)
		}
	}
	for _, why := range slices.Sorted(maps.Keys(c.Searches)) {
		searches = append(searches, fmt.Sprintf("%d since %s", c.Searches[why], why))
	}
	writeList(w, "plays", plays)
	writeList(w, "the explorer stopped", searches)
	writeList(w, "rules not checked", idle)
}

// writeList writes a titled list, folded to fit a terminal.
func writeList(w io.Writer, title string, items []string) {
	const width = 140
	line := "  " + title + ":"
	for i, item := range items {
		if i < len(items)-1 {
			item += ","
		}
		if len(line)+len(item) >= width {
			fmt.Fprintln(w, line)
			line = "   "
		}
		line += " " + item
	}
	if len(items) > 0 {
		fmt.Fprintln(w, line)
	}
}

// writeIdleRules says once, for all the components, why rules had nothing to try.
func (r *Report) writeIdleRules(w io.Writer) {
	var reasons []string
	rules := map[string][]string{}
	for _, c := range r.Components {
		for _, coverage := range c.Rules {
			reason := coverage.NotChecked
			if reason == "" || !c.isListed(ruleNamed(coverage.Rule), coverage) || slices.Contains(rules[reason], coverage.Rule) {
				continue
			}
			if rules[reason] == nil {
				reasons = append(reasons, reason)
			}
			rules[reason] = append(rules[reason], coverage.Rule)
		}
	}
	if len(reasons) == 0 {
		return
	}
	fmt.Fprintln(w, "Why rules were not checked:")
	for _, reason := range reasons {
		fmt.Fprintf(w, "  %s: %s\n", strings.Join(rules[reason], ", "), reason)
	}
	fmt.Fprintln(w)
}

// leftOut returns the checks and rules that were not selected.
func (r *Report) leftOut() []string {
	var names []string
	for _, check := range Names() {
		if !slices.Contains(checksIn(r.Checks), check) {
			names = append(names, check)
			continue
		}
		for _, rule := range Rules(check) {
			if !lists(r.Checks, rule) {
				names = append(names, rule.String())
			}
		}
	}
	return names
}
