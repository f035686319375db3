package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
)

// Result is a component's tally, made whole, and its findings with their smallest cases.
type Result struct {
	Findings []Finding      `json:"findings"`
	Checked  map[string]int `json:"checked"`    // seeds, by check
	Deep     int            `json:"deep_seeds"` // the seeds that got the costly rules
	Gaps     []Gap          `json:"not_checked"`
	Waivers  []Waiver       `json:"waivers"`
	// OnlyBuilt counts the further seeds of a Python component that were built and no more.
	OnlyBuilt int `json:"only_built_seeds,omitempty"`
	// Unplayable counts the seeds that could not be built, or whose playthrough met a failure of the author's code.
	Unplayable int `json:"unplayable_seeds,omitempty"`
	// Rules has each selected rule, with how much it tried or why it tried nothing.
	Rules []Coverage `json:"rules"`
	// Searches counts the explorer's searches by why they stopped.
	Searches map[string]int `json:"searches,omitempty"`
}

// Coverage is how far one rule was checked.
type Coverage struct {
	Rule       string `json:"rule"`
	Plays      int    `json:"plays"`
	NotChecked string `json:"not_checked,omitempty"`
}

// Finish looks deeply at the kinds of stage that the first seeds missed, lets the analyzers compare seeds, and shrinks each cause once.
func (r *runner) Finish(tally *Tally) Result {
	rare := r.lookAtRareStages(tally)
	onlyBuilt := r.buildMoreSeeds(tally)
	findings := r.compareSeeds(tally)
	for _, s := range tally.Sightings {
		findings = append(findings, Finding{Sighting: s})
	}
	findings = dropEchoes(findings, tally)
	for i, f := range findings {
		if f.Case.Component != "" {
			continue
		}
		d := r.depthOf(f.Task)
		if rare[f.Task] || f.draws != nil {
			d = deep
		}
		findings[i] = r.shrink(f.Sighting, d)
		r.confirm(&findings[i])
	}
	slices.SortFunc(findings, func(a, b Finding) int { return a.compare(b.Cause) })
	return Result{Findings: findings, Checked: tally.Checked, Deep: tally.Deep, Gaps: tally.Gaps, Waivers: tally.Waivers,
		OnlyBuilt: onlyBuilt, Unplayable: tally.Unbuilt, Rules: r.coverage(tally), Searches: tally.Searches}
}

// compareSeeds runs each analyzer's Finish.
func (r *runner) compareSeeds(tally *Tally) []Finding {
	var findings []Finding
	whole := &seed{runner: r, c: r.caseOf(0), depth: deep}
	for _, a := range analyzers {
		if a.Finish == nil || !slices.ContainsFunc(a.Rules, whole.wants) {
			continue
		}
		summary := analysis.Summary{Component: r.component, Seeds: tally.Seeds, Unbuilt: tally.Unbuilt, Notes: tally.Notes[a.Name], Replay: r.replay}
		a.Finish(&summary)
		for rule, n := range summary.Plays {
			addCount(&tally.Plays, rule.String(), n)
			if tally.Checked[rule.Check.Name] == 0 {
				addCount(&tally.Checked, rule.Check.Name, tally.seedsOf(rule))
			}
		}
		for _, g := range summary.Gaps {
			// The notes that the seeds gave have come to nothing.
			delete(tally.Plays, g.Rule.String())
			tally.Gaps = append(tally.Gaps, Gap{Check: g.Rule.Check.Name, Reason: g.Reason, Seeds: tally.Seeds})
			if !slices.ContainsFunc(Rules(g.Rule.Check.Name), func(rule *analysis.Rule) bool { return tally.Plays[rule.String()] > 0 }) {
				delete(tally.Checked, g.Rule.Check.Name)
			}
		}
		for _, d := range summary.Diagnostics {
			if waiver, waived := waiverOf(d); waived {
				tally.waive(waiver)
				continue
			}
			fold(&findings, []Finding{r.acrossSeeds(d, tally)}, func(a, b *Finding) bool { return a.Cause == b.Cause }, func(to, more *Finding) { to.Seeds += more.Seeds })
		}
	}
	return findings
}

// acrossSeeds returns the finding of a diagnostic that only several seeds together show.
func (r *runner) acrossSeeds(d analysis.Diagnostic, tally *Tally) Finding {
	s := &seed{runner: r, c: r.caseOf(0)}
	if d.Stage != nil {
		s.run = d.Stage.Run
		s.c = s.run.Game.Case
	}
	d.Script.Expect = fmt.Sprintf("expect no %s in %d seeds", d.Rule, min(tally.Seeds, DefaultCount))
	f := s.finding(&found{d, r.sight(d, s.c.Task)})
	f.Seeds = cmp.Or(d.Seeds, tally.seedsOf(d.Rule))
	f.Deep = d.Rule.Deep
	return f
}

// dropEchoes leaves out the findings that another explains.
func dropEchoes(findings []Finding, tally *Tally) []Finding {
	all := slices.Clone(findings)
	// State that outlives an episode shows only until it sticks, and then passes for any other fault.
	leaks := slices.ContainsFunc(all, func(f Finding) bool { return f.rule().Reach == analysis.ItsComponent })
	return slices.DeleteFunc(findings, func(f Finding) bool {
		if leaks && !f.rule().Check.Robust {
			tally.Gaps = slices.DeleteFunc(tally.Gaps, func(g Gap) bool { return g.Check == f.Check })
			tally.Gaps = append(tally.Gaps, Gap{Check: f.Check, Reason: "state leaks between episodes, so what was found cannot be trusted", Seeds: tally.Seeds})
			delete(tally.Checked, f.Check)
			return true
		}
		return slices.ContainsFunc(all, func(other Finding) bool { return other.explains(&f.Sighting) })
	})
}

// explains reports whether a finding makes another, on the same kind of stage, not worth reading until it is mended.
func (s *Sighting) explains(other *Sighting) bool {
	if slices.Contains(other.rule().ExplainedBy, s.rule()) && s.Stage == "" && s.Seeds >= other.Seeds {
		return true
	}
	if s.Cause == other.Cause || s.Stage == "" || s.Request != other.Request || s.Stage != other.Stage {
		return false
	}
	mine := s.rule()
	theirs := other.rule()
	if s.Severity != other.Severity {
		return s.Severity == Error && mine.Family != analysis.Count
	}
	return mine.Family != "" && mine.Family == theirs.Family && slices.Index(allRules, mine) < slices.Index(allRules, theirs)
}

// coverage says of each selected rule how much it tried.
func (r *runner) coverage(tally *Tally) []Coverage {
	var all []Coverage
	for _, check := range Names() {
		for _, rule := range Rules(check) {
			if !r.selected[rule] || rule.Needs&^r.offers&analysis.Python != 0 || !slices.ContainsFunc(analyzers, func(a *analysis.Analyzer) bool { return slices.Contains(a.Rules, rule) }) {
				continue
			}
			c := Coverage{Rule: rule.String(), Plays: tally.Plays[rule.String()]}
			switch lacking := rule.Needs &^ r.offers; {
			case c.Plays > 0:
			case lacking != 0:
				c.NotChecked = lacking.Lacking()
			case tally.Stopped == tally.Seeds, tally.Checked[check] == 0 && slices.ContainsFunc(tally.Gaps, func(g Gap) bool { return g.Check == check }):
				c.NotChecked = "no seed got that far"
			default:
				c.NotChecked = cmp.Or(rule.Idle, "no seed got that far")
			}
			all = append(all, c)
		}
	}
	return all
}
