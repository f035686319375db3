package laundry

import (
	_ "embed"
	"image/color"
	"math"
	"sync"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

const (
	washer = "washing_machine"
	lid    = "lid"

	washerWidth  = 0.26
	washerHeight = 0.17 // any higher, and the wrist would meet the rim as the hand reaches the floor
)

var (
	clothes    = []string{"shirt", "blouse", "jeans", "pants", "short", "socks", "boxer", "panties", "cap"}
	detergents = []string{"detergent_OMO", "detergent_PERSIL", "detergent_SKIP"}

	drumCells = kit.Grid{Rows: 3, Columns: 3, Pitch: 0.078}
	// hinge is the corner about which the lid swings, in the frame of the washer and of the lid.
	hinge = sim.Vec{-washerWidth / 2, washerWidth / 2, 0}
)

//go:embed vocabulary.yaml
var vocabulary string

var room = sync.OnceValue(func() sim.Scene {
	bodies := []sim.Body{
		{
			Name: washer, Look: sim.LookWasher, Shape: sim.Container, Fixed: true,
			Size: sim.Vec{washerWidth, washerWidth, washerHeight}, Pos: sim.Vec{-0.16, 0.23, 0}, Scatter: sim.Scatter{Jitter: sim.Vec{0.01, 0.01}},
		},
		{
			Name: "lid_hinge", Parent: washer, Scenery: true, Shape: sim.Cylinder, Color: color.RGBA{120, 126, 136, 255},
			Size: sim.Vec{0.024, 0.024, washerHeight + 0.022}, Pos: hinge,
		},
		{
			Name: lid, Parent: washer, Scenery: true, Color: color.RGBA{150, 196, 226, 255},
			Size: sim.Vec{washerWidth, washerWidth, 0.016}, Pos: sim.Vec{0, 0, washerHeight},
			Joint: sim.Joint{Kind: sim.Revolute, Pivot: hinge, Max: math.Pi / 2, Start: math.Pi / 2},
		},
	}
	pile := sim.Scatter{Spots: kit.Grid{Rows: 3, Columns: 3, Pitch: 0.11}.Around(sim.Vec{-0.13, -0.17, 0}), Jitter: sim.Vec{0.004, 0.004}, Spin: 0.2}
	for i, style := range []struct {
		look  sim.Look
		color color.RGBA
	}{
		{sim.LookShirt, color.RGBA{219, 68, 55, 255}}, {sim.LookShirt, color.RGBA{240, 160, 190, 255}}, {sim.LookTrousers, color.RGBA{52, 88, 150, 255}},
		{sim.LookTrousers, color.RGBA{96, 110, 70, 255}}, {sim.LookShorts, color.RGBA{244, 180, 0, 255}}, {sim.LookSocks, color.RGBA{240, 240, 235, 255}},
		{sim.LookShorts, color.RGBA{60, 62, 72, 255}}, {sim.LookShorts, color.RGBA{171, 71, 188, 255}}, {sim.LookCap, color.RGBA{15, 157, 88, 255}},
	} {
		size := sim.Vec{0.072, 0.062, 0.016}
		if style.look == sim.LookCap {
			size = sim.Vec{0.07, 0.052, 0.03}
		}
		bodies = append(bodies, sim.Body{Name: clothes[i], Labels: []string{"garment"}, Look: style.look, Color: style.color, Size: size, Scatter: pile})
	}
	shelf := sim.Scatter{Spots: kit.Grid{Rows: len(detergents), Pitch: 0.13}.Around(sim.Vec{-0.28, -0.45, 0})}
	for i, c := range []color.RGBA{{40, 110, 220, 255}, {40, 170, 90, 255}, {245, 130, 40, 255}} {
		bodies = append(bodies, sim.Body{Name: detergents[i], Labels: []string{"bottle"}, Look: sim.LookBottle, Color: c, Size: sim.Vec{0.045, 0.035, 0.085}, Scatter: shelf})
	}
	return sim.Scene{Robots: []sim.Robot{{Name: "panda", Base: sim.Pose{Pos: sim.Vec{-0.615, 0, 0}}}}, Bodies: bodies}
})

func newEnv(memory ...string) scenario.Env {
	return scenario.Env{
		Name:       "Laundry-v1",
		Scene:      room(),
		Tools:      []scenario.Tool{take.Tool, drop.Tool, actionWash.Tool},
		Attributes: scenario.Attributes{"clothes": clothes, "detergents": detergents},
		Memory: append([]string{
			"For a wash, the clothes go into the washing machine first and the detergent last; then I call action_wash.",
			"One wash takes one detergent.",
		}, memory...),
		Vocabulary: vocabulary,
	}
}
