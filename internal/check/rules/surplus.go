package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

var surplus = &analysis.Rule{Check: falsePass, ID: "too-many", Severity: analysis.Warning, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: `It still wins with one more than "exactly" or "at most" allows, or with a counted call made once more.`, Idle: "the words cap no count that could be passed"}

// surplusMutator does a counted piece of work once more, with another thing of the kind, before the work that ends the order.
var surplusMutator = analysis.Mutator{Name: "surplus", Rules: []*analysis.Rule{surplus}, Plays: surplusPlays}

func surplusPlays(_ *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		used := namesIn(in.Acts())
		for c, m := range in.Last().Words().Mentions {
			spare := without(m.Names, used)
			if !m.Capped || c.Conditional || len(m.Names)-len(spare) != m.Count || len(spare) == 0 {
				continue
			}
			place, isClear := c.PlaceAfter(m)
			for _, b := range in.Blocks() {
				if !overlaps(b.Names, m.Names) || !isClear || place != "" && !slices.Contains(b.Names, place) || isMentionedAgain(in.Last().Words(), m) {
					continue
				}
				for _, other := range spare[:min(len(spare), swapsPerName)] {
					again := renamed(b.Steps, m.Names, other)
					play := analysis.Play{Rule: surplus, Stage: b.Stage, Moves: analysis.Replacing(in, b.First, b.First, analysis.Mutants(again...)...),
						Message: fmt.Sprintf("it is still won after %s as well, though the user says %q", joined(again), c),
						Confirm: func(end *episode.Episode) bool { return countChanged(in, end, m.Names) > m.Count }}
					if !yield(play) {
						return
					}
				}
				break
			}
		}
	}
}

// renamed returns recorded steps with other in place of any of the names.
func renamed(recorded []*playthrough.Step, names []string, other string) []scenario.Step {
	var steps []scenario.Step
	for _, step := range recorded {
		var calls []scenario.Call
		for _, call := range step.Action.Calls {
			call.Args = slices.Clone(call.Args)
			for i, arg := range call.Args {
				if name, ok := arg.Value.(string); ok && slices.Contains(names, name) {
					call.Args[i].Value = other
				}
			}
			calls = append(calls, call)
		}
		steps = append(steps, scenario.Step{Calls: calls})
	}
	return steps
}

// countChanged returns how many of the names differ between the interaction's entry and end.
func countChanged(in *playthrough.Interaction, end *episode.Episode, names []string) (n int) {
	changes := explore.Changes(in.First().Entry.View(), end.View())
	for _, name := range names {
		if explore.Touches(changes, name) {
			n++
		}
	}
	return n
}
