package warehouse

import (
	"slices"
	"strconv"
	"sync"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// sorting returns one stage for each object of the order, with no instruction yet.
func sorting(o order, guards ...scenario.Goal) []scenario.Stage {
	job := kit.Job{
		Stage: scenario.Stage{Name: "ObjectToZone", Goals: guards, TargetCalls: 2, MaxCalls: 4, Faults: []scenario.Fault{kit.OneShotFailure()}},
		Move: func(v scenario.View, object, area string) scenario.Call {
			if v.Holding() == object {
				return depose.Call(deposeArgs{area})
			}
			return takeObject.Call(takeArgs{object})
		},
	}
	for _, object := range o.objects() {
		job.Quotas = append(job.Quotas, kit.Quota{Bodies: []string{object}, Place: o.area(object)})
	}
	return job.Stages()
}

// asOrdered fails once an object of the order is in another carton, or the stage has sorted one that the order leaves alone.
func asOrdered(o order) scenario.Goal {
	return scenario.NewGoal("AsOrdered", scenario.Roles{Guards: kit.Without(objects, o.objects()...)}, func(v scenario.View) scenario.Verdict {
		for i, want := range o {
			if got := areaOf(v, objects[i]); want != "" && got != "" && got != want {
				return scenario.Failed(objects[i] + " is in " + got + ", and belongs in " + want)
			}
		}
		for _, entry := range v.StageLog {
			if entry.Tool == depose.Name && o.area(entry.Value) == "" {
				return scenario.Failed(entry.Value + " was not to be sorted now")
			}
		}
		return scenario.Met("nothing is sorted wrongly")
	})
}

// There are only 215 orders, and building their goals is most of the cost of sampling, so each is built once.
var built struct {
	sync.Mutex
	stages map[order][]scenario.Stage
}

// part appends the stages that carry out an order, and leave the world as it then is.
func part(stages []scenario.Stage, instruction string, o order) []scenario.Stage {
	built.Lock()
	defer built.Unlock()
	chain, ok := built.stages[o]
	if !ok {
		if built.stages == nil {
			built.stages = map[order][]scenario.Stage{}
		}
		chain = sorting(o, asOrdered(o))
		built.stages[o] = chain
	}
	first := len(stages)
	stages = append(stages, chain...)
	stages[first].Instruction, stages[first].Linked = instruction, first > 0
	return stages
}

// cycle is part for an order that ends an interaction: the agent reports, and new parts arrive.
func cycle(stages []scenario.Stage, instruction string, o order) []scenario.Stage {
	stages = part(stages, instruction, o)
	last := &stages[len(stages)-1]
	last.Report, last.ResetAtEnd = true, true
	return stages
}

// implying marks the objects as meant by words such as "every object".
func implying(names []string, stages []scenario.Stage) []scenario.Stage {
	for i := range stages {
		stages[i].Implies = names
	}
	return stages
}

// editing returns one stage for each area to add, or else to remove. They may come in any order.
func editing(instruction string, names []string, remove bool) []scenario.Stage {
	stageName, goalName := "AddLocation", "AreasAdded "
	if remove {
		stageName, goalName = "RemoveLocation", "AreasRemoved "
	}
	left := func(v scenario.View) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return v.Attributes.Has(areasKey, name) != remove })
	}
	solution := scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		switch todo := left(v); {
		case len(todo) == 0:
			return scenario.Step{}, false
		case remove:
			return scenario.Do(removeLocation.Call(removeArgs{todo[0]}))
		default:
			return scenario.Do(addLocation.Call(addArgs{todo[0]}))
		}
	})
	stages := make([]scenario.Stage, len(names))
	for i := range stages {
		goal := scenario.NewGoal(goalName+strconv.Itoa(i+1), scenario.Roles{Subjects: names}, func(v scenario.View) scenario.Verdict {
			for _, entry := range v.StageLog {
				if entry.Attribute != "" && (entry.Removed != remove || !slices.Contains(names, entry.Value)) {
					return scenario.Failed("that change to " + entry.Value + " was not asked for")
				}
			}
			if todo := left(v); len(names)-len(todo) <= i {
				return scenario.Pending("still to change: " + kit.List(todo))
			}
			return scenario.Met("the known areas are " + kit.List(v.Attributes[areasKey]))
		})
		stages[i] = scenario.Stage{Name: stageName, Goals: []scenario.Goal{goal}, EditsAttributes: true, TargetCalls: 1, Solution: solution}
	}
	stages[0].Instruction, stages[len(stages)-1].Report = instruction, true
	return stages
}
