package episode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/scenario"
)

// Status is where an episode stands, for a person to read.
type Status struct {
	Stage, Stages int
	Name          string
	Instruction   string // the latest that the user has said
	Finished      bool
	Failure       string
	Reward        int // what the goals give now
	Goals         []GoalStatus
	Awaits        string // the answer that is due, if one is
	Budget        Budget
	Log           []scenario.Entry
	Faults        []string
	Held          []string // skills on hold
	Attributes    scenario.Attributes
}

// Status judges the present stage without changing anything.
func (e *Episode) Status() (s Status, err error) {
	defer source.Catch(&err)
	voice := e.config.Vocabulary
	s = Status{Stage: e.stage, Stages: len(e.Task.Stages), Finished: e.Finished(), Failure: e.failure, Budget: e.budget, Log: e.View().Log, Attributes: e.Attributes()}
	for i := min(e.stage, s.Stages-1); i >= 0 && s.Instruction == ""; i-- {
		s.Instruction = voice.Text(e.Task.Stages[i].Instruction)
	}
	if voice != nil {
		s.Log = slices.Clone(s.Log)
		for i := range s.Log {
			entry := &s.Log[i]
			entry.Tool, entry.Value, entry.Items = voice.Tool(entry.Tool), voice.Text(entry.Value), voice.List(entry.Items)
		}
	}
	for _, run := range e.held {
		s.Held = append(s.Held, run.shown.String())
	}
	stage := e.Stage()
	if stage == nil {
		s.Reward = 1
		return s, nil
	}
	s.Name = stage.Name
	if stage.IsText() || e.reporting {
		s.Awaits = e.expected().String()
	}
	if !stage.IsText() {
		s.Reward, s.Goals, err = e.backend.Judge()
		s.Goals = e.shownGoals(s.Goals)
	}
	for _, f := range e.backend.Faults() {
		text := strings.TrimSuffix(f.Name+" on "+strings.Join(voice.List(f.Targets), ", "), " on ")
		if f.Struck >= 0 {
			text += fmt.Sprintf(" (struck %d)", f.Struck)
		}
		s.Faults = append(s.Faults, text)
	}
	return s, err
}

// Robots returns the robots' names.
func (e *Episode) Robots() []string {
	var names []string
	for _, r := range e.Task.Env.Scene.Robots {
		names = append(names, r.Name)
	}
	return names
}

// Attributes returns the attributes as the agent is shown them, with the robots as known_robots.
func (e *Episode) Attributes() scenario.Attributes {
	shown := scenario.Attributes{}
	for key, values := range e.View().Attributes {
		shown[key] = append([]string{}, e.config.Vocabulary.List(values)...)
	}
	shown["known_robots"] = e.Robots()
	return shown
}

// Memory returns what the agent knows from the start.
func (e *Episode) Memory() []string { return e.config.Vocabulary.List(e.Task.Env.Memory) }

// Tools returns all that the agent can call: the tools, then any skills and their cancellation.
func (e *Episode) Tools() []scenario.Signature {
	var all []scenario.Signature
	for _, t := range e.Task.Env.Tools {
		all = append(all, e.config.Vocabulary.Signature(t.Signature))
	}
	for _, s := range e.config.Skills {
		all = append(all, e.config.Vocabulary.Signature(s.Signature))
	}
	if len(e.config.Skills) > 0 {
		all = append(all, scenario.Signature{Name: scenario.CancelTool, Description: "Drop the robot's skill that is on hold."})
	}
	return all
}

// Values returns the likely values of a parameter from Tools.
func (e *Episode) Values(p scenario.Param) []string {
	if p.Enum != nil {
		return p.Enum
	}
	if guesser, ok := e.backend.(Guesser); ok && p.Type != "bool" {
		return e.config.Vocabulary.List(guesser.Guess(p))
	}
	return e.config.Vocabulary.List(p.Values(e.View()))
}

// Hint returns the next step of the stage's solution. On a stage that waits for words it always has one.
func (e *Episode) Hint() (step scenario.Step, ok bool, err error) {
	defer source.Catch(&err)
	step, ok = e.hint()
	return step, ok, nil
}

func (e *Episode) hint() (scenario.Step, bool) {
	if e.Over() {
		return scenario.Step{}, false
	}
	if e.reporting {
		return scenario.Step{Say: e.oracleWords()}, true
	}
	stage := e.Stage()
	voice := e.config.Vocabulary
	step, ok := stage.Solution.Next(e.View())
	if !ok && stage.IsText() {
		return scenario.Step{Say: e.oracleWords()}, true
	}
	if len(e.held) > 0 && len(step.Calls) > 0 {
		return scenario.Step{Calls: []scenario.Call{{Robot: e.held[0].call.Robot, Tool: scenario.CancelTool}}}, true
	}
	return voice.Step(step), ok
}
