package scenariotest

import (
	"cmp"
	"context"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/check"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

// CheckOptions are the flags of "scenarios check". The zero value runs every check on 300 seeds, and lets warnings pass.
type CheckOptions struct {
	Count      int
	Seed       int64
	Only, Skip []string // checks, or rules as "check/rule"
	Strict     bool
	Thorough   bool
}

// Check runs the soundness checks on a provider, in this process, and fails t with each finding and its smallest case.
// The provider need not be registered. Of several options the last counts.
func Check(t testing.TB, p scenario.Provider, options ...CheckOptions) {
	t.Helper()
	var o CheckOptions
	if len(options) > 0 {
		o = options[len(options)-1]
	}
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	checks, err := check.Select(o.Only, o.Skip)
	if err != nil {
		t.Fatal(err)
	}
	components := play.Components(p)
	if len(components) == 0 || o.Count < 0 {
		t.Fatalf("%s: there is nothing to check", p.ID)
	}
	settings := check.Settings{Seed: o.Seed, Count: cmp.Or(o.Count, check.DefaultCount), Checks: checks, Thorough: o.Thorough}
	run, err := check.InProcess(t.Context(), p)(check.Job(settings, components))
	if err != nil {
		t.Fatal(err)
	}
	report := check.NewReport(run)
	for _, name := range report.NothingChecked {
		t.Errorf("%s: nothing was checked", name)
	}
	for _, c := range report.Components {
		for _, f := range c.Findings {
			tell := t.Errorf
			if f.Severity == check.Warning && !o.Strict {
				tell = t.Logf
			}
			tell("%s: %s\n%s\ncase %s", c.Name, f.Headline(), strings.Join(c.Details(&f), "\n"), f.Case)
		}
		for _, g := range c.Gaps {
			t.Logf("%s: %s did not check, on %d seeds: %s", c.Name, g.Check, g.Seeds, g.Reason)
		}
	}
}

// recheck runs a script's "expect no CHECK/RULE".
func (p Prompt) recheck(c play.Case, rule string, seeds int) (string, error) {
	component, err := play.FindIn(p.Provider, c.Component)
	if err != nil {
		return "", err
	}
	return check.Recheck(component, c, rule, seeds, check.InProcess(context.Background(), p.Provider))
}
