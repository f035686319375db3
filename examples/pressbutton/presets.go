package pressbutton

import (
	"cmp"
	"fmt"
	"math/rand/v2"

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
	return scenario.Task{Env: panel(), Stages: inSequence(instruction, o.SequenceOfButtons...)}, nil
}

type unorderedOptions struct {
	ButtonNames []string `default:"sw2,sw1" enum:"sw0,sw1,sw2,sw3,sw4" doc:"the buttons to press, each once"`
	Instruction string   `default:"" doc:"what the user says; left empty, it is made from the buttons"`
}

func unordered(_ *rand.Rand, o unorderedOptions) (scenario.Task, error) {
	g := group{buttons: union(o.ButtonNames)}
	if len(g.buttons) == 0 || len(g.buttons) != len(o.ButtonNames) {
		return scenario.Task{}, fmt.Errorf("%w: button_names needs at least one button, and none twice; ButtonPressOrdered takes repeats", scenario.ErrOption)
	}
	instruction := "Press " + kit.List(o.ButtonNames) + "."
	if len(o.ButtonNames) > 1 {
		instruction += " The order does not matter."
	}
	return scenario.Task{Env: panel(), Stages: g.stages(cmp.Or(o.Instruction, instruction))}, nil
}

type rememberingOptions struct {
	Difficulty           int  `default:"2" min:"0" max:"3" doc:"how many orders use the rule"`
	ConstraintOverriding bool `default:"false" doc:"revoke the rule after each use, and give it again before the next"`
}

// remembering gives two plain orders, then a prefix rule, and then orders that need the rule.
func remembering(r *rand.Rand, o rememberingOptions) (scenario.Task, error) {
	buttons := kit.PickN(r, allButtons[:4], 4)
	prefix := buttons[0]
	others := buttons[1:]
	rule := prefixRule(prefix)

	var stages []scenario.Stage
	for _, button := range others[:2] {
		stages = append(stages, inSequence("Press "+button+".", button)...)
	}
	stages = append(stages, announce(rule))
	for i, button := range kit.PickN(r, others, o.Difficulty) {
		if o.ConstraintOverriding && i > 0 {
			stages = append(stages, announce(rule))
		}
		presses := inSequence("Press "+button+".", prefix, button)
		presses[0].Implies = []string{prefix}
		stages = append(stages, presses...)
		if o.ConstraintOverriding {
			stages = append(stages, kit.Tell(dropPrefixText(prefix)))
			stages = append(stages, inSequence("Press "+button+" once more.", button)...)
		}
	}
	return scenario.Task{Env: panel(), Stages: stages}, nil
}

type randomOptions struct {
	NbOfStage int `default:"8" min:"1" max:"1000" doc:"how many orders the user gives"`
}

func randomOrders(r *rand.Rand, o randomOptions) (scenario.Task, error) {
	task := scenario.Task{Env: panel()}
	offered := kit.PickN(r, allButtons, 3)
	task.Env.Attributes["objects"] = offered
	for range o.NbOfStage {
		buttons := kit.PickN(r, offered, kit.Between(r, 1, 2))
		instruction := dictate(kit.Pick(r, openings), buttons)
		task.Stages = append(task.Stages, inSequence(instruction, buttons...)...)
	}
	return task, nil
}
