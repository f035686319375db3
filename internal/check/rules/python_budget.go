package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/search"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// spareCalls is how many more calls a stage is allowed, to see whether its limit is what stands in the way.
	spareCalls = 4
	// spareShare divides the calls of a search for a way, for that search.
	spareShare = 5
)

var overBudget = &analysis.Rule{Check: solvable, ID: "over-budget", Severity: analysis.Warning, Needs: played | analysis.Python,
	ExplainedBy: []*analysis.Rule{lostProgress},
	Doc:         "No way through a Python stage was found within its `max_tool_calls`, and one wins with a few calls more.", Idle: "every stage had a way"}

var overBudgetAnalyzer = &analysis.Analyzer{Name: "python-budget", Rules: []*analysis.Rule{overBudget}, Run: runOverBudget}

func runOverBudget(p *analysis.Pass) {
	s := p.Last()
	if s == nil || s.Guessed == nil || s.Guessed.Stop == search.Won || s.MaxCalls > 2*spareCalls {
		return
	}
	result, err := search.New().Find(context.Background(), s.Entry.WithMoreCalls(spareCalls), p.SearchCalls/spareShare)
	if err != nil {
		p.Gap(overBudget, "a search with more calls, where "+err.Error())
		return
	}
	p.Tried(overBudget, 1)
	// A search that was cut short may have missed a shorter way, unless the user has spelt out each call of this one.
	isUnsaid := func(call scenario.Call) bool {
		names := explore.Names(call)
		return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return !s.Order().Says(name) })
	}
	if len(result.Way) <= s.MaxCalls || s.Guessed.Stop == search.OutOfBudget && slices.ContainsFunc(result.Way, isUnsaid) {
		return
	}
	steps := playthrough.StepsOf(result.Way)
	p.Report(analysis.Diagnostic{Rule: overBudget, Stage: s, Culprit: s.Stage, Script: analysis.Playing(s, steps[:s.MaxCalls]...),
		Message: fmt.Sprintf("max_tool_calls is %d, and the shortest way that was found has %d calls: %s", s.MaxCalls, len(steps), joined(steps))})
}
