package guide

import (
	_ "embed"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

//go:embed vocabulary.yaml
var vocabulary string

var (
	things = []string{"mug", "bottle"}
	apples = []string{"apple_0", "apple_1", "apple_2"}
	places = []string{"basket", "crate"}
)

func item(name string, look sim.Look, x, y float64) sim.Body {
	return sim.Body{
		Name: name, Labels: []string{"item", string(look)}, Look: look,
		Shape: sim.Cylinder, Size: sim.Vec{0.05, 0.05, 0.05},
		Pos: sim.Vec{x, y, 0}, Scatter: sim.Scatter{Jitter: sim.Vec{0.01, 0.01}},
	}
}

func bin(name string, x, y float64) sim.Body {
	return sim.Body{Name: name, Shape: sim.Container, Fixed: true, Size: sim.Vec{0.24, 0.24, 0.02}, Pos: sim.Vec{x, y, 0}}
}

func kitchen() scenario.Env {
	return scenario.Env{
		Name: "Kitchen",
		Scene: sim.Scene{
			Robots: []sim.Robot{{Name: "panda"}},
			Bodies: []sim.Body{
				item("mug", sim.LookMug, 0.4, -0.08), item("bottle", sim.LookBottle, 0.4, 0.08),
				item("apple_0", sim.LookApple, 0.55, -0.15), item("apple_1", sim.LookApple, 0.55, 0),
				item("apple_2", sim.LookApple, 0.55, 0.15),
				bin("basket", 0.35, 0.4), bin("crate", 0.35, -0.4), drawer,
			},
		},
		Tools:      []scenario.Tool{carry.Tool, look.Tool, shutDrawer.Tool},
		Attributes: scenario.Attributes{"things": things, "places": places},
		Vocabulary: vocabulary,
	}
}

var drawer = sim.Body{
	Name: "drawer", Size: sim.Vec{0.16, 0.12, 0.06}, Pos: sim.Vec{0, 0.55, 0},
	Joint: sim.Joint{Kind: sim.Prismatic, Axis: sim.Vec{0, 1, 0}, Max: 0.08},
}
