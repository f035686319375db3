package rules

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// settingMutator changes an argument about which the user has said nothing. If no other value wins, the goal hides a demand.
var settingMutator = analysis.Mutator{Name: "setting", Rules: []*analysis.Rule{hiddenDemand}, Plays: settingPlays}

func settingPlays(_ *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for a := range arguments(in) {
			if !isLeftOpen(a) {
				continue
			}
			rivals := slices.DeleteFunc(otherSettings(a), func(moves []analysis.Move) bool { return !doesAsMuch(a, throughStage(in, a.stage(), moves)) })
			if len(rivals) == 0 {
				continue
			}
			wins := func(moves []analysis.Move) bool { return analysis.Replay(in, moves, in.End()).Won }
			play := analysis.Play{Rule: hiddenDemand, Stage: a.stage(), Must: analysis.MustWin, Moves: rivals[0], Guess: true,
				Message: fmt.Sprintf("it is not won with %s in place of %s, though the user never asks for %v; say it, or list it in the stage's Implies",
					rivals[0][a.step], a.made(), a.value),
				Confirm: func(*episode.Episode) bool { return !slices.ContainsFunc(rivals[1:], wins) }}
			if !yield(play) {
				return
			}
		}
	}
}

// otherSettings returns the interaction's moves with other values in an argument's place: other names, a switch turned off, or numbers well off on both sides.
func otherSettings(a argument) (ways [][]analysis.Move) {
	words := a.stage().Words()
	if name, isName := a.value.(string); isName && firstUse(a) == a.step && !words.HasRoot(intent.Roots(name)...) {
		for _, other := range explore.Some(without(a.others(), namesIn(a.in.Acts())), mostDetours, 0) {
			moves, _ := a.renaming(other)
			ways = append(ways, moves)
		}
		return ways
	}
	// A lone switch or number is what the tool's verb asks for.
	if len(a.made().Args) < 2 || len(words.Conditions()) > 0 || words.Says("on") || words.HasRoot(intent.Roots(a.param.Name)...) {
		return nil
	}
	if a.value == true {
		return [][]analysis.Move{a.with(false)}
	}
	const smallest = 5 // a smaller whole number may be a count or an index
	if n, isNumber := numberIn(a); isNumber && n >= smallest && !words.HasNumber(n) && !playthrough.Moves(a.recorded().Before, a.made()) {
		return [][]analysis.Move{a.with(numberText(math.Round(0.7 * n))), a.with(numberText(math.Round(1.15 * n)))}
	}
	return nil
}

// isLeftOpen reports whether nothing that the agent is told could stand for an argument's value.
func isLeftOpen(a argument) bool {
	s := a.stage()
	words := s.Words()
	value := fmt.Sprint(a.value)
	if stated := s.Stated(); s.Guessed != nil || stated.Asked != nil || stated.Choices != nil || stated.Bounds != nil {
		return false
	}
	if !words.SpellsOut() || a.in.Last().Looks() || len(s.Standing()) > 0 || s.Told().Cover(value) || a.recorded().OnlyTravels() {
		return false
	}
	// Each number in the words must be that of another argument.
	for _, n := range words.Numbers() {
		if !slices.ContainsFunc(a.made().Args, func(arg scenario.Arg) bool { return arg.Value == numberText(n) }) {
			return false
		}
	}
	told := s.Run.Read(s.Run.Task.Env.Tool(a.made().Tool).Description + "\n" + a.param.Doc)
	return !told.Says(value) && !told.Says("must")
}
