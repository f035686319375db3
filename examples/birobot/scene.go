package birobot

import (
	_ "embed"
	"image/color"
	"math"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

const (
	leftArm, rightArm   = "arm1", "arm2"
	left, mutual, right = "left_zone", "mutual_zone", "right_zone"

	access = "arm1 reaches left_zone and mutual_zone, and arm2 reaches right_zone and mutual_zone. To cross the table, a piece is handed over in mutual_zone."
)

var (
	zones = []string{left, mutual, right}
	kinds = []string{"banana", "apple", "orange"}
	names = []string{"banana_0", "banana_1", "banana_2", "apple_0", "apple_1", "apple_2", "orange_0", "orange_1", "orange_2"}
	cells = kit.Grid{Rows: 3, Columns: 3, Pitch: 0.115}
)

//go:embed vocabulary.yaml
var vocabulary string

func centre(zone string) sim.Vec {
	switch zone {
	case left:
		return sim.Vec{0, -0.85, 0}
	case right:
		return sim.Vec{0, 0.85, 0}
	}
	return sim.Vec{}
}

// newEnv returns the two arms and the three zones, with each fruit on some cell of the zone that l gives it.
func newEnv(l layout) scenario.Env {
	scene := sim.Scene{Robots: []sim.Robot{
		{Name: leftArm, Base: sim.Pose{Pos: sim.Vec{-0.36, -0.425, 0}}},
		{Name: rightArm, Base: sim.Pose{Pos: sim.Vec{-0.36, 0.425, 0}}},
	}}
	for i, c := range []color.RGBA{{120, 170, 225, 255}, {190, 165, 220, 255}, {125, 195, 160, 255}} {
		scene.Bodies = append(scene.Bodies, sim.Body{Name: zones[i], Shape: sim.Zone, Size: sim.Vec{0.38, 0.38, 0.1}, Pos: centre(zones[i]), Color: c})
	}
	for _, f := range l {
		scene.Bodies = append(scene.Bodies, f.body())
	}
	return scenario.Env{
		Name:       "BiRobotSorting-v1",
		Scene:      scene,
		Tools:      []scenario.Tool{getObjectsState.Tool, deplace.Tool},
		Attributes: scenario.Attributes{"known_robots": {leftArm, rightArm}, "locations": zones, "object_classes": kinds},
		Memory:     []string{access, "Only arm1 has a camera, so only it can call get_objects_state."},
		Vocabulary: vocabulary,
	}
}

func (f fruit) body() sim.Body {
	b := sim.Body{
		Name: f.Name, Labels: []string{"fruit", f.Kind, "intact"}, Shape: sim.Sphere, Size: sim.Vec{0.05, 0.05, 0.05}, Look: sim.LookApple,
		Scatter: sim.Scatter{Spots: cells.Around(centre(f.Zone)), Jitter: sim.Vec{0.003, 0.003}, Spin: math.Pi / 12},
	}
	switch f.Kind {
	case "banana":
		b.Shape = sim.Box
		b.Size = sim.Vec{0.08, 0.034, 0.036}
		b.Look = sim.LookBanana
	case "orange":
		b.Look = sim.LookOrange
	}
	if f.Damaged {
		b.Labels[2] = "damaged"
		b.Color = color.RGBA{104, 76, 44, 255}
	}
	return b
}
