// Package warehouse is the provider warehouse_sorting: three parts, five cartons, and a user whose rules keep changing.
package warehouse

import "github.com/scenarios/scenarios/scenario"

// Provider is warehouse_sorting.
var Provider = scenario.Provider{
	ID:          "warehouse_sorting",
	Description: "Sort parts into cartons under rules, bans and interruptions.",
	Presets: []scenario.Preset{
		scenario.NewPreset("NoManuPreset", "Play a list of rules, questions, cycles and area edits that the options give.", scripted),
		scenario.NewPreset("InterruptPreset", "The user cuts into a cycle after its first object.", interruptedCycle),
		scenario.NewPreset("WarehouseSortingSimpPreset1", "A question, a rule, one move, then a full cycle.", firstRule),
		scenario.NewPreset("WarehouseSortingSimpPreset2", "The one object with no rule gets a new area.", newArea),
		scenario.NewPreset("WarehouseSortingSimpPreset3", "One rule changes before each cycle.", changingRules),
		scenario.NewPreset("WarehouseSortingSimpPreset4", "Cycles cover one area's objects, apart from one-off orders.", narrowCycles),
		scenario.NewPreset("WarehouseSortingSimpPreset5", "Cycles for food and for drinks.", foodAndDrinks),
		scenario.NewPreset("WarehouseSortingSimpPreset6", "Single moves, with waits between them.", singleMoves),
		scenario.NewPreset("WarehouseSortingSimpPreset7", "An area closes, an order for it is refused, and it opens again.", closedArea),
		scenario.NewPreset("WarehouseSortingSimpAdd", "Replace an area, then use the new one.", replaceArea),
		scenario.NewPreset("WarehouseSortingSimpAdd2", "Add two areas, then use them.", addTwoAreas),
		scenario.NewPreset("WarehouseSortingSimpAdd3", "Refuse orders for areas that were removed.", removedAreas),
		scenario.NewPreset("WarehouseSortingSimpInterdictionPreset1", "Refuse to move a banned object until the ban is lifted.", bannedObject),
		scenario.NewPreset("WarehouseSortingSimpInterdictionPreset2", "Refuse to use a banned area.", bannedArea),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("SimpleSortingDefinition", "Rules, cycles, questions, area edits and interruptions.", start,
			addAreas, removeAreas,
			scenario.NewRequest("WarehouseObjectAssignmentRequest", giveRules(objectAreas, 2.5)),
			scenario.NewRequest("CycleRequest", cycleByRules),
			scenario.NewRequest("CycleWithPermanentRulesRequest", cycleWithRules(2)),
			scenario.NewRequest("AskObjectAreaAssignementRequest", askObjects),
			oneOffCycles, interruption,
			scenario.NewRequest("AskObjectAreaAssignementRequestInverse", askAreas)),
		scenario.NewDefinition("SortingWithInterdictionsDefinition", "Rules and cycles while one object at a time may be banned.", start,
			counted("WarehouseObjectAssignmentRequest", giveRules(objectAreas, 2)),
			toggleBan,
			counted("CycleWithPermanentRulesRequest", cycleWithRules(1.5)),
			counted("CycleRequest", cycleByRules),
			counted("AskObjectAreaAssignementRequest", askObjects),
			counted("AskObjectAreaAssignementRequestInverse", askAreas)),
		scenario.NewDefinition("SortingCategoryDefinition", "Objects have categories, and categories have areas.", start,
			addAreas, removeAreas, cycleByCategories,
			scenario.NewRequest("WarehouseObjectCategoryRequest", giveRules(objectCategories, 2)),
			scenario.NewRequest("WarehouseCategoryAssignmentRequest", giveRules(categoryAreas, 2.5))),
	},
	Skills: []scenario.Skill{launchCycle.Skill},
}

func init() { scenario.Register(Provider) }
