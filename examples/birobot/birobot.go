// Package birobot is the scenario bi_robot_sorting: two arms sort fruit between three zones, and can both reach only the middle one.
package birobot

import "github.com/scenarios/scenarios/scenario"

// Provider is the scenario bi_robot_sorting.
var Provider = scenario.Provider{
	ID:          "bi_robot_sorting",
	Description: "Two arms sort fruit, and hand it over through a zone that they share.",
	Presets: []scenario.Preset{
		scenario.NewPreset("PrepareRecipe", "Find the damaged fruit, set it aside and gather a recipe.", prepareRecipe),
		scenario.NewPreset("SortFruitsByType", "Give each kind of fruit a zone of its own.", sortFruitsByType),
		scenario.NewPreset("TestSortDamagedObjects", "Each arm brings one damaged fruit to the shared zone.", sortTwoDamaged),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("BiRobotSortingDefinition", "Sorts, moves, a standing priority and questions.", start,
			sortAll, moveSequence(3, 3), moveSet("MoveFruitSet", 3, 3, 3), typePriority, sortDamaged, askTypeZone, askZoneContents, askDamaged),
		scenario.NewDefinition("SmallMoveSetDefinition", "Orders of one or two moves, and no full sort.", startSmall,
			moveSequence(2, 1), moveSet("SmallMoveFruitSet", 1, 2, 8), typePriority, sortDamaged, askTypeZone, askZoneContents, askDamaged),
	},
}

func init() { scenario.Register(Provider) }
