package episode

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// pending is one call on its way through a round. Its Outcome is in real names.
type pending struct {
	Attempt
	shown  scenario.Call // as the agent made it
	public bool          // Message is already in the agent's words
	skill  *activeSkill  // the skill that made the call
}

func (p *pending) refuse(message string, public bool) {
	p.Refused = true
	p.Message = message
	p.public = public
}

// Do takes one step. Words sent together with calls are ignored. An empty step resumes held skills, and otherwise loses the stage.
func (e *Episode) Do(step scenario.Step) (Transition, error) { return e.do(step, false) }

// Cut is Do with each motion stopped before its last push, grasp or release, to see whether half an action wins.
func (e *Episode) Cut(step scenario.Step) (Transition, error) { return e.do(step, true) }

func (e *Episode) do(step scenario.Step, cut bool) (t Transition, err error) {
	defer source.Catch(&err)
	t = Transition{Action: step, From: e.stage}
	t.Resumed = len(step.Calls) == 0 && step.Say == "" && e.Holding()
	r := e.newRound()
	switch {
	case r.Ignored != "":
		t.Rounds = []Round{r}
	case len(step.Calls) > 0 || t.Resumed:
		err = e.act(&t, cut)
	case !e.config.Answers:
		r.Ignored = "words are not judged in this run: start it with --answers"
		t.Rounds = []Round{r}
	default:
		err = e.answer(&r, step.Say)
		t.Rounds = []Round{r}
	}
	e.remember(t)
	t.To = e.stage
	t.End = e.End()
	return t, err
}

func (e *Episode) newRound() Round {
	r := Round{Stage: e.stage, Budget: e.budget}
	if e.Finished() {
		r.Ignored = "the task is finished"
		r.Reward = 1
	} else if e.Failed() {
		r.Ignored = "the stage has failed: " + e.failure
		r.Reward = e.lostBy.reward()
	}
	return r
}

// Skip moves on from the present stage without judging it, even from a lost one. Its reset and the next transition apply.
func (e *Episode) Skip() (events []Event, err error) {
	defer source.Catch(&err)
	if e.Finished() {
		return nil, nil
	}
	return e.leave(nil)
}

// Settle lets time pass until nothing moves, and reports whether anything did. It judges nothing.
func (e *Episode) Settle() (bool, error) { return e.backend.Settle() }

// act runs the agent's calls, and then the skills among them for as long as nothing interrupts.
func (e *Episode) act(turn *Transition, cut bool) error {
	calls := turn.Action.Calls
	batch := make([]pending, 0, len(calls))
	var skills []*activeSkill
	defer func() {
		for _, s := range skills {
			s.stop()
		}
	}()
	if len(calls) == 0 {
		for _, run := range e.held {
			skills = append(skills, e.revive(run))
		}
		e.held = nil
	}
	busy := make([]string, 0, 4)
	for _, c := range calls {
		p := e.admit(c, busy)
		busy = append(busy, p.Call.Robot)
		if !p.Refused && p.Call.Tool == scenario.CancelTool && e.cancel(&p) {
			turn.Replies = append(turn.Replies, e.show(&p))
		} else if s := e.start(&p); s != nil {
			skills = append(skills, s)
		} else {
			batch = append(batch, p)
		}
	}
	for goOn := true; goOn; batch = batch[:0] {
		r := e.newRound()
		batch = e.nextCalls(skills, batch, turn, &r)
		if len(batch) == 0 && len(turn.Rounds) > 0 {
			last := turn.Rounds[len(turn.Rounds)-1]
			last.Published = append(last.Published, r.Published...)
			break
		}
		if len(batch) > 0 {
			if err := e.round(&r, batch, cut); err != nil {
				return err
			}
		}
		for i := range batch {
			if s := batch[i].skill; s != nil {
				s.feed(batch[i].Outcome)
			} else {
				turn.Replies = append(turn.Replies, r.Outcomes[i])
			}
		}
		goOn = len(skills) > 0 && !e.Over() && !e.wantsTheAgent(r.Events)
		if !goOn {
			e.hold(skills, turn, &r)
		}
		turn.Rounds = append(turn.Rounds, r)
	}
	return nil
}

// wantsTheAgent reports whether the user has spoken, or waits for words.
func (e *Episode) wantsTheAgent(events []Event) bool {
	return e.reporting || len(events) > 0 && e.Stage().IsText() || slices.ContainsFunc(events, func(ev Event) bool { return ev.Instruction != "" })
}

// admit finds a call's robot, and its tool in real names, or refuses it.
func (e *Episode) admit(c scenario.Call, busy []string) pending {
	robots := e.Task.Env.Scene.Robots
	c.Robot = e.RobotOf(c)
	p := pending{shown: c}
	var err error
	p.Call, err = e.config.Vocabulary.Real(c)
	switch {
	case c.Robot == "":
		p.refuse(fmt.Sprintf("say which robot, as in %s; the robots are %s", c.On(robots[0].Name), strings.Join(e.Robots(), ", ")), true)
	case !e.hasRobot(c.Robot):
		p.refuse(suggest.Unknown("robot", c.Robot, e.Robots()), true)
	case !e.offers(c.Tool):
		var names []string
		for _, s := range e.Tools() {
			names = append(names, s.Name)
		}
		p.refuse(suggest.Unknown("tool", c.Tool, names), true)
	case err != nil:
		p.refuse(err.Error(), true)
	case slices.Contains(busy, c.Robot):
		p.refuse(c.Robot+" already has a call in this step", true)
	case c.Tool != scenario.CancelTool && e.heldBy(c.Robot) >= 0:
		p.refuse(fmt.Sprintf("%s has a skill on hold: resume it, or call %s()", c.Robot, scenario.CancelTool), true)
	}
	return p
}

// RobotOf returns the robot that gets a call: the one that it names, or else the only one, or the one named panda. It may be "".
func (e *Episode) RobotOf(c scenario.Call) string {
	robots := e.Task.Env.Scene.Robots
	switch {
	case c.Robot != "":
		return c.Robot
	case len(robots) == 1:
		return robots[0].Name
	case e.hasRobot("panda"):
		return "panda"
	}
	return ""
}

func (e *Episode) hasRobot(name string) bool {
	return slices.ContainsFunc(e.Task.Env.Scene.Robots, func(r sim.Robot) bool { return r.Name == name })
}

func (e *Episode) offers(shown string) bool {
	for i := range e.Task.Env.Tools {
		if e.config.Vocabulary.Tool(e.Task.Env.Tools[i].Name) == shown {
			return true
		}
	}
	return slices.ContainsFunc(e.config.Skills, func(s scenario.Skill) bool {
		return shown == scenario.CancelTool || e.config.Vocabulary.Tool(s.Name) == shown
	})
}

// refuseFor refuses a call for what its tool or skill said of it.
func (e *Episode) refuseFor(p *pending, err error) {
	voice := e.config.Vocabulary
	if bad := (*scenario.ArgumentError)(nil); errors.As(err, &bad) {
		err = &scenario.ArgumentError{Param: voice.Param(p.Call.Tool, bad.Param), Problem: voice.Text(bad.Problem)}
	}
	p.refuse(err.Error(), errors.As(err, new(*scenario.ArgumentError)))
}

// show returns a call's outcome in the agent's words.
func (e *Episode) show(p *pending) scenario.Outcome {
	o := p.Outcome
	o.Call, o.Data = p.shown, e.config.Vocabulary.Data(o.Data)
	if !p.public {
		o.Message = e.config.Vocabulary.Text(o.Message)
	}
	return o
}
