package render

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/scenarios/scenarios/sim"
)

func TestEveryLookOfTheSimulatorIsDrawn(t *testing.T) {
	if drawn, named := slices.Sorted(maps.Keys(looks)), slices.Sorted(slices.Values(sim.Looks())); !slices.Equal(drawn, named) {
		t.Errorf("the renderer draws %v, and the simulator names %v", drawn, named)
	}
}

func TestSeeThroughShowsWhatIsShutIn(t *testing.T) {
	world := worldOf(t, sim.Scene{Bodies: []sim.Body{
		{Name: "cupboard", Shape: sim.Cubby, Fixed: true, Size: sim.Vec{0.3, 0.3, 0.3}},
		{Name: "door", Parent: "cupboard", Size: sim.Vec{0.01, 0.3, 0.3}, Pos: sim.Vec{-0.155, 0, 0}},
		{Name: "jar", Size: sim.Vec{0.15, 0.15, 0.2}, Pos: sim.Vec{0, 0, sim.Wall}},
	}}).Snapshot()
	const side = 40
	var r Renderer
	scene, camera := World(world, 0), Overview(world, 1).Camera(1)
	if name := scene.Name(r.Render(scene, camera, side, side, Draft).IDAt(side/2, side/2)); name == "jar" || name == "" {
		t.Errorf("with solid walls, the middle shows %q", name)
	}
	scene.SeeThrough(world)
	if name := scene.Name(r.Render(scene, camera, side, side, Draft).IDAt(side/2, side/2)); name != "jar" {
		t.Errorf("with faint walls, the middle shows %q", name)
	}
}

func TestAHingedDoorIsDrawnTipped(t *testing.T) {
	hinge := sim.Joint{Kind: sim.Hinge, Axis: sim.Vec{0, -1, 0}, Max: math.Pi / 2, Start: math.Pi / 2}
	world := worldOf(t, sim.Scene{Bodies: []sim.Body{{Name: "door", Size: sim.Vec{0.01, 0.3, 0.2}, Pos: sim.Vec{0, 0, 0.1}, Joint: hinge}}})
	pose := World(world.Snapshot(), 0).Items[0].Pose
	if top := pose.Point(Vec{Z: 0.1}); top.Sub(Vec{-0.2, 0, 0.1}).Len() > 1e-9 {
		t.Errorf("the door's top edge is drawn at %v", top)
	}
}
