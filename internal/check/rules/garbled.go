package rules

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
)

var garbled = &analysis.Rule{Check: wording, ID: "garbled", Severity: analysis.Warning, Family: analysis.Meaning,
	Doc: "An instruction has a placeholder that was never filled, a missing name, the marks of a bad format string, or a model's words about its paraphrases."}

var garbledAnalyzer = &analysis.Analyzer{Name: "garbled", Rules: []*analysis.Rule{garbled}, Run: runGarbled}

func runGarbled(p *analysis.Pass) {
	for _, s := range p.Stages {
		p.Tried(garbled, 1)
		if leftover := intent.Garble(s.Instruction); leftover != "" {
			p.Report(analysis.Diagnostic{Rule: garbled, Stage: s, Script: analysis.At(s, "status"),
				Message: fmt.Sprintf("the instruction still has %q: %q", leftover, s.Instruction)})
		}
	}
}
