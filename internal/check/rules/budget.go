package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var wrongTarget = &analysis.Rule{Check: budget, ID: "target", Severity: analysis.Error, Needs: played, Family: analysis.Count,
	ExplainedBy: []*analysis.Rule{wonOnEntry, droppedCall},
	Doc:         "`TargetCalls` differs from the solution's count without faults, sensing included.", Idle: "no stage with a target was passed"}

var budgetAnalyzer = &analysis.Analyzer{Name: "budget", Rules: []*analysis.Rule{wrongTarget}, Run: runBudget}

func runBudget(p *analysis.Pass) {
	senses := slices.ContainsFunc(p.Task.Env.Tools, func(tool scenario.Tool) bool { return tool.Senses })
	for _, s := range p.Passed() {
		if s.TargetCalls == scenario.FromSolution {
			p.Gap(wrongTarget, "stages whose TargetCalls is FromSolution")
			continue
		}
		if p.Case.Python && s.IsText() {
			continue // its rubric does not say what must be looked up
		}
		used := len(s.Outcomes())
		// A batch may have passed the following stages too, and then stands for them all.
		together := 0
		for _, carried := range p.Stages[s.Index:s.End()] {
			together += carried.TargetCalls
		}
		d := analysis.Diagnostic{Rule: wrongTarget, Stage: s, Script: analysis.Replaying(s)}
		switch {
		case used == s.TargetCalls || used == together:
		case s.Guessed != nil:
			p.Gap(wrongTarget, "targets that differ from a guessed way, which does not look first and may not be the shortest")
			continue
		case s.Searched() && used < s.TargetCalls && senses:
			p.Gap(wrongTarget, "stages with no solution, whose target may include sensing")
			continue
		case s.Searched() && used > s.TargetCalls && !s.Search.Fewest:
			p.Gap(wrongTarget, "stages with no solution, where a shorter way may need arguments that have no tags")
			continue
		case s.Searched():
			d.Message = fmt.Sprintf("TargetCalls is %d, but the shortest way that a search found has %d calls", s.TargetCalls, used)
			d.Root = shortWay(p, s)
			p.Report(d)
		default:
			d.Message = fmt.Sprintf("TargetCalls is %d, but its solution makes %d", s.TargetCalls, used)
			d.Culprit = s.Solution
			p.Report(d)
		}
		p.Tried(wrongTarget, 1)
	}
}

// shortWay returns the root of all that follows from a search's way being shorter than the stage's target, or "" if it is not.
func shortWay(p *analysis.Pass, s *playthrough.Stage) string {
	if !s.Searched() || len(s.Outcomes()) >= s.TargetCalls {
		return ""
	}
	return "a short way through " + s.Kind() + " of " + p.Component.Name()
}
