// Package hall is the scenario hall_sorting: two mobile robots with trays take goods between the tables of four halls.
package hall

import "github.com/scenarios/scenarios/scenario"

// Provider is the scenario hall_sorting.
var Provider = scenario.Provider{
	ID:          "hall_sorting",
	Description: "Two mobile robots with trays sort goods between four halls.",
	Presets: []scenario.Preset{
		scenario.NewPreset("BalancedTypesByHall", "Leave one item of each kind in each hall.", balanced),
		scenario.NewPreset("SortTypesByHall", "Give each kind of item a hall of its own.", sortedByKind),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("MainDefinition", "Deliveries to store by standing rules, with exceptions, interruptions and questions.", start,
			giveRules, sortKind, sortDelivery, redirect, additionalDelivery, askHallOfKinds(2), deliverRecipe(3, places), askKindsOfHall),
		scenario.NewDefinition("SmallHallSortingDefinition", "Eight items, orders for one or two of them, and no interruptions.", startSmall,
			giveRules, sortSomeOfKind, deliverRecipe(1, 2), askHallOfKinds(1), askKindsOfHall),
	},
}

func init() { scenario.Register(Provider) }
