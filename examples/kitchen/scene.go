package kitchen

import (
	_ "embed"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

const (
	bowl  = "bowl"
	mug   = "mug"
	cup   = "cup"
	dish  = "dish"
	pan   = "pan"
	plate = "plate"

	drawer     = "drawer"
	microwave  = "microwave"
	oven       = "oven"
	lowerShelf = "lower_shelf"
	upperShelf = "upper_shelf"
	hob        = "hob"
	redMark    = "red_mark"
	blueMark   = "blue_mark"

	hobKnob     = hob + "_knob"
	startButton = microwave + "_start"
)

var (
	items    = []string{bowl, mug, cup, dish, pan, plate}
	crockery = []string{bowl, mug, cup} // what can be stored, or heated in the microwave
	places   = []string{drawer, microwave, oven, lowerShelf, upperShelf, hob}
	storage  = []string{drawer, lowerShelf, upperShelf}
	doors    = []string{drawer, microwave, oven} // the places that open and shut
	marks    = []string{redMark, blueMark}
)

//go:embed vocabulary.yaml
var vocabulary string

// ahead is the way that the robot faces.
const ahead = math.Pi / 2

// The robot stands at the origin, with the furniture before it and on its left.
var room = sync.OnceValue(func() sim.Scene {
	nudged := sim.Scatter{Jitter: sim.Vec{0.01, 0.01}, Spin: 0.02}
	return sim.Scene{
		FullContact: true,
		Robots:      []sim.Robot{{Name: "panda", Base: sim.Pose{Yaw: ahead}}},
		Bodies: slices.Concat(
			kit.Drawer(drawer, kit.Fixture{At: sim.Vec{-0.62, -0.36, 0.1}, Yaw: math.Pi, Stand: true, Scatter: nudged}),
			kit.Oven(oven, kit.Fixture{At: sim.Vec{-0.7, 0, 0.14}, Yaw: math.Pi, Stand: true, Scatter: nudged}),
			kit.Shelves(kit.Fixture{At: sim.Vec{-0.52, 0.52, 0.08}, Yaw: 0.75 * math.Pi, Stand: true, Scatter: nudged}, lowerShelf, upperShelf),
			kit.Microwave(microwave, kit.Fixture{At: sim.Vec{0, 0.7, 0.14}, Yaw: ahead, Stand: true, Scatter: nudged}),
			kit.Hob(hob, kit.Fixture{At: sim.Vec{0.42, 0.38, 0}, Yaw: ahead, Scatter: nudged}),
			walls(),
			tableware(),
		),
	}
})

func walls() []sim.Body {
	const height, thickness = 0.45, 0.02
	wall := func(name string, length float64, at sim.Vec, yaw float64) sim.Body {
		return sim.Body{Name: name, Fixed: true, Scenery: true, Look: sim.LookTiles, Size: sim.Vec{thickness, length, height}, Pos: at, Yaw: yaw}
	}
	return []sim.Body{wall("back_wall", 1.6, sim.Vec{-0.22, 1.01, 0}, ahead), wall("left_wall", 1.58, sim.Vec{-1.01, 0.21, 0}, math.Pi)}
}

func tableware() []sim.Body {
	casserole := sim.Body{
		Name: dish, Shape: sim.Container, Size: sim.Vec{0.11, 0.08, 0.04}, Pos: sim.Vec{0.5, -0.02, 0},
		Grips: []sim.Grip{{Pos: sim.Vec{-0.08, 0, 0.028}, Size: sim.Vec{0.05, 0.024, 0.012}}},
	}
	frying := kit.Pan(pan, sim.Vec{0.22, 0.52, 0})
	frying.Yaw = ahead
	return []sim.Body{
		loose(kit.Bowl(bowl, sim.Vec{0.42, 0.18, 0}), color.RGBA{36, 140, 150, 255}),
		loose(kit.Mug(mug, sim.Vec{0.21, 0.27, 0}), color.RGBA{216, 64, 52, 255}),
		loose(kit.Cup(cup, sim.Vec{-0.3, 0.33, 0}), color.RGBA{244, 180, 0, 255}),
		loose(casserole, color.RGBA{226, 118, 48, 255}),
		loose(frying, color.RGBA{48, 50, 56, 255}),
		loose(kit.Plate(plate, sim.Vec{0, 0.37, 0}), color.RGBA{60, 110, 200, 255}),
		mark(redMark, sim.Vec{-0.085, 0.54, 0}, color.RGBA{214, 72, 60, 255}),
		mark(blueMark, sim.Vec{0.055, 0.54, 0}, color.RGBA{62, 120, 220, 255}),
	}
}

func loose(b sim.Body, c color.RGBA) sim.Body {
	b.Color = c
	b.Scatter = sim.Scatter{Jitter: sim.Vec{0.015, 0.015}, Spin: 0.25}
	return b
}

func mark(name string, at sim.Vec, c color.RGBA) sim.Body {
	return sim.Body{Name: name, Shape: sim.Zone, Size: sim.Vec{0.12, 0.12, 0.03}, Pos: at, Color: c}
}

func newEnv(memory ...string) scenario.Env {
	return scenario.Env{
		Name:       "Kitchen-v1",
		Scene:      room(),
		Tools:      []scenario.Tool{look.Tool, open.Tool, shut.Tool, put.Tool, push.Tool, startMicrowave.Tool, setHob.Tool},
		Attributes: scenario.Attributes{"items": items, "places": places, "marks": marks},
		Memory: append([]string{
			"What has a door or slides out must be opened before I put something in it, and I always shut it again.",
			"The plate is too flat to lift, so I push it.",
			"I move only what I am asked to move.",
		}, memory...),
		Vocabulary: vocabulary,
	}
}
