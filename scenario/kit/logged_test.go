package kit_test

import (
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func TestLoggedTakesValuesThatAreNoBodies(t *testing.T) {
	dial := scenario.NewTool("dial", "Set the dial.", func(scenario.View, struct{ Level int }) (scenario.Plan, error) {
		return scenario.Plan{}, nil
	})
	validate := func(goal scenario.Goal) error {
		env := kit.ButtonPanel()
		env.Tools = append(env.Tools, dial.Tool)
		stage := scenario.Stage{Name: "Set", Instruction: "Set it.", Goals: []scenario.Goal{goal}, TargetCalls: 1}
		task := scenario.Task{Env: env, Stages: []scenario.Stage{stage}}
		return task.Validate()
	}
	for _, goal := range []scenario.Goal{kit.Logged("dial", "4"), kit.AnyOf(kit.Logged("dial", "4"), kit.Logged("dial", "5"))} {
		if err := validate(goal); err != nil {
			t.Errorf("%s: %v", goal, err)
		}
	}
	if validate(kit.Logged("press_button", "sw9")) == nil {
		t.Error("a button that is not there was accepted")
	}
}
