package sim_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/scenarios/scenarios/sim"
)

// An arm grasps a cube and drops it into a tray.
func Example() {
	world, err := sim.NewWorld(sim.Scene{
		Robots: []sim.Robot{{Name: "panda"}},
		Bodies: []sim.Body{
			{Name: "cube", Size: sim.Vec{0.04, 0.04, 0.04}, Pos: sim.Vec{0.5, 0, 0}},
			{Name: "tray", Shape: sim.Container, Fixed: true, Size: sim.Vec{0.2, 0.2, 0.04}, Pos: sim.Vec{0.5, 0.3, 0}},
		},
	}, rand.New(rand.NewPCG(0, 0)))
	if err != nil {
		fmt.Println(err)
		return
	}
	jobs := []sim.Job{{Robot: "panda", Motion: sim.Motion{
		sim.Open(0.06), sim.MoveTo(sim.Vec{0.5, 0, 0.02}), sim.Close(),
		sim.MoveTo(sim.Vec{0.5, 0.3, 0.1}), sim.Open(0.06), sim.Wait(),
	}}}
	world.Run(jobs, sim.RunOptions{})
	fmt.Println(jobs[0].Err, world.Snapshot().Contents("tray"))
	// Output: <nil> [cube]
}

func ExampleSnapshot_Reaches() {
	world, _ := sim.NewWorld(sim.Scene{Robots: []sim.Robot{{Name: "panda"}}}, rand.New(rand.NewPCG(0, 0)))
	for _, x := range []float64{0.5, 1.2} {
		fmt.Println(x, world.Snapshot().Reaches("panda", sim.Vec{x, 0, 0.02}))
	}
	// Output:
	// 0.5 true
	// 1.2 false
}
