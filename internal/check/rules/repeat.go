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
)

// repeatMutator makes a call once more that the way makes as often as the user says, where other work ends the order.
var repeatMutator = analysis.Mutator{Name: "repeat", Rules: []*analysis.Rule{surplus}, Plays: repeatPlays}

func repeatPlays(_ *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		blocks := in.Blocks()
		for first := 0; first < len(blocks); {
			b := blocks[first]
			end := first + 1
			for end < len(blocks) && blocks[end].String() == b.String() {
				end++
			}
			times := end - first
			first = end
			words := b.Stage.Order()
			if times < 2 {
				continue
			}
			// The user may count the calls, or say what they come to.
			i := slices.IndexFunc(words.Bounds, func(n intent.Bound) bool {
				reached := slices.ContainsFunc(blocks[end-1].Changes(), func(c explore.Change) bool { return c.To == string(numberText(n.Most)) })
				return (n.Most == float64(times) || reached && n.Exact()) && !n.Rough && !n.Strict
			})
			// The goals of an earlier stage are met before the extra call, which a later stage need not mind.
			if i < 0 || end == len(blocks) || blocks[end].Stage != b.Stage || words.Conditional() {
				continue
			}
			moves := analysis.Replacing(in, b.First, b.First, analysis.Mutants(actions(b.Steps)...)...)
			play := analysis.Play{Rule: surplus, Stage: b.Stage, Moves: moves,
				Message: fmt.Sprintf("it is still won with %s made %d times, though the user says %q", b, times+1, words.Bounds[i].Clause),
				Confirm: func(*episode.Episode) bool {
					return analysis.Rehearse(b.Before(), moves[b.First:]) != nil && len(analysis.Replay(in, moves, in.End()).Made) == len(moves)
				}}
			if !yield(play) {
				return
			}
		}
	}
}
