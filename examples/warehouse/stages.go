package warehouse

import (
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

// chains builds the stages for each key once. There are few keys, and their goals would be most of the cost of sampling.
type chains[K comparable] struct {
	mu    sync.Mutex
	built map[K][]scenario.Stage
}

func (c *chains[K]) get(key K, build func(K) []scenario.Stage) []scenario.Stage {
	c.mu.Lock()
	defer c.mu.Unlock()
	chain, ok := c.built[key]
	if !ok {
		if c.built == nil {
			c.built = map[K][]scenario.Stage{}
		}
		chain = build(key)
		c.built[key] = chain
	}
	return chain
}

var sortings chains[order]

// part appends the stages that carry out an order, and leave the world as it then is.
func part(stages []scenario.Stage, instruction string, o order) []scenario.Stage {
	chain := sortings.get(o, func(o order) []scenario.Stage { return sorting(o, asOrdered(o)) })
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
