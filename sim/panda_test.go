package sim_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenarios/scenarios/sim"
)

// The rows hold seven angles, then the flange's position and quaternion as PyBullet computes them.
func TestForwardKinematicsAgreesWithPyBullet(t *testing.T) {
	f, err := os.Open("testdata/panda-fk.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	rows, err := csv.NewReader(f).ReadAll()
	if err != nil || len(rows) < 20 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		var v [14]float64
		for i := range v {
			v[i], _ = strconv.ParseFloat(row[i], 64)
		}
		flange := sim.Joints(v[:7]).Links(sim.Pose{})[8]
		miss := flange.Col(3).Vec3().Sub(sim.Vec(v[7:10])).Len()
		turn := math.Abs(mgl64.Mat4ToQuat(flange).Dot(mgl64.Quat{W: v[10], V: sim.Vec(v[11:])}))
		if miss > 1e-4 || turn < 1-1e-5 {
			t.Errorf("%v: %.3f mm off, quaternion dot %f", v[:7], miss*1000, turn)
		}
	}
}

func TestReach(t *testing.T) {
	for radius, want := range map[float64]bool{0.2: false, 0.28: true, 0.5: true, 0.79: true, 0.82: false} {
		for _, bearing := range []float64{-2.8, -1, 0, 2} {
			w := build(t)
			target := sim.Vec{radius * math.Cos(bearing), radius * math.Sin(bearing), 0.02}
			err := run(w, sim.MoveTo(target).Facing(1)).Err
			r, _ := w.Snapshot().Robot("panda")
			if (err == nil) != want || w.Snapshot().Reaches("panda", target) != want {
				t.Errorf("%.2f m at %g: %v", radius, bearing, err)
			}
			if want && (r.Hand.Pos.Sub(target).Len() > 1e-6 || math.Abs(math.Sin(r.Hand.Yaw-1)) > 1e-6) {
				t.Errorf("aimed at %v, ended at %v", target, r.Hand)
			}
		}
	}
}

func TestJointsKeepToTheirSpeedLimits(t *testing.T) {
	w := build(t)
	last, _ := w.Snapshot().Robot("panda")
	ticks := 0
	jobs := []sim.Job{{Robot: "panda", Motion: sim.Motion{sim.MoveTo(sim.Vec{0.79, 0, 0.02}), sim.MoveTo(sim.Vec{-0.2, 0.2, 0.05}).Facing(0), sim.Home()}}}
	w.Run(jobs, sim.RunOptions{Watch: func(s sim.Snapshot) {
		r, _ := s.Robot("panda")
		for j, limit := range []float64{2.175, 2.175, 2.175, 2.175, 2.61, 2.61, 2.61} {
			if speed := math.Abs(r.Joints[j]-last.Joints[j]) / sim.Tick; speed > limit+1e-9 {
				t.Errorf("tick %d: joint %d at %.2f rad/s", ticks, j+1, speed)
			}
		}
		last, ticks = r, ticks+1
	}})
	if jobs[0].Err != nil || ticks < 40 {
		t.Errorf("%d ticks, %v", ticks, jobs[0].Err)
	}
}
