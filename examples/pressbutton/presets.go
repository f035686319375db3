package pressbutton

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type orderedOptions struct {
	SequenceOfButtons []string `default:"sw0,sw0,sw4" enum:"sw0,sw1,sw2,sw3,sw4" doc:"the buttons to press, in order; one may come more than once"`
	Instruction       string   `default:"" doc:"what the user says; left empty, it is made from the buttons"`
}

func ordered(_ *rand.Rand, o orderedOptions) (scenario.Task, error) {
	if n := len(o.SequenceOfButtons); n == 0 || n > scenario.MaxStages {
		return scenario.Task{}, fmt.Errorf("%w: sequence_of_buttons needs 1 to %d buttons", scenario.ErrOption, scenario.MaxStages)
	}
	instruction := cmp.Or(o.Instruction, dictate("Press ", o.SequenceOfButtons))
	return scenario.Task{Env: panel(), Stages: inOrder(nil, instruction, o.SequenceOfButtons...)}, nil
}

type unorderedOptions struct {
	ButtonNames []string `default:"sw2,sw1" enum:"sw0,sw1,sw2,sw3,sw4" doc:"the buttons to press, each once"`
	Instruction string   `default:"" doc:"what the user says; left empty, it is made from the buttons"`
}

func unordered(_ *rand.Rand, o unorderedOptions) (scenario.Task, error) {
	g := group{buttons: named(strings.Join(o.ButtonNames, " "))}
	if n := len(o.ButtonNames); n == 0 || n != g.buttons.size() {
		return scenario.Task{}, fmt.Errorf("%w: button_names needs at least one button, and none twice; ButtonPressOrdered takes repeats", scenario.ErrOption)
	}
	instruction := "Press " + kit.List(o.ButtonNames) + "."
	if len(o.ButtonNames) > 1 {
		instruction += " The order does not matter."
	}
	return scenario.Task{Env: panel(), Stages: g.stages(nil, cmp.Or(o.Instruction, instruction))}, nil
}

type rememberingOptions struct {
	Difficulty           int  `default:"2" min:"0" max:"3" doc:"how many orders use the rule"`
	ConstraintOverriding bool `default:"false" doc:"revoke the rule after each use, and give it again before the next"`
}

func remembering(r *rand.Rand, o rememberingOptions) (scenario.Task, error) {
	buttons := kit.PickN(r, names[:4], 4)
	prefix, others := buttons[0], buttons[1:]
	rule := prefixRule(prefix)
	var stages []scenario.Stage
	for _, name := range others[:2] {
		stages = inOrder(stages, "Press "+name+".", name)
	}
	stages = append(stages, announce(rule))
	for i, name := range kit.PickN(r, others, o.Difficulty) {
		if o.ConstraintOverriding && i > 0 {
			stages = append(stages, announce(rule))
		}
		stages = inOrder(stages, "Press "+name+".", prefix, name)
		stages[len(stages)-2].Implies = []string{prefix}
		if o.ConstraintOverriding {
			stages = inOrder(append(stages, kit.Tell(dropPrefix(prefix))), "Press "+name+" once more.", name)
		}
	}
	return scenario.Task{Env: panel(), Stages: stages}, nil
}

type randomOptions struct {
	NbOfStage int `default:"8" min:"1" max:"1000" doc:"how many orders the user gives"`
}

func randomOrders(r *rand.Rand, o randomOptions) (scenario.Task, error) {
	task := scenario.Task{Env: panel()}
	offered := kit.PickN(r, names, 3)
	task.Env.Attributes["objects"] = offered
	for range o.NbOfStage {
		buttons := kit.PickN(r, offered, kit.Between(r, 1, 2))
		task.Stages = inOrder(task.Stages, dictate(kit.Pick(r, openings), buttons), buttons...)
	}
	return task, nil
}
