package rules

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
)

var garbled = &analysis.Rule{Check: wording, ID: "garbled", Severity: analysis.Warning,
	Doc: "An instruction has a placeholder that was never filled, or the marks of a bad format string."}

var garbledAnalyzer = &analysis.Analyzer{Name: "garbled", Rules: []*analysis.Rule{garbled}, Run: runGarbled}

// leftovers matches {name}, a verb such as %s, and what package fmt writes for a wrong or missing value.
var leftovers = regexp.MustCompile(`\{\{?\.?[A-Za-z_]*\}|%[sdvq]\b|%!\w*\([^)]*\)|<nil>|<no value>`)

func runGarbled(p *analysis.Pass) {
	for _, s := range p.Stages {
		p.Tried(garbled, 1)
		if !strings.ContainsAny(s.Instruction, "{%<") {
			continue
		}
		if leftover := leftovers.FindString(s.Instruction); leftover != "" {
			p.Report(analysis.Diagnostic{Rule: garbled, Stage: s, Script: analysis.At(s, "status"),
				Message: fmt.Sprintf("the instruction still has %s: %q", leftover, s.Instruction)})
		}
	}
}
