package laundry

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

type takeArgs struct {
	Name string `from:"clothes,detergents" doc:"the garment or detergent to pick up"`
}

var take = scenario.NewTool("take", "Pick up one garment or detergent.", func(v scenario.View, a takeArgs) (scenario.Plan, error) {
	if v.World.At(a.Name, washer) {
		return scenario.Plan{}, errors.New(a.Name + " is already in the washing machine")
	}
	return kit.Take(v, a.Name)
})

var drop = scenario.NewTool("drop", "Let what is in the gripper into the washing machine.", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
	if isShut(v) {
		return scenario.Plan{}, errors.New("the lid of the washing machine is shut")
	}
	plan, err := kit.Put(v, washer, drumCells)
	plan.Motion = append(plan.Motion, sim.Lift(washerHeight/2)) // out of the drum
	return plan, err
})

var actionWash = scenario.NewTool("action_wash", "Shut the lid and run the washing machine.", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
	load := inDrum(v, clothes)
	soaps := inDrum(v, detergents)
	switch {
	case len(soaps) == 0:
		return scenario.Plan{}, errors.New("the washing machine has no detergent in it")
	case len(load) == 0:
		return scenario.Plan{}, errors.New("the washing machine has no clothes in it")
	case v.Holding() != "":
		return scenario.Plan{}, fmt.Errorf("the gripper holds %s, and must be empty to push the lid", v.Holding())
	}
	return scenario.Plan{Motion: pushLid(v), Target: lid, Moves: []string{lid}, Verify: func(v scenario.View) scenario.Result {
		if !isShut(v) {
			return scenario.Failure("the lid did not shut")
		}
		return scenario.Success("washed "+kit.List(load)+" with "+kit.List(soaps)).Logging(washer, slices.Concat(load, soaps)...)
	}}, nil
})

func inDrum(v scenario.View, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !v.World.At(name, washer) })
}

func isShut(v scenario.View) bool {
	const ajar = 0.02 // radians
	b, _ := v.World.Body(lid)
	return b.JointValue < ajar
}

// pushLid lowers the closed fingers behind the lid's outer edge, and sweeps them round the hinge until the lid meets its stop.
func pushLid(v scenario.View) sim.Motion {
	const radius, behind, chords = 0.17, 0.2, 6
	w, _ := v.World.Body(washer)
	b, _ := v.World.Body(lid)
	at := func(angle float64) sim.Vec {
		edge := sim.Pose{Pos: w.Pose().Apply(hinge), Yaw: w.Yaw + angle}
		return edge.Apply(sim.Vec{radius, 0, washerHeight + sim.Fingertip + 0.004})
	}
	from := b.JointValue + behind
	motion := sim.Motion{sim.Close(), sim.MoveTo(at(from))}
	for i := chords - 1; i >= 0; i-- {
		motion = append(motion, sim.LineTo(at(from*float64(i)/chords)).UntilTouch())
	}
	return append(motion, sim.Lift(0.06))
}
