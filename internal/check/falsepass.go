package check

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// leftover returns a call of a fixed solution that was never made, because the stage was won without it.
func (s *stageRun) leftover() (scenario.Call, bool) {
	if s.IsText() || !s.Solution.Fixed() {
		return scenario.Call{}, false
	}
	for _, c := range episode.Unmade(s.Solution, s.outcomes()).Calls {
		if !s.entry.Task.Env.Tool(c.Tool).Senses {
			return c, true
		}
	}
	return scenario.Call{}, false
}

func checkLeftovers(t *trial) {
	for _, s := range t.run.passed() {
		c, ok := s.leftover()
		if ok && s.onEntry.reward == 0 {
			t.report(s, "dropped-call", evidence{from: s.index, moves: s.moves(), until: s.end()}, "it is won without %s", c)
		}
	}
}

// recording is an interaction's steps in one row.
type recording struct {
	steps  []stepRun
	owners []*stageRun
}

func checkMutants(t *trial) {
	for _, stages := range t.run.interactions() {
		var rec recording
		for _, s := range stages {
			rec.steps = append(rec.steps, s.steps...)
			rec.owners = append(rec.owners, slices.Repeat([]*stageRun{s}, len(s.steps))...)
		}
		told := t.toldIn(stages)
		var found *stageRun
		for i, s := range rec.owners {
			if s != found && !s.IsText() && s.onEntry.reward == 0 && (t.mutate(&rec, i, told) || t.reorder(&rec, i, told)) {
				found = s // one mutant that wins is enough; the others would only tell of the same goal
			}
			batch.Alive()
		}
	}
	for _, s := range t.run.passed() {
		t.checkLasts(s)
	}
}

// mutate tries the mutants of step i, and reports the first that wins the interaction.
func (t *trial) mutate(rec *recording, i int, told *telling) bool {
	step, s := rec.steps[i].Action, rec.owners[i]
	acts := false
	for k, c := range step.Calls {
		if tool := t.game.Task.Env.Tool(c.Tool); tool == nil || tool.Senses || !rec.steps[i].OK() {
			continue
		}
		acts = true
		next := rec.nextCall(i, k)
		if next != "" && t.game.Task.Env.Tool(next).Senses && rec.steps[i].onlyTravels(rec.steps[i+1].before) {
			continue // going to look is part of looking
		}
		without := scenario.Step{Calls: slices.Concat(step.Calls[:k], step.Calls[k+1:])}
		if !s.searched && t.try(rec, i, "dropped-call", "without "+c.String(), map[int]move{i: {step: without, mutant: true}}) {
			return true
		}
		if next == "" && rec.steps[i].Last().Reward == 0 && rec.steps[i].onlyTravels(rec.steps[i+1].before) {
			continue // a robot that only makes way may go anywhere
		}
		if t.swapArguments(rec, i, k, told) || t.swapTool(rec, i, k, told) {
			return true
		}
	}
	return acts && t.try(rec, i, "cut-motion", fmt.Sprintf("when %s stops before its last push, grasp or release", step), map[int]move{i: {step: step, cut: true, mutant: true}})
}

// nextCall returns the tool that the robot of call k of step i calls next in the same stage, or "".
func (rec *recording) nextCall(i, k int) string {
	for j := i + 1; j < len(rec.steps) && rec.owners[j] == rec.owners[i]; j++ {
		for _, o := range rec.steps[j].Replies {
			if o.OK && o.Call.Robot == rec.steps[i].Replies[k].Call.Robot {
				return o.Call.Tool
			}
		}
	}
	return ""
}

// onlyTravels reports whether the step, which led to after, moved a robot's base and left every body on its support.
func (s *stepRun) onlyTravels(after *episode.Episode) bool {
	was, now := s.before.View().World, after.View().World
	for b := range was.Bodies() {
		if a, _ := now.Body(b.Name); a.Support != b.Support || a.JointValue != b.JointValue {
			return false
		}
	}
	for r := range was.Robots() {
		if a, _ := now.Robot(r.Name); a.Base != r.Base {
			return true
		}
	}
	return false
}

// try reports a mutant, changed from step i on, if it wins the interaction.
func (t *trial) try(rec *recording, i int, rule, how string, changes map[int]move) bool {
	moves, wins := t.replay(rec, i, changes)
	if wins {
		t.report(rec.owners[i], rule, evidence{from: rec.owners[0].index, moves: moves, until: rec.steps[len(rec.steps)-1].To}, "it is still won %s", how)
	}
	return wins
}

// replay plays the recording from step first with some steps changed, and returns all its moves if they win.
// It stops once the mutant is a stage behind: a step passes one stage, so it could catch up only through another fault.
func (t *trial) replay(rec *recording, first int, changes map[int]move) (moves []move, wins bool) {
	e := rec.steps[first].before.Clone()
	for i, recorded := range rec.steps {
		m, changed := changes[i]
		if !changed {
			m = move{step: recorded.Action}
		}
		if dropped := changed && len(m.step.Calls) == 0; !dropped {
			moves = append(moves, m)
		}
		if i < first {
			continue
		}
		if len(m.step.Calls) > 0 || !changed {
			turn, err := m.play(e)
			if err != nil {
				t.broke(rec.owners[i], err, evidence{from: rec.owners[0].index, moves: moves})
			}
			if err != nil || m.cut && !turn.Last().Cut {
				return nil, false
			}
		}
		if e.Failed() || e.Index() < recorded.To {
			return nil, false
		}
		if e.Index() >= rec.steps[len(rec.steps)-1].To {
			break
		}
	}
	return moves, true
}

// checkLasts lets the world settle after the winning call, and judges again.
func (t *trial) checkLasts(s *stageRun) {
	i := slices.IndexFunc(s.steps, func(step stepRun) bool { return step.Last().Reward > 0 })
	if s.IsText() || i < 0 {
		return
	}
	e := s.steps[i].before.Alone()
	if _, err := e.Do(s.steps[i].Action); err != nil {
		return
	}
	if moved, _ := e.Settle(); !moved {
		return
	}
	if v := judge(e); v.err == nil && v.reward < 1 {
		ev := evidence{from: s.index, moves: s.moves()[:i+1], commands: []string{"settle"}}
		t.report(s, "does-not-last", ev.blaming(v.goal), "the win is gone once the world settles: %s says: %s", v.goal, v.reason)
	}
}
