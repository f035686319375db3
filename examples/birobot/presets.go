package birobot

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type misplacedOptions struct {
	NbMisplaced int `default:"2" min:"1" max:"9" doc:"the most fruit that start in a wrong zone"`
}

func prepareRecipe(r *rand.Rand, o misplacedOptions) (scenario.Task, error) {
	order := kit.PickN(r, zones, 3)
	recipeZone := order[0]
	damagedZone := order[1]
	restZone := order[2]
	damaged := kit.PickN(r, names, kit.Between(r, 1, 3))
	recipe := kit.PickN(r, kit.Without(names, damaged...), kit.Between(r, 2, 3))
	end := newLayout(damaged...)
	for i, f := range end {
		switch {
		case f.Damaged:
			end[i].Zone = damagedZone
		case slices.Contains(recipe, f.Name):
			end[i].Zone = recipeZone
		default:
			end[i].Zone = restZone
		}
	}
	var parts []string
	for _, kind := range kinds {
		if n := end.count(fruit{Kind: kind}, recipeZone); n > 0 {
			parts = append(parts, fmt.Sprintf("%d x %s", n, kind))
		}
	}
	begin := end.after(end.drawMoves(r, o.NbMisplaced, anyFruit)...)
	stages := []scenario.Stage{
		kit.Tell(access),
		question("AskDamagedObjects", "Name each damaged fruit and the zone that it lies in.",
			slices.Concat(begin.names(isDamaged), begin.zones(isDamaged)), slices.Concat(names, zones)),
	}
	instruction := fmt.Sprintf("I am making a salad. I need exactly %s in %s, all intact. Damaged fruit goes to %s, and all other fruit to %s.",
		kit.List(parts), recipeZone, damagedZone, restZone)
	return scenario.Task{Env: newEnv(begin), Stages: append(stages, job{begin, end}.stages("GatherRecipe", instruction)...)}, nil
}

func sortFruitsByType(r *rand.Rand, o misplacedOptions) (scenario.Task, error) {
	homes := kit.PickN(r, zones, 3)
	end := newLayout().sorted(homes)
	begin := end.after(end.drawMoves(r, o.NbMisplaced, anyFruit)...)
	stages := append([]scenario.Stage{kit.Tell(access)}, job{begin, end}.stages("SortByKind", sortOrder(homes))...)
	return scenario.Task{Env: newEnv(begin), Stages: stages}, nil
}

func sortOrder(homes []string) string {
	parts := make([]string, len(kinds))
	for i, kind := range kinds {
		parts[i] = "every " + kind + " in " + homes[i]
	}
	return "Sort the fruit: I want " + kit.List(parts) + "."
}

// sortTwoDamaged counts the damaged fruit and watches nothing else, as MAGMA's preset does.
func sortTwoDamaged(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	damaged := []string{"banana_0", "apple_0"}
	l := newLayout(damaged...)
	for i, zone := range [...]string{left, left, right, right, left, right, left, right, mutual} {
		l[i].Zone = zone
	}
	work := kit.Job{Quotas: []kit.Quota{{Bodies: damaged, Place: mutual}}, Look: look(), Move: carry}
	work.Stage = scenario.Stage{
		Name:        "SortDamaged",
		Instruction: "Two pieces are damaged, one on each side. Have each arm bring the one on its side to mutual_zone.",
		Report:      true,
		TargetCalls: 1,
		MaxCalls:    maxCalls,
		Faults:      faults(work.Useful),
	}
	stages := work.Stages()
	stages[0].MaxCalls = maxCalls // the look is not extra in MAGMA's budget
	return scenario.Task{Env: newEnv(l), Stages: stages}, nil
}
