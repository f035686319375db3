package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// explorerCalls is how many calls the explorer makes on one seed, shared among its kinds of stage. --thorough doubles it.
	explorerCalls = 160
	// leastExplorerCalls is the least that one stage gets.
	leastExplorerCalls = 30
	// spatialCost divides those calls in a spatial scene, where each takes milliseconds to plan.
	spatialCost = 5
	// mostWins is how many other wins of one stage are looked at closely.
	mostWins = 4
)

var (
	failedCall = &analysis.Rule{Check: freeWin, ID: "failed-call", Severity: analysis.Warning, Needs: played, Deep: true, Family: analysis.Meaning,
		Doc: "A call that reports failure wins the stage.", Idle: "there is no action stage to explore"}
	shortcut = &analysis.Rule{Check: freeWin, ID: "shortcut", Severity: analysis.Warning, Needs: played, Deep: true, Family: analysis.Meaning,
		Doc: "Another way wins that leaves asked work undone, breaks a ban, needs no motion or is shorter than the solution.", Idle: "there is no action stage to explore"}
	otherWay = &analysis.Rule{Check: falseFail, ID: "other-way", Severity: analysis.Warning, Needs: played, Deep: true, Family: analysis.Meaning,
		Doc: "Another tool or setting comes to the same world and does not win, though the words ask only for the result.", Idle: "the words ask for more than a result"}
)

// explorerAnalyzer searches for other ways to win, and for ways that should win and do not. It needs a way through the stage, but no solution.
var explorerAnalyzer = &analysis.Analyzer{Name: "explorer", Rules: []*analysis.Rule{failedCall, shortcut, otherWay, deadEnd}, Run: runExplorer}

func runExplorer(p *analysis.Pass) {
	// One stage of each kind is explored, and each seed takes another.
	var kinds []string
	byKind := map[string][]exploration{}
	for _, in := range p.Interactions() {
		for _, s := range in.Stages {
			if !s.Contested() || isWonByFailing(p, s) || len(s.Acts()) == 0 {
				continue
			}
			if byKind[s.Kind()] == nil {
				kinds = append(kinds, s.Kind())
			}
			byKind[s.Kind()] = append(byKind[s.Kind()], exploration{Pass: p, in: in, stage: s})
		}
	}
	for _, kind := range kinds {
		calls := max(explorerCalls/len(kinds), leastExplorerCalls)
		if p.Thorough {
			calls *= 2
		}
		if p.Task.Env.Scene.Spatial() {
			calls /= spatialCost
		}
		x := byKind[kind][p.Case.Task%len(byKind[kind])]
		x.run(calls)
	}
}

// isWonByFailing reports a stage whose own way wins with a call that says it failed.
func isWonByFailing(p *analysis.Pass, s *playthrough.Stage) bool {
	i := slices.IndexFunc(s.Steps, func(step *playthrough.Step) bool { return step.Last().Reward > 0 })
	if i < 0 || !allFailed(s.Steps[i].Transition) {
		return false
	}
	x := exploration{Pass: p, stage: s}
	x.reportFailedCall(actions(s.Steps[:i+1]), s.Steps[i].Transition)
	return true
}

// exploration is the search of one stage.
type exploration struct {
	*analysis.Pass
	in    *playthrough.Interaction
	stage *playthrough.Stage

	changes []explore.Change // what the stage's own way does
	wins    []string         // the changes of the other wins that have been looked at
	found   bool
}

func (x *exploration) run(calls int) {
	s := x.stage
	x.changes = s.Changes()
	focus := slices.Concat(explore.GoalNames(s.Stage), namesIn(s.Acts()))
	for _, m := range s.Order().Mentions {
		focus = append(focus, m.Names...)
	}
	walk := explore.Walk{Choice: explore.Choice{Tools: explore.Acting, Names: focus, Known: x.in.Acts()},
		Focus: focus, Turn: x.Case.Task, Grain: explore.Coarse, Calls: calls, Depth: len(s.Acts()) + 1}
	// A long way is out of a search's reach, so part of the calls go to other endings of it.
	if last := x.lastAct(); last > 0 {
		ending := walk
		ending.Depth = 1
		ending.Calls = calls / 3
		walk.Calls -= x.walkFrom(last, ending).Calls
	}
	if !x.found {
		x.walkFrom(0, walk)
	}
}

// lastAct returns the index of the stage's last step that acts, or 0 if no other acts before it.
func (x *exploration) lastAct() int {
	var acting []int
	for i, step := range x.stage.Steps {
		if slices.ContainsFunc(step.Action.Calls, func(call scenario.Call) bool { return !x.Senses(call) }) {
			acting = append(acting, i)
		}
	}
	if len(acting) < 2 {
		return 0
	}
	return acting[len(acting)-1]
}

func (x *exploration) walkFrom(step int, walk explore.Walk) explore.Outcome {
	s := x.stage
	prefix := actions(s.Steps[:step])
	outcome := walk.From(s.Steps[step].Before.Alone(), func(n *explore.Node) explore.Next {
		way := slices.Concat(prefix, n.Way)
		switch {
		case n.Won() && allFailed(n.Last):
			x.reportFailedCall(way, n.Last)
		case n.Won():
			x.lookAtWin(way, n)
		case n.AllOK:
			x.lookAtLoss(way, n)
		}
		if x.found {
			return explore.Halt
		}
		return explore.Deeper
	})
	reportWalk(x.Pass, shortcut, x.in, slices.Index(x.in.Steps, s.Steps[step]), outcome)
	x.Tried(shortcut, outcome.Calls)
	x.Tried(failedCall, outcome.Calls)
	if x.asksOnlyForAResult() {
		x.Tried(otherWay, outcome.Calls)
	}
	if step == 0 {
		x.Searched(outcome)
	}
	return outcome
}

func actions(steps []*playthrough.Step) []scenario.Step {
	all := make([]scenario.Step, len(steps))
	for i, step := range steps {
		all[i] = step.Action
	}
	return all
}

func allFailed(turn episode.Transition) bool {
	return len(turn.Replies) > 0 && !slices.ContainsFunc(turn.Replies, func(o scenario.Outcome) bool { return o.OK })
}

func (x *exploration) reportFailedCall(way []scenario.Step, last episode.Transition) {
	x.found = true
	x.Tried(failedCall, 1)
	x.Report(analysis.Diagnostic{Rule: failedCall, Stage: x.stage, Script: analysis.Winning(x.stage, way...),
		Message: fmt.Sprintf("%s wins the stage, though it reports failure: %s", last.Action, last.Replies[0].Message)})
}

// lookAtWin asks of another win whether it is a cheat, and if it is not, whether the task can go on from there.
func (x *exploration) lookAtWin(way []scenario.Step, n *explore.Node) {
	s := x.stage
	calls := slices.DeleteFunc(callsOf(way), x.Senses)
	changes := explore.Changes(s.Entry.View(), n.View())
	isOwnWay := len(calls) == len(s.Acts()) && !slices.ContainsFunc(calls, func(call scenario.Call) bool { return !hasCall(s.Acts(), call) })
	// A win that has the way's calls and more tells nothing new.
	isPadded := !slices.ContainsFunc(s.Acts(), func(call scenario.Call) bool { return !hasCall(calls, call) })
	signature := fmt.Sprint(changes, toolsOf(calls))
	if isOwnWay || isPadded || len(x.wins) == mostWins || slices.Contains(x.wins, signature) {
		return
	}
	x.wins = append(x.wins, signature)
	if why, script := x.cheat(way, calls, n); why != "" {
		x.found = true
		x.Report(analysis.Diagnostic{Rule: shortcut, Stage: s, Script: script, Message: fmt.Sprintf("%s wins, though %s", joined(way), why)})
		return
	}
	if len(calls) <= len(s.Acts()) && len(changes) <= len(x.changes) && !explore.Same(x.changes, changes, n.View()) {
		x.found = followChoice(x.Pass, s, way, changes)
	}
}

func toolsOf(calls []scenario.Call) []string {
	var tools []string
	for _, call := range calls {
		tools = append(tools, call.Tool)
	}
	return tools
}

// asksOnlyForAResult reports whether nothing that the agent is told could rule out another way to the same world.
func (x *exploration) asksOnlyForAResult() bool {
	s := x.stage
	words := s.Words()
	if len(x.changes) == 0 || s.Searched() || s.Looks() || len(s.Standing()) > 0 || s.Stated().Asked != nil || s.Stated().Leave != nil {
		return false
	}
	return words.English() && len(words.Bans)+len(words.Bounds) == 0 && words.Unexplained() <= len(words.Clauses) && !words.HintsAtOrder() && len(words.Clauses) == 1
}

// lookAtLoss asks of a way that has not won whether it has done all that the stage's own way does.
func (x *exploration) lookAtLoss(way []scenario.Step, n *explore.Node) {
	s := x.stage
	calls := callsOf(way)
	if len(x.changes) == 0 || len(calls) > len(s.Acts()) || slices.ContainsFunc(x.changes, func(c explore.Change) bool { return !c.Holds(n.View()) }) {
		return
	}
	if !x.asksOnlyForAResult() || !explore.Same(x.changes, explore.Changes(s.Entry.View(), n.View()), n.View()) {
		return
	}
	// The way must differ by more than its order, and every call that it lacks must have had a part in the result.
	lacking := slices.DeleteFunc(s.Acts(), func(call scenario.Call) bool { return hasCall(calls, call) })
	novel := slices.ContainsFunc(calls, func(call scenario.Call) bool { return !hasCall(s.Acts(), call) })
	idle := slices.ContainsFunc(x.in.Blocks(), func(b *playthrough.Block) bool { return b.Stage == s && len(b.Changes()) == 0 })
	told := slices.ContainsFunc(lacking, func(call scenario.Call) bool {
		return !usesTool(calls, call.Tool) && s.Words().HasRoot(verbOf(call.Tool)) || slices.ContainsFunc(without(explore.Names(call), namesIn(calls)), s.Words().Covers) ||
			slices.ContainsFunc(call.Args, func(arg scenario.Arg) bool {
				_, isName := arg.Value.(string)
				return !isName && s.Words().HasRoot(intent.Roots(arg.Name)...)
			})
	})
	i := slices.IndexFunc(n.Last.Last().Goals, func(g episode.GoalStatus) bool { return g.Reward < 1 })
	// A guard stands for harm that the world does not show, which common sense may forbid.
	if i < 0 || !novel || idle || told || n.Last.Last().Goals[i].Goal == nil || len(n.Last.Last().Goals[i].Goal.Guards) > 0 {
		return
	}
	goal := n.Last.Last().Goals[i]
	x.found = true
	script := analysis.Playing(s, way...)
	script.Commands = []string{"status"}
	x.Report(analysis.Diagnostic{Rule: otherWay, Stage: s, Culprit: goal.Goal, Script: script,
		Message: fmt.Sprintf("%s comes to the same world as the solution and does not win, though the user asks only for the result: %s says: %s%s",
			joined(way), goal.Goal, goal.Reason, stateIt("Asked"))})
}
