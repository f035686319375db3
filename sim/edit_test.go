package sim_test

import (
	"testing"

	"github.com/scenarios/scenarios/sim"
)

func TestKeyTellsTurnedBodiesApart(t *testing.T) {
	keyAt := func(yaw, grain float64) uint64 {
		w := build(t, cube("cube", 0.5, 0, 0))
		if err := w.Move("cube", sim.Pose{Pos: sim.Vec{0.5, 0, 0}, Yaw: yaw}); err != nil {
			t.Fatal(err)
		}
		return w.Key(grain)
	}
	if keyAt(0, 0) == keyAt(0.01, 0) {
		t.Error("the exact key misses a slight turn")
	}
	if keyAt(0, 0.15) != keyAt(0.01, 0.15) || keyAt(0, 0.15) == keyAt(1.57, 0.15) {
		t.Error("a coarse key must merge a slight turn, and not a quarter turn")
	}
}

func TestABodyStateHasItsPresentProps(t *testing.T) {
	described := cube("cube", 0.5, 0, 0)
	described.Props = map[string]string{"condition": "new", "owner": "Ada"}
	w := build(t, described)
	before := w.Clone()
	if err := w.SetProp("cube", "condition", "damaged"); err != nil {
		t.Fatal(err)
	}
	if got := body(w, "cube").Props; got["condition"] != "damaged" || got["owner"] != "Ada" {
		t.Errorf("after SetProp the props are %v", got)
	}
	if got := body(before, "cube").Props; got["condition"] != "new" {
		t.Errorf("an earlier clone has the props %v", got)
	}
}

func TestAHandMakesWayForABodyThatIsPutThere(t *testing.T) {
	w := build(t, cube("cube", 0.3, 0.3, 0))
	run(w, sim.Close(), sim.MoveTo(sim.Vec{0.5, 0, 0.02}))
	if err := w.Move("cube", sim.Pose{Pos: sim.Vec{0.5, 0, 0}}); err != nil {
		t.Fatal(err)
	}
	for a, b := range w.Snapshot().Overlaps(0.001) {
		t.Errorf("%s lies in %s", a, b)
	}
}
