package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/call"
	"github.com/scenarios/scenarios/internal/episode"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/script"
	"github.com/scenarios/scenarios/internal/words"
	"github.com/scenarios/scenarios/scenario"
)

// resumeTool stands for the empty step that resumes held skills, which a chat model cannot be relied on to give.
const resumeTool = "resume"

// playing is an agent's conversation with one episode. The executor judges; this only carries words and calls.
type playing struct {
	*conversation
	e       *episode.Episode
	tools   []runner.Tool
	params  map[string][]string    // of each tool, in order
	budgets map[int]episode.Budget // the last of each stage
}

// play lets the agent take turns until the task is finished or a stage is lost.
func (talk *conversation) play(ctx context.Context, c play.Case, rn Runner) error {
	p := &playing{conversation: talk, params: map[string][]string{}, budgets: map[int]episode.Budget{}}
	events, err := authored(ctx, func() (events []episode.Event, err error) {
		game, err := play.Open(c)
		if err == nil {
			p.e, events, err = game.Start(0)
		}
		return events, err
	})
	if err != nil {
		return atFault(err)
	}
	e := p.e
	talk.Session.Skills = withProviderSkills(talk.Session.Skills, c, e)
	for _, s := range e.Tools() {
		p.tools, p.params[s.Name] = append(p.tools, runner.Tool{Name: s.Name, Description: s.Description, Schema: s.Params.Schema()}), s.Params.Names()
	}
	talk.Session.Memory, talk.script = e.Memory(), string(script.Format(c, nil))
	talk.progress = &Progress{}
	defer p.total(e.Task.Stages)
	for p.prepare(ctx, nil, events); !e.Over(); {
		if err := ctx.Err(); err != nil {
			return err
		}
		reply, err := talk.Session.Ask(ctx, rn, talk.last)
		if talk.last.Results = nil; err != nil {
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

// withProviderSkills adds to a case's own skills the files of each provider's skill that works with the task's tools.
// The files use the real names, so they are left out when a vocabulary has replaced those.
func withProviderSkills(skills []runner.Skill, c play.Case, e *episode.Episode) []runner.Skill {
	component, err := play.Find(c.Component)
	if err != nil || !c.Skills || e.Vocabulary() != nil {
		return skills
	}
	for _, s := range component.Provider.Skills {
		offered, ok := runner.ProviderSkill(component.Provider.ID, s)
		if ok && play.HasToolsFor(&e.Task.Env, s) && !slices.ContainsFunc(skills, func(own runner.Skill) bool { return own.Name == offered.Name }) {
			skills = append(slices.Clip(skills), offered)
		}
	}
	return skills
}

// prepare notes the progress so far, and makes the agent's next turn.
func (p *playing) prepare(ctx context.Context, results []runner.Result, events []episode.Event) {
	p.count()
	t := runner.Turn{Results: results, Robots: p.e.Robots(), Attributes: p.e.Attributes(), Holding: p.e.Holding()}
	t.Solution = func() (runner.Reply, error) { return p.solution(ctx) }
	for _, ev := range events {
		t.Instruction = strings.TrimSpace(t.Instruction + "\n" + ev.Instruction)
	}
	if t.Tools = p.tools; t.Holding {
		t.Tools = append(slices.Clip(t.Tools), runner.Tool{Name: resumeTool, Description: "Go on with the skills that are on hold."})
	}
	p.last = t
}

func (p *playing) solution(ctx context.Context) (runner.Reply, error) {
	step, err := authored(ctx, func() (scenario.Step, error) { return play.Next(p.e) })
	if errors.Is(err, errStuck) {
		err = atFault(err)
	}
	reply := runner.Reply{Say: step.Say}
	for _, c := range step.Calls {
		reply.Calls = append(reply.Calls, runnerCall(c))
	}
	return reply, err
}

// take hands the agent's decision to the executor, and records both.
func (p *playing) take(ctx context.Context, reply runner.Reply) error {
	step, line := p.stepOf(reply)
	if len(step.Calls) > 0 {
		if _, err := call.Parse(line, nil); err != nil {
			return fmt.Errorf("the agent's call %.200s cannot be read: %w", line, err)
		}
	}
	if len(step.Calls) > 0 || line == resumeTool {
		p.kept += line + "\n"
	}
	// A script reads solve() as its own command, and solve () as the call of a tool that the agent made up.
	if name, bare := strings.CutSuffix(line, "()"); bare && words.IsIdentifier(name) {
		if _, known := p.params[name]; !known {
			line = name + " ()"
		}
	}
	p.script += line + "\n"
	turn, err := authored(ctx, func() (episode.Turn, error) { return p.e.Do(step) })
	if err != nil {
		return atFault(err)
	}
	results := p.report(step, turn.Replies)
	var events []episode.Event
	for _, r := range turn.Rounds {
		if r.Budget.State != "" {
			p.budgets[r.Stage] = r.Budget
		}
		events = append(events, r.Events...)
		p.Session.Log(runner.Note, verdict(r))
	}
	p.prepare(ctx, results, events)
	return nil
}

// stepOf returns the reply as a step, and as a line of a script.
func (p *playing) stepOf(reply runner.Reply) (step scenario.Step, line string) {
	resumes := len(reply.Calls) == 0 && reply.Say == "" ||
		len(reply.Calls) > 0 && !slices.ContainsFunc(reply.Calls, func(c runner.Call) bool { return c.Tool != resumeTool })
	if resumes && p.e.Holding() {
		return step, resumeTool
	}
	if len(reply.Calls) == 0 {
		step.Say = reply.Say
	}
	for _, c := range reply.Calls {
		made := scenario.Call{Tool: identifier(c.Tool)}
		if c.Robot != "" {
			made.Robot = identifier(c.Robot)
		}
		// Arguments go in the tool's own order, so that equal calls read alike in baselines.
		names := slices.Concat(p.params[c.Tool], slices.Sorted(maps.Keys(c.Args)))
		for i, name := range names {
			if value, given := c.Args[name]; given && !slices.Contains(names[:min(i, len(p.params[c.Tool]))], name) {
				made.Args = append(made.Args, scenario.Arg{Name: identifier(name), Value: value})
			}
		}
		step.Calls = append(step.Calls, made)
	}
	return step, step.String()
}

// identifier turns a name that no script could hold into one that is just as unknown, so the call is refused and still replays.
func identifier(name string) string {
	if words.IsIdentifier(name) && name != "say" {
		return name
	}
	return "invalid_" + strings.Map(func(c rune) rune {
		if words.IsIdentifier("_" + string(c)) {
			return c
		}
		return '_'
	}, fmt.Sprintf("%.80s", name))
}

// report logs the calls, and returns their results in the order of the calls: a skill's comes when it ends.
func (p *playing) report(step scenario.Step, replies []scenario.Outcome) (results []runner.Result) {
	place := func(o scenario.Outcome) int {
		return slices.IndexFunc(step.Calls, func(c scenario.Call) bool {
			return c.On(cmp.Or(c.Robot, o.Call.Robot)).String() == o.Call.String()
		})
	}
	slices.SortStableFunc(replies, func(a, b scenario.Outcome) int { return place(a) - place(b) })
	for _, o := range replies {
		r := runner.Result{Call: runnerCall(o.Call), OK: o.OK, Message: o.Message}
		if o.Data != nil {
			data, _ := json.Marshal(o.Data) // a JSON value
			r.Message = strings.TrimSpace(r.Message + " " + cut(string(data)))
		}
		if results = append(results, r); len(step.Calls) > 0 {
			p.Session.Log(runner.ToolCall, o.Call.String())
		}
		p.Session.Log(runner.ToolResult, r.String())
	}
	return results
}

// cut keeps a result's data, which may be a whole image, to what a model can read.
func cut(data string) string {
	const most = 4000
	if len(data) > most {
		return fmt.Sprintf("(%d bytes of data, too much to show)", len(data))
	}
	return data
}

func runnerCall(c scenario.Call) runner.Call {
	args := map[string]any{}
	for _, a := range c.Args {
		args[a.Name] = a.Value
	}
	return runner.Call{Robot: c.Robot, Tool: c.Tool, Args: args}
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
		p.script += "expect finished\n"
		return nil
	}
	status, err := authored(ctx, p.e.Status)
	if err != nil {
		return atFault(err)
	}
	p.Unfinished = fmt.Sprintf("stage %d (%s): %s", status.Stage, status.Name, status.Failure)
	if i := slices.IndexFunc(status.Goals, func(g episode.GoalStatus) bool { return g.Reward == 0 }); i >= 0 && status.Reward == 0 {
		p.Unfinished += "; " + status.Goals[i].Reason
	}
	return nil
}

// count notes how far the episode has come.
func (p *playing) count() {
	p.progress.Finished, p.progress.Passed, p.progress.Stages = p.e.Finished(), p.e.Index(), len(p.e.Task.Stages)
}

// total adds up the calls of the stages that were played. It does not touch the episode, which may still be running.
func (p *playing) total(stages []scenario.Stage) {
	for _, stage := range slices.Sorted(maps.Keys(p.budgets)) {
		b := p.budgets[stage]
		p.progress.Calls, p.progress.Target = p.progress.Calls+b.Used, p.progress.Target+b.Target
		if b.Used > b.Target && p.OverTarget == "" {
			p.OverTarget = fmt.Sprintf("stage %d (%s) took %d calls, and its target is %d", stage, stages[stage].Name, b.Used, b.Target)
		}
	}
}
