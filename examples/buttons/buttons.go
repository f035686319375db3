// Package buttons is the tutorial provider my_buttons: the smallest whole scenario.
package buttons

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// Provider is my_buttons.
var Provider = scenario.Provider{
	ID:          "my_buttons",
	Description: "The tutorial: press the button that is named.",
	Presets: []scenario.Preset{
		scenario.NewPreset("FirstTask", "Press one named button.", firstTask),
		scenario.NewPreset("ButtonSequence", "Press two buttons in turn, then say so.", sequence),
	},
	Definitions: []scenario.Definition{scenario.NewDefinition("Definition", "Press each of three buttons once.", start, pressOne)},
}

func init() { scenario.Register(Provider) }

func press(id string) scenario.Stage {
	return scenario.Stage{
		Name:        "PressNamedButton",
		Instruction: "Press " + id + ".",
		Goals:       []scenario.Goal{kit.Pressed(id)},
		TargetCalls: 1,
		MaxCalls:    3,
		Solution:    scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: id})),
	}
}

type options struct {
	Button string `default:"sw0" enum:"sw0,sw1,sw2,sw3,sw4" doc:"the button to ask for"`
}

func firstTask(_ *rand.Rand, o options) (scenario.Task, error) {
	return scenario.Task{Env: kit.ButtonPanel(), Stages: []scenario.Stage{press(o.Button)}}, nil
}

type pair struct {
	First  string `default:"sw0" enum:"sw0,sw1,sw2,sw3,sw4" doc:"the button to press first"`
	Second string `default:"sw1" enum:"sw0,sw1,sw2,sw3,sw4" doc:"the button to press next"`
}

func sequence(_ *rand.Rand, o pair) (scenario.Task, error) {
	first := press(o.First)
	second := press(o.Second)
	first.Instruction = "Press " + o.First + ", then " + o.Second + "."
	first.ResetAtEnd = true
	second.Instruction = ""
	second.Report = true
	return scenario.Task{Env: kit.ButtonPanel(), Stages: []scenario.Stage{first, second}}, nil
}

func start(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return kit.ButtonPanel(), scenario.State{Attributes: scenario.Attributes{"objects": {"sw0", "sw1", "sw2"}}}, nil
}

// Only Sample is handed randomness. Apply takes the button out of the sampling state; the scene keeps it.
var pressOne = scenario.NewRequest("PressRequest", scenario.RequestFuncs[string]{
	Weight: func(s *scenario.State) float64 { return min(1, float64(len(s.Attributes["objects"]))) },
	Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, s.Attributes["objects"]) },
	Stages: func(_ *scenario.State, id string) []scenario.Stage { return []scenario.Stage{press(id)} },
	Apply:  func(s *scenario.State, id string) { s.Attributes.Remove("objects", id) },
})
