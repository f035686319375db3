package laundry

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// A load is what goes into one wash.
type load struct {
	Clothes   []string
	Detergent string
}

func (l load) String() string { return kit.List(l.Clothes) + " with " + l.Detergent }

// nothingElse guards the drum. Nothing comes back out of it, so a stray item loses at once.
func nothingElse(allowed []string) scenario.Goal {
	return kit.NotAt(kit.Without(slices.Concat(clothes, detergents), allowed...), []string{washer})
}

// bring returns the next call that gets an item into the drum.
func bring(v scenario.View, item, _ string) scenario.Call {
	if v.Holding() == item {
		return drop.Call(scenario.NoArgs{})
	}
	return take.Call(takeArgs{item})
}

// loading is one stage for each garment that is not yet in the drum, in any order.
func loading(garments []string, already int) []scenario.Stage {
	job := kit.Job{Quotas: []kit.Quota{{Bodies: garments, Place: washer}}, Already: already, Move: bring}
	job.Stage = scenario.Stage{
		Name:        "LoadClothes",
		Goals:       []scenario.Goal{nothingElse(garments)},
		TargetCalls: 2,
		MaxCalls:    3,
		Faults:      []scenario.Fault{kit.BlockedGrasp(job.Useful, take.Name), kit.OneShotFailure()},
	}
	return job.Stages()
}

// washing adds the detergent and runs the machine. The reset that follows empties the drum and opens the lid.
func washing(l load) scenario.Stage {
	items := append(slices.Clip(l.Clothes), l.Detergent)
	washed := scenario.NewGoal("Washed", scenario.Roles{Subjects: items, Places: []string{washer}}, func(v scenario.View) scenario.Verdict {
		i := slices.IndexFunc(v.StageLog, func(entry scenario.Entry) bool { return entry.Tool == actionWash.Name })
		if i < 0 {
			return scenario.Pending("the washing machine has not run, and holds " + kit.List(v.World.Contents(washer)))
		}
		if absent := kit.Without(items, v.StageLog[i].Items...); len(absent) > 0 {
			return scenario.Failed("the wash ran without " + kit.List(absent))
		}
		return scenario.Met("the machine washed " + l.String())
	})
	return scenario.Stage{
		Name:        "Wash",
		Goals:       []scenario.Goal{washed, nothingElse(items)},
		TargetCalls: 3,
		MaxCalls:    4,
		ResetAtEnd:  true,
		Faults:      []scenario.Fault{kit.OneShotFailure()},
		Solution:    scenario.Calls(take.Call(takeArgs{l.Detergent}), drop.Call(scenario.NoArgs{}), actionWash.Call(scenario.NoArgs{})),
	}
}

// wash runs the loads in turn, and reports after the last.
func wash(instruction string, loads ...load) []scenario.Stage {
	var stages []scenario.Stage
	for _, l := range loads {
		stages = append(stages, loading(l.Clothes, 0)...)
		stages = append(stages, washing(l))
	}
	// The drum is emptied between two loads, as in MAGMA. Telling the agent so would change the released tasks.
	for i := range stages[:len(stages)-1] {
		if stages[i].ResetAtEnd {
			stages[i].Waive = map[string]string{"continuity/hidden-reset": "only a load that is already washed is put back"}
		}
	}
	stages[0].Instruction = instruction
	stages[len(stages)-1].Report = true
	return stages
}
