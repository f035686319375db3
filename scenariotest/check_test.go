package scenariotest_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/scenariotest"
)

func TestCheckFailsATestOnWhatItFinds(t *testing.T) {
	for _, c := range []struct {
		name, instruction, pressed string
		options                    scenariotest.CheckOptions
		failure, log               string
	}{
		{name: "sound", instruction: "Press sw0.", pressed: "sw0"},
		{name: "an error", instruction: "Press sw0.", pressed: "sw1", failure: "mine.Task: error solvable/solution-loses"},
		{name: "its check skipped", instruction: "Press sw0.", pressed: "sw1", options: scenariotest.CheckOptions{Skip: []string{"solvable"}}, log: "did not check"},
		{name: "a warning", instruction: "Do it.", pressed: "sw0", log: "warning wording/untold"},
		{name: "a strict warning", instruction: "Do it.", pressed: "sw0", options: scenariotest.CheckOptions{Strict: true}, failure: "warning wording/untold"},
		{name: "an unknown check", options: scenariotest.CheckOptions{Only: []string{"spwan"}}, failure: `unknown check "spwan"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			build := func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
				return scenario.Task{Env: kit.ButtonPanel(), Stages: []scenario.Stage{{Name: "Press", Instruction: c.instruction, TargetCalls: 1,
					Goals: []scenario.Goal{kit.Pressed("sw0")}, Solution: scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: c.pressed}))}}}, nil
			}
			provider := scenario.Provider{ID: "mine", Presets: []scenario.Preset{scenario.NewPreset("Task", "", build)}}
			c.options.Count = 3
			got := wantFailure(t, func(t testing.TB) { scenariotest.Check(t, provider, c.options) }, strings.Fields(c.failure)...)
			if !strings.Contains(got.logs, c.log) {
				t.Errorf("logged %q, want %q", got.logs, c.log)
			}
		})
	}
}
