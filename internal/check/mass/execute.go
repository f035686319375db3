package mass

import (
	"errors"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/scenario"
)

// played is how a task's solution went in the simulator.
type played struct {
	ran           bool
	stage         int    // the last that was entered, or -1
	unsolvable    string // the name of the stage with no solution at which it stopped
	calls, faults int
	answers       judge.Tally
	steps         []step
}

// step is one turn of the solution, as it is exported.
type step struct {
	Stage  int        `json:"stage"`
	Calls  []madeCall `json:"calls,omitempty"`
	Say    string     `json:"say,omitempty"`
	Reward int        `json:"reward"`
	// Answer is the verdict on Say, unless the rules or the author's function found it right.
	Answer *judge.Verdict `json:"answer,omitempty"`
}

type madeCall struct {
	Robot     string         `json:"robot"`
	Tool      string         `json:"tool"`
	Arguments map[string]any `json:"arguments"`
	OK        bool           `json:"ok"`
	Message   string         `json:"message"`
	Data      any            `json:"data,omitempty"`
	Fault     string         `json:"fault,omitempty"`
	text      string
}

func (p *played) run(component play.Component, c play.Case, task *scenario.Task, keepSteps bool) error {
	p.ran = true
	p.stage = -1
	game, err := component.Adopt(c, task)
	if err != nil {
		return err
	}
	e, _, err := game.Start(0)
	if err == nil {
		err = play.Solve(e, func(turn episode.Transition) { p.note(turn, keepSteps) })
	}
	if e != nil {
		p.stage = min(e.Index(), len(task.Stages)-1)
	}
	if unsolved, ok := errors.AsType[*play.Unsolved](err); ok && unsolved.NoSolution {
		p.unsolvable = unsolved.Name
		return nil
	}
	return err
}

func (p *played) note(turn episode.Transition, keep bool) {
	p.calls += len(turn.Replies)
	made := step{Stage: turn.Last().Stage, Say: turn.Action.Say, Reward: turn.Last().Reward}
	verdict := turn.Last().Answer
	p.answers.Count(verdict)
	if verdict != nil && verdict.Outcome != judge.Right {
		made.Answer = verdict
	}
	for _, o := range turn.Replies {
		if o.Fault != "" {
			p.faults++
		}
		if keep {
			arguments := map[string]any{}
			for _, a := range o.Call.Args {
				arguments[a.Name] = a.Value
			}
			made.Calls = append(made.Calls, madeCall{o.Call.Robot, o.Call.Tool, arguments, o.OK, o.Message, o.Data, o.Fault, o.Call.String()})
		}
	}
	if keep {
		p.steps = append(p.steps, made)
	}
}
