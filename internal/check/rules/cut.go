package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

var cutMotion = &analysis.Rule{Check: falsePass, ID: "cut-motion", Severity: analysis.Error, Needs: played | analysis.Simulator, Deep: true, Family: analysis.Meaning,
	Doc: "It still wins when a motion stops before its last push, grasp or release.", Idle: "no motion touches anything"}

var cutMutator = analysis.Mutator{Name: "cut", Rules: []*analysis.Rule{cutMotion}, Plays: cutPlays}

func cutPlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for i, step := range in.Steps {
			// A call that is only made to find something out need not be finished.
			works := func(call scenario.Call) bool {
				return !p.Senses(call) && (!findsOut(p.Run, call) || isAskedFor(step.Stage, call))
			}
			if !step.OK() || !slices.ContainsFunc(step.Action.Calls, works) {
				continue
			}
			play := analysis.Play{Rule: cutMotion, Stage: step.Stage,
				Moves:   analysis.Replacing(in, i, i+1, analysis.Move{Step: step.Action, Cut: true, Mutant: true}),
				Message: fmt.Sprintf("it is still won when %s stops before its last push, grasp or release", step.Action),
				// If it is won without the step too, the fault is not in how far the motion must go.
				Confirm: func(*episode.Episode) bool { return !analysis.Replay(in, analysis.Replacing(in, i, i+1), in.End()).Won }}
			if !yield(play) {
				return
			}
		}
	}
}
