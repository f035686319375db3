package python

import (
	"cmp"
	"errors"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/scenario"
)

// Stage is all that is known of a Python stage without playing it. Its place is the line that made it.
type Stage struct {
	named
	Invalid         string  `json:"problem"` // why MAGMA's own validation refuses it
	Instruction     string  `json:"instruction"`
	StatesRule      bool    `json:"states_rule"`
	Linked          bool    `json:"linked"`
	Report          bool    `json:"report"`
	Purpose         string  `json:"purpose"` // the author's prose on what the stage wants
	TargetCalls     *int    `json:"target_calls"`
	MaxCalls        int     `json:"max_calls"`
	Resets          bool    `json:"resets"`
	EditsAttributes bool    `json:"edits_attributes"`
	Errors          []named `json:"errors"`
	Goals           []named `json:"goals"`    // then its check of the log, if it has one
	Combines        named   `json:"combines"` // its own method for making one verdict of its goals', if it has one
	Answer          *answer `json:"answer"`

	built *object // a task that has this stage
	index int     // in that task
}

// answer is what a text stage wants.
type answer struct {
	Rubric   string   `json:"rubric"`
	AnyWords bool     `json:"any_words"`
	MayLook  bool     `json:"may_look"`
	Lookups  []string `json:"lookups"` // none means every tool
}

// Problem is what [scenario.Task.Validate] reports of the stage.
func (s *Stage) Problem() error {
	if s.Invalid == "" {
		return nil
	}
	return errors.New(s.Invalid)
}

// StageOf returns the Python original of a stage, or nil if it has none.
func StageOf(stage *scenario.Stage) *Stage {
	s, _ := source.ForeignOf(stage).(*Stage)
	return s
}

// builtOf returns the Python object that has all of a task's stages.
func builtOf(task *scenario.Task) *object { return StageOf(&task.Stages[len(task.Stages)-1]).built }

// stages returns our stages for those of a built task, the first of which has this index in it.
func (s *setting) stages(described []*Stage, built *object, first int) []scenario.Stage {
	stages := make([]scenario.Stage, len(described))
	for i, each := range described {
		each.built = built
		each.index = first + i
		stages[i] = s.stage(each)
	}
	return stages
}

func (s *setting) stage(from *Stage) scenario.Stage {
	stage := scenario.Stage{Name: from.Name, Instruction: from.Instruction, Linked: from.Linked, ResetAtEnd: from.Resets,
		EditsAttributes: from.EditsAttributes, TargetCalls: from.MaxCalls, MaxCalls: from.MaxCalls}
	source.Attach(&stage, from)
	if from.TargetCalls != nil {
		stage.TargetCalls = *from.TargetCalls
	}
	for _, each := range from.Errors {
		stage.Faults = append(stage.Faults, scenario.Fault{Name: each.Name})
	}
	for _, each := range from.Goals {
		goal := scenario.Goal{Name: each.Name}
		source.Attach(&goal, each.place)
		stage.Goals = append(stage.Goals, goal)
	}
	// MAGMA's target counts the closing words as a call, and ours does not.
	if from.Answer == nil {
		stage.Report = from.Report
		if from.Report && stage.TargetCalls > 1 {
			stage.TargetCalls--
		}
		return stage
	}
	stage.Answer = scenario.Rubric(cmp.Or(strings.TrimSpace(from.Answer.Rubric), from.Purpose, "The reply answers the user."))
	if from.Answer.AnyWords {
		stage.Answer = scenario.Acknowledge()
	}
	stage.Lookups = s.lookups(from.Answer)
	stage.TargetCalls = max(0, stage.TargetCalls-1)
	if len(stage.Lookups) == 0 {
		stage.TargetCalls = 0
		stage.MaxCalls = 0
	}
	return stage
}

// lookups returns the tools that a text stage allows before its answer.
func (s *setting) lookups(a *answer) []string {
	var tools []string
	for _, name := range a.Lookups {
		tools = append(tools, toolName(name))
	}
	if a.MayLook && len(tools) == 0 {
		for _, t := range s.Tools {
			tools = append(tools, toolName(t.Name))
		}
	}
	return tools
}
