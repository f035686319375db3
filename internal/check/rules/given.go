package rules

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/check/analysis"
)

var givenFails = &analysis.Rule{Check: wording, ID: "given", Severity: analysis.Error, Needs: played | analysis.Simulator, Family: analysis.Meaning,
	Doc: "A goal in `Stage.Given` is not met on entry, so the words are false of the scene.", Idle: "no stage has Given"}

var givenAnalyzer = &analysis.Analyzer{Name: "given", Rules: []*analysis.Rule{givenFails}, Run: runGiven}

func runGiven(p *analysis.Pass) {
	for _, s := range p.Entered {
		for i := range s.Given {
			goal := &s.Given[i]
			verdict, err := s.Entry.JudgeGoal(goal)
			if err != nil {
				p.Broke(givenFails, s, err, analysis.At(s))
				continue
			}
			p.Tried(givenFails, 1)
			if verdict.Reward < 1 {
				p.Report(analysis.Diagnostic{Rule: givenFails, Stage: s, Culprit: goal, Script: analysis.At(s, "status"),
					Message: fmt.Sprintf("the stage takes %s for granted, and it does not hold on entry: %s", goal, verdict.Reason)})
			}
		}
	}
}
