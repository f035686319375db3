package planner_test

import (
	"testing"

	"github.com/scenarios/scenarios/sim"
)

// Like mplib's, this planner's paths miss by a share of their length.
func TestADriftingPathIsCorrected(t *testing.T) {
	world, err := sim.NewWorld(sim.Scene{Robots: []sim.Robot{{Name: "panda"}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	const turn = 0.3
	before, _ := world.Snapshot().Robot("panda")
	target := sim.Pose{Yaw: turn}.Apply(before.Hand.Pos)
	jobs := []sim.Job{{Robot: "panda", Motion: sim.Motion{sim.MoveTo(target)}}}
	world.Run(jobs, sim.RunOptions{Planner: func(w sim.Waypoint) (rows []sim.Joints, _ error) {
		step := 1.15 * (turn - w.Joints[0]) / 10
		for range 10 {
			w.Joints[0] += step
			rows = append(rows, w.Joints)
		}
		return rows, nil
	}})
	after, _ := world.Snapshot().Robot("panda")
	if miss := after.Hand.Pos.Sub(target).Len(); jobs[0].Err != nil || miss > 0.001 {
		t.Errorf("the hand is %g m off, with %v", miss, jobs[0].Err)
	}
}
