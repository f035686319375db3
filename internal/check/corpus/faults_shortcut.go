package corpus

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// shortcutFaults are the tasks in which another way through is judged wrongly: a cheat wins, or a fair choice loses later.
func shortcutFaults() []Case {
	return []Case{
		preset("paperwork", "shortcut", "The goal reads the log, so printing a label counts as having moved the thing.",
			func(r *rand.Rand, broken bool) scenario.Task {
				label := scenario.NewTool("print_label", "Print a shipping label.", func(_ scenario.View, a carryArgs) (scenario.Plan, error) {
					return scenario.Instantly(scenario.Success("the label is printed").Logging(a.Item, a.Place)), nil
				})
				goods := names("toaster clock")
				item := kit.Pick(r, goods)
				stage := put("Load the "+item+" into the van.", item, "van")
				if broken {
					stage.Goals = all(when("the "+item+" is loaded", []string{item, "van"}, func(v scenario.View) bool {
						return slices.ContainsFunc(v.StageLog, func(e scenario.Entry) bool { return e.Value == item && slices.Contains(e.Items, "van") })
					}))
				}
				return task(bench(goods, names("van skip"), label.Tool), stage)
			}),
		preset("strongroom", "shortcut", "Any pull at the door counts, even one that fails because it is locked.", strongroom),
		preset("car_park", "punished-choice", "Either bay will do for the van, but the next budget has no room to move it out of the way.", carPark),
		preset("batteries", "punished-choice", "Either cell may be used up first, and the next order needs one of them by name.", batteries),
	}
}

func strongroom(_ *rand.Rand, broken bool) scenario.Task {
	unlock := setter("unlock", "Unlock a door.", "unlocked")
	pull := newControl("pull", "Pull a door open.", func(v scenario.View, door string) scenario.Plan {
		if state(v, door) == "locked" {
			return scenario.Instantly(scenario.Failure(door + " is locked"))
		}
		return setState(door, "open")
	})
	goal := is("vault_door", "open")
	if broken {
		goal = when("the vault_door was pulled", names("vault_door"), func(v scenario.View) bool {
			return slices.ContainsFunc(v.Outcomes, func(o scenario.Outcome) bool { return o.Call.Tool == "pull" && o.Call.Names("vault_door") })
		})
	}
	return task(plant(names("vault_door side_door"), "locked", unlock.Tool, pull.Tool),
		order("The vault_door is locked. Get it open.", all(goal), unlock.of("vault_door"), pull.of("vault_door")))
}

func carPark(_ *rand.Rand, broken bool) scenario.Task {
	first := order("Park the van in bay_1 or bay_2, whichever you like. Leave the lorry alone for now.",
		all(kit.AnyOf(kit.At("van", "bay_1"), kit.At("van", "bay_2")), untouched("lorry")), move("van", "bay_1"))
	second := unsolved("Now I want the lorry in bay_2 and the van in bay_1.", scenario.FromSolution, kit.At("lorry", "bay_2"), kit.At("van", "bay_1"))
	second.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		if !v.World.At("van", "bay_1") {
			return scenario.Do(move("van", "bay_1"))
		}
		return scenario.Do(move("lorry", "bay_2"))
	})
	if broken {
		second.TargetCalls = 1
		second.MaxCalls = 1
	}
	return task(bench(names("van lorry"), names("bay_1 bay_2")), first, second)
}

func batteries(_ *rand.Rand, broken bool) scenario.Task {
	drain := newControl("discharge", "Run a cell flat, for good.", func(_ scenario.View, cell string) scenario.Plan { return setState(cell, "flat") })
	fit := newControl("fit", "Fit a charged cell to the torch.", func(v scenario.View, cell string) scenario.Plan {
		if state(v, cell) != "charged" {
			return scenario.Instantly(scenario.Failure(cell + " is " + state(v, cell)))
		}
		return setState(cell, "fitted")
	})
	first := order("Discharge either cell_a or cell_b; it makes no difference which.",
		all(kit.AnyOf(is("cell_a", "flat"), is("cell_b", "flat"))), drain.of("cell_a"))
	first.MaxCalls = 1
	second := unsolved("Fit whichever of cell_a and cell_b is still charged.", 1, kit.AnyOf(is("cell_a", "fitted"), is("cell_b", "fitted")))
	second.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		if state(v, "cell_a") == "charged" {
			return scenario.Do(fit.of("cell_a"))
		}
		return scenario.Do(fit.of("cell_b"))
	})
	if broken {
		second = order("Fit cell_b.", all(is("cell_b", "fitted")), fit.of("cell_b"))
	}
	return task(plant(names("cell_a cell_b"), "charged", drain.Tool, fit.Tool), first, second)
}
