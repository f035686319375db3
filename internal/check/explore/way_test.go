package explore_test

import (
	"errors"
	"math"
	"testing"

	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// search looks for a way to bring a block to a pose, with one tool that shifts and turns it by a fixed amount, at most four times.
func search(t *testing.T, by, to sim.Pose) explore.Search {
	t.Helper()
	nudge := scenario.NewTool("nudge", "", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
		b, ok := v.World.Body("block")
		if !ok {
			return scenario.Plan{}, errors.New("there is no block")
		}
		return scenario.Instantly(scenario.Success("").Editing(scenario.MoveBody("block", sim.Pose{Pos: b.Pos.Add(by.Pos), Yaw: b.Yaw + by.Yaw}))), nil
	})
	start := sim.Vec{0.6, 0, 0}
	there := scenario.NewGoal("There", scenario.Roles{}, func(v scenario.View) scenario.Verdict {
		if b, _ := v.World.Body("block"); b.Pos.Sub(start.Add(to.Pos)).Len() < 1e-6 && math.Abs(b.Yaw-to.Yaw) < 1e-6 {
			return scenario.Met("it is there")
		}
		return scenario.Pending("it is not there")
	})
	task := &scenario.Task{Stages: []scenario.Stage{{Name: "Nudge", Instruction: "Nudge it.", Goals: []scenario.Goal{there}, TargetCalls: 2}},
		Env: scenario.Env{Tools: []scenario.Tool{nudge.Tool},
			Scene: sim.Scene{Robots: []sim.Robot{{Name: "panda"}}, Bodies: []sim.Body{{Name: "block", Size: sim.Vec{0.04, 0.04, 0.04}, Pos: start}}}}}
	e, _, err := episode.New(task, episode.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return explore.Way(e, 100)
}

// Each case pins a grain from both sides: with it ten times finer or coarser, another walk would find the way.
func TestAWayIsFoundAtTheCoarsestGrainThatTellsItsStepsApart(t *testing.T) {
	for step, grain := range map[float64]float64{0.2: explore.Coarse, 0.03: explore.Fine, 0.008: explore.Fine, 0.0008: explore.Exact} {
		if s := search(t, sim.Pose{Pos: sim.Vec{0, step, 0}}, sim.Pose{Pos: sim.Vec{0, 2 * step, 0}}); len(s.Found) != 2 || s.Grain != grain {
			t.Errorf("two steps of %g m: found %v at grain %g, want two calls at %g", step, s.Found, s.Grain, grain)
		}
	}
}

func TestTurnsAreToldApart(t *testing.T) {
	if s := search(t, sim.Pose{Yaw: math.Pi / 4}, sim.Pose{Yaw: math.Pi / 2}); len(s.Found) != 2 {
		t.Errorf("found %v: %s", s.Found, s.Why())
	}
}

func TestOnlyAnExactSearchProvesThatThereIsNoWay(t *testing.T) {
	if s := search(t, sim.Pose{Pos: sim.Vec{0, 0.03, 0}}, sim.Pose{Pos: sim.Vec{0, 0.15, 0}}); !s.Proved || s.Grain != explore.Exact {
		t.Errorf("five steps in a budget of four: %+v", s)
	}
}
