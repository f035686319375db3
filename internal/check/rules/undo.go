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

// undoCalls is the most calls that one search for a way to undo something makes.
const undoCalls = 24

var undone = &analysis.Rule{Check: falsePass, ID: "undone", Severity: analysis.Warning, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: "It still wins after earlier work of the same order has been undone.", Idle: "no order has earlier work that a call can undo"}

var undoMutator = analysis.Mutator{Name: "undo", Rules: []*analysis.Rule{undone}, Plays: undoPlays}

// progress is a lasting change that a block has made.
type progress struct {
	block *playthrough.Block
	explore.Change
}

func undoPlays(p *analysis.Pass, in *playthrough.Interaction) iter.Seq[analysis.Play] {
	return func(yield func(analysis.Play) bool) {
		blocks := in.Blocks()
		if len(blocks) < 2 {
			return
		}
		last := blocks[len(blocks)-1]
		for _, made := range explore.Some(progressBefore(in, last), 1, p.Case.Task) {
			walk := explore.Walk{Choice: explore.Choice{Tools: explore.Acting, Names: namesIn(in.Acts()), Known: in.Acts()},
				Focus: []string{made.Name}, Turn: p.Case.Task, Calls: undoCalls}
			var ways [][]scenario.Step
			outcome := walk.Detours(last.Before(), func(n *explore.Node) explore.Next {
				if !made.Holds(n.View()) {
					ways = append(ways, n.Way)
				}
				if len(ways) == mostDetours {
					return explore.Halt
				}
				return explore.Aside
			})
			reportWalk(p, undone, in, last.First, outcome)
			for _, way := range ways {
				play := analysis.Play{Rule: undone, Stage: last.Stage, Moves: analysis.Replacing(in, last.First, last.First, analysis.Mutants(way...)...),
					Message: fmt.Sprintf("it is still won after %s has undone %s: let the last stage's goals hold the earlier work too", joined(way), made.block),
					Confirm: func(end *episode.Episode) bool { return isMissed(in, made, last, end) }}
				if !yield(play) {
					return
				}
			}
		}
	}
}

// progressBefore returns what the earlier blocks of the last one's order did that was asked for, and still holds in the end.
func progressBefore(in *playthrough.Interaction, last *playthrough.Block) []progress {
	var all []progress
	end := last.Stage.After().View()
	for _, b := range in.Blocks() {
		if b == last {
			continue
		}
		for _, change := range b.Changes() {
			// A later instruction carries the order on if it adds to the same place.
			words := last.Stage.Order()
			if !inOneOrder(b, last) && (!words.AddsToEarlierWork() || words.Amends() || change.Aspect != explore.Place || !slices.Contains(last.Names, change.To)) {
				continue
			}
			asked := slices.Contains(explore.GoalNames(b.Stage.Stage), change.Name) || b.Stage.Order().Demands(change.Name) != nil
			if asked && change.Aspect != explore.Pose && change.Holds(end) && change.Holds(last.Before().View()) {
				all = append(all, progress{b, change})
			}
		}
	}
	return all
}

// isMissed reports whether the user would miss the progress in the world as a play has left it.
func isMissed(in *playthrough.Interaction, made progress, last *playthrough.Block, end *episode.Episode) bool {
	if made.Holds(end.View()) {
		return false
	}
	// A door that was opened only to get through may be shut again.
	if made.Aspect != explore.Place && analysis.Rehearse(made.block.Before(), analysis.Recorded(in.Steps[made.block.End:])) == nil {
		return false
	}
	if s := made.block.Stage; s != last.Stage {
		for i := range s.Goals {
			byTheWay, err := last.Stage.After().JudgeGoal(&s.Goals[i])
			now, _ := end.JudgeGoal(&s.Goals[i])
			if err == nil && byTheWay.Reward > 0 {
				if now.Reward < 1 {
					return true
				}
			} else if len(s.Goals[i].Guards) == 0 {
				return isDemanded(made, end) // the goal reads its own stage's log, or cannot be judged here
			}
		}
		return false
	}
	return isDemanded(made, end)
}

// isDemanded reports whether the words alone ask for the progress that is gone.
func isDemanded(made progress, end *episode.Episode) bool {
	words := made.block.Stage.Order()
	if words.Demands(made.Name) == nil || words.LeavesAChoice() {
		return false
	}
	if made.Aspect == explore.Place {
		return words.Demands(made.To) != nil && !end.View().World.At(made.Name, made.To)
	}
	return made.Undone(end.View())
}
