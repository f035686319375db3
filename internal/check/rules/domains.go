package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var unknownDomain = &analysis.Rule{Check: lint, ID: "unknown-domain", Severity: analysis.Error, Needs: analysis.World,
	Doc: "A parameter's `from` or `label` tag points at nothing.", Idle: "no parameter has such a tag"}

var domainsAnalyzer = &analysis.Analyzer{Name: "domains", Rules: []*analysis.Rule{unknownDomain}, Run: runDomains}

func runDomains(p *analysis.Pass) {
	for i := range p.Task.Env.Tools {
		tool := &p.Task.Env.Tools[i]
		for _, param := range tool.Params {
			if len(param.From)+len(param.Label) == 0 {
				continue
			}
			p.Tried(unknownDomain, 1)
			if problem := domainProblem(p, tool, param); problem != "" {
				p.Report(analysis.Diagnostic{Rule: unknownDomain, Site: tool.Name, Culprit: tool,
					Message: fmt.Sprintf("the tags of %s(%s): %s", tool.Name, param.Name, problem)})
			}
		}
	}
}

// domainProblem says what a parameter's tags point at in vain, or returns "". Components share tools, so one that this task never calls
// may name what only another's scene has. That is reported only if it looks like a slip of the pen.
func domainProblem(p *analysis.Pass, tool *scenario.Tool, param scenario.Param) string {
	attributes := p.Task.Env.Attributes
	for _, key := range param.From {
		if _, ok := attributes[key]; !ok && (mayCall(p, tool) || len(suggest.Nearest(key, attributes.Keys())) > 0) {
			return suggest.Unknown("attribute", key, attributes.Keys())
		}
	}
	if len(param.From) == 0 && mayCall(p, tool) && len(param.Values(p.Entered[0].Entry.View())) == 0 {
		return "no body has the label " + strings.Join(param.Label, " or ")
	}
	return ""
}

func mayCall(p *analysis.Pass, tool *scenario.Tool) bool {
	return slices.ContainsFunc(p.Entered, func(s *playthrough.Stage) bool {
		return s.Searched() || slices.ContainsFunc(s.Outcomes(), func(o scenario.Outcome) bool { return o.Call.Tool == tool.Name })
	})
}
