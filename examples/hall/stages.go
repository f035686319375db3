package hall

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// maxCalls lets an agent tour the halls and fill both trays before it sets anything down.
const maxCalls = 30

// job is what one order asks of the robots. Two of its quotas have the same bodies, or none in common.
type job struct {
	quotas []kit.Quota
	// search lists the halls to look into before the first item is set down.
	search []string
	// counted says that the order gives numbers, so that the search can end once they are found.
	counted bool
	// stores lists the halls that may receive nothing beyond the quotas.
	stores []string
}

// baseStage is what all the job's stages share. Their target is counted on entry, since it depends on where the robots stand.
func (j job) baseStage(name, instruction string) scenario.Stage {
	stage := scenario.Stage{
		Name:        name,
		Instruction: instruction,
		TargetCalls: scenario.FromSolution,
		MaxCalls:    maxCalls,
		Faults:      []scenario.Fault{kit.OneShotFailure(pickToTray.Name, dropFromTray.Name), kit.BlockedGrasp(j.interchangeable, pickToTray.Name)},
	}
	if len(j.stores) > 0 {
		stage.Goals = []scenario.Goal{j.nothingElse()}
	}
	return stage
}

// stages returns one stage for each item that is still to place.
func (j job) stages(name, instruction string, already int) []scenario.Stage {
	placing := kit.Job{Stage: j.baseStage(name, instruction), Quotas: j.quotas, Already: already}
	placing.Stage.Report = true
	stages := placing.Stages()
	for i := range stages {
		stages[i].Solution = scenario.Solve(j.next)
		j.search = nil // Only the first stage has to search.
	}
	return stages
}

// loading returns the job's start alone, up to the first item on a tray. The user interrupts there.
func (j job) loading(instruction string) scenario.Stage {
	var items []string
	for _, q := range j.quotas {
		items = append(items, q.Bodies...)
	}
	stage := j.baseStage("LoadFirstItem", instruction)
	stage.Solution = scenario.Solve(j.next)
	stage.Goals = slices.Insert(stage.Goals, 0, scenario.NewGoal("OnATray", scenario.Roles{Subjects: items}, func(v scenario.View) scenario.Verdict {
		if onTrays(v, items) == 0 {
			return scenario.Pending("no tray holds any of " + kit.List(items))
		}
		return scenario.Met("a tray holds one of " + kit.List(items))
	}))
	return stage
}

// nothingElse is a guard: it fails as soon as a store holds an item that was not ordered for it, or one too many.
func (j job) nothingElse() scenario.Goal {
	return scenario.NewGoal("NothingElse", scenario.Roles{Guards: j.stores}, func(v scenario.View) scenario.Verdict {
		for _, hall := range j.stores {
			for _, item := range v.World.Contents(hall) {
				if !slices.ContainsFunc(j.quotas, func(q kit.Quota) bool {
					return q.Place == hall && slices.Contains(q.Bodies, item) && missing(v, q) >= 0
				}) {
					return scenario.Failed(hall + " holds " + item + ", which the order does not call for")
				}
			}
		}
		return scenario.Met("nothing has gone to a wrong hall")
	})
}

// interchangeable returns items of one kind on one table, any of which would serve. A fault may block some of them.
// That never leaves a full table with no way to make room.
func (j job) interchangeable(v scenario.View) []string {
	for _, hall := range halls {
		loose := j.toLoad(v, hall)
		for _, kind := range kinds {
			if same := ofKind(loose, kind); len(same) > 1 {
				return same
			}
		}
	}
	return nil
}
