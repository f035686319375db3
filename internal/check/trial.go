package check

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/check/distinct"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// trial is the checking of one seed.
type trial struct {
	*runner
	c       play.Case
	deep    bool
	skipped []int // stages that are skipped and not played, while shrinking

	game     *play.Game
	built    uint64 // the task's hash, before it was played
	drew     bool   // its builder used its stream
	run      *playthrough
	heard    []words.Text // by stage; see listen
	mistaken []string     // the names that the words have been found to contradict

	check   string // the one that is running
	idle    bool   // it has found nothing to look at
	probing bool   // its part that only deep seeds get is running
	hits    []hit
	tally   Tally
}

// hit is a finding on one seed, with what shows it.
type hit struct {
	Sighting
	evidence
	stage int // its index, or -1
}

// evidence is what to type, from the entry of stage from, to see a finding.
type evidence struct {
	from       int
	moves      []move
	commands   []string // after the moves
	until      int      // if positive, the moves wrongly reach this stage
	force      *episode.Force
	randomized bool
	culprit    located // if it is known better than the stage
}

// located is a goal, a solution or a tool.
type located interface {
	Source() (file string, line int)
}

func (ev evidence) blaming(culprit located) evidence {
	ev.culprit = culprit
	return ev
}

// move is a step to replay.
type move struct {
	step   scenario.Step
	cut    bool
	mutant bool
}

// inspect runs the selected checks on the seed. A seed that is not deterministic gets no others, since they would only mislead.
func (t *trial) inspect() {
	t.tally = Tally{Seeds: 1, Checked: map[string]int{}}
	if t.deep {
		t.tally.Deep = 1
	}
	var err error
	if t.game, t.drew, err = t.build(t.c, t.noteWeights); err != nil {
		t.check = lint
		t.unbuilt(err)
		t.giveUp("the task cannot be built")
		return
	}
	t.built = distinct.Task(t.game.Task)
	t.run = t.play(t.game, t.skipped)
	t.noteStages()
	checks := All()
	i := slices.IndexFunc(checks, func(c Check) bool { return c.Name == determinism })
	if t.apply(checks[i]); len(t.hits) > 0 {
		t.giveUp("the task is not deterministic")
		return
	}
	for _, c := range slices.Delete(checks, i, i+1) {
		t.apply(c)
	}
}

func (t *trial) apply(c Check) {
	if !t.settings.runs(c.Name) || c.each == nil && !t.deep {
		return
	}
	t.check, t.idle, t.probing = c.Name, false, false
	if err := t.guard(c); err != nil {
		t.broke(nil, err, evidence{})
	}
	// These judge the calls that passed a stage, so without any they have checked nothing.
	if (c.Name == falsePass || c.Name == solvable && t.run.failure == nil) && len(t.run.passed()) == 0 {
		t.idle = true
	}
	// Of false-pass only a small part runs on every seed, so its count is that of the seeds with mutants.
	if !t.idle && (t.deep || c.Name != falsePass) {
		t.tally.Checked[c.Name]++
	}
	if stop := t.run.stop; stop != "" && t.needsTheRest(c.Name) {
		t.gap("the rest of the task, since " + stop)
	}
	batch.Alive()
}

// needsTheRest reports whether a check had any use for the stages that the playthrough did not get through.
func (t *trial) needsTheRest(check string) bool {
	switch check {
	case solvable:
		return t.run.failure == nil
	case recovery:
		return slices.ContainsFunc(t.game.Task.Stages, func(s scenario.Stage) bool { return len(s.Faults) > 0 })
	case vocabulary:
		return t.game.Task.Env.Vocabulary != ""
	}
	return check != lint && check != variety
}

func (t *trial) guard(c Check) (err error) {
	defer source.Catch(&err)
	if c.each != nil {
		c.each(t)
	}
	if c.deep != nil && t.deep {
		t.probing = true
		c.deep(t)
	}
	return nil
}

// giveUp notes that every check which has not run on this seed will not.
func (t *trial) giveUp(reason string) {
	if t.settings.runs(t.check) {
		t.tally.Checked[t.check] = 1
	}
	for _, c := range All() {
		if t.settings.runs(c.Name) && t.tally.Checked[c.Name] == 0 && (c.each != nil || t.deep) {
			t.check = c.Name
			t.gap(reason)
		}
	}
}

// gap notes what the running check could not look at.
func (t *trial) gap(reason string) {
	fold(&t.tally.Gaps, []Gap{{t.check, reason, 1}}, func(a, b *Gap) bool { return *a == *b }, func(_, _ *Gap) {})
}

// noteStages records the waivers, and the kinds of stage that this seed has played.
func (t *trial) noteStages() {
	t.tally.Reached, t.tally.Forms = map[string][]int{}, map[uint16]int{}
	for _, s := range t.run.stages {
		t.tally.Reached[s.Request+"/"+s.Name] = []int{t.c.Task}
		t.tally.Forms[s.form()] = t.c.Task
	}
	for i := range t.game.Task.Stages {
		s := &t.game.Task.Stages[i]
		for _, check := range slices.Sorted(maps.Keys(s.Waive)) {
			t.waive(check, s, 0)
		}
	}
}

func (t *trial) waive(check string, s *scenario.Stage, hid int) {
	w := Waiver{Cause{Check: check, Request: s.Request, Stage: s.Name}, s.Waive[check], hid}
	fold(&t.tally.Waivers, []Waiver{w}, func(a, b *Waiver) bool { return a.Cause == b.Cause }, func(to, more *Waiver) { to.Hid += more.Hid })
}

// report notes an error of the running check, on a stage or, for nil, on the component.
func (t *trial) report(s *stageRun, rule string, ev evidence, format string, args ...any) {
	t.add(s, Sighting{Cause: Cause{Check: t.check, Rule: rule}, Severity: Error, Message: fmt.Sprintf(format, args...)}, ev)
}

// warn is report for what may be meant.
func (t *trial) warn(s *stageRun, rule string, ev evidence, format string, args ...any) {
	t.add(s, Sighting{Cause: Cause{Check: t.check, Rule: rule}, Severity: Warning, Message: fmt.Sprintf(format, args...)}, ev)
}

func (t *trial) add(s *stageRun, sighting Sighting, ev evidence) {
	h := hit{sighting, ev, -1}
	if s != nil {
		if _, waived := s.Waive[h.Check]; waived {
			t.waive(h.Check, s.Stage, 1)
			return
		}
		if h.stage = s.index; h.Site == "" {
			h.Request, h.Stage = s.Request, s.Name
		}
	}
	if !t.settings.runs(h.Check) || slices.ContainsFunc(t.hits, func(o hit) bool { return o.Cause == h.Cause }) {
		return
	}
	if h.File == "" && ev.culprit != nil {
		h.File, h.Line = ev.culprit.Source()
	}
	if h.File == "" && s != nil {
		h.File, h.Line = s.Source()
	}
	if h.File == "" {
		h.File, h.Line = t.component.Info().Source()
	}
	h.Seeds, h.Task, h.Deep = 1, t.c.Task, h.Deep || t.probing
	t.hits = append(t.hits, h)
}

// broke reports an error from the executor, which is a fault in the author's code whichever check met it.
func (t *trial) broke(s *stageRun, err error, ev evidence) {
	sighting := Sighting{Cause: Cause{Check: lint, Rule: "bad-edit"}, Severity: Error, Message: err.Error()}
	var panicked *source.Panic
	var sensor *episode.SensorError
	switch {
	case errors.As(err, &panicked):
		sighting.Rule, sighting.Message, sighting.File, sighting.Line = "panic", "panic: "+panicked.Value, panicked.File, panicked.Line
		sighting.Site = fmt.Sprintf("%s:%d", filepath.Base(panicked.File), panicked.Line)
		if s != nil {
			sighting.Message = "panic in stage " + s.Name + ": " + panicked.Value
		}
	case errors.As(err, &sensor):
		s, sighting.Rule, sighting.Site = nil, "sensor", sensor.Tool.Name // the tool is at fault, on whichever stage
		sighting.File, sighting.Line = sensor.Tool.Source()
	case errors.As(err, new(*episode.SpawnError)):
		sighting.Check, sighting.Rule = spawn, "unbuildable"
	}
	if !t.settings.runs(sighting.Check) {
		t.gap("what follows an error that " + sighting.Check + " would report")
	}
	t.add(s, sighting, ev)
}

// at is the evidence of a finding that shows on entry to a stage.
func at(s *stageRun, commands ...string) evidence { return evidence{from: s.index, commands: commands} }
