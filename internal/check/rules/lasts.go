package rules

import (
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
)

var doesNotLast = &analysis.Rule{Check: falsePass, ID: "does-not-last", Severity: analysis.Error, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: "The win is gone once the world settles.", Idle: "there is no action stage"}

// lastsAnalyzer lets the world settle after the winning call, and judges again.
var lastsAnalyzer = &analysis.Analyzer{Name: "lasts", Rules: []*analysis.Rule{doesNotLast}, Run: runLasts}

func runLasts(p *analysis.Pass) {
	for _, s := range p.Passed() {
		i := slices.IndexFunc(s.Steps, func(step *playthrough.Step) bool { return step.Last().Reward > 0 })
		if s.IsText() || i < 0 {
			continue
		}
		e := s.Steps[i].Before.Unjudged()
		if _, err := e.Do(s.Steps[i].Action); err != nil {
			continue
		}
		moved, err := e.Settle()
		if err != nil {
			p.Broke(doesNotLast, s, err, analysis.Replaying(s))
			continue
		}
		p.Tried(doesNotLast, 1)
		if !moved {
			continue
		}
		if v := playthrough.Judge(e); v.Err == nil && v.Reward < 1 {
			p.Report(analysis.Diagnostic{Rule: doesNotLast, Stage: s, Culprit: blame(v.Goal), Message: "the win is gone once the world settles: " + says(v),
				Script: analysis.Script{From: s, Moves: analysis.Recorded(s.Steps[:i+1]), Commands: []string{"settle"}}})
		}
	}
}
