package rules

import (
	"fmt"
	"iter"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
)

// switchMutator turns off a switch that the user has asked for by its name.
var switchMutator = analysis.Mutator{Name: "swap-switch", Rules: []*analysis.Rule{wrongValue}, Plays: switchPlays}

func switchPlays(_ *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for a := range arguments(in) {
			words := in.Last().Words()
			if on, _ := a.value.(bool); !on || !words.Says(a.param.Name) || words.LeavesAChoice() || words.Conditional() {
				continue
			}
			play := analysis.Play{Rule: wrongValue, Stage: a.stage(), Moves: a.with(false), Guess: !words.Plain(),
				Message: fmt.Sprintf("it is still won with %s turned off in %s", a.param.Name, a.made())}
			if !yield(play) {
				return
			}
		}
	}
}
