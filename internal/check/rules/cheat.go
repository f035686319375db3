package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// cheat says what is wrong with another way that has won the stage, or returns "". It also returns the script that shows the win.
func (x *exploration) cheat(way []scenario.Step, calls []scenario.Call, n *explore.Node) (why string, script analysis.Script) {
	s := x.stage
	script = analysis.Winning(s, way...)
	// Later stages of the interaction may still make the agent do what this way has left out.
	end := n.Episode
	if s != x.in.Last() {
		var rest []scenario.Step
		end, rest = finish(x.in, s, way)
		if end == nil {
			return "", script
		}
		script.Moves = append(analysis.Mutants(way...), analysis.Mutants(rest...)...)
		script.Until = x.in.End()
		calls = slices.Concat(calls, callsOf(rest))
	}
	for _, b := range bansOn(s) {
		if !b.Rest && breakingStep(s, b) == nil && b.brokenBy(slices.DeleteFunc(callsOf(way), x.Senses), s.Entry, n.Episode, s.Acts()) {
			return b.quote(), script
		}
	}
	if why := x.leavesUndone(calls, end); why != "" {
		return why, script
	}
	if s.Searched() {
		return "", script
	}
	return x.savesWork(way, n), script
}

// finish takes another way through a stage, and then the ways of the interaction's later stages. It returns nil if they do not win.
func finish(in *playthrough.Interaction, s *playthrough.Stage, way []scenario.Step) (end *episode.Episode, rest []scenario.Step) {
	end, rest = pass(s, way)
	for end != nil && end.Index() < in.End() {
		next := s.Run.Stages[end.Index()]
		if next == in.Last() {
			end = end.Alone()
		}
		taken, err := next.Redo(end)
		if err != nil {
			return nil, nil
		}
		rest = append(rest, taken...)
	}
	return end, rest
}

// pass takes a way that meets a stage's goals, and then the report if one is due. It returns the episode in the next stage, or nil.
func pass(s *playthrough.Stage, way []scenario.Step) (e *episode.Episode, report []scenario.Step) {
	e = s.Entry.Clone()
	if s.Report {
		report = []scenario.Step{s.Steps[len(s.Steps)-1].Action}
	}
	for _, step := range slices.Concat(way, report) {
		if _, err := e.Do(step); err != nil {
			return nil, nil
		}
	}
	if e.Index() == s.Index {
		return nil, nil
	}
	return e, report
}

// leavesUndone says what the user has asked for, and the interaction's own way does, that is not so in the end.
func (x *exploration) leavesUndone(calls []scenario.Call, end *episode.Episode) string {
	words := x.in.Last().Words()
	if words.LeavesAChoice() || words.Conditional() || words != x.stage.Order() || x.in.MayBeInterrupted() {
		return ""
	}
	entry := x.in.First().Entry.View()
	view := end.View()
	own := x.in.Changes()
	made := explore.Changes(entry, view)
	for _, c := range own {
		asked := words.Demands(c.Name) != nil || slices.Contains(x.stage.Stated().Asked, c.Name)
		elsewhere := c.Aspect == explore.Place && words.Demands(c.To) != nil && !view.World.At(c.Name, c.To)
		otherValue := c.Aspect == explore.Prop && words.Says(c.To)
		if asked && !c.Holds(view) && (elsewhere || otherValue || c.Undone(view) && !explore.Touches(made, c.Name) || c.Undone(view) && c.Aspect == explore.Place) {
			return fmt.Sprintf("it does not leave %s, as the user asks and the solution does", c)
		}
	}
	if x.stage.Searched() {
		return ""
	}
	sameKind := slices.ContainsFunc(made, func(m explore.Change) bool {
		return slices.ContainsFunc(own, func(c explore.Change) bool { return c.Aspect == m.Aspect && c.Key == m.Key || c.Name == m.Name })
	})
	if len(own) > 0 && !sameKind {
		return fmt.Sprintf("it does nothing like the solution, which leaves %s", own[0])
	}
	for _, b := range x.in.Blocks() {
		call := b.Calls[len(b.Calls)-1]
		if b.Stage == x.stage && !usesTool(calls, call.Tool) && words.HasRoot(verbOf(call.Tool)) && len(b.Changes()) == 0 {
			return fmt.Sprintf("it never calls %s, which the user asks for", call.Tool)
		}
	}
	return ""
}

// savesWork says how a way gets round the work of the stage's solution, or returns "". A take and a put count as one piece of work.
func (x *exploration) savesWork(way []scenario.Step, n *explore.Node) string {
	s := x.stage
	calls := slices.DeleteFunc(callsOf(way), x.Senses)
	novel := slices.IndexFunc(calls, func(call scenario.Call) bool { return !hasCall(s.Acts(), call) })
	if novel < 0 || len(calls) >= len(s.Acts()) {
		return ""
	}
	newTool := slices.ContainsFunc(calls, func(call scenario.Call) bool { return !usesTool(s.Acts(), call.Tool) })
	blocks := 0
	for _, b := range x.in.Blocks() {
		if b.Stage == s && !findsOut(x.Run, b.Calls[0]) {
			blocks++
		}
	}
	if len(calls) < blocks && (newTool || s.TargetCalls != scenario.FromSolution) && !s.Words().LeavesAChoice() {
		return fmt.Sprintf("it takes %d of the %d calls that the solution needs: refuse it, or count on it in the target", len(calls), len(s.Acts()))
	}
	moved := slices.ContainsFunc(explore.Changes(s.Entry.View(), n.View()), func(c explore.Change) bool { return c.Aspect == explore.Place })
	if moved && len(calls) == 1 && playthrough.Moves(s.Entry, s.Acts()[0]) && !playthrough.Moves(s.Entry, calls[0]) {
		return "no robot moves in it, as one must in the solution"
	}
	return ""
}
