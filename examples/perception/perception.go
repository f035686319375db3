// Package perception is a provider whose agent is told no positions: it must find a cube with a camera and pick it by coordinates.
package perception

import (
	"errors"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// Provider is perception.
var Provider = scenario.Provider{
	ID:          "perception",
	Description: "Find a cube in colour and depth pictures, and pick it by coordinates.",
	Presets:     []scenario.Preset{scenario.NewPreset("PickCube", "Pick the cube of one colour from among three.", pickCube)},
	Skills:      []scenario.Skill{pickBySight.Skill},
}

func init() { scenario.Register(Provider) }

var (
	colorNames = []string{"red", "green", "blue"}
	paints     = []color.RGBA{{220, 40, 40, 255}, {40, 180, 60, 255}, {40, 90, 220, 255}}
)

var observe = kit.Observe(kit.Camera{Name: "front", Eye: sim.Vec{0.25, 0, 0.6}, Target: sim.Vec{-0.08, 0, 0}, Width: 240, Height: 180})

type grasp struct {
	X   float64 `doc:"where to close the fingers, in metres"`
	Y   float64
	Z   float64 `min:"0.01"`
	Yaw float64 `default:"0" doc:"the hand's turn about the vertical, in radians"`
}

var pickAt = scenario.NewTool("pick_at", "Close the gripper at a point of the world, and lift.", func(v scenario.View, a grasp) (scenario.Plan, error) {
	at := sim.Vec{a.X, a.Y, a.Z}
	if v.Holding() != "" {
		return scenario.Plan{}, errors.New("the gripper is full")
	}
	if !v.World.Reaches(v.Robot, at) {
		return scenario.Plan{}, errors.New("that point is out of reach")
	}
	return scenario.Plan{
		Motion: sim.Motion{sim.Open(sim.MaxOpening), sim.MoveTo(at).Facing(a.Yaw), sim.Close(), sim.Lift(0.1)},
		Moves:  v.World.Labelled("cube"),
		Verify: func(v scenario.View) scenario.Result {
			if v.Holding() == "" {
				return scenario.Failure("the fingers closed on nothing")
			}
			return scenario.Success("the gripper holds something")
		},
	}, nil
})

type options struct {
	Color string `default:"any" enum:"any,red,green,blue" doc:"the cube to ask for; any draws one"`
}

func pickCube(r *rand.Rand, o options) (scenario.Task, error) {
	env := scenario.Env{Name: "PickBySight", Tools: []scenario.Tool{observe.Tool, pickAt.Tool}}
	env.Scene.Robots = []sim.Robot{{Name: "panda", Base: sim.Pose{Pos: sim.Vec{-0.615, 0, 0}}}}
	// The lanes are far enough apart for an open hand at any turn.
	for i, lane := range r.Perm(len(colorNames)) {
		side := float64(kit.Between(r, 30, 50)) / 1000
		env.Scene.Bodies = append(env.Scene.Bodies, sim.Body{
			Name: colorNames[i] + "_cube", Labels: []string{colorNames[i], "cube"}, Color: paints[i],
			Size: sim.Vec{side, side, side}, Pos: sim.Vec{-0.08, 0.2 * float64(lane-1), 0},
			Scatter: sim.Scatter{Jitter: sim.Vec{0.1, 0.03}, Spin: math.Pi / 4},
		})
	}
	if o.Color == "any" {
		o.Color = kit.Pick(r, colorNames)
	}
	return scenario.Task{Env: env, Stages: []scenario.Stage{{
		Name:        "PickByColor",
		Instruction: "Pick up the " + o.Color + " cube.",
		Goals:       []scenario.Goal{kit.Held(o.Color + "_cube")},
		TargetCalls: 2,
		Solution:    lookThenPick(o.Color + "_cube"),
	}}}, nil
}

// lookThenPick reads the world, so that it proves the task can be won whether or not the skill sees well.
func lookThenPick(cube string) scenario.Solution {
	return scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		if !kit.Succeeded(v, observe.Name) {
			return scenario.Do(observe.Call(scenario.NoArgs{}))
		}
		b, _ := v.World.Body(cube)
		return scenario.Do(pickAt.Call(graspOf(b.Top(), b.Yaw)))
	})
}

// graspOf holds a cube a little below the middle of its top face.
func graspOf(top sim.Vec, yaw float64) grasp {
	const depth = 0.015
	round := func(v float64) float64 { return math.Round(v*1e4) / 1e4 }
	return grasp{round(top[0]), round(top[1]), round(top[2] - depth), round(yaw)}
}
