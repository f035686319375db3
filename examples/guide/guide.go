// Package guide is the code of docs/writing-scenarios.md and docs/writing-definitions.md: a kitchen table to clear.
// It is not among the examples of the scenarios command; cmd/guide runs it.
package guide

import "github.com/scenarios/scenarios/scenario"

// Provider is the scenario guide.
var Provider = scenario.Provider{
	ID:          "guide",
	Description: "Clear a kitchen table.",
	Presets: []scenario.Preset{
		scenario.NewPreset("First", "Put one thing in the basket.", first),
		scenario.NewPreset("Drawer", "Put the mug away, then shut the drawer.", mugThenDrawer),
		scenario.NewPreset("Talk", "Answer, refuse and ask.", talk),
		scenario.NewPreset("Apples", "Gather any two apples, despite faults.", gather),
		scenario.NewPreset("TwoArms", "Fill the basket from both sides.", twoArms),
	},
	Definitions: []scenario.Definition{
		scenario.NewDefinition("Chores", "Give rules, use them and revoke them.", start, giveRule, putAway, revoke),
	},
}
