package agent

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/scenario"
)

// playing is an agent's conversation with one episode. The executor judges; this only carries words and calls.
type playing struct {
	*conversation
	e       *episode.Episode
	player  *dialogue.Player
	budgets map[int]episode.Budget // the last of each stage
	// lastAnswer is what the judge made of the agent's latest answer.
	lastAnswer judge.Outcome
}

// play lets the agent take turns until the task is finished or a stage is lost.
func (talk *conversation) play(ctx context.Context, c play.Case, rn Runner, cfg config.Config) error {
	p := &playing{conversation: talk, budgets: map[int]episode.Budget{}}
	type start struct {
		game    *play.Game
		episode *episode.Episode
		events  []episode.Event
	}
	begun, err := authored(ctx, func() (s start, err error) {
		s.game, err = play.Open(c)
		if err == nil {
			err = s.game.UseVerifier(ctx, cfg)
		}
		if err == nil {
			s.episode, s.events, err = s.game.Start(0)
		}
		return s, err
	})
	if err != nil {
		return atFault(err)
	}
	talk.game = begun.game
	p.e = begun.episode
	e := p.e
	player, first := dialogue.Start(e, begun.events)
	p.player = player
	component, err := play.Find(c.Component)
	if err != nil {
		return err
	}
	talk.offer(player.Opening(component.Provider, c.Skills).Skills)
	talk.Session.Memory = e.Memory()
	talk.script = string(script.Format(begun.game.Stamped(), nil))
	talk.progress = &Progress{}
	defer p.total(e.Task.Stages)
	p.prepare(ctx, first)
	for !e.Over() {
		if err := ctx.Err(); err != nil {
			return err
		}
		reply, err := talk.Session.Ask(ctx, rn, talk.last)
		talk.last.Results = nil
		if err != nil {
			return err
		}
		if reply.Say != "" {
			talk.Output = strings.TrimPrefix(talk.Output+"\n"+reply.Say, "\n")
		}
		if err := p.take(ctx, reply); err != nil {
			return err
		}
	}
	return p.conclude(ctx)
}

// offer adds the provider's skills to the case's own, which win where two have one name.
func (talk *conversation) offer(skills []runner.Skill) {
	for _, offered := range skills {
		if !slices.ContainsFunc(talk.Session.Skills, func(own runner.Skill) bool { return own.Name == offered.Name }) {
			talk.Session.Skills = append(slices.Clip(talk.Session.Skills), offered)
		}
	}
}

// prepare notes the progress so far, and makes the agent's next turn.
func (p *playing) prepare(ctx context.Context, next runner.Turn) {
	p.count()
	next.Solution = func() (runner.Reply, error) { return p.solution(ctx) }
	p.last = next
}

func (p *playing) solution(ctx context.Context) (runner.Reply, error) {
	step, err := authored(ctx, func() (scenario.Step, error) { return play.NextContext(ctx, p.e) })
	if errors.Is(err, errStuck) {
		err = atFault(err)
	}
	return dialogue.ReplyOf(step), err
}

// take hands the agent's decision to the executor, and records what it led to.
func (p *playing) take(ctx context.Context, reply runner.Reply) error {
	exchange, err := authored(ctx, func() (dialogue.Exchange, error) { return p.player.Take(reply) })
	for _, t := range exchange.Transitions {
		p.script += p.player.ScriptLine(t) + "\n"
		if len(t.Action.Calls) > 0 || t.Resumed {
			p.kept += t.Line() + "\n"
		}
	}
	if errors.As(err, new(*dialogue.UnreadableError)) {
		return err
	}
	if err != nil {
		return atFault(err)
	}
	for _, t := range exchange.Transitions {
		p.log(t)
	}
	p.prepare(ctx, exchange.Next)
	return nil
}

// log writes a step into the transcript, and notes its budgets.
func (p *playing) log(t episode.Transition) {
	results := dialogue.Results(t)
	for i, o := range dialogue.Ordered(t) {
		if len(t.Action.Calls) > 0 {
			p.Session.Log(runner.ToolCall, o.Call.String())
		}
		p.Session.Log(runner.ToolResult, results[i].String())
	}
	p.progress.Faults += faultsIn(t)
	for _, r := range t.Rounds {
		p.answers.Count(r.Answer)
		if r.Answer != nil {
			p.lastAnswer = r.Answer.Outcome
		}
		if a := r.Answer; a != nil && (a.Outcome == judge.Unsure || a.Outcome == judge.NotJudged || a.By == judge.ByModel) {
			p.Session.Log(runner.Note, "the answer is "+a.String())
		}
		if r.Budget.State != "" {
			p.budgets[r.Stage] = r.Budget
		}
		p.Session.Log(runner.Note, verdict(r))
	}
}

func verdict(r episode.Round) string {
	switch {
	case r.Failure != "":
		return fmt.Sprintf("stage %d is lost: %s", r.Stage, r.Failure)
	case r.Reward == 1 && len(r.Events) > 0 && r.Events[0].Kind == episode.Report:
		return fmt.Sprintf("the goals of stage %d are met, and the agent must say so", r.Stage)
	case r.Reward == 1:
		return fmt.Sprintf("stage %d is passed", r.Stage)
	}
	return ""
}

// conclude words how the episode ended.
func (p *playing) conclude(ctx context.Context) error {
	if p.e.Finished() {
		return nil
	}
	status, err := authored(ctx, p.e.Status)
	if err != nil {
		return atFault(err)
	}
	p.Unfinished = fmt.Sprintf("stage %d (%s): %s", status.Stage, status.Name, status.Failure)
	p.cause = string(p.e.End())
	if p.e.End() == episode.WrongAnswer && p.lastAnswer == judge.Unsure {
		p.cause = causeUnsure
	}
	if i := slices.IndexFunc(status.Goals, func(g episode.GoalStatus) bool { return g.Reward == 0 }); i >= 0 && status.Reward == 0 {
		p.Unfinished += "; " + status.Goals[i].Reason
	}
	if p.Session.Hint != "" {
		p.Unfinished += "; " + p.Session.Hint
	}
	return nil
}

// count notes how far the episode has come.
func (p *playing) count() {
	p.progress.Finished = p.e.Finished()
	p.progress.Passed = p.e.Index()
	p.progress.Stages = len(p.e.Task.Stages)
}

// total adds up the calls of the stages that were played. It does not touch the episode, which may still be running.
func (p *playing) total(stages []scenario.Stage) {
	for _, stage := range slices.Sorted(maps.Keys(p.budgets)) {
		b := p.budgets[stage]
		p.progress.Calls += b.Used
		p.progress.Target += b.Target
		if b.Used > b.Target && p.OverTarget == "" {
			p.OverTarget = fmt.Sprintf("stage %d (%s) took %d calls, and its target is %d", stage, stages[stage].Name, b.Used, b.Target)
		}
	}
}
