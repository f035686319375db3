package guide

import (
	"math"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

var carryInTurn = scenario.NewTool("carry", "Carry one item to a place, when the other arm is clear of it.",
	func(v scenario.View, a carryArgs) (scenario.Plan, error) {
		plan, err := planCarry(v, a)
		plan.Group = a.Place
		plan.Motion = append(plan.Motion, sim.Home())
		return plan, err
	})

func twoArms(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	env := scenario.Env{
		Name: "TwoArms",
		Scene: sim.Scene{
			Robots: []sim.Robot{
				{Name: "left", Base: sim.Pose{Pos: sim.Vec{-0.6, 0, 0}}},
				{Name: "right", Base: sim.Pose{Pos: sim.Vec{0.6, 0, 0}, Yaw: math.Pi}},
			},
			Bodies: []sim.Body{item("mug", sim.LookMug, -0.4, 0.4), item("bottle", sim.LookBottle, 0.4, 0.4), bin("basket", 0, 0)},
		},
		Tools:      []scenario.Tool{carryInTurn.Tool},
		Attributes: scenario.Attributes{"things": things, "places": {"basket"}},
	}
	both := scenario.Stage{
		Name:        "PutBoth",
		Instruction: "Put the mug and the bottle in the basket.",
		Goals:       []scenario.Goal{kit.At("mug", "basket"), kit.At("bottle", "basket")},
		TargetCalls: 2,
		Solution: scenario.Steps(scenario.Step{Calls: []scenario.Call{
			carryInTurn.Call(carryArgs{Item: "mug", Place: "basket"}).On("left"),
			carryInTurn.Call(carryArgs{Item: "bottle", Place: "basket"}).On("right"),
		}}),
	}
	return scenario.Task{Env: env, Stages: []scenario.Stage{both}}, nil
}
