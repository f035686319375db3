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
	"github.com/scenarios/scenarios/scenario"
)

var hiddenDemand = &analysis.Rule{Check: falseFail, ID: "hidden-demand", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: "It loses without work, or a setting, that the user never asks for and that nothing else needs.", Idle: "all of the work is asked for, or the words do not spell it out"}

var hiddenMutator = analysis.Mutator{Name: "hidden", Rules: []*analysis.Rule{hiddenDemand}, Plays: hiddenPlays}

func hiddenPlays(_ *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		blocks := in.Blocks()
		for i, b := range blocks {
			others := slices.Concat(blocks[:i], blocks[i+1:])
			if len(others) == 0 || !isUnasked(in, b, others) {
				continue
			}
			moves := analysis.Replacing(in, b.First, b.End)
			play := analysis.Play{Rule: hiddenDemand, Stage: b.Stage, Must: analysis.MustWin, Moves: moves, Guess: b.Stage.Stated().Asked == nil,
				Message: fmt.Sprintf("it is not won without %s, which the user never asks for and the other calls do not need", b),
				Confirm: func(*episode.Episode) bool { return restHolds(in, b, moves) }}
			if play.Guess {
				play.Message += stateIt("Asked")
			}
			if !yield(play) {
				return
			}
		}
	}
}

// restHolds reports whether, without the block, the other calls all succeed and do all that they did.
func restHolds(in *playthrough.Interaction, b *playthrough.Block, moves []analysis.Move) bool {
	with := analysis.Rehearse(b.Before(), analysis.Recorded(in.Steps[b.First:]))
	rest := analysis.Rehearse(b.Before(), moves[b.First:])
	if with == nil || rest == nil {
		return false
	}
	own := b.Changes()
	isOwn := func(c explore.Change) bool {
		return slices.ContainsFunc(own, func(o explore.Change) bool { return o.Name == c.Name && o.Aspect == c.Aspect && o.Key == c.Key })
	}
	return !slices.ContainsFunc(explore.Changes(with.View(), rest.View()), func(c explore.Change) bool { return !isOwn(c) })
}

// isUnasked reports whether the words spell out the other blocks and have nothing left over that could mean this one.
func isUnasked(in *playthrough.Interaction, b *playthrough.Block, others []*playthrough.Block) bool {
	s := in.Last()
	var shared []string
	for _, other := range others {
		shared = append(shared, other.Names...)
	}
	own := without(b.Names, shared)
	if asked := b.Stage.Stated().Asked; asked != nil {
		return !overlaps(asked, slices.Concat(own, b.Tools()))
	}
	words := s.Words()
	verbShared := slices.ContainsFunc(others, func(other *playthrough.Block) bool { return isLeftOffAList(words, b, other) })
	told := slices.Concat(playthrough.Texts{words}, s.Standing(), s.LookedUp())
	if !words.English() || words.Conditional() || len(own) > 0 && words.Points() || told.Any(func(text *intent.Reading) bool { return asksFor(text, b, own, text == words && verbShared) }) {
		return false
	}
	// A standing rule may ask for it in words of its own.
	if s.Standing().Any(func(text *intent.Reading) bool {
		return mayBeAbout(text, slices.Concat(b.Names, shared)) && text.Unexplained() > 0
	}) || toolsAskFor(s.Run, b) {
		return false
	}
	if verbShared {
		return true
	}
	var spoken []*intent.Clause
	for _, other := range others {
		if isSpeltOut(words, other) {
			spoken = append(spoken, clausesFor(words, other, nil)...)
		}
	}
	verbs := 0
	for _, c := range words.Clauses {
		if c.Mood == intent.Keeps || c.Mood == intent.Asks && !c.OnlySenses() && !slices.Contains(spoken, c) {
			return false
		}
		if !slices.ContainsFunc(s.Run.Task.Env.Tools, func(tool scenario.Tool) bool { return slices.Contains(intent.Roots(tool.Name), c.Verb()) }) {
			verbs++
		}
	}
	return len(spoken) > 0 && words.Unexplained() <= verbs+1
}

// isLeftOffAList reports whether the user's only order is the same work on another thing, with no word to spare for this one.
func isLeftOffAList(words *intent.Reading, b, other *playthrough.Block) bool {
	orders := slices.DeleteFunc(slices.Clone(words.Clauses), (*intent.Clause).Narrates)
	theirs := without(other.Names, b.Names)
	return len(orders) == 1 && orders[0].Orders() && orders[0].Unexplained() == 0 && !words.Sweeps() && slices.Equal(b.Tools(), other.Tools()) &&
		len(theirs) == 1 && words.Demands(theirs[0]) != nil && !b.Stage.Looks()
}

// asksFor reports whether a text has the block's verb, or one of its own names as more than a place to search.
func asksFor(text *intent.Reading, b *playthrough.Block, own []string, verbShared bool) bool {
	for _, m := range text.Mentions {
		if overlaps(m.Names, own) && (m.Role == intent.Object || len(m.Names) == 1) {
			return true
		}
	}
	for _, call := range b.Calls {
		// A verb that other work answers says nothing of this block's own names.
		if text.HasRoot(verbOf(call.Tool)) && (!verbShared || len(own) == 0) || len(call.Args) == 0 && text.HasRoot(intent.Roots(call.Tool)...) {
			return true
		}
	}
	return slices.ContainsFunc(own, text.Says)
}

// toolsAskFor reports whether the tools' own descriptions may tell the agent to do this block.
func toolsAskFor(r *playthrough.Run, b *playthrough.Block) bool {
	return slices.ContainsFunc(r.Task.Env.Tools, func(tool scenario.Tool) bool {
		description := r.Read(tool.Description)
		if slices.Contains(b.Tools(), tool.Name) {
			return description.HintsAtOrder() || description.Says("must") || description.Says("always")
		}
		return description.HasRoot(verbOf(b.Calls[0].Tool))
	})
}

// isSpeltOut reports whether the words give a block in full: its thing and its place, or its verb and its thing.
func isSpeltOut(words *intent.Reading, b *playthrough.Block) bool {
	if slices.ContainsFunc(b.Names, func(name string) bool { return !words.Covers(name) }) {
		return false
	}
	return len(namesIn(b.Calls)) > 1 || words.HasRoot(verbOf(b.Calls[0].Tool))
}
