package corpus

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// names splits a list of names at its spaces.
func names(list string) []string { return strings.Fields(list) }

func loose(name string, x, y float64) sim.Body {
	return sim.Body{
		Name: name, Labels: []string{"item"}, Size: sim.Vec{0.04, 0.04, 0.04},
		Pos: sim.Vec{x, y, 0}, Scatter: sim.Scatter{Jitter: sim.Vec{0.008, 0.008}},
	}
}

func container(name string, at sim.Vec) sim.Body {
	return sim.Body{Name: name, Shape: sim.Container, Fixed: true, Size: sim.Vec{0.24, 0.24, 0.02}, Pos: at}
}

// bench is an arm before a row of up to four items, with up to three containers around it. The items are the first bodies.
func bench(items, places []string, tools ...scenario.Tool) scenario.Env {
	env := scenario.Env{Name: "Bench", Tools: append([]scenario.Tool{carry.Tool}, tools...)}
	env.Attributes = scenario.Attributes{"items": items, "places": places}
	env.Scene.Robots = []sim.Robot{{Name: "panda"}}
	for i, name := range items {
		env.Scene.Bodies = append(env.Scene.Bodies, loose(name, 0.55, -0.18+0.12*float64(i)))
	}
	spots := []sim.Vec{{0.33, 0.42, 0}, {0.33, -0.42, 0}, {0, 0.52, 0}}
	for i, name := range places {
		env.Scene.Bodies = append(env.Scene.Bodies, container(name, spots[i]))
	}
	return env
}

// twoArms is a pair of arms that face each other, each with an item and a container that only it can reach.
func twoArms(items, places []string) scenario.Env {
	env := scenario.Env{Name: "TwoArms", Tools: []scenario.Tool{carry.Tool}}
	env.Attributes = scenario.Attributes{"items": items, "places": places}
	env.Scene.Robots = []sim.Robot{
		{Name: "west", Base: sim.Pose{Pos: sim.Vec{-0.9, 0, 0}}},
		{Name: "east", Base: sim.Pose{Pos: sim.Vec{0.9, 0, 0}, Yaw: math.Pi}},
	}
	env.Scene.Bodies = []sim.Body{
		loose(items[0], -0.45, -0.15), container(places[0], sim.Vec{-0.55, 0.4, 0}),
		loose(items[1], 0.45, -0.15), container(places[1], sim.Vec{0.55, 0.4, 0}),
	}
	return env
}

// plant is a row of fixed devices, which tools work without any motion. Each starts with the same prop "state".
func plant(devices []string, state string, tools ...scenario.Tool) scenario.Env {
	env := scenario.Env{Name: "Plant", Tools: tools, Attributes: scenario.Attributes{"devices": devices}}
	env.Scene.Robots = []sim.Robot{{Name: "panda"}}
	for i, name := range devices {
		env.Scene.Bodies = append(env.Scene.Bodies, sim.Body{
			Name: name, Fixed: true, Size: sim.Vec{0.08, 0.08, 0.06}, Pos: sim.Vec{0.6, -0.2 + 0.13*float64(i), 0},
			Props: map[string]string{"state": state},
		})
	}
	return env
}

// panel is a row of buttons, from the arm's right to its left.
func panel(buttons []string) scenario.Env {
	env := scenario.Env{Name: "Panel", Tools: []scenario.Tool{kit.PressButton.Tool}, Attributes: scenario.Attributes{"buttons": buttons}}
	env.Scene.Robots = []sim.Robot{{Name: "panda"}}
	for i, name := range buttons {
		housing, button := kit.Button(name, sim.Vec{0.5, -0.15 + 0.1*float64(i), 0}, color.RGBA{R: 150, G: 150, B: 150, A: 255})
		env.Scene.Bodies = append(env.Scene.Bodies, housing, button)
	}
	return env
}

// body returns a body of the scene, to be changed before the task is built.
func body(env scenario.Env, name string) *sim.Body {
	i := slices.IndexFunc(env.Scene.Bodies, func(b sim.Body) bool { return b.Name == name })
	return &env.Scene.Bodies[i]
}
