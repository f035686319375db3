// Package pressbutton is the scenario press_button: five latching buttons, pressed in an order that the user dictates or that standing rules decide.
package pressbutton

import (
	_ "embed"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// Provider is press_button.
var Provider = scenario.Provider{
	ID:          "press_button",
	Description: "Press buttons in the order that the user dictates, or that standing rules decide.",
	Presets: []scenario.Preset{
		scenario.NewPreset("ButtonPressOrdered", "Press a list of buttons in its order.", ordered),
		scenario.NewPreset("ButtonPressNoOrdering", "Press a set of buttons in any order.", unordered),
		scenario.NewPreset("ButtonPressPreset1", "Remember a rule that puts one button before every order.", remembering),
		scenario.NewPreset("ButtonPressPreset2", "Follow a run of random orders of one or two buttons.", randomOrders),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("Definition", "Orders and interruptions, under at most two rules that come and go.", start,
			askButtons, askExactOrder, givePairOrder, giveParityOrder, givePrefix, forgetRules),
	},
}

func init() { scenario.Register(Provider) }

//go:embed vocabulary.yaml
var vocabulary string

func panel() scenario.Env {
	env := kit.ButtonPanel()
	env.Vocabulary = vocabulary
	env.Names = scenario.Attributes{"objects": allButtons}
	return env
}

func start(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return panel(), scenario.State{}, nil
}
