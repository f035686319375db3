package rules

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

var unstatedOrder = &analysis.Rule{Check: falseFail, ID: "unstated-order", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc:  "It loses with two calls, stages or items of a list swapped, though they come to the same world and the user gave no order.",
	Idle: "no two calls or items are left in a free order"}

var permuteMutator = analysis.Mutator{Name: "permute", Rules: []*analysis.Rule{unstatedOrder}, Plays: permutePlays}

func permutePlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	var plays []analysis.Play
	blocks := in.Blocks()
	for i := 1; i < len(blocks); i++ {
		first := blocks[i-1]
		second := blocks[i]
		if first.End == second.First && inOneOrder(first, second) && traitsDiffer(first, second) && mayBeSwapped(first, second) && staysPut(first) && staysPut(second) {
			how := fmt.Sprintf("%s before %s", second, first)
			plays = append(plays, permutation(in, second.Stage, first.First, second.End, aheadOf(in, first, second), how))
		}
	}
	for a := range arguments(in) {
		items, _ := a.value.([]any)
		reversed := slices.Clone(items)
		slices.Reverse(reversed)
		if len(items) > 1 && !reflect.DeepEqual(items, reversed) && mayBeReversed(a) {
			plays = append(plays, permutation(in, a.stage(), a.step, a.step+1, a.with(reversed), a.stepWith(reversed).String()))
		}
	}
	return slices.Values(explore.Some(plays, mostPairs, p.Case.Task))
}

// permutation is the play whose moves from first up to end are in another order.
func permutation(in *playthrough.Interaction, s *playthrough.Stage, first, end int, moves []analysis.Move, how string) analysis.Play {
	play := analysis.Play{Rule: unstatedOrder, Stage: s, Must: analysis.MustWin, Moves: throughStage(in, s, moves), Until: s.End(), Guess: !s.Stated().AnyOrder,
		Message: fmt.Sprintf("it is not won with %s, though that comes to the same world and the user gave no order", how)}
	if play.Guess {
		play.Message += stateIt("Order")
	}
	play.Confirm = func(*episode.Episode) bool {
		before := in.Steps[first].Before
		recorded := analysis.Rehearse(before, analysis.Recorded(in.Steps[first:end]))
		permuted := analysis.Rehearse(before, moves[first:end])
		if recorded == nil || permuted == nil {
			return false
		}
		// A tool may keep its list in a prop, as it was given.
		own := explore.Changes(before.View(), recorded.View())
		return explore.Same(own, explore.Changes(before.View(), permuted.View()), permuted.View()) ||
			end == first+1 && !slices.ContainsFunc(explore.Changes(recorded.View(), permuted.View()), func(c explore.Change) bool { return !isReordering(c) })
	}
	return play
}

// isReordering reports whether a change only puts the words of a prop in another order.
func isReordering(c explore.Change) bool {
	sorted := func(value string) []string { return slices.Sorted(slices.Values(intent.Roots(value))) }
	return c.Aspect == explore.Prop && len(sorted(c.From)) > 1 && slices.Equal(sorted(c.From), sorted(c.To))
}

// mayBeSwapped reports whether the user leaves the order of two neighbouring blocks free.
func mayBeSwapped(first, second *playthrough.Block) bool {
	s := second.Stage
	if stated := s.Stated(); stated.AnyOrder || stated.Order != nil {
		forward, backward := orderOf(first, second)
		return stated.AnyOrder && !forward && !backward
	}
	words := s.Order()
	names := slices.Concat(first.Names, second.Names)
	if !words.English() || mayHideAnOrder(s, names, slices.Concat(first.Tools(), second.Tools())) {
		return false
	}
	a := clausesFor(words, first, second)
	b := clausesFor(words, second, first)
	if precedes(a, b) || precedes(b, a) || addsOrder(words, first, second) || addsOrder(words, second, first) {
		return false
	}
	sameTools := slices.Equal(first.Tools(), second.Tools())
	own := slices.Concat(without(first.Names, second.Names), without(second.Names, first.Names))
	named := len(own) > 0 && !slices.ContainsFunc(own, func(name string) bool { return !words.Covers(name) })
	switch {
	case words.AnyOrder():
		return sameTools && named || len(a) > 0 && len(b) > 0 && !words.Sequence() && !intent.Finishes(second.Calls[0].Tool)
	case !named:
		return false
	case words.HintsAtOrder():
		return sameTools && len(a) == 1 && slices.Equal(a, b) && !words.HintsAtOrderWithin(a[0])
	}
	// Words that cannot be read may be what puts two clauses in order.
	if !overlaps(a, b) && words.Unexplained() > len(words.Clauses)+1 {
		return false
	}
	// Two kinds of work on one thing, or work and then a start or a close, have an order by common sense.
	apart := len(first.Names) > 0 && len(second.Names) > 0 && !overlaps(first.Names, second.Names)
	return sameTools || apart && len(a) > 0 && len(b) > 0 && !intent.Finishes(second.Calls[0].Tool)
}

// mayBeReversed reports whether the user leaves the order of a list's items free.
func mayBeReversed(a argument) bool {
	s := a.stage()
	if stated := s.Stated(); stated.AnyOrder || stated.Order != nil {
		return stated.AnyOrder
	}
	words := s.Order()
	names := explore.Names(scenario.Call{Args: scenario.Args{{Value: a.value}}})
	named := len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !words.Covers(name) })
	free := words.AnyOrder() || !words.HintsAtOrder()
	return named && free && words.English() && !mayHideAnOrder(s, names, []string{a.made().Tool})
}

// mayHideAnOrder reports whether something else that the agent is told could put these names or tools in order.
func mayHideAnOrder(s *playthrough.Stage, names, tools []string) bool {
	texts := s.Standing()
	if s.Words() != s.Order() {
		texts = append(texts, s.Run.Read(s.Opener().Instruction))
	}
	for _, earlier := range s.Run.Stages[s.Opener().Index : s.Index+1] {
		for _, o := range earlier.Outcomes() {
			if s.Run.Senses(o.Call) {
				texts = append(texts, s.Run.Read(playthrough.ReplyText(o)))
			}
		}
	}
	for _, name := range tools {
		tool := s.Run.Task.Env.Tool(name)
		if tool == nil {
			continue
		}
		told := tool.Name + ". " + tool.Description
		for _, p := range tool.Params {
			told += ". " + p.Name + ". " + p.Doc
		}
		if words := s.Run.Read(told); words.HintsAtOrder() && !words.AnyOrder() {
			return true
		}
	}
	return texts.Any(func(text *intent.Reading) bool { return text.HintsAtOrder() && mayBeAbout(text, names) })
}

// mayBeAbout reports whether a text speaks of one of the names, or of no thing in particular.
func mayBeAbout(text *intent.Reading, names []string) bool {
	for _, m := range text.Mentions {
		if m.ByName && !text.Points() {
			return slices.ContainsFunc(names, text.Covers)
		}
	}
	return true
}

// staysPut reports whether no robot drives in a block. Two drives in the other order end elsewhere, though no body has moved.
func staysPut(b *playthrough.Block) bool {
	after := b.Steps[len(b.Steps)-1].After().View().World
	for r := range b.Before().View().World.Robots() {
		if now, _ := after.Robot(r.Name); now.Base != r.Base {
			return false
		}
	}
	return true
}
