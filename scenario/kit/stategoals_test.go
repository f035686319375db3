package kit_test

import (
	"errors"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

func TestGoalsOnJointsAndProps(t *testing.T) {
	w, err := sim.NewWorld(kit.ButtonPanel().Scene, nil)
	if err != nil {
		t.Fatal(err)
	}
	goals := []scenario.Goal{kit.JointBetween("sw0", -0.008, -0.004), kit.HasProp("sw0", "lamp", "on")}
	for _, c := range []struct {
		joint float64
		lamp  string
		want  int
	}{{0, "", 0}, {-0.006, "on", 1}, {-0.01, "off", 0}} {
		if err := errors.Join(w.SetJoint("sw0", c.joint), w.SetProp("sw0", "lamp", c.lamp)); err != nil {
			t.Fatal(err)
		}
		for _, g := range goals {
			if got := g.Judge(scenario.View{World: w.Snapshot()}); got.Reward != c.want {
				t.Errorf("%s with %+v: %+v", g, c, got)
			}
		}
	}
}
