package scenariotest_test

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/scenariotest"
	"github.com/scenarios/scenarios/sim"
)

func TestTabletopDefaults(t *testing.T) {
	seen, truth := scenariotest.Tabletop{}.Observe(t)
	f, cube := seen.Cameras[0], truth["cube"]
	got := fmt.Sprintf("%s %dx%d %.2f %v %v %v", f.Name, f.Width, f.Height, f.Intrinsics, f.Position, cube.Box, f.Color(0, 119))
	want := "test_cam 160x120 [[138.56 0.00 80.00] [0.00 138.56 60.00] [0.00 0.00 1.00]] [0 -0.7 0.9] {cube [0 0 0.03] [0.06 0.06 0.06] {220 40 40 255}} {110 110 110 255}"
	if got != want || !slices.Contains(cube.Mask, true) || seen.Arms[0].GripperFraction != 1 {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// entry returns how far along a ray it enters the box, or +Inf.
func entry(from, along sim.Vec, b scenariotest.Box) float64 {
	near, far := 0.0, math.Inf(1)
	for axis := range 3 {
		a, z := (b.Center[axis]-b.Size[axis]/2-from[axis])/along[axis], (b.Center[axis]+b.Size[axis]/2-from[axis])/along[axis]
		near, far = max(near, min(a, z)), min(far, max(a, z))
	}
	if near > far {
		return math.Inf(1)
	}
	return near
}

func TestTabletopDepthReprojectsOntoWhatIsInFront(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*r.Float64() }
	var worst float64
	var sky, hidden int
	for trial := range 20 {
		scene := scenariotest.Tabletop{TableZ: between(-0.1, 0.1), Camera: kit.Camera{Eye: sim.Vec{between(-1, 1), -0.6, between(0.2, 1)}, Target: sim.Vec{0, 0, 0.1}}}
		if trial == 0 {
			scene.Camera.Eye = sim.Vec{0, 0, 1} // straight down
		}
		for i := range 6 {
			size := sim.Vec{between(0.03, 0.2), between(0.03, 0.2), between(0.03, 0.2)}
			scene.Boxes = append(scene.Boxes, scenariotest.Box{Name: fmt.Sprint(i), Size: size, Center: sim.Vec{between(-0.2, 0.2), between(-0.2, 0.2), scene.TableZ + size[2]/2}})
		}
		seen, truth := scene.Observe(t)
		f := seen.Cameras[0]
		for pixel := range f.Depth {
			u, v := pixel%f.Width, pixel/f.Width
			p, ok := f.Point(u, v)
			if !ok {
				if sky++; f.Depth[pixel] != 0 || f.Color(u, v) != (color.RGBA{235, 235, 235, 255}) {
					t.Fatalf("the sky has depth %g and colour %v", f.Depth[pixel], f.Color(u, v))
				}
				continue
			}
			along, off := p.Sub(f.Position).Normalize(), math.Abs(p[2]-scene.TableZ)
			for _, b := range truth {
				behind := entry(f.Position, along, b.Box) - p.Sub(f.Position).Len()
				switch {
				case b.Mask[pixel]:
					d := p.Sub(b.Center)
					if off = math.Abs(max(math.Abs(d[0])-b.Size[0]/2, math.Abs(d[1])-b.Size[1]/2, math.Abs(d[2])-b.Size[2]/2)); f.Color(u, v) != b.Color {
						t.Fatalf("box %s is drawn %v", b.Name, f.Color(u, v))
					}
				case behind < -0.001:
					t.Fatalf("trial %d: box %s is in front at (%d, %d), but not in its mask", trial, b.Name, u, v)
				case behind < 10:
					hidden++
				}
			}
			worst = max(worst, off)
		}
	}
	if t.Logf("at worst %.2g mm off", 1000*worst); worst > 1e-4 || sky == 0 || hidden == 0 {
		t.Errorf("%g m off, with %d pixels of sky and %d hidden", worst, sky, hidden)
	}
}

func TestTabletopEdgeCases(t *testing.T) {
	cube := scenariotest.Box{Name: "a", Center: sim.Vec{0, 0, 0.1}, Size: sim.Vec{0.1, 0.1, 0.1}}
	twin, room := cube, scenariotest.Box{Name: "room", Size: sim.Vec{9, 9, 9}}
	twin.Name = "b"
	_, truth := scenariotest.Tabletop{Boxes: []scenariotest.Box{cube, twin, room}}.Observe(t)
	for name, want := range map[string]bool{"a": true, "b": false, "room": false} {
		if slices.Contains(truth[name].Mask, true) != want {
			t.Errorf("%s: want visible %t", name, want)
		}
	}
	for word, scene := range map[string]scenariotest.Tabletop{
		"two boxes": {Boxes: []scenariotest.Box{cube, cube}}, "above 0": {Boxes: []scenariotest.Box{{}}}, "radians": {Camera: kit.Camera{FOV: 60}},
	} {
		wantFailure(t, func(w testing.TB) { scene.Observe(w) }, word)
	}
}
