// Package colorsorting is the scenario color_sorting: cubes of two colours, moved between two trays and the table.
package colorsorting

import (
	"github.com/scenarios/scenarios/scenario"
)

// Provider is color_sorting.
var Provider = scenario.Provider{
	ID:          "color_sorting",
	Description: "Find cubes of two colours, and move them between two trays and the table.",
	Presets: []scenario.Preset{
		scenario.NewPreset("CleanTablePreset", "Put every cube in the tray of its colour.", cleanTable),
		scenario.NewPreset("CrossColorPreset", "Put equal groups in the opposite trays, and the rest on the table.", crossColor),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("SortingDefinition", "Moves and sorting of eight cubes, under a rule that puts one colour first.", start,
			giveOrder, moveSequence, moveSet, sortAll),
	},
}

func init() { scenario.Register(Provider) }
