package warehouse

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// sortingStages returns one stage for each object of the order, with no instruction yet. Every stage also has the guards as goals.
func sortingStages(o order, guards ...scenario.Goal) []scenario.Stage {
	job := kit.Job{
		Stage: scenario.Stage{
			Name:        "ObjectToZone",
			Goals:       guards,
			TargetCalls: 2,
			MaxCalls:    4,
			Faults:      []scenario.Fault{kit.OneShotFailure()},
		},
		Move: func(v scenario.View, object, area string) scenario.Call {
			if v.Holding() == object {
				return depose.Call(deposeArgs{area})
			}
			return takeObject.Call(takeArgs{object})
		},
	}
	for _, object := range o.objects() {
		job.Quotas = append(job.Quotas, kit.Quota{Bodies: []string{object}, Place: o[object]})
	}
	return job.Stages()
}

// asOrdered fails once an object of the order is in another carton, or the stage has sorted one that the order leaves alone.
func asOrdered(o order) scenario.Goal {
	moved := o.objects()
	roles := scenario.Roles{Guards: kit.Without(objects, moved...)}
	return scenario.NewGoal("AsOrdered", roles, func(v scenario.View) scenario.Verdict {
		for _, object := range moved {
			if area := areaOf(v, object); area != "" && area != o[object] {
				return scenario.Failed(object + " is in " + area + ", and belongs in " + o[object])
			}
		}
		for _, entry := range v.StageLog {
			if entry.Tool == depose.Name && o[entry.Value] == "" {
				return scenario.Failed(entry.Value + " was not to be sorted now")
			}
		}
		return scenario.Met("nothing is sorted wrongly")
	})
}

// carryOut returns the stages that carry out an order, and leave the world as it then is.
func carryOut(instruction string, o order) []scenario.Stage {
	stages := sortingStages(o, asOrdered(o))
	stages[0].Instruction = instruction
	return stages
}

// cycle returns the stages of an order that ends an interaction: after them the agent reports, and new parts arrive.
func cycle(instruction string, o order) []scenario.Stage {
	stages := carryOut(instruction, o)
	last := &stages[len(stages)-1]
	last.Report = true
	last.ResetAtEnd = true
	return stages
}

// twoCycles returns the stages of two orders that one instruction gives, to be carried out in turn.
func twoCycles(instruction string, first, second order) []scenario.Stage {
	return linked(carryOut(instruction, first), cycle("", second))
}

// clarified returns a stage in which the agent must ask, and then the cycle that the user's reply lets it run.
func clarified(question scenario.Stage, reply string, o order) []scenario.Stage {
	return linked([]scenario.Stage{question}, cycle("This time only, send "+reply+".", o))
}

// linked joins two lists of stages into one interaction.
func linked(first, second []scenario.Stage) []scenario.Stage {
	stages := slices.Concat(first, second)
	stages[len(first)].Linked = true
	return stages
}
