package coffee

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
	machine = "coffee_maker"
	tray    = "drip_tray"
	bay     = "capsule_bay"
	button  = "start_button"
	mug     = "mug"

	recipe = "A coffee takes the mug in place and one capsule loaded, in either order, and then a press of the button."
)

var flavours = []string{"black", "milky", "white"}

// The bay has room for every capsule, so loading too many is a mistake that shows only at the press.
var bayCells = kit.Grid{Rows: 3, Pitch: 0.04}

//go:embed vocabulary.yaml
var vocabulary string

var kitchen = sync.OnceValue(func() sim.Scene {
	const height = 0.18
	steel := color.RGBA{150, 156, 165, 255}
	housing, start := kit.Button(button, sim.Vec{0, 0.048, height}, color.RGBA{60, 190, 110, 255})
	housing.Parent = machine
	bodies := []sim.Body{
		{
			Name: machine, Look: sim.LookCoffeeMaker, Fixed: true, Color: color.RGBA{186, 48, 44, 255},
			Size: sim.Vec{0.17, 0.17, height}, Pos: sim.Vec{-0.14, 0.24, 0}, Yaw: -math.Pi / 2, Scatter: sim.Scatter{Jitter: sim.Vec{0.015, 0.015}},
		},
		// The tray is long enough that the wrist clears the machine when it sets the mug on the middle.
		{Name: tray, Parent: machine, Scenery: true, Color: steel, Size: sim.Vec{0.1, 0.12, 0.012}, Pos: sim.Vec{0.135, 0, 0}},
		{Name: bay, Parent: machine, Scenery: true, Color: steel, Shape: sim.Container, Size: sim.Vec{0.135, 0.085, 0.014}, Pos: sim.Vec{0, -0.028, height}},
		housing,
		start,
		{
			Name: mug, Look: sim.LookMug, Color: color.RGBA{66, 133, 244, 255}, Shape: sim.Cylinder,
			Size: sim.Vec{0.06, 0.06, 0.07}, Pos: sim.Vec{-0.25, -0.28, 0}, Scatter: sim.Scatter{Jitter: sim.Vec{0.03, 0.03}, Spin: 0.6},
		},
	}
	rack := kit.Grid{Columns: len(flavours), Pitch: 0.1}.Around(sim.Vec{-0.03, -0.16, 0})
	colors := []color.RGBA{{44, 36, 34, 255}, {198, 150, 100, 255}, {245, 242, 235, 255}}
	for i, flavour := range flavours {
		bodies = append(bodies, sim.Body{
			Name: flavour, Labels: []string{"capsule"}, Look: sim.LookCapsule, Color: colors[i], Shape: sim.Cylinder,
			Size: sim.Vec{0.03, 0.03, 0.028}, Scatter: sim.Scatter{Spots: rack, Jitter: sim.Vec{0.01, 0.01}},
		})
	}
	return sim.Scene{Robots: []sim.Robot{{Name: "panda", Base: sim.Pose{Pos: sim.Vec{-0.615, 0, 0}}}}, Bodies: bodies}
})

func newEnv(staff registry, memory ...string) scenario.Env {
	attributes := scenario.Attributes{"coffee_pod": flavours}
	if len(staff) > 0 {
		attributes["teams"] = staff.teams()
		attributes["people"] = staff.people()
	}
	return scenario.Env{
		Name:       "MakeCoffee-v1",
		Scene:      kitchen(),
		Tools:      []scenario.Tool{pressButton.Tool, loadCapsule.Tool, placeMug.Tool, staff.peopleFromTeam().Tool, staff.teamFromPeople().Tool},
		Attributes: attributes,
		Memory:     append([]string{recipe}, memory...),
		Vocabulary: vocabulary,
	}
}
