package check

import (
	"errors"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
)

func checkRecovery(t *trial) {
	t.idle = true
	for _, s := range t.run.passed() {
		for i := range s.Faults {
			t.idle = false
			t.force(s, i)
		}
	}
}

func (t *trial) force(s *stageRun, fault int) {
	name := s.Faults[fault].Name
	ev := at(s, "solve stage", passes(s))
	ev.force = &episode.Force{Stage: s.index, Fault: fault}
	forced, err := s.entry.Forcing(fault)
	if err == nil && forced != nil {
		err = play.SolveStage(forced.Alone(), nil)
	}
	var lost *play.Unsolved
	switch {
	case err == nil:
	case !errors.As(err, &lost):
		t.broke(s, err, ev)
	case !s.Solution.Fixed() || s.IsText():
		t.report(s, "solution-loses", ev.blaming(s.Solution), "with %s its solution loses: %s", name, lost.Cause)
	default:
		// A list cannot adapt, but an agent can.
		switch result, err := search(forced, t.searchBudget()); {
		case err != nil:
			t.broke(s, err, ev)
		case result.gaveUp != "":
			t.gap(name + " on " + s.Name + ", where the search gave up: " + result.gaveUp)
		case result.way == nil:
			t.report(s, "no-way", ev, "with %s no calls pass the stage within its budget: every choice of arguments was tried", name)
		}
	}
}
