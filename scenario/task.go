package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/sim"
)

// MaxStages is the longest task.
const MaxStages = 10000

// Env is the setting of a task: the scene, and what the agent has to work with.
type Env struct {
	Name       string
	Scene      sim.Scene
	Tools      []Tool
	Attributes Attributes
	Memory     []string // what the agent knows from the start

	// Vocabulary is the text of a vocabulary file in MAGMA's YAML format, for --randomized.
	Vocabulary string
	// Names gives an attribute's full list when Attributes has only a part of it, or none: for example, areas that may be added later.
	// The rows of the vocabulary file follow these lists, and goals may use their names.
	Names Attributes

	origin // set only for a Python task
}

// Task is an Env and the stages to pass in it, in order.
type Task struct {
	Env    Env
	Stages []Stage
}

// StageError is a mistake in one stage of a task.
// For the commands.
type StageError struct {
	Index int
	Name  string
	Err   error
}

func (e *StageError) Error() string { return fmt.Sprintf("stage %d (%s): %v", e.Index, e.Name, e.Err) }
func (e *StageError) Unwrap() error { return e.Err }

// Validate returns the first mistake in the task that shows without playing it. One in a stage is a [*StageError].
func (t *Task) Validate() error {
	// A Python task has been validated by MAGMA's rules, which differ from ours.
	isPython := source.ForeignOf(&t.Env) != nil
	if !isPython {
		if err := t.Env.validate(); err != nil {
			return err
		}
	}
	if len(t.Stages) == 0 || len(t.Stages) > MaxStages {
		return fmt.Errorf("a task needs 1 to %d stages, and this has %d", MaxStages, len(t.Stages))
	}
	for i := range t.Stages {
		s := &t.Stages[i]
		var err error
		if original, ok := source.ForeignOf(s).(interface{ Problem() error }); ok {
			err = original.Problem()
		} else {
			err = t.Env.checkStage(s)
		}
		needsWords := (i == 0 && !isPython) || (i > 0 && t.Stages[i-1].Report)
		if err == nil && s.Instruction == "" && needsWords {
			err = errors.New("it needs an Instruction, since it comes first or after a Report")
		}
		if err != nil {
			return &StageError{i, s.Name, err}
		}
	}
	return nil
}

func (e *Env) checkStage(s *Stage) error {
	if err := s.validate(); err != nil {
		return err
	}
	return e.checkNames(s)
}

func (s *Stage) validate() error {
	text := s.IsText()
	switch {
	case s.Name == "":
		return errors.New("it has no Name")
	case text && (len(s.Goals) > 0 || s.Report):
		return errors.New("a stage with an Answer cannot have Goals or a Report")
	case !text && len(s.Goals) == 0:
		return errors.New("it needs Goals or an Answer")
	case s.Answer.Kind == KindFunction && s.Answer.Function == nil:
		return errors.New("its Answer has no Function")
	case s.Answer.Kind == KindRubric && strings.TrimSpace(s.Answer.Rubric) == "":
		return errors.New("its Answer has an empty Rubric")
	case !text && len(s.Lookups) > 0:
		return errors.New("only a stage with an Answer can have Lookups")
	case !text && s.TargetCalls == 0:
		return errors.New("TargetCalls is missing: set it, or use scenario.FromSolution")
	case text && s.TargetCalls > 0 && len(s.Lookups) == 0:
		return errors.New("it targets calls but has no Lookups: an answer is not a call")
	case s.TargetCalls == FromSolution && s.Solution.IsZero():
		return errors.New("TargetCalls is FromSolution, but it has no Solution")
	case s.TargetCalls < FromSolution || s.MaxCalls < 0:
		return errors.New("a count of calls cannot be negative")
	case s.MaxCalls > 0 && s.TargetCalls > s.MaxCalls:
		return fmt.Errorf("TargetCalls %d is more than MaxCalls %d", s.TargetCalls, s.MaxCalls)
	}
	for i := range s.Goals {
		if s.Goals[i].Judge == nil {
			return fmt.Errorf("goal %d has no Judge", i)
		}
	}
	for i := range s.Faults {
		if f := &s.Faults[i]; f.Name == "" || f.Times < 0 || !(f.Chance >= 0 && f.Chance <= 1) {
			return fmt.Errorf("fault %d needs a Name, a Chance from 0 to 1, and Times that is not negative", i)
		}
	}
	for _, reason := range s.Waive {
		if strings.TrimSpace(reason) == "" {
			return errors.New("each of its waivers needs a reason")
		}
	}
	return nil
}

func (e *Env) validate() error {
	if len(e.Scene.Robots) == 0 {
		return errors.New("the scene has no robot")
	}
	for _, r := range e.Scene.Robots {
		if !words.IsIdentifier(r.Name) {
			return fmt.Errorf("robot %q cannot be named in a call: use an identifier", r.Name)
		}
	}
	for i := range e.Tools {
		if err := e.Tools[i].check(); err != nil {
			return err
		}
		if e.Tool(e.Tools[i].Name) != &e.Tools[i] {
			return fmt.Errorf("two tools are named %s", e.Tools[i].Name)
		}
	}
	return nil
}

// Tool returns the tool with this name, or nil.
func (e *Env) Tool(name string) *Tool {
	for i := range e.Tools {
		if e.Tools[i].Name == name {
			return &e.Tools[i]
		}
	}
	return nil
}

func (e *Env) hasRobot(name string) bool {
	return slices.ContainsFunc(e.Scene.Robots, func(r sim.Robot) bool { return r.Name == name })
}

// knows reports whether a name is that of a body, an attribute value or a robot.
func (e *Env) knows(name string) bool {
	for i := range e.Scene.Bodies {
		if e.Scene.Bodies[i].Name == name {
			return true
		}
	}
	for _, lists := range [2]Attributes{e.Attributes, e.Names} {
		for _, values := range lists {
			if slices.Contains(values, name) {
				return true
			}
		}
	}
	return e.hasRobot(name)
}

// logsFreeValues reports whether the named tool may log values that the Env does not list, such as numbers.
func (e *Env) logsFreeValues(name string) bool {
	tool := e.Tool(name)
	if tool == nil {
		return false
	}
	takesAnyValue := func(p Param) bool { return len(p.From) == 0 && len(p.Label) == 0 }
	return len(tool.Params) == 0 || slices.ContainsFunc(tool.Params, takesAnyValue)
}

// checkNames returns an error for the first body, tool or robot that the stage names and the Env lacks.
func (e *Env) checkNames(s *Stage) error {
	for i := range s.Goals {
		g := &s.Goals[i]
		subjects := g.Subjects
		if e.logsFreeValues(g.LoggedBy) {
			subjects = nil
		}
		for _, names := range [3][]string{subjects, g.Places, g.Guards} {
			for _, name := range names {
				if !e.knows(name) {
					return fmt.Errorf("goal %s: %s", g.Name, suggest.Unknown("body", name, namesOf(e.Scene.Bodies, func(b sim.Body) string { return b.Name })))
				}
			}
		}
	}
	if err := e.checkTools("Lookups", s.Lookups...); err != nil {
		return err
	}
	for i := range s.Faults {
		if err := e.checkTools("Faults", s.Faults[i].Tools...); err != nil {
			return err
		}
	}
	for _, step := range s.Solution.steps {
		if err := e.checkCalls(step.Calls); err != nil {
			return err
		}
	}
	return e.checkCalls(s.Solution.calls)
}

func (e *Env) checkCalls(calls []Call) error {
	for i := range calls {
		if robot := calls[i].Robot; robot != "" && !e.hasRobot(robot) {
			return errors.New("Solution: " + suggest.Unknown("robot", robot, namesOf(e.Scene.Robots, func(r sim.Robot) string { return r.Name })))
		}
		if err := e.checkTools("Solution", calls[i].Tool); err != nil {
			return err
		}
	}
	return nil
}

func (e *Env) checkTools(where string, names ...string) error {
	for _, name := range names {
		if e.Tool(name) == nil {
			return errors.New(where + ": " + suggest.Unknown("tool", name, namesOf(e.Tools, func(t Tool) string { return t.Name })))
		}
	}
	return nil
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}
