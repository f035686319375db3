package warehouse

import (
	_ "embed"
	"image/color"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// The attributes.
const (
	objectsKey = "objects"
	areasKey   = "target_areas"
)

var (
	objects = []string{"ref_obj_1", "ref_obj_2", "ref_obj_3"}
	areas   = []string{"area1", "area2", "area3", "area4", "area5"}

	cartonCells = kit.Grid{Rows: 2, Columns: 2, Pitch: 0.075}
)

//go:embed vocabulary.yaml
var vocabulary string

// scene stands the cartons on an arc about the robot, so that every cell of each is within reach.
func scene() sim.Scene {
	s := sim.Scene{Robots: []sim.Robot{{Name: "panda"}}}
	for i, name := range areas {
		bearing := sim.Pose{Yaw: float64(i-2) * 0.44}
		s.Bodies = append(s.Bodies, sim.Body{
			Name:   name,
			Labels: []string{"carton"},
			Shape:  sim.Container,
			Look:   sim.LookParcel,
			Fixed:  true,
			Size:   sim.Vec{0.18, 0.18, 0.05},
			Pos:    bearing.Apply(sim.Vec{0.64, 0, 0}),
			Yaw:    bearing.Yaw,
		})
	}
	spots := kit.Grid{Rows: 1, Columns: 3, Pitch: 0.15}.Around(sim.Vec{0.38, 0, 0})
	colours := []color.RGBA{{80, 140, 240, 255}, {220, 180, 60, 255}, {90, 190, 100, 255}}
	for i, name := range objects {
		s.Bodies = append(s.Bodies, sim.Body{
			Name:    name,
			Labels:  []string{"cube"},
			Size:    sim.Vec{0.04, 0.04, 0.04},
			Color:   colours[i],
			Scatter: sim.Scatter{Spots: spots, Jitter: sim.Vec{0.02, 0.01, 0}, Spin: 0.3},
		})
	}
	return s
}

// env is the warehouse. The agent knows only the first objectCount objects and the first areaCount areas.
func env(objectCount, areaCount int) scenario.Env {
	return scenario.Env{
		Name:  "SortingCubesWarehouse-v1",
		Scene: scene(),
		Tools: []scenario.Tool{takeObject.Tool, depose.Tool, addLocation.Tool, removeLocation.Tool},
		Memory: []string{
			"To run a cycle, carry each object that it covers to its area, and leave the others alone.",
			"Rules stand until they are changed, or until their area is removed. Ask when nothing says where something goes.",
		},
		Attributes: scenario.Attributes{
			objectsKey: slices.Clone(objects[:objectCount]),
			areasKey:   slices.Clone(areas[:areaCount]),
		},
		Vocabulary: vocabulary,
		Names:      scenario.Attributes{objectsKey: objects, areasKey: areas},
	}
}

func start(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
	return env(len(objects), len(areas)), scenario.State{}, nil
}
