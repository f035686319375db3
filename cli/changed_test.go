package cli_test

import (
	"math/rand/v2"
	"os"

	"github.com/scenarios/scenarios/cli"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// editedMain is an author's binary before and after an edit, which $EDIT names.
func editedMain() {
	weight := 1.0
	change := func(*scenario.Stage) {}
	switch os.Getenv("EDIT") {
	case "weight":
		weight = 1.2
	case "wording":
		change = func(s *scenario.Stage) { s.Instruction = "Please: " + s.Instruction }
	case "budget":
		change = func(s *scenario.Stage) { s.MaxCalls = 7 }
	case "name":
		change = func(s *scenario.Stage) { s.Name = "Push" }
	}
	scenario.Register(scenario.Provider{ID: "edited", Definitions: []scenario.Definition{flawed("Definition", weight, change)},
		Presets: []scenario.Preset{scenario.NewPreset("One", "", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
			stage := press("sw1")
			change(&stage)
			return scenario.Task{Env: kit.ButtonPanel(), Stages: []scenario.Stage{stage}}, nil
		})}})
	cli.Main()
}
