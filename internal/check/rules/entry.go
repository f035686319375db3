package rules

import "github.com/scenarios/scenarios/internal/check/analysis"

var (
	startsFailed = &analysis.Rule{Check: spawn, ID: "starts-failed", Severity: analysis.Error, Needs: analysis.World,
		Doc: "A goal has failed before the agent has done anything.", Idle: "there is no action stage"}
	wonOnEntry = &analysis.Rule{Check: freeWin, ID: "won-on-entry", Severity: analysis.Error, Needs: analysis.World,
		Doc: "The goals are met before the agent has done anything.", Idle: "there is no action stage"}
)

var entryAnalyzer = &analysis.Analyzer{Name: "entry", Rules: []*analysis.Rule{startsFailed, wonOnEntry}, Run: runEntry}

func runEntry(p *analysis.Pass) {
	for _, s := range p.Entered {
		if s.IsText() || s.AtEntry.Err != nil {
			continue
		}
		p.Tried(startsFailed, 1)
		p.Tried(wonOnEntry, 1)
		d := analysis.Diagnostic{Stage: s, Guess: followsAGuessedWay(s), Script: analysis.At(s, "status").Expecting("goals pending")}
		switch {
		case s.AtEntry.Reward < 0:
			d.Rule = startsFailed
			d.Culprit = blame(s.AtEntry.Goal)
			d.Message = "the stage is lost before the agent has done anything: " + says(s.AtEntry)
		case s.AtEntry.Reward > 0:
			d.Rule = wonOnEntry
			d.Message = "the stage is won before the agent has done anything: " + says(s.AtEntry)
			explainPythonWin(s, &d)
		default:
			continue
		}
		p.Report(d)
	}
}
