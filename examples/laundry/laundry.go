// Package laundry is the provider laundry: a top-loading washer whose lid the hand pushes shut,
// and a user whose orders cannot always be carried out without a question.
package laundry

import "github.com/scenarios/scenarios/scenario"

// Provider is laundry.
var Provider = scenario.Provider{
	ID:          "laundry",
	Description: "Load a washer and run it with the right detergent, asking when that is unclear.",
	Presets: []scenario.Preset{
		scenario.NewPreset("LaundryFromDetergentPreset", "Hear which detergent each garment takes, then wash all that take one.", fromDetergent),
		scenario.NewPreset("LaundryCompatibleClothesPreset", "Hear which detergent each garment takes, then wash named ones that share it.", compatibleClothes),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("MainDefinition", "Care rules, washes that need a question first, interruptions and questions.", start,
			giveRules, interruptedWash, washKnown, washUnknown, askClothes, askDetergents),
	},
}

func init() { scenario.Register(Provider) }
