package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/batch"
	"github.com/scenarios/scenarios/internal/distinct"
	"github.com/scenarios/scenarios/internal/episode"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/source"
	"github.com/scenarios/scenarios/internal/words"
	"github.com/scenarios/scenarios/scenario"
)

// trial is the checking of one seed.
type trial struct {
	*runner
	c       play.Case
	deep    bool
	skipped []int // stages that are skipped and not played, while shrinking

	game  *play.Game
	built uint64 // the task's hash, before it was played
	drew  bool   // its builder used its stream
	run   *playthrough
	heard []words.Text // by stage; see listen

	check string // the one that is running
	idle  bool   // it has found nothing to look at
	hits  []hit
	tally Tally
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
	t.check, t.idle = c.Name, false
	if err := t.guard(c); err != nil {
		t.broke(nil, err, evidence{})
	}
	// Of false-pass only a small part runs on every seed, so its count is that of the seeds with mutants.
	if !t.idle && (t.deep || c.Name != falsePass) {
		t.tally.Checked[c.Name]++
	}
	if stop := t.run.stop; stop != "" && c.Name != lint && c.Name != variety && (c.Name != solvable || t.run.failure == nil) {
		t.gap("the rest of the task, since " + stop)
	}
	batch.Alive()
}

func (t *trial) guard(c Check) (err error) {
	defer source.Catch(&err)
	if c.each != nil {
		c.each(t)
	}
	if c.deep != nil && t.deep {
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
	t.tally.Reached = map[string][]int{}
	for _, s := range t.run.stages {
		t.tally.Reached[s.Request+"/"+s.Name] = []int{t.c.Task}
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

func (t *trial) add(s *stageRun, sighting Sighting, ev evidence) {
	h := hit{sighting, ev, -1}
	if s != nil {
		if _, waived := s.Waive[h.Check]; waived {
			t.waive(h.Check, s.Stage, 1)
			return
		}
		h.Request, h.Stage, h.stage = s.Request, s.Name, s.index
	}
	if !t.settings.runs(h.Check) || slices.ContainsFunc(t.hits, func(o hit) bool { return o.Cause == h.Cause }) {
		return
	}
	if h.File == "" && s != nil {
		h.File, h.Line = s.Source()
	}
	if h.File == "" {
		h.File, h.Line = t.component.Info().Source()
	}
	h.Seeds, h.Task = 1, t.c.Task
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
	case errors.As(err, &sensor):
		s, sighting.Rule = nil, "sensor" // the tool is at fault, on whichever stage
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
