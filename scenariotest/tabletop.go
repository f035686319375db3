package scenariotest

import (
	"cmp"
	"image/color"
	"testing"

	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/internal/draw/rgbd"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// Tabletop is a synthetic scene for testing perception: unlit boxes over an endless grey table.
// The zero value is one 6 cm box named cube, on the table at the origin, seen by the zero [kit.Camera].
type Tabletop struct {
	Boxes  []Box // nil means the one cube; an empty list, a bare table
	Camera kit.Camera
	TableZ float64
}

// Box is a box whose edges lie along the world's axes.
type Box struct {
	Name         string
	Center, Size sim.Vec    // Size is its full extents
	Color        color.RGBA // zero takes red, blue, green, yellow and purple in turn
}

// Truth is a box as it was drawn.
type Truth struct {
	Box
	Mask []bool // in row order: the pixels that show it, with nothing in front
}

var boxColors = [...]color.RGBA{{220, 40, 40, 255}, {40, 90, 220, 255}, {40, 180, 60, 255}, {230, 200, 40, 255}, {170, 60, 200, 255}}

// Observe returns what [kit.Observe] would, with one camera and a stand-in arm, and the truth about each box by name.
// Every pixel's depth reprojects to within 0.1 mm of the surface that it shows.
func (s Tabletop) Observe(t testing.TB) (kit.Observation, map[string]Truth) {
	t.Helper()
	if s.Boxes == nil {
		s.Boxes = []Box{{Name: "cube", Center: sim.Vec{0, 0, s.TableZ + 0.03}, Size: sim.Vec{0.06, 0.06, 0.06}}}
	}
	scene := &render.Scene{GroundZ: s.TableZ, Flat: &render.FlatColors{Ground: color.RGBA{110, 110, 110, 255}, Sky: color.RGBA{235, 235, 235, 255}}}
	for i, b := range s.Boxes {
		if !(min(b.Size[0], b.Size[1], b.Size[2]) > 0) {
			t.Fatalf("box %q has the size %v: each extent must be above 0", b.Name, b.Size)
		}
		scene.Items = append(scene.Items, render.Item{
			Mesh: render.Box(render.VecOf(b.Size)), Pose: render.At(render.VecOf(b.Center), 0),
			Color: cmp.Or(b.Color, boxColors[i%len(boxColors)]), ID: render.ID(i + 1),
		})
	}
	s.Camera.Name = cmp.Or(s.Camera.Name, "test_cam")
	frame, ids, err := rgbd.Capture(scene, rgbd.Camera(s.Camera))
	if err != nil {
		t.Fatal(err)
	}
	truth := map[string]Truth{}
	for i, b := range s.Boxes {
		if _, taken := truth[b.Name]; taken {
			t.Fatalf("two boxes are named %q", b.Name)
		}
		mask := make([]bool, len(ids))
		for pixel, id := range ids {
			mask[pixel] = id == scene.Items[i].ID
		}
		b.Color = scene.Items[i].Color
		truth[b.Name] = Truth{b, mask}
	}
	arm := kit.Arm{Robot: defaultRobot, GripperFraction: 1, Position: sim.Vec{0.3, 0, 0.4}, Rotation: [4]float64{1, 0, 0, 0}}
	return kit.Observation{Cameras: []kit.Frame{kit.Frame(frame)}, Arms: []kit.Arm{arm}}, truth
}
