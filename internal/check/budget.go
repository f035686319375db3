package check

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
)

func checkBudget(t *trial) {
	t.idle = true
	senses := slices.ContainsFunc(t.game.Task.Env.Tools, func(tool scenario.Tool) bool { return tool.Senses })
	for _, s := range t.run.passed() {
		if s.TargetCalls == scenario.FromSolution {
			t.gap("stages whose TargetCalls is FromSolution")
			continue
		}
		t.idle = false
		used, together := len(s.outcomes()), 0
		// A batch may have passed the following stages too, and then stands for them all.
		for i := s.index; i < s.end(); i++ {
			together += t.game.Task.Stages[i].TargetCalls
		}
		_, leftover := s.leftover()
		switch {
		case used == s.TargetCalls || used == together:
		case s.onEntry.reward > 0 && t.covers(freeWin, s), leftover && t.covers(falsePass, s):
		case s.searched && used < s.TargetCalls && senses:
			t.gap("stages with no solution, whose target may include sensing")
		case s.partial && used > s.TargetCalls:
			t.gap("stages with no solution, where a shorter way may need arguments that have no tags")
		case s.searched:
			t.report(s, "target", evidence{from: s.index, moves: s.moves()}, "TargetCalls is %d, but the fewest calls that pass it are %d", s.TargetCalls, used)
		default:
			t.report(s, "target", evidence{from: s.index, moves: s.moves()}.blaming(s.Solution), "TargetCalls is %d, but its solution makes %d", s.TargetCalls, used)
		}
	}
}
