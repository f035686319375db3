package kit_test

import (
	"math"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

func TestObserveSeesABodyUnlessItIsMasked(t *testing.T) {
	world, err := sim.NewWorld(sim.Scene{
		Robots: []sim.Robot{{Name: "panda", Base: sim.Pose{Pos: sim.Vec{-0.615, 0, 0}}}},
		Bodies: []sim.Body{{Name: "cube", Size: sim.Vec{0.05, 0.05, 0.05}}},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	view := scenario.View{World: world.Snapshot()}
	for hidden, height := range map[string]float64{"other": 0.05, "cube": 0} {
		view.Hidden = []string{hidden}
		plan, err := kit.Observe(kit.Camera{Eye: sim.Vec{0, 0, 0.5}}).Plan(view, nil)
		if err != nil {
			t.Fatal(err)
		}
		seen := plan.Verify(view).Data.(kit.Observation)
		if p, ok := seen.Cameras[0].Point(80, 60); !ok || math.Abs(p[2]-height) > 1e-4 || len(seen.Arms) != 1 {
			t.Errorf("with %s masked the middle pixel is at %v, want the height %g", hidden, p, height)
		}
	}
	for want, camera := range map[string]kit.Camera{"radians": {FOV: 60}, "4096": {Width: 1 << 20}, "different": {Eye: sim.Vec{1}, Target: sim.Vec{1}}} {
		if _, err := kit.Observe(camera).Plan(view, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v", camera, err)
		}
	}
}
