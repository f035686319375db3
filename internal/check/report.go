package check

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/shellword"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
)

// Report is the whole of a run. It holds no timings, so it is the same for any number of workers.
type Report struct {
	Version     int         `json:"version"`
	Seed        int64       `json:"seed"`
	Count       int         `json:"count"`
	Checks      []string    `json:"checks"`
	Interrupted bool        `json:"interrupted"`
	Errors      int         `json:"errors"`
	Warnings    int         `json:"warnings"`
	Components  []Component `json:"components"`
	// NothingChecked lists the components that no selected rule could look at, which fails the run.
	NothingChecked []string `json:"nothing_checked,omitempty"`
}

// Component is the report on one preset or definition, or on a provider that cannot be loaded.
type Component struct {
	Name  string `json:"name"`
	Seeds int    `json:"seeds"`
	Result
	// Shared lists the findings, reported under earlier components, that this one has too.
	Shared []Echo `json:"shared,omitempty"`
}

// NewReport gathers what the workers found.
func NewReport(run *batch.Report[Settings, Tally, Result]) *Report {
	s := &run.Settings
	r := &Report{Version: 1, Seed: s.Seed, Count: s.Count, Checks: s.Checks, Interrupted: run.Interrupted, Components: []Component{}}
	for _, id := range slices.Sorted(maps.Keys(s.Broken)) {
		broken := Sighting{Cause: Cause{Check: analysis.Provider.Check.Name, Rule: analysis.Provider.ID}, Severity: Error, Message: s.Broken[id]}
		r.add(Component{Name: id, Result: Result{Findings: []Finding{{Sighting: broken}}}})
	}
	var stacks []Stack
	for _, o := range run.Outcomes {
		stacks = append(stacks, o.Tally.Stacks...)
		c := Component{Name: o.Component, Seeds: o.Done}
		if o.Result != nil {
			c.Result = *o.Result
		} else { // shrinking hung or crashed, so the findings stand as they were first seen
			c.Deep = o.Tally.Deep
			c.Checked = o.Tally.Checked
			c.Gaps = o.Tally.Gaps
			c.Waivers = o.Tally.Waivers
			for _, sighting := range o.Tally.Sightings {
				lines := []string{"expect no " + sighting.rule().String()}
				c.Findings = append(c.Findings, Finding{Sighting: sighting, Case: s.caseOf(o.Component, sighting.Task), Lines: lines})
			}
		}
		for _, in := range o.Incidents {
			c.addIncident(s, in)
		}
		if left := o.Count - c.Seeds; o.Dropped && left > 0 {
			c.Gaps = append(c.Gaps, Gap{"every check", fmt.Sprintf("the component was dropped after %d hangs or crashes", batch.MaxIncidents), left})
		} else if left > 0 && run.Interrupted {
			c.Gaps = append(c.Gaps, Gap{"every check", "the run was interrupted", left})
		}
		r.add(c)
	}
	r.noteNothingChecked()
	r.leaveHelpers(stacks)
	r.mergeEchoes()
	for _, c := range r.Components {
		for _, f := range c.Findings {
			if f.Severity == Error {
				r.Errors++
			} else {
				r.Warnings++
			}
		}
	}
	return r
}

// noteNothingChecked lists the components that have no finding only because nothing could be looked at.
// One that merely has no use for the selected checks is listed only if no other has either.
func (r *Report) noteNothingChecked() {
	unchecked := func(c Component) bool {
		return len(c.Findings) == 0 && !slices.ContainsFunc(slices.Collect(maps.Values(c.Checked)), func(seeds int) bool { return seeds > 0 })
	}
	none := !slices.ContainsFunc(r.Components, func(c Component) bool { return !unchecked(c) })
	for _, c := range r.Components {
		if unchecked(c) && !r.Interrupted && (none || c.Unplayable > 0 && c.Unplayable == c.Seeds) {
			r.NothingChecked = append(r.NothingChecked, c.Name)
		}
	}
}

// addIncident adds a hang or a crash. Each function of the author's is one cause.
func (c *Component) addIncident(s *Settings, in batch.Incident) {
	rule := analysis.Crash
	what := " killed its worker: "
	if in.Kind == batch.Hang {
		rule = analysis.Hang
		what = " hangs: "
	}
	f := Finding{Sighting: Sighting{Cause: Cause{Check: rule.Check.Name, Rule: rule.ID, Site: in.Function}, Severity: Error,
		Message: cmp.Or(in.Function, "the task") + what + in.Detail, File: in.File, Line: in.Line}}
	if in.Task == batch.Finishing {
		f.Message += "; this was after the last seed, so it has no case, which --thorough may give it"
		c.Gaps = append(c.Gaps, Gap{"every check", "rare stages, comparing seeds and shrinking, which ended in a " + in.Kind, c.Seeds})
	} else {
		c.Seeds++
		f.Case = s.caseOf(c.Name, in.Task)
		f.Lines = []string{"solve", "expect finished"}
		f.Seeds = 1
		f.Task = in.Task
		if in.Task < deepSeeds || s.Thorough {
			f.Lines = append(f.Lines, "# if that passes, it takes a wrong call or a fault, which this seed was also given")
		}
	}
	fold(&c.Findings, []Finding{f}, func(a, b *Finding) bool { return a.Cause == b.Cause }, func(to, more *Finding) { to.Seeds += more.Seeds })
}

func (r *Report) add(c Component) {
	c.Findings, c.Gaps, c.Waivers = append([]Finding{}, c.Findings...), append([]Gap{}, c.Gaps...), append([]Waiver{}, c.Waivers...)
	slices.SortFunc(c.Gaps, func(a, b Gap) int {
		return cmp.Or(strings.Compare(a.Reason, b.Reason), Cause{Check: a.Check}.compare(Cause{Check: b.Check}))
	})
	slices.SortFunc(c.Waivers, func(a, b Waiver) int { return a.compare(b.Cause) })
	r.Components = append(r.Components, c)
}

// Fails reports whether the run has failed: by its findings, or because it checked nothing.
func (r *Report) Fails(strict bool) bool {
	return r.Errors > 0 || strict && r.Warnings > 0 || len(r.NothingChecked) > 0
}

// Save writes each finding's script under dir, and notes the command with which program opens it. With no dir it saves none.
func (r *Report) Save(dir, program string) error {
	for _, c := range r.Components {
		for i := range c.Findings {
			f := &c.Findings[i]
			if dir == "" || f.Case.Version != play.Version {
				continue
			}
			name := fmt.Sprintf("%s-%s-%s-%04x.txt", c.Name, f.Check, f.Rule, uint16(stream.Hash(0).Text(f.Request).Text(f.Stage).Text(f.Site)))
			path := filepath.Join(dir, name)
			note := "# " + f.Check + ": " + strings.Join(strings.Fields(f.Message), " ")
			if err := textfile.Write(path, script.Format(f.Case, append([]string{note}, f.Lines...))); err != nil {
				return err
			}
			f.Script = path
			f.Command = program + " " + shellword.Join("test-tools", "--script", path, "--view")
		}
	}
	return nil
}
