package check_test

import (
	"math"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// adding is the sound table with one stage, and one more body.
func adding(body func(broken bool) sim.Body) fixture {
	return fixed(func(broken bool) scenario.Task {
		task := table(bring("red_cube_1", "left_tray"))
		task.Env.Scene.Bodies = append(task.Env.Scene.Bodies, body(broken))
		return task
	})
}

func flap(kind sim.JointKind, axis sim.Vec) sim.Body {
	return sim.Body{Name: "flap", Size: sim.Vec{0.01, 0.1, 0.05}, Pos: sim.Vec{0.8, 0, 0}, Joint: sim.Joint{Kind: kind, Axis: axis, Max: 1}}
}

// tower stands behind red_cube_1, where the hand clears it and the wrist may not.
func tower(gap float64) sim.Body {
	return sim.Body{Name: "tower", Fixed: true, Size: sim.Vec{0.02, 0.04, 0.2}, Pos: sim.Vec{0.46 + gap, -0.12, 0}}
}

// beaming has a tool that moves red_cube_1 by an edit, into a safe or out of it. The safe's door is shut if it is broken.
func beaming(safe func(name string, f kit.Fixture) []sim.Body, outward bool) fixture {
	return fixed(func(broken bool) scenario.Task {
		onTray := sim.Vec{0.4, 0.35, sim.Wall}
		task := table(bring("red_cube_1", either(outward, "left_tray", "safe")))
		bodies := safe("safe", kit.Fixture{At: sim.Vec{0, 0.6, 0}, Yaw: math.Pi / 2, Open: !broken})
		task.Env.Scene.Bodies = append(task.Env.Scene.Bodies, bodies...)
		world, _ := sim.NewWorld(task.Env.Scene, nil)
		place, _ := world.Snapshot().Body("safe")
		inside := place.Point(sim.Vec{-0.06, 0, sim.Wall})
		if outward {
			task.Env.Scene.Bodies[0].Pos = inside
		}
		beam := scenario.NewTool("beam", "Move the cube.", func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
			edit := scenario.MoveBody("red_cube_1", sim.Pose{Pos: either(outward, onTray, inside)})
			return scenario.Instantly(scenario.Success("moved").Editing(edit)), nil
		})
		task.Env.Tools = []scenario.Tool{beam.Tool}
		task.Stages[0].TargetCalls = 1
		task.Stages[0].Solution = scenario.Calls(beam.Call(scenario.NoArgs{}))
		return task
	})
}

var householdFixtures = fixtures{
	"lint/ignored-axis a level Revolute": adding(func(broken bool) sim.Body { return flap(either(broken, sim.Revolute, sim.Hinge), sim.Vec{0, 1, 0}) }),
	"lint/ignored-axis the vertical":     adding(func(broken bool) sim.Body { return flap(sim.Revolute, sim.Vec{0, 0, either(broken, 1.0, 0)}) }),
	"lint/ignored-axis no kind":          adding(func(broken bool) sim.Body { return flap(either(broken, sim.NoJoint, sim.Prismatic), sim.Vec{1, 0, 0}) }),
	"lint/unknown-look misspelt": scene(func(broken bool, b []sim.Body, _ *rand.Rand) {
		b[2].Look = either(broken, "aple", sim.LookApple)
	}),
	"solvable/link-in-body a wrist in a tower": adding(func(broken bool) sim.Body { return tower(either(broken, 0.033, 0.12)) }),
	"solvable/through-door into a microwave":   beaming(kit.Microwave, false),
	"solvable/through-door out of a cabinet":   beaming(kit.Cabinet, true),
	"solvable/through-door into a drawer":      beaming(kit.Drawer, false),
}
