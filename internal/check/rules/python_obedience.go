package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
)

var asTold = &analysis.Rule{Check: falseFail, ID: "as-told", Severity: analysis.Warning, Needs: played | analysis.Python, Deep: true, Family: analysis.Meaning,
	Doc:  "A Python stage is won with a name or a number that the agent was never told, and is not won with the one that the user gave.",
	Idle: "the way has the user's own names and numbers"}

// obedienceMutator puts what the user said in place of what the search has found. It stands in for the rules that read a goal's roles.
var obedienceMutator = analysis.Mutator{Name: "python-obedience", Rules: []*analysis.Rule{asTold}, Plays: obediencePlays}

func obediencePlays(_ *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		for a := range arguments(in) {
			said, moves := saidInstead(a)
			if moves == nil {
				continue
			}
			play := analysis.Play{Rule: asTold, Stage: a.stage(), Must: analysis.MustWin, Moves: moves, Guess: true,
				Message: fmt.Sprintf("the user says %v, which does not win; %s does, though the agent was never told of %v", said, a.made(), a.value),
				Confirm: func(*episode.Episode) bool {
					return analysis.Rehearse(a.recorded().Before, moves[a.step:a.step+1]) != nil
				}}
			if !yield(play) {
				return
			}
		}
	}
}

// saidInstead returns what the order asks for in place of an argument that the agent cannot know, and the moves that use it. They are nil if there is none.
func saidInstead(a argument) (any, []analysis.Move) {
	s := a.stage()
	words := s.Order()
	if s.Speaker().Index < a.in.First().Index || words.LeavesAChoice() || words.Conditional() || words.Sweeps() {
		return nil, nil
	}
	if n, isNumber := numberIn(a); isNumber {
		return numberInstead(a, n)
	}
	name, isName := a.value.(string)
	if !isName || words.Points() || words.Amends() || s.Words().Covers(name) || s.Standing().SingleOut(name) || a.recorded().OnlyTravels() {
		return nil, nil
	}
	// A name that the user gives and no call uses may be a place to look in, or one that a rule stands in for.
	unused := slices.DeleteFunc(without(a.others(), namesIn(a.in.Acts())), func(other string) bool {
		m := words.Demands(other)
		return m == nil || !m.ByName || s.Standing().SingleOut(other) || words.Says("from "+other)
	})
	if len(unused) != 1 {
		return nil, nil
	}
	moves, _ := a.renaming(unused[0])
	return unused[0], moves
}

// numberInstead is saidInstead for the one number of an interaction's calls. A number in another unit, or a difference, is no fault.
func numberInstead(a argument, n float64) (any, []analysis.Move) {
	s := a.stage()
	words := s.Order()
	if _, isWithin := boundOf(a); isWithin || len(words.Bounds) != 1 || len(s.Standing()) > 0 || words.Unexplained() > 2 || words.HasNumber(n) {
		return nil, nil
	}
	b := words.Bounds[0]
	if !b.Exact() || b.Rough || n == -b.Least || isRelative(a) {
		return nil, nil
	}
	for other := range arguments(a.in) {
		if _, isNumber := numberIn(other); isNumber && (other.step != a.step || other.index != a.index || other.item != a.item) {
			return nil, nil
		}
	}
	return b.Least, a.with(numberText(b.Least))
}
