package script

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/vocab"
	"github.com/scenarios/scenarios/scenario"
)

// report prints the moves of one step. A skill's inner calls are a round each.
func (s *Session) report(out *Output, moves []move) {
	rewards := s.rewards()
	for i, e := range s.envs {
		// An environment that sits this step out shows where it stands, not how its last stage was won.
		if !e.Over() {
			rewards[i] = 0
		}
	}
	out.Rewards = rewards
	var replies grouped
	for n := 0; slices.ContainsFunc(moves, func(m move) bool { return n < len(m.turn.Rounds) }); n++ {
		var status, reasons, budget, events grouped
		for _, m := range moves {
			if n >= len(m.turn.Rounds) {
				continue
			}
			r := &m.turn.Rounds[n]
			rewards[m.env] = r.Reward
			status.add(m.env, statusLines(m, r, s.envs[m.env].Failed())...)
			reasons.add(m.env, reasonLines(r, s.envs[m.env].Vocabulary())...)
			if len(r.Outcomes) > 0 {
				budget.add(m.env, "BUDGET: "+r.Budget.String())
			}
			events.add(m.env, endLines(r)...)
			out.Steps = append(out.Steps, s.stepJSON(m, r))
		}
		status.write(out, len(s.envs))
		out.line("REWARD:  [" + numbers(rewards) + "]")
		for _, g := range []*grouped{&reasons, &budget, &events} {
			g.write(out, len(s.envs))
		}
	}
	for _, m := range moves {
		for _, o := range skillReplies(m.turn) {
			replies.add(m.env, "SKILL STATUS: "+outcomeText(o))
		}
	}
	replies.write(out, len(s.envs))
}

// skillReplies returns the replies that are no round's outcome: those of skills and their cancellation.
func skillReplies(turn episode.Transition) []scenario.Outcome {
	return slices.DeleteFunc(slices.Clone(turn.Replies), func(reply scenario.Outcome) bool {
		return slices.ContainsFunc(turn.Rounds[0].Outcomes, func(o scenario.Outcome) bool {
			return o.Call.Robot == reply.Call.Robot && o.Call.Tool == reply.Call.Tool
		})
	})
}

func outcomeText(o scenario.Outcome) string {
	state := "failed"
	switch {
	case o.OK:
		state = "ok"
	case o.Fault != "":
		state = "failed (injected " + o.Fault + ")"
	case o.Refused:
		state = "failed (refused)"
	}
	return fmt.Sprintf("%s %s: %s", state, o.Call, o.Message)
}

const longestShownValue = 200

func statusLines(m move, r *episode.Round, failed bool) (lines []string) {
	const head = "RETURN STATUS:  "
	for _, p := range r.Published {
		data, _ := json.Marshal(p.Value)
		lines = append(lines, fmt.Sprintf("PUBLISHED: %s.%s: %.*s", p.Robot, p.Skill, longestShownValue, data))
	}
	for _, o := range r.Outcomes {
		lines = append(lines, head+outcomeText(o))
	}
	for _, note := range r.Notes {
		lines = append(lines, "NOT MODELLED: "+note+" (--physics plays it on PhysX)")
	}
	switch {
	case r.Ignored != "" && failed:
		return []string{head + "failed (not run): " + r.Ignored + "; type undo or reset"}
	case r.Ignored != "":
		return []string{head + "failed (not run): " + r.Ignored}
	case len(m.turn.Action.Calls) > 0 || len(m.turn.Replies) > 0:
		return lines
	case r.Reward > 0:
		return []string{head + "ok " + m.turn.Action.String() + ": " + r.Goals[0].Reason}
	}
	return []string{head + "failed " + m.turn.Action.String()}
}

var goalStates = map[int]string{-1: "failed", 0: "unmet", 1: "met"}

func reasonLines(r *episode.Round, voice *vocab.Draw) (lines []string) {
	for _, g := range r.Goals {
		if g.Reward < 1 {
			lines = append(lines, "  "+goalStates[g.Reward]+" "+goalName(g, voice)+": "+g.Reason)
		}
	}
	if !r.Scored && len(r.Outcomes) > 0 && !slices.ContainsFunc(r.Outcomes, func(o scenario.Outcome) bool { return !o.Refused }) {
		lines = append(lines, "  not judged: no call started")
	} else if !r.Scored && len(r.Outcomes) > 0 {
		lines = append(lines, "  unmet: the user waits for an answer")
	}
	return lines
}

func goalName(g episode.GoalStatus, voice *vocab.Draw) string {
	if g.Goal == nil {
		return "stage"
	}
	return "goal " + voice.Text(g.Goal.Name)
}

func endLines(r *episode.Round) (lines []string) {
	if r.Failure != "" {
		lines = append(lines, fmt.Sprintf("STAGE FAILED: %s (undo or reset to go on)", r.Failure))
	}
	for _, ev := range r.Events {
		lines = append(lines, eventLine(ev))
	}
	return lines
}

func eventLine(ev episode.Event) string {
	instruction := " with instruction " + ev.Instruction
	if ev.Instruction == "" {
		instruction = " with no new instruction"
	}
	switch ev.Kind {
	case episode.Finished:
		return "FINISHED TASK"
	case episode.Skipped:
		return fmt.Sprintf("SKIPPED STAGE %d (text only; --answers plays it)%s", ev.Stage, instruction)
	case episode.Carried:
		return fmt.Sprintf("PASSED STAGE %d in the same step", ev.Stage)
	case episode.Report:
		return `ANSWER DUE: the goals are met; tell the user with say("...")`
	case episode.Interrupted:
		instruction += " (an interruption)"
	}
	return fmt.Sprintf("NEXT STAGE : %d%s", ev.Stage, instruction)
}

func (s *Session) stepJSON(m move, r *episode.Round) StepJSON {
	step := StepJSON{Env: m.env, Stage: r.Stage, Step: m.turn.Line(), OK: m.turn.OK(), Ignored: r.Ignored, Published: r.Published,
		Reward: r.Reward, Budget: r.Budget, Failure: r.Failure, Events: r.Events, Answer: r.Answer, NotModelled: r.Notes}
	outcomes := r.Outcomes
	if r == &m.turn.Rounds[len(m.turn.Rounds)-1] {
		outcomes = slices.Concat(outcomes, skillReplies(m.turn))
	}
	for _, o := range outcomes {
		step.Results = append(step.Results, resultJSON{o.Call.String(), o.OK, o.Message, o.Fault, o.Data})
	}
	for _, g := range r.Goals {
		step.Goals = append(step.Goals, goalJSON{strings.TrimPrefix(goalName(g, s.envs[m.env].Vocabulary()), "goal "), g.Reward, g.Reason})
	}
	return step
}
