package check

import (
	"fmt"
	"slices"
)

func checkSolvable(t *trial) {
	failure := t.run.failure
	if failure == nil {
		return
	}
	s := t.run.stages[len(t.run.stages)-1]
	// A stage that is decided on entry is another check's finding, and its solution has no say.
	if reward := s.onEntry.reward; reward < 0 && t.covers(spawn, s) || reward > 0 && t.covers(freeWin, s) {
		t.gap("a stage that is decided on entry, and those after it")
		return
	}
	if slices.ContainsFunc(t.hits, func(h hit) bool { return h.Check == spawn }) {
		t.gap("a stage that is lost in a scene that spawn has found fault with")
		return
	}
	if failure.NoSolution {
		t.report(s, "no-way", at(s, "status"), "no calls pass the stage within its budget of %d: every choice of arguments was tried", s.Budget(s.TargetCalls))
		return
	}
	t.report(s, "solution-loses", at(s, "solve stage", passes(s)).blaming(s.Solution), "its solution loses: %s", failure.Cause)
}

// covers reports whether a check will report on the stage.
func (t *trial) covers(check string, s *stageRun) bool {
	_, waived := s.Waive[check]
	return t.settings.runs(check) && !waived
}

// passes is the expectation that a stage has been passed.
func passes(s *stageRun) string { return fmt.Sprint("expect stage ", s.index+1) }
