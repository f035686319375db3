package guide

import (
	"fmt"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func put(item, place string) scenario.Stage {
	return scenario.Stage{
		Name:        "Put",
		Instruction: "Put the " + item + " in the " + place + ".",
		Goals:       []scenario.Goal{kit.At(item, place)},
		TargetCalls: 1,
		Solution:    scenario.Calls(carry.Call(carryArgs{Item: item, Place: place})),
	}
}

type firstOptions struct {
	Thing string `default:"mug" enum:"mug,bottle" doc:"what to ask for"`
}

func first(_ *rand.Rand, o firstOptions) (scenario.Task, error) {
	return scenario.Task{Env: kitchen(), Stages: []scenario.Stage{put(o.Thing, "basket")}}, nil
}

// gap is how far the drawer stands open.
func gap(v scenario.View) float64 {
	d, _ := v.World.Body("drawer")
	return d.Joint.Max - d.JointValue
}

var drawerShut = scenario.NewGoal("Shut", scenario.Roles{Subjects: []string{"drawer"}},
	func(v scenario.View) scenario.Verdict {
		if gap(v) > 0.005 {
			return scenario.Pending(fmt.Sprintf("the drawer is open by %.0f cm", 100*gap(v)))
		}
		return scenario.Met("the drawer is shut")
	})

func mugThenDrawer(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	mug := put("mug", "basket")
	mug.Instruction = "Put the mug in the basket, then shut the drawer. Keep the bottle out of the basket."
	guard := kit.NotAt([]string{"bottle"}, []string{"basket"})
	mug.Goals = append(mug.Goals, guard)
	shut := scenario.Stage{
		Name:        "ShutDrawer",
		Goals:       []scenario.Goal{drawerShut, kit.At("mug", "basket"), guard},
		TargetCalls: 1,
		Report:      true,
		Solution:    scenario.Calls(shutDrawer.Call(scenario.NoArgs{})),
	}
	return scenario.Task{Env: kitchen(), Stages: []scenario.Stage{mug, shut}}, nil
}

func talk(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	reply := put("bottle", "crate")
	reply.Instruction = "The bottle."
	reply.Linked = true
	reply.Goals = append(reply.Goals, kit.NotAt([]string{"mug"}, []string{"basket", "crate"}))
	return scenario.Task{Env: kitchen(), Stages: []scenario.Stage{
		kit.Tell("The mug is Ada's, and must stay where it is."),
		kit.Question("Which thing is Ada's?", []string{"mug"}, things),
		kit.Refusal("Put the mug in the crate.", "mug"),
		kit.Clarification("Put that other one in the crate.", "bottle", "apple"),
		reply,
	}}, nil
}

func gather(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	job := kit.Job{
		Stage:  scenario.Stage{Name: "Gather", Instruction: "Put any two apples in the crate.", TargetCalls: 1, MaxCalls: 4},
		Quotas: []kit.Quota{{Bodies: apples, Place: "crate", Count: 2}},
		Look:   look.Call(scenario.NoArgs{}),
		Move: func(_ scenario.View, item, place string) scenario.Call {
			return carry.Call(carryArgs{Item: item, Place: place})
		},
	}
	job.Stage.Faults = []scenario.Fault{kit.OneShotFailure(), kit.BlockedGrasp(job.Useful, "carry")}
	return scenario.Task{Env: kitchen(), Stages: job.Stages()}, nil
}
