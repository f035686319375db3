package check

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

const uselessProbes = 4

func checkEntry(t *trial) {
	for _, s := range t.run.stages {
		if v := s.onEntry; v.reward > 0 {
			t.report(s, "won-on-entry", at(s, "status", goalsPending), "the stage is won before the agent has done anything: %s says: %s", v.goal, v.reason)
		}
		if s.IsText() && s.Answer.Kind != scenario.KindAcknowledge {
			t.checkAnswer(s)
		}
	}
}

func (t *trial) checkAnswer(s *stageRun) {
	says := func(words string) evidence {
		return evidence{from: s.index, moves: []move{{step: scenario.Step{Say: words}, mutant: true}}, until: s.index + 1}
	}
	const idle = "ok, done"
	if s.Answer.Judge(idle).Reward > 0 {
		t.report(s, "idle-answer", says(idle), "the answer %q passes %s", idle, s.Answer)
	}
	a := s.Answer
	rivals := slices.ContainsFunc(a.Among, func(name string) bool { return !slices.Contains(a.Want, name) })
	whole := len(a.Among) > 0 && !slices.ContainsFunc(a.Want, func(name string) bool { return !slices.Contains(a.Among, name) })
	if a.Kind != scenario.KindFacts || rivals || whole {
		return
	}
	everything := slices.Concat([]string{"none"}, a.Want)
	for _, key := range s.entry.View().Attributes.Keys() {
		everything = append(everything, s.entry.View().Attributes[key]...)
	}
	if list := strings.Join(everything, ", "); a.Judge(list).Reward > 0 {
		t.report(s, "everything-passes", says(list), "an answer that lists everything passes %s: give Facts the wrong names too, as among", a)
	}
}

// checkUselessCalls tries, on entry, tools that the solution has no use for.
func checkUselessCalls(t *trial) {
	for _, s := range t.run.passed() {
		if s.IsText() || s.onEntry.reward != 0 {
			continue
		}
		outcomes, told := s.outcomes(), t.told(s).all
		calls, _ := candidates(s.entry, func(tool *scenario.Tool) bool {
			return s.searched || !slices.ContainsFunc(outcomes, func(o scenario.Outcome) bool { return o.Call.Tool == tool.Name })
		})
		calls = slices.DeleteFunc(calls, func(c scenario.Call) bool {
			// With no solution, nothing says that a tool with no arguments is not the one that was meant.
			return s.searched && len(c.Args) == 0 && !t.game.Task.Env.Tool(c.Tool).Senses ||
				slices.ContainsFunc(c.Args, func(a scenario.Arg) bool {
					name, ok := a.Value.(string)
					if list, _ := a.Value.([]any); len(list) > 0 {
						name, ok = list[0].(string)
					}
					return !ok && s.searched || ok && told.Has(name)
				})
		})
		for _, c := range some(calls, uselessProbes, t.c.Task) {
			e, m := s.entry.Alone(), move{step: scenario.Step{Calls: []scenario.Call{c}}, mutant: true}
			turn, err := m.play(e)
			if err != nil {
				t.broke(s, err, evidence{from: s.index, moves: []move{m}})
			} else if turn.Last().Reward > 0 && !concerns(s, e, c) {
				t.report(s, "useless-call", t.winning(s, []move{m}), "%s wins the stage, though it does nothing that was asked", c)
			}
		}
	}
}

// winning is the evidence of moves that meet one stage's goals and should not.
func (t *trial) winning(s *stageRun, moves []move) evidence {
	if s.Report {
		moves = append(slices.Clip(moves), s.moves()[len(s.steps)-1])
	}
	return evidence{from: s.index, moves: moves, until: s.index + 1}
}

// concerns reports whether a call named or moved something that the stage's goals are about, and so may be another right way.
func concerns(s *stageRun, after *episode.Episode, c scenario.Call) bool {
	for i := range s.Goals {
		for _, name := range slices.Concat(s.Goals[i].Subjects, s.Goals[i].Places) {
			was, ok := s.entry.View().World.Body(name)
			now, _ := after.View().World.Body(name)
			if c.Names(name) || ok && (was.Pos != now.Pos || was.HeldBy != now.HeldBy) {
				return true
			}
		}
	}
	return false
}
