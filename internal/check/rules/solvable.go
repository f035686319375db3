package rules

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

var lostFromTheStart = []*analysis.Rule{overlap, floating, moving, startsFailed, wonOnEntry}

var (
	solutionLoses = &analysis.Rule{Check: solvable, ID: "solution-loses", Severity: analysis.Error, Needs: played | analysis.Solutions, ExplainedBy: lostFromTheStart,
		Doc: "A solution loses, or exceeds the budget.", Idle: "no stage with a solution was reached"}
	noWay = &analysis.Rule{Check: solvable, ID: "no-way", Severity: analysis.ErrorUnlessGuessed, Needs: played,
		ExplainedBy: append([]*analysis.Rule{overBudget}, lostFromTheStart...),

		Doc: "No calls pass a stage that has no solution. It is an error only if the search was exact.", Idle: "no stage was searched to the end"}
)

var solvableAnalyzer = &analysis.Analyzer{Name: "solvable", Rules: []*analysis.Rule{solutionLoses, noWay}, Run: runSolvable}

func runSolvable(p *analysis.Pass) {
	for _, s := range p.Passed() {
		if s.Searched() {
			p.Tried(noWay, 1)
		} else {
			p.Tried(solutionLoses, 1)
		}
	}
	if p.Lost == nil {
		return
	}
	s := p.Last()
	if s.Guessed != nil {
		p.Tried(noWay, 1)
		p.Report(noGuessedWay(s))
		return
	}
	if s.Searched() {
		p.Tried(noWay, 1)
		p.Report(analysis.Diagnostic{Rule: noWay, Stage: s, Guess: !s.Search.Proved, Script: analysis.At(s, "status"),
			Message: noWayMessage(s.Search, fmt.Sprintf("its budget of %d", s.Budget(s.TargetCalls)))})
		return
	}
	p.Tried(solutionLoses, 1)
	d := lostDiagnostic(s, p.Lost, "its solution loses: ")
	d.Rule = solutionLoses
	// If every call succeeded, the solution did what it set out to do, and the goal does not see it.
	if goal := unmetGoal(s); p.Lost.Failed == nil && goal != nil {
		d.Culprit = goal
	}
	p.Report(d)
}

// noWayMessage claims no more than a search has shown.
func noWayMessage(search *explore.Search, limit string) string {
	if search.Proved {
		return fmt.Sprintf("no calls pass the stage within %s: every choice of arguments was tried", limit)
	}
	return fmt.Sprintf("no way was found to pass the stage within %s, though that is no proof: the search took one robot at a time, and merged states %.0f mm apart",
		limit, explore.Fine*1000)
}

// lostDiagnostic describes a solution that has lost. All that lose by the same failure of a tool are one finding.
func lostDiagnostic(s *playthrough.Stage, lost *play.Unsolved, lead string) analysis.Diagnostic {
	d := analysis.Diagnostic{Stage: s, Culprit: s.Solution, Message: lead + lost.Cause,
		Script: analysis.At(s, "solve stage").Expecting("stage %d", s.Index+1)}
	if failed := lost.Failed; failed != nil && failed.Fault == "" {
		d.Root = "a call fails: " + blanked(s.Run, failed.Message)
	}
	return d
}

// unmetGoal returns the goal that stood against a lost stage at its last step, or nil.
func unmetGoal(s *playthrough.Stage) *scenario.Goal {
	if len(s.Steps) == 0 {
		return nil
	}
	last := s.Steps[len(s.Steps)-1].Last()
	for _, g := range last.Goals {
		if g.Reward == last.Reward && g.Reward < 1 {
			return g.Goal
		}
	}
	return nil
}
