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

// mostPairs is how many pairs of calls one seed tries in the other order, in each interaction.
const mostPairs = 8

var (
	wrongOrder = &analysis.Rule{Check: falsePass, ID: "wrong-order", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
		Doc: "It still wins with two calls swapped, though the user gave their order.", Idle: "the words put no two calls in order"}
	otherOrder = &analysis.Rule{Check: wording, ID: "other-order", Severity: analysis.ErrorUnlessGuessed, Needs: played | analysis.Solutions, Deep: true,
		Family: analysis.Meaning, Doc: "The solution wins in the opposite order to the user's.", Idle: "the words put no two calls in order"}
)

var orderMutator = analysis.Mutator{Name: "order", Rules: []*analysis.Rule{otherOrder, wrongOrder}, Plays: orderPlays}

func orderPlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	var plays []analysis.Play
	blocks := in.Blocks()
	for i, first := range blocks {
		// Blocks far apart are in order if those between are.
		const farthest = 3
		for _, second := range blocks[i+1 : min(len(blocks), i+1+farthest)] {
			if !inOneOrder(first, second) {
				break
			}
			forward, backward := orderOf(first, second)
			play := analysis.Play{Stage: second.Stage, Guess: first.Stage.Stated().Order == nil}
			hint := ""
			if play.Guess {
				hint = stateIt("Order or AnyOrder")
			}
			switch {
			case forward:
				p.Tried(otherOrder, 1)
				play.Rule = wrongOrder
				play.Moves = aheadOf(in, first, second)
				play.Message = fmt.Sprintf("it is still won with %s before %s, though the user gave their order%s", second, first, hint)
				play.Confirm = func(*episode.Episode) bool {
					return analysis.Rehearse(first.Before(), play.Moves[first.First:second.End]) != nil
				}
			case backward:
				play.Rule = otherOrder
				play.Moves = analysis.Recorded(in.Steps)
				play.Message = fmt.Sprintf("the solution wins with %s before %s, though the user gave the opposite order%s", first, second, hint)
				// A way that a search found shows that the order is not enforced, and says nothing of what the author meant.
				if first.Stage.Searched() {
					play.Rule = wrongOrder
					play.Message = fmt.Sprintf("it is won with %s before %s, though the user gave the opposite order%s", first, second, hint)
				}
			default:
				continue
			}
			plays = append(plays, play)
		}
	}
	return slices.Values(explore.Some(plays, mostPairs, p.Case.Task))
}

// orderOf reports whether the user wants the first block before the second, or the second before the first.
func orderOf(first, second *playthrough.Block) (forward, backward bool) {
	s := second.Stage
	if !traitsDiffer(first, second) {
		return false, false
	}
	if stated := s.Stated(); stated.Order != nil || stated.AnyOrder {
		a := statedPositions(stated.Order, first, second)
		b := statedPositions(stated.Order, second, first)
		if len(a) == 0 || len(b) == 0 {
			return false, false
		}
		return slices.Min(a) < slices.Max(b), slices.Min(a) > slices.Max(b)
	}
	// Where any of a kind will do, a carry that is only part of the way could serve either clause.
	for _, m := range s.Order().Mentions {
		if m.Any && overlaps(m.Names, without(first.Names, second.Names)) && overlaps(m.Names, without(second.Names, first.Names)) && !isOnly(first, second) {
			return false, false
		}
	}
	for _, words := range slices.Concat(playthrough.Texts{s.Order()}, rulesInForce(s)) {
		if !words.HintsAtOrder() {
			continue
		}
		a := clausesFor(words, first, second)
		b := clausesFor(words, second, first)
		own := words == s.Order()
		switch {
		case len(a) == 0 || len(b) == 0 || !own && (words.Conditional() || s.Order().HintsAtOrder()):
		case precedes(a, b):
			return true, false
		case precedes(b, a):
			return false, own && !overlaps(a, b) && isOnly(first, second)
		case own && words.Sequence():
			return true, false
		case addsOrder(words, first, second):
			return true, false
		case addsOrder(words, second, first):
			return false, own && isOnly(first, second)
		}
	}
	// "Press the buttons from left to right, in that order" names none of them.
	return s.Order().Sequence() && slices.Equal(first.Tools(), second.Tools()) && !s.Searched(), false
}

// addsOrder reports whether words that list two things in one clause put them in order in another: "Bag the eggs and the tins. The eggs go last."
func addsOrder(words *intent.Reading, earlier, later *playthrough.Block) bool {
	naming := func(b, other *playthrough.Block) []*intent.Clause {
		return slices.DeleteFunc(slices.Clone(words.Clauses), func(c *intent.Clause) bool {
			return c.Mood == intent.Forbids || c.Conditional || !slices.ContainsFunc(c.Mentions, func(m intent.Mention) bool {
				return m.Meant() && slices.ContainsFunc(without(b.Names, other.Names), m.Only)
			})
		})
	}
	a, b := naming(earlier, later), naming(later, earlier)
	return (precedes(without(a, b), b) || precedes(a, without(b, a))) && !precedes(without(b, a), a) && !precedes(b, without(a, b))
}

// statedPositions returns where a stated order lists what sets a block apart from another.
func statedPositions(order []string, b, other *playthrough.Block) []int {
	own := without(slices.Concat(b.Names, b.Tools()), slices.Concat(other.Names, other.Tools()))
	var positions []int
	for i, item := range order {
		if slices.Contains(own, item) {
			positions = append(positions, i)
		}
	}
	return positions
}

func traitsDiffer(a, b *playthrough.Block) bool {
	own := traitsOf(a).without(traitsOf(b))
	return len(own.names)+len(own.roots)+len(own.numbers) > 0
}

// isOnly reports whether the stage's way deals with each of the two things once, so that neither block can be a mere preparation.
func isOnly(first, second *playthrough.Block) bool {
	own := slices.Concat(without(first.Names, second.Names), without(second.Names, first.Names))
	for _, m := range first.Stage.Order().Mentions {
		if m.Any && overlaps(m.Names, own) {
			own = append(own, m.Names...) // any other of the kind could stand in for it
		}
	}
	for _, s := range first.Stage.Run.Stages[first.Stage.Speaker().Index:] {
		// The work may go on after an interruption.
		if s.Opener() != first.Stage.Opener() {
			break
		}
		for _, step := range s.Steps {
			if !slices.Contains(first.Steps, step) && !slices.Contains(second.Steps, step) && overlaps(namesIn(step.Action.Calls), own) && !s.Run.Senses(step.Action.Calls[0]) {
				return false
			}
		}
	}
	return true
}
