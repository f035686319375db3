package hall

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type balancedOptions struct {
	MaxNbSwaps int `default:"1" min:"1" max:"8" doc:"the most pairs of items that start in each other's hall"`
}

func balanced(r *rand.Rand, o balancedOptions) (scenario.Task, error) {
	end := layout{}
	for _, kind := range kinds {
		for i, hall := range kit.PickN(r, halls, len(halls)) {
			end[hall] = append(end[hall], itemName(kind, i+1))
		}
	}
	return tidy(r, end, o.MaxNbSwaps, "Balance",
		"Even out the stock, so that "+kit.List(halls)+" each have one book, one pen, one backpack and one package on the table."), nil
}

type sortedOptions struct {
	MaxPerZone int `default:"4" min:"1" max:"4" doc:"how many items there are of each kind"`
	MaxNbSwaps int `default:"1" min:"1" max:"8" doc:"the most pairs of items that start in each other's hall"`
}

func sortedByKind(r *rand.Rand, o sortedOptions) (scenario.Task, error) {
	end := layout{}
	var parts []string
	for i, hall := range kit.PickN(r, halls, len(halls)) {
		for n := range o.MaxPerZone {
			end[hall] = append(end[hall], itemName(kinds[i], n+1))
		}
		parts = append(parts, "every "+kinds[i]+" in "+hall)
	}
	return tidy(r, end, o.MaxNbSwaps, "SortByKind", "Some things are in the wrong hall. I want "+kit.List(parts)+"."), nil
}

// tidy returns a task that starts some swaps away from end. It is done once each hall has as many of each kind as in end.
func tidy(r *rand.Rand, end layout, swaps int, name, instruction string) scenario.Task {
	items := end.items()
	work := job{search: halls}
	for _, hall := range halls {
		for _, kind := range kinds {
			if n := len(ofKind(end[hall], kind)); n > 0 {
				work.quotas = append(work.quotas, kit.Quota{Bodies: ofKind(items, kind), Place: hall, Count: n})
			}
		}
	}
	begin, moved := swapped(r, end, swaps)
	return scenario.Task{Env: newEnv(begin), Stages: work.stages(name, instruction, len(items)-moved)}
}

// swapped returns l after at most n swaps of unlike items, and how many items that misplaces.
// No hall both gains and loses one kind, so no swap undoes another.
func swapped(r *rand.Rand, l layout, n int) (after layout, misplaced int) {
	type slot struct {
		hall  string
		index int
	}
	var slots []slot
	after = layout{}
	for _, hall := range halls {
		after[hall] = kit.PickN(r, l[hall], places)
		for i := range l[hall] {
			slots = append(slots, slot{hall, i})
		}
	}
	// gain is how many more of the item's kind the hall has now than at first.
	gain := func(hall, item string) int {
		return len(ofKind(after[hall], kindOf(item))) - len(ofKind(l[hall], kindOf(item)))
	}
	undoesNothing := func(item, from, to string) bool { return gain(from, item) <= 0 && gain(to, item) >= 0 }
	slots = kit.PickN(r, slots, len(slots))
	for len(slots) > 0 && misplaced < 2*n {
		a := slots[0]
		slots = slots[1:]
		for i, b := range slots {
			x, y := &after[a.hall][a.index], &after[b.hall][b.index]
			if a.hall != b.hall && kindOf(*x) != kindOf(*y) && undoesNothing(*x, a.hall, b.hall) && undoesNothing(*y, b.hall, a.hall) {
				*x, *y = *y, *x
				misplaced += 2
				slots = slices.Delete(slots, i, i+1)
				break
			}
		}
	}
	return after, misplaced
}
