package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var wrongTool = &analysis.Rule{Check: falsePass, ID: "wrong-tool", Severity: analysis.ErrorUnlessGuessed, Needs: played | analysis.Simulator, Deep: true,
	Family: analysis.Meaning, Idle: "the words name no tool that only the log tells from another",
	Doc: "It still wins with another tool in place of one that the user named and that only writes to the log."}

// toolMutator tries another tool where only the log can tell the two apart, as "wash" from "chop".
var toolMutator = analysis.Mutator{Name: "swap-tool", Rules: []*analysis.Rule{wrongTool}, Plays: toolPlays}

func toolPlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		words := in.Last().Words()
		for i, step := range in.Steps {
			for k, call := range step.Action.Calls {
				if p.Senses(call) || !step.OK() || !words.Says(call.Tool) || words.LeavesAChoice() || !onlyLogs(step) {
					continue
				}
				told := append(in.Last().Standing(), words)
				for _, other := range p.Task.Env.Tools {
					if other.Senses || told.HaveRoot(verbOf(other.Name)) || !slices.Equal(other.Params.Names(), p.Task.Env.Tool(call.Tool).Params.Names()) {
						continue
					}
					swapped := scenario.Step{Calls: slices.Clone(step.Action.Calls)}
					swapped.Calls[k].Tool = other.Name
					play := analysis.Play{Rule: wrongTool, Stage: step.Stage, Moves: analysis.Replacing(in, i, i+1, analysis.Mutants(swapped)...), Guess: !words.Plain(),
						Message: fmt.Sprintf("it is still won with %s in place of %s, though the user never asked to %s", other.Name, call, other.Name)}
					if !yield(play) {
						return
					}
				}
			}
		}
	}
}

// onlyLogs reports whether the step's tools neither move nor edit anything.
func onlyLogs(step *playthrough.Step) bool {
	return !slices.ContainsFunc(step.Replies, func(o scenario.Outcome) bool {
		preview, err := step.Before.Preview(o.Call)
		return err != nil || preview.Refusal != nil || len(preview.Plan.Motion) > 0 || len(preview.Result.Edits) > 0
	})
}
