// Package kitchen is the provider kitchen: a drawer, a microwave, an oven, shelves and a hob, all worked by the arm with full contact.
package kitchen

import "github.com/scenarios/scenarios/scenario"

// Provider is kitchen.
var Provider = scenario.Provider{
	ID:          "kitchen",
	Description: "Open, fill and shut a drawer, a microwave and an oven; use shelves and a hob; push a plate.",
	Presets: []scenario.Preset{
		scenario.NewPreset("BowlInDrawer", "Put the bowl in the drawer, and shut it.", bowlInDrawer),
		scenario.NewPreset("HeatInMicrowave", "Put the mug in the microwave, shut it and start it.", heatInMicrowave),
		scenario.NewPreset("DishInOven", "Put the dish in the oven, and shut it.", dishInOven),
		scenario.NewPreset("CupOnShelf", "Put the cup on the lower shelf, from the side.", cupOnShelf),
		scenario.NewPreset("PanOnHob", "Turn the hob on, and set the pan on it.", panOnHob),
		scenario.NewPreset("PlateToMark", "Push the plate to a mark.", plateToMark),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("MainDefinition", "Chores, rules on where things are kept and what may be heated, refusals and questions.", start,
			giveHome, banHeating, store, putAway, storeEither, heat, heatBanned, bake, cook, serve, askHome, askWhere),
	},
}

func init() { scenario.Register(Provider) }
