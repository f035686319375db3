package kit_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

func at(x, z float64) kit.Fixture { return kit.Fixture{At: sim.Vec{x, 0, z}} }

var (
	aside  = sim.Vec{0.3, -0.35, 0}
	die    = sim.Body{Name: "die", Size: sim.Vec{0.04, 0.04, 0.04}, Pos: aside}
	bottle = sim.Body{Name: "bottle", Shape: sim.Cylinder, Size: sim.Vec{0.05, 0.05, 0.18}, Pos: aside}

	binWithLid = items(
		sim.Body{Name: "bin", Shape: sim.Container, Fixed: true, Size: sim.Vec{0.16, 0.2, 0.1}, Pos: sim.Vec{0.55, 0, 0}},
		sim.Body{Name: "lid", Parent: "bin", Size: sim.Vec{0.16, 0.2, 0.01}, Pos: sim.Vec{0, 0, 0.101},
			Joint: sim.Joint{Kind: sim.Hinge, Axis: sim.Vec{0, 1, 0}, Pivot: sim.Vec{0.08, 0, 0}, Max: 1.7}},
		sim.Body{Name: "grip", Parent: "lid", Handle: true, Size: sim.Vec{0.02, 0.02, 0.03}, Pos: sim.Vec{-0.06, 0, 0.01}},
		die)
	slidingDoor = items(
		die,
		sim.Body{Name: "locker", Shape: sim.Cubby, Fixed: true, Size: sim.Vec{0.2, 0.3, 0.25}, Pos: sim.Vec{0.72, 0, 0.1}},
		sim.Body{Name: "door", Parent: "locker", Size: sim.Vec{0.01, 0.3, 0.25}, Pos: sim.Vec{-0.107, 0, 0},
			Joint: sim.Joint{Kind: sim.Prismatic, Axis: sim.Vec{0, 1, 0}, Max: 0.28}},
		sim.Body{Name: "grip", Parent: "door", Handle: true, Size: sim.Vec{0.012, 0.012, 0.12}, Pos: sim.Vec{-0.05, -0.12, 0.06}})
	frontKnob = items(
		sim.Body{Name: "stove", Fixed: true, Size: sim.Vec{0.2, 0.3, 0.35}, Pos: sim.Vec{0.72, 0, 0}},
		sim.Body{Name: "knob", Parent: "stove", Handle: true, Size: sim.Vec{0.03, 0.02, 0.04}, Pos: sim.Vec{-0.116, 0, 0.25},
			Joint: sim.Joint{Kind: sim.Hinge, Axis: sim.Vec{1, 0, 0}, Pivot: sim.Vec{0, 0, 0.02}, Max: 3}})
)

// counter has a plate, a mark half a metre from it, and a mug.
func counter(mug sim.Vec) []sim.Body {
	return items(kit.Plate("plate", sim.Vec{0.5, -0.25, 0}), zone("mark", sim.Vec{0.5, 0.25, 0}), kit.Mug("mug", mug))
}

func TestThePlansWorkOnAnAuthorsOwnFurniture(t *testing.T) {
	tray := sim.Body{Name: "tray", Shape: sim.Container, Size: sim.Vec{0.14, 0.2, 0.03}, Pos: sim.Vec{0.45, 0.4, 0}}
	crate := sim.Body{Name: "crate", Shape: sim.Container, Fixed: true, Size: sim.Vec{0.14, 0.14, 0.068}, Pos: sim.Vec{0.5, 0, 0}}
	dish := sim.Body{Name: "dish", Shape: sim.Bowl, Size: sim.Vec{0.14, 0.14, 0.02}, Pos: aside}
	sideways := kit.Fixture{At: sim.Vec{0.45, 0.3, 0}, Yaw: math.Pi / 2}
	for name, c := range map[string]struct {
		bodies []sim.Body
		chores []chore
	}{
		"a lid":                {binWithLid, []chore{open("bin"), insert("die", "bin"), shut("bin")}},
		"a sliding door":       {slidingDoor, []chore{open("locker"), insert("die", "locker"), shut("locker")}},
		"a knob on a front":    {frontKnob, []chore{turn("knob", 1.5), turn("knob", 3), turn("knob", 0)}},
		"a hob by its name":    {kit.Hob("hob", at(0.4, 0)), []chore{turn("hob", 1)}},
		"a deep crate":         {items(crate, die), []chore{insert("die", "crate"), lift("die")}},
		"a loaded tray":        {append(kit.Shelf("shelf", at(0.6, 0.1)), tray, die), []chore{insert("die", "tray"), insert("tray", "shelf")}},
		"an oven on the table": {kit.Oven("oven", at(0.65, 0)), []chore{open("oven"), shut("oven")}},
		"a plate with a rim":   {append(kit.Oven("oven", at(0.65, 0.15)), dish), []chore{open("oven"), insert("dish", "oven"), shut("oven")}},
		"a push round a mug":   {counter(sim.Vec{0.5, 0, 0}), []chore{push("plate", "mark")}},
		"a cabinet side on":    {append(kit.Cabinet("it", sideways), die), []chore{open("it"), insert("die", "it"), shut("it")}},
	} {
		t.Run(name, func(t *testing.T) {
			if err := doChores(t, home(t, c.bodies), c.chores...); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestARefusalSaysWhatIsInTheWay(t *testing.T) {
	lowShelf := kit.Shelf("shelf", kit.Fixture{At: sim.Vec{0.6, 0, 0}, Size: sim.Vec{0, 0, 0.17}})
	drawer := slices.Concat(kit.Drawer("drawer", at(0.62, 0)), items(bottle))
	microwave := append(kit.Microwave("it", at(0.62, 0)), kit.Mug("mug", sim.Vec{0.45, 0.05, 0}))
	lowOven := append(kit.Oven("oven", at(0.65, 0)), kit.Bowl("bowl", aside))
	for want, c := range map[string]struct {
		bodies []sim.Body
		chores []chore
	}{
		"lid is shut":                           {binWithLid, []chore{insert("die", "bin")}},
		"die is in bin, and lid is shut":        {binWithLid, []chore{open("bin"), insert("die", "bin"), shut("bin"), lift("die")}},
		"door has no handle":                    {slidingDoor[:3], []chore{open("locker")}},
		"bottle is too tall for shelf, by 2 cm": {append(lowShelf, bottle), []chore{insert("bottle", "shelf")}},
		"bottle was stopped by drawer_case, ":   {drawer, []chore{open("drawer"), insert("bottle", "drawer"), shut("drawer")}},
		"it_door was stopped by mug, ":          {microwave, []chore{open("it")}},
		"mug is in the way, by 5 cm":            {counter(sim.Vec{0.55, 0.25, 0}), []chore{push("plate", "mark")}},
		"deep in oven":                          {lowOven, []chore{open("oven"), insert("bowl", "oven")}},
	} {
		if err := doChores(t, home(t, c.bodies), c.chores...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
