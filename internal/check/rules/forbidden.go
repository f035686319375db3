package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var (
	forbidden = &analysis.Rule{Check: wording, ID: "forbidden", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
		Doc: "The solution does what the instruction forbids.", Idle: "no instruction forbids anything"}
	brokenRule = &analysis.Rule{Check: continuity, ID: "broken-rule", Severity: analysis.ErrorUnlessGuessed, Needs: played, Family: analysis.Meaning,
		Doc: "The solution breaks a standing rule: its `Guard`, or a ban that the user has not lifted.", Idle: "no standing rule forbids anything"}
)

var forbiddenAnalyzer = &analysis.Analyzer{Name: "forbidden", Rules: []*analysis.Rule{forbidden, brokenRule}, Run: runForbidden}

func runForbidden(p *analysis.Pass) {
	for _, s := range p.Entered {
		guarded := slices.ContainsFunc(s.Rules, func(rule scenario.Rule) bool { return rule.Guard != nil })
		if !s.Contested() || !p.Deep && !guarded {
			continue
		}
		for _, b := range bansOn(s) {
			rule := forbidden
			if b.standing {
				rule = brokenRule
			}
			// What the order itself asks for is not what "nothing else" or "keep" is about.
			if !b.stated && (b.Rest || b.State || asksToo(s, b)) {
				continue
			}
			p.Tried(rule, 1)
			if step := breakingStep(s, b); step != nil {
				p.Report(analysis.Diagnostic{Rule: rule, Stage: s, Guess: !b.stated, Script: analysis.Replaying(s),
					Message: fmt.Sprintf("it is won by %s, though %s", step.Action, b.quote())})
			}
		}
	}
}

// asksToo reports whether the words also order something for a thing that the ban is about, so that the ban must be narrower than it was read.
func asksToo(s *playthrough.Stage, b ban) bool {
	for c, m := range s.Words().Mentions {
		if c.Mood == intent.Asks && m.Meant() && overlaps(m.Names, b.Names) && len(m.Names) <= len(b.Names) && len(b.Places) == 0 {
			return true
		}
	}
	return b.Keeps && !b.standing && len(s.Words().Clauses) == 1
}

func breakingStep(s *playthrough.Stage, b ban) *playthrough.Step {
	for _, step := range s.Steps {
		acts := slices.DeleteFunc(slices.Clone(step.Action.Calls), s.Run.Senses)
		if len(acts) > 0 && step.OK() && b.brokenBy(acts, step.Before, step.After(), s.Acts()) {
			return step
		}
	}
	return nil
}
