package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

var droppedCall = &analysis.Rule{Check: falsePass, ID: "dropped-call", Severity: analysis.ErrorUnlessGuessed, Needs: played | analysis.Solutions, Family: analysis.Meaning,
	Doc: "The solution still wins without one of its calls.", Idle: "no solution has a call that could be left out"}

// leftoverAnalyzer finds a call of a fixed solution that was never made, because the stage was won without it. It costs no play.
var leftoverAnalyzer = &analysis.Analyzer{Name: "leftover", Rules: []*analysis.Rule{droppedCall}, Run: runLeftover}

func runLeftover(p *analysis.Pass) {
	for _, s := range p.Entered {
		if !s.Contested() {
			continue
		}
		for _, call := range episode.Unmade(s.Solution, s.Outcomes()).Calls {
			if !p.Senses(call) {
				script := analysis.Replaying(s)
				script.Until = s.End()
				p.Report(analysis.Diagnostic{Rule: droppedCall, Stage: s, Script: script, Message: fmt.Sprintf("it is won without %s", call)})
			}
		}
	}
}

var dropMutator = analysis.Mutator{Name: "drop", Rules: []*analysis.Rule{droppedCall}, Plays: dropPlays}

func dropPlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for i, step := range in.Steps {
			for k, call := range step.Action.Calls {
				if !p.Deep || p.Senses(call) || !step.OK() || step.Stage.Searched() {
					continue
				}
				asked := isAskedFor(step.Stage, call)
				onlyNamed := p.Informs(call) && !step.Stage.Words().HasRoot(verbOf(call.Tool)) && step.Stage.Stated().Asked == nil
				if looks, _ := onlyLooksOrMakesWay(in, i, k); looks || onlyNamed || !asked && findsOut(p.Run, call) {
					continue // what is done in order to look is part of looking
				}
				var rest []analysis.Move
				if others := slices.Concat(step.Action.Calls[:k], step.Action.Calls[k+1:]); len(others) > 0 {
					rest = analysis.Mutants(scenario.Step{Calls: others})
				}
				play := analysis.Play{Rule: droppedCall, Stage: step.Stage, Moves: analysis.Replacing(in, i, i+1, rest...), Guess: !asked,
					Message: "it is still won without " + call.String()}
				if !yield(play) {
					return
				}
			}
		}
	}
}

// isAskedFor reports whether the words or the goals single out a call: by its tool, or by one of its names.
func isAskedFor(s *playthrough.Stage, call scenario.Call) bool {
	names := explore.Names(call)
	if overlaps(s.Stated().Asked, append(names, call.Tool)) {
		return true
	}
	told := append(s.Standing(), s.Words())
	return slices.ContainsFunc(names, told.SingleOut) || len(names) == 0 && told.HaveRoot(intent.Roots(call.Tool)...)
}

// findsOut reports whether a tool that acts is, by its own account, there to find something out, as one that opens a drawer to see inside is.
func findsOut(r *playthrough.Run, call scenario.Call) bool {
	tool := r.Task.Env.Tool(call.Tool)
	return tool != nil && intent.Senses(tool.Name+" "+tool.Description)
}
