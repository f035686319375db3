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

// settingMutator changes an argument about which the user has said nothing. If no other value wins, the goal hides a demand.
var settingMutator = analysis.Mutator{Name: "setting", Rules: []*analysis.Rule{hiddenDemand}, Plays: settingPlays}

func settingPlays(_ *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for a := range arguments(in) {
			name, isName := a.value.(string)
			if !isName || firstUse(a) != a.step || !isLeftOpen(a, name) {
				continue
			}
			rivals := without(a.others(), namesIn(in.Acts()))
			rivals = slices.DeleteFunc(explore.Some(rivals, mostDetours, 0), func(other string) bool {
				moves, _ := a.renaming(other)
				return !doesAsMuch(a, throughStage(in, a.stage(), moves))
			})
			if len(rivals) == 0 {
				continue
			}
			wins := func(other string) bool {
				moves, _ := a.renaming(other)
				return analysis.Replay(in, moves, in.End()).Won
			}
			moves, _ := a.renaming(rivals[0])
			play := analysis.Play{Rule: hiddenDemand, Stage: a.stage(), Must: analysis.MustWin, Moves: moves, Guess: true,
				Message: fmt.Sprintf("it is not won with %s in place of %s in %s, though the user never asks for %s; name it, or list it in the stage's Implies", rivals[0], name, a.made(), name),
				Confirm: func(*episode.Episode) bool { return !slices.ContainsFunc(rivals[1:], wins) }}
			if !yield(play) {
				return
			}
		}
	}
}

// isLeftOpen reports whether nothing that the agent is told could stand for an argument's value.
func isLeftOpen(a argument, name string) bool {
	s := a.stage()
	words := s.Words()
	if s.Guessed != nil || s.Stated().Asked != nil || s.Stated().Choices != nil || a.in.Last().Looks() || len(s.Standing()) > 0 || s.Told().Cover(name) {
		return false
	}
	if !words.SpellsOut() || words.HasRoot(intent.Roots(name)...) || a.recorded().OnlyTravels() {
		return false
	}
	tool := s.Run.Task.Env.Tool(a.made().Tool)
	return !s.Run.Read(tool.Description + "\n" + a.param.Doc).Says(name)
}
