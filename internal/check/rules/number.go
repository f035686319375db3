package rules

import (
	"fmt"
	"math"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
)

var otherNumber = &analysis.Rule{Check: wording, ID: "other-number", Severity: analysis.Warning, Needs: played | analysis.Solutions, Family: analysis.Meaning,
	Doc: `The user says "to 5", and the solution passes with 4.`, Idle: "no stage has one number in its words and one in its solution"}

var numberAnalyzer = &analysis.Analyzer{Name: "number", Rules: []*analysis.Rule{otherNumber}, Run: runNumber}

func runNumber(p *analysis.Pass) {
	for _, in := range p.Interactions() {
		var used []argument
		for a := range arguments(in) {
			if _, isNumber := numberIn(a); isNumber {
				used = append(used, a)
			}
		}
		if len(used) != 1 {
			continue
		}
		s := used[0].stage()
		words := s.Words()
		if len(words.Bounds) != 1 || s.Searched() || s.Looks() || s.Stated().Bounds != nil || words.LeavesAChoice() && words.Bounds[0].Exact() {
			continue
		}
		p.Tried(otherNumber, 1)
		n, _ := numberIn(used[0])
		b := words.Bounds[0]
		off := max(b.Least-n, n-b.Most)
		told := s.Standing().Any(func(r *intent.Reading) bool { return r.HasNumber(n) }) || words.HasNumber(n)
		// A number that is far off is taken to be in another unit, and one that a tool adds to be a difference.
		near := off > 0 && off <= max(1, n/2) && n == math.Round(n)
		if near && !told && !b.Rough && words.Unexplained() <= 2 && !isRelative(used[0]) && (!b.Exact() || words.Says("to "+string(numberText(b.Least)))) {
			p.Report(analysis.Diagnostic{Rule: otherNumber, Stage: s, Culprit: s.Solution, Script: analysis.Replaying(s),
				Message: fmt.Sprintf("the user says %q, but the solution passes with %v; if that follows from it, list it in the stage's Implies", b.Clause, used[0].value)})
		}
	}
}

// isRelative reports whether the call ends at the user's number by its own account, as one that adds a difference does.
func isRelative(a argument) bool {
	reply := a.stage().Run.Read(playthrough.ReplyText(a.recorded().Replies[0]))
	return reply.HasNumber(finiteEdge(a.stage().Words().Bounds[0]))
}
