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
	"github.com/scenarios/scenarios/sim"
)

const (
	// detourCalls is the most calls that one search for harm makes, and mostDetours how many of its finds are played.
	detourCalls = 40
	mostDetours = 6
	// mostBans is how many bans one seed tries to break in each interaction.
	mostBans = 3
)

var disturbed = &analysis.Rule{Check: falsePass, ID: "disturbed", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: "It still wins after a call that acts on what must be left alone.", Idle: "nothing must be left alone, or no call can disturb it"}

var disturbMutator = analysis.Mutator{Name: "disturb", Rules: []*analysis.Rule{disturbed}, Plays: disturbPlays}

func disturbPlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		blocks := in.Blocks()
		if len(blocks) == 0 {
			return
		}
		// A guard is often on one of an order's stages only, so each seed does its harm before another block.
		block := blocks[p.Case.Task%len(blocks)]
		s := block.Steps[0].Stage
		if !s.Contested() {
			return
		}
		for _, b := range explore.Some(bansOn(s), mostBans, p.Case.Task) {
			if b.Rest {
				b.Names = untouched(in, b.Names)
			} else if !b.stated && (overlaps(b.Names, namesIn(in.Acts())) || explore.Touches(in.Changes(), b.Names...)) && len(b.Places)+len(b.Verbs) == 0 {
				continue // the way itself handles it, so the ban is not as it was read, or another rule reports that
			}
			for _, harm := range harms(p, in, block, b) {
				play := analysis.Play{Rule: disturbed, Stage: s, Moves: analysis.Replacing(in, block.First, block.First, analysis.Mutants(harm...)...), Guess: !b.stated,
					Message: fmt.Sprintf("it is still won after %s, though %s", joined(harm), b.quote())}
				if !yield(play) {
					return
				}
			}
		}
	}
}

// harms returns short ways that break a ban, from the state before a block.
func harms(p *analysis.Pass, in *playthrough.Interaction, block *playthrough.Block, b ban) [][]scenario.Step {
	var ways [][]scenario.Step
	way := in.Acts()
	focus := slices.Concat(b.Names, b.Places)
	if b.Excepted {
		focus = append(focus, namesIn(way)...)
	}
	walk := explore.Walk{Choice: explore.Choice{Tools: explore.Acting, Names: slices.Concat(focus, namesIn(way)), Known: way},
		Focus: focus, Turn: p.Case.Task, Calls: detourCalls}
	outcome := walk.Detours(block.Before(), func(n *explore.Node) explore.Next {
		if b.brokenBy(callsOf(n.Way), block.Before(), n.Episode, way) {
			ways = append(ways, n.Way)
			// What must never happen is not made good by putting it right again.
			if len(ways) == 1 && !b.Keeps && !b.Excepted && !b.Rest {
				ways = append(ways, restoring(walk, block.Before(), n)...)
			}
		}
		if len(ways) >= mostDetours {
			return explore.Halt
		}
		return explore.Aside
	})
	reportWalk(p, disturbed, in, block.First, outcome)
	return ways
}

// restoring returns a harmful way together with one that leaves the world as it was before, or nothing.
func restoring(walk explore.Walk, before *episode.Episode, harmed *explore.Node) (ways [][]scenario.Step) {
	walk.Detours(harmed.Episode, func(n *explore.Node) explore.Next {
		if len(explore.Changes(before.View(), n.View())) > 0 {
			return explore.Aside
		}
		ways = append(ways, slices.Concat(harmed.Way, n.Way))
		return explore.Halt
	})
	return ways
}

// reportWalk reports a failure of the author's code that a walk from one of an interaction's steps has met.
func reportWalk(p *analysis.Pass, rule *analysis.Rule, in *playthrough.Interaction, step int, outcome explore.Outcome) {
	if outcome.Err != nil {
		moves := append(analysis.Recorded(in.Steps[:step]), analysis.Mutants(outcome.Way...)...)
		p.Broke(rule, in.Steps[step].Stage, outcome.Err, analysis.Script{From: in.First(), Moves: moves})
	}
}

// untouched returns the things that "the others" stands for: those among the names, or else any, that the interaction leaves as they are.
func untouched(in *playthrough.Interaction, among []string) []string {
	handled := namesIn(in.Acts())
	for _, change := range in.Changes() {
		handled = append(handled, change.Name)
	}
	for _, s := range in.Stages {
		handled = append(handled, explore.GoalNames(s.Stage)...)
	}
	// Another of a kind that the order leaves open is not one of the others.
	for c, m := range in.Last().Words().Mentions {
		if c.Mood == intent.Asks && (m.Any || m.Alternative) {
			handled = append(handled, m.Names...)
		}
	}
	if len(among) == 0 {
		for b := range in.First().Entry.View().World.Bodies() {
			if b.Free() || b.Joint.Kind != sim.NoJoint || len(b.Props) > 0 {
				among = append(among, b.Name)
			}
		}
	}
	return without(among, handled)
}
