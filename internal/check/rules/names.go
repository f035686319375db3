package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
)

// longestToolName is the most characters that chat servers take in a function's name.
const longestToolName = 64

var (
	unknownWaiver = &analysis.Rule{Check: lint, ID: "unknown-waiver", Severity: analysis.Error,
		Doc: "A waiver names no check or rule.", Idle: "no stage has a waiver"}
	unusableName = &analysis.Rule{Check: lint, ID: "unusable-name", Severity: analysis.Error,
		Doc: "An answer lists a name with no letter or digit.", Idle: "no answer lists a name"}
	longToolName = &analysis.Rule{Check: lint, ID: "long-name", Severity: analysis.Warning,
		Doc: "The name of a tool or skill is longer than the 64 characters that chat servers take."}
)

var namesAnalyzer = &analysis.Analyzer{Name: "names", Rules: []*analysis.Rule{unknownWaiver, unusableName, longToolName}, Run: runNames}

func runNames(p *analysis.Pass) {
	for i := range p.Task.Env.Tools {
		checkToolName(p, p.Task.Env.Tools[i].Name, &p.Task.Env.Tools[i])
	}
	for i := range p.Component.Provider.Skills {
		if skill := &p.Component.Provider.Skills[i]; skill.Callable() {
			checkToolName(p, skill.Name, nil)
		}
	}
	for _, s := range p.Stages {
		checkWaivers(p, s)
		for _, name := range slices.Concat(s.Answer.Want, s.Answer.Among) {
			p.Tried(unusableName, 1)
			if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
				p.Report(analysis.Diagnostic{Rule: unusableName, Stage: s, Script: analysis.At(s),
					Message: fmt.Sprintf("the answer lists %q, which has no letter or digit and so can never be said", name)})
			}
		}
	}
}

func checkToolName(p *analysis.Pass, name string, culprit analysis.Located) {
	p.Tried(longToolName, 1)
	if len(name) > longestToolName {
		p.Report(analysis.Diagnostic{Rule: longToolName, Site: name, Culprit: culprit,
			Message: fmt.Sprintf("the name %s has %d characters, and chat servers take %d: shorten it", name, len(name), longestToolName)})
	}
}

func checkWaivers(p *analysis.Pass, s *playthrough.Stage) {
	for _, waived := range slices.Sorted(maps.Keys(s.Waive)) {
		p.Tried(unknownWaiver, 1)
		kind := "check"
		if strings.Contains(waived, "/") {
			kind = "rule"
		}
		var known []string
		for _, rule := range p.Rules {
			name := rule.Check.Name
			if kind == "rule" {
				name = rule.String()
			}
			if !slices.Contains(known, name) {
				known = append(known, name)
			}
		}
		if !slices.Contains(known, waived) {
			p.Report(analysis.Diagnostic{Rule: unknownWaiver, Stage: s, Script: analysis.At(s), Message: "Waive: " + suggest.Unknown(kind, waived, known)})
		}
	}
}
