package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/distinct"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// seed is the checking of one Case.
type seed struct {
	*runner
	c     play.Case
	depth depth
	skip  []int // stages that are skipped and not played, while shrinking

	run      *playthrough.Run // nil if the task could not be built
	buildErr error
	found    []found
	tally    Tally
}

// found is a diagnostic, with the form in which it is tallied.
type found struct {
	analysis.Diagnostic
	sighting Sighting
}

// inspect runs the selected rules on a Case.
func (r *runner) inspect(c play.Case, d depth, skip []int) *seed {
	s := &seed{runner: r, c: c, depth: d, skip: skip, tally: Tally{Seeds: 1}}
	if d == deep {
		s.tally.Deep = 1
	}
	template := s.prepare()
	stop := ""
	for _, a := range analyzers {
		switch {
		case !slices.ContainsFunc(a.Rules, s.wants):
		case s.buildErr != nil && a.Unbuilt == nil:
			s.giveUp(a, "the task cannot be built")
		case stop != "":
			s.giveUp(a, stop)
		default:
			s.apply(a, template)
			if slices.ContainsFunc(s.found, func(f found) bool { return f.Rule.Reach >= analysis.ItsSeed }) {
				stop = "the task is not deterministic"
			}
		}
	}
	s.dropExplained()
	s.noteUnreached()
	// A check that has looked at this seed after all has no need to say that it could not.
	s.tally.Gaps = slices.DeleteFunc(s.tally.Gaps, func(g Gap) bool { return (s.buildErr != nil || stop != "") && s.tally.Checked[g.Check] > 0 })
	return s
}

// prepare builds and plays the task, and returns what every analyzer's pass starts from.
func (s *seed) prepare() analysis.Pass {
	pass := analysis.Pass{Component: s.component, Case: s.c, Deep: s.depth == deep, Thorough: s.settings.Thorough, SearchCalls: s.settings.searchCalls(),
		Eligible: map[int]bool{}, Wants: s.wants, Rules: allRules, Replayed: s.replayed}
	pass.Build = func(c play.Case, watch func(requests.Event)) (*play.Game, error) {
		game, _, err := s.build(c, watch)
		return game, err
	}
	var game *play.Game
	game, pass.Drew, s.buildErr = s.build(s.c, func(e requests.Event) {
		for i, weight := range e.Weights {
			if weight > 0 {
				pass.Eligible[i] = true
			}
		}
	})
	if s.buildErr != nil {
		s.tally.Unbuilt = 1
		return pass
	}
	pass.Built = distinct.Task(game.Task)
	s.run = playthrough.New(game)
	pass.Run = s.run
	if s.depth > unplayed && s.needsPlay() {
		s.run.Play(s.playOptions(s.skip))
	}
	if s.run.Broken != nil {
		s.tally.Unbuilt = 1
	}
	s.noteStages()
	return pass
}

// wants reports whether a rule is selected, and has what it needs on this seed.
func (s *seed) wants(rule *analysis.Rule) bool {
	offers := s.offers
	if s.depth == unplayed {
		offers &^= analysis.World
	}
	return s.selected[rule] && rule.Needs&^offers == 0 && (!rule.Deep || s.depth == deep)
}

// apply runs one analyzer, and takes in what it reports.
func (s *seed) apply(a *analysis.Analyzer, pass analysis.Pass) {
	if err := runAnalyzer(a, &pass, s.buildErr); err != nil {
		s.giveUp(a, fmt.Sprintf("%s %s: %v", ownFault, a.Name, err))
	}
	for _, d := range pass.Diagnostics {
		if !s.selected[d.Rule] && analysis.MetByAny(d.Rule) {
			s.gap(a.Rules[0], "what follows an error that "+d.Rule.Check.Name+" would report")
		}
		if s.wants(d.Rule) {
			s.add(d)
		}
	}
	for _, g := range pass.Gaps {
		if s.wants(g.Rule) {
			s.gap(g.Rule, g.Reason)
		}
	}
	for rule, n := range pass.Plays {
		if s.wants(rule) && n > 0 {
			addCount(&s.tally.Plays, rule.String(), n)
			s.tally.check(rule.Check.Name)
		}
	}
	addCounts(&s.tally.Searches, pass.Searches)
	for _, data := range pass.Kept {
		s.tally.note(a, analysis.Note{Task: s.c.Task, Data: data})
	}
	batch.Alive()
}

// ownFault begins the reason for what was not checked because an analyzer panicked.
const ownFault = "what follows a fault in the analyzer"

// runAnalyzer catches a panic. The executor and the sampler catch the author's, so it is the analyzer's own, and is no finding.
func runAnalyzer(a *analysis.Analyzer, pass *analysis.Pass, buildErr error) (err error) {
	defer source.Catch(&err)
	if buildErr != nil {
		a.Unbuilt(pass, buildErr)
	} else if a.Run != nil {
		a.Run(pass)
	}
	return nil
}

// add keeps a diagnostic, unless it is waived or its cause is known already. An error takes the place of a warning.
func (s *seed) add(d analysis.Diagnostic) {
	if s.isWaived(d) {
		return
	}
	f := found{d, s.sight(d, s.c.Task)}
	f.sighting.Deep = d.Rule.Deep || s.depth == deep && d.Script.Until > 0 && slices.ContainsFunc(d.Script.Moves, func(m analysis.Move) bool { return m.Step.Say == "" })
	known := s.find(f.sighting.Cause)
	if known == nil {
		s.found = append(s.found, f)
	} else if known.sighting.Severity == Warning && f.sighting.Severity == Error {
		*known = f
	}
}

// sight returns a diagnostic in the form in which it is tallied.
func (r *runner) sight(d analysis.Diagnostic, task int) Sighting {
	s := Sighting{Cause: Cause{Check: d.Rule.Check.Name, Rule: d.Rule.ID, Request: d.Request, Stage: d.StageName, Site: d.Site},
		Severity: Error, Message: d.Message, Seeds: 1, Task: task, Root: d.Root}
	if r.isPython() {
		s.Message = inPythonTerms(d.Message)
	}
	if d.Guess || d.Rule.Severity == Warning {
		s.Severity = Warning
	}
	culprits := []analysis.Located{d.Culprit}
	if d.Stage != nil {
		culprits = append(culprits, partsOf(d.Stage.Stage)...)
		if r.isPython() {
			culprits = append(culprits, d.Stage.Stage)
		}
		if d.Site == "" {
			s.Request = d.Stage.Request
			s.Stage = d.Stage.Name
		}
	}
	s.locate(append(culprits, r.component.Info()))
	return s
}

func (s *seed) find(cause Cause) *found {
	if i := slices.IndexFunc(s.found, func(f found) bool { return f.sighting.Cause == cause }); i >= 0 {
		return &s.found[i]
	}
	return nil
}

// isWaived reports whether the stage waives a diagnostic's rule or check, and then counts it as hidden.
func (s *seed) isWaived(d analysis.Diagnostic) bool {
	waiver, waived := waiverOf(d)
	if waived {
		s.tally.waive(waiver)
	}
	return waived
}

func waiverOf(d analysis.Diagnostic) (Waiver, bool) {
	if d.Stage == nil {
		return Waiver{}, false
	}
	for _, name := range []string{d.Rule.String(), d.Rule.Check.Name} {
		if _, waived := d.Stage.Waive[name]; waived {
			return newWaiver(d.Stage.Stage, name, 1), true
		}
	}
	return Waiver{}, false
}

func newWaiver(stage *scenario.Stage, name string, hid int) Waiver {
	check, rule, _ := strings.Cut(name, "/")
	return Waiver{Cause: Cause{Check: check, Rule: rule, Request: stage.Request, Stage: stage.Name}, Reason: stage.Waive[name], Hid: hid}
}

// dropExplained leaves out what another finding on this seed is the cause of.
func (s *seed) dropExplained() {
	all := slices.Clone(s.found)
	s.found = slices.DeleteFunc(s.found, func(f found) bool {
		return slices.ContainsFunc(all, func(cause found) bool {
			if !slices.Contains(f.Rule.ExplainedBy, cause.Rule) {
				return false
			}
			return cause.Stage == nil || cause.Stage == f.Stage || cause.Rule.Reach == analysis.LaterStages && f.Stage != nil && cause.Stage.Index < f.Stage.Index
		})
	})
}

// gap notes what a rule could not look at.
func (s *seed) gap(rule *analysis.Rule, reason string) {
	if g := (Gap{Check: rule.Check.Name, Reason: reason, Seeds: 1}); !slices.Contains(s.tally.Gaps, g) {
		s.tally.Gaps = append(s.tally.Gaps, g)
	}
}

// giveUp notes that an analyzer does not run on this seed.
func (s *seed) giveUp(a *analysis.Analyzer, reason string) {
	for _, rule := range a.Rules {
		if s.wants(rule) {
			s.gap(rule, reason)
		}
	}
}

// noteUnreached notes, for each check that had a use for them, the stages that the playthrough did not get through.
func (s *seed) noteUnreached() {
	if s.run == nil || s.run.Stop == "" {
		return
	}
	s.tally.Stopped = 1
	for _, rule := range allRules {
		if s.wants(rule) && (rule.Check.Misses == nil || rule.Check.Misses(s.run)) {
			s.gap(rule, "the rest of the task, since "+s.run.Stop)
		}
	}
}

// noteStages records the waivers, and the kinds of stage that this seed has.
func (s *seed) noteStages() {
	if s.isPython() {
		s.notePythonKinds()
		return
	}
	s.tally.Reached = map[string][]int{}
	s.tally.Forms = map[uint16]int{}
	for _, stage := range s.run.Entered {
		s.tally.Reached[stage.Kind()] = []int{s.c.Task}
		s.tally.Forms[formOf(stage)] = s.c.Task
		if s.c.Task < stackSeeds {
			for _, part := range partsOf(stage.Stage) {
				s.tally.noteStack(source.Callers(part))
			}
		}
	}
	for _, stage := range s.run.Stages {
		for _, name := range slices.Sorted(maps.Keys(stage.Waive)) {
			s.tally.waive(newWaiver(stage.Stage, name, 0))
		}
	}
}

// tallied returns the seed's tally, with its findings.
func (s *seed) tallied() *Tally {
	tally := s.tally
	for _, f := range s.found {
		tally.Sightings = append(tally.Sightings, f.sighting)
	}
	return &tally
}
