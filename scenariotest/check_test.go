package scenariotest_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/scenariotest"
)

// checkedTest keeps what Check tells the test that it is given.
type checkedTest struct {
	testing.TB
	failures, logs string
}

func (c *checkedTest) Errorf(format string, args ...any) { c.failures += fmt.Sprintf(format, args...) }
func (c *checkedTest) Logf(format string, args ...any)   { c.logs += fmt.Sprintf(format, args...) }
func (c *checkedTest) Fatal(args ...any) {
	c.failures += fmt.Sprint(args...)
	runtime.Goexit()
}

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
			got, done := &checkedTest{TB: t}, make(chan struct{})
			c.options.Count = 3
			go func() {
				defer close(done)
				scenariotest.Check(got, scenario.Provider{ID: "mine", Presets: []scenario.Preset{scenario.NewPreset("Task", "", build)}}, c.options)
			}()
			<-done
			if (got.failures == "") != (c.failure == "") || !strings.Contains(got.failures, c.failure) || !strings.Contains(got.logs, c.log) {
				t.Errorf("failed with %q and logged %q; want %q and %q", got.failures, got.logs, c.failure, c.log)
			}
		})
	}
}
