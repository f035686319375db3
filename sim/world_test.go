package sim_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/sim"
)

func build(t testing.TB, bodies ...sim.Body) *sim.World {
	t.Helper()
	w, err := sim.NewWorld(sim.Scene{Robots: []sim.Robot{{Name: "panda", Mobile: true}}, Bodies: bodies}, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func run(w *sim.World, steps ...sim.Step) sim.Job {
	jobs := []sim.Job{{Robot: "panda", Motion: steps}}
	w.Run(jobs, sim.RunOptions{})
	return jobs[0]
}

func body(w *sim.World, name string) sim.BodyState {
	b, _ := w.Snapshot().Body(name)
	return b
}

func cube(name string, x, y, z float64) sim.Body {
	return sim.Body{Name: name, Size: sim.Vec{0.04, 0.04, 0.04}, Pos: sim.Vec{x, y, z}}
}

func button(sprung bool) sim.Body {
	return sim.Body{Name: "cap", Shape: sim.Cylinder, Size: sim.Vec{0.04, 0.04, 0.015}, Pos: sim.Vec{0.5, 0, 0.015},
		Joint: sim.Joint{Kind: sim.Prismatic, Axis: sim.Vec{0, 0, 1}, Min: -0.011, Sprung: sprung}}
}

func press(x, y float64) sim.Motion {
	return sim.Motion{sim.Close(), sim.MoveTo(sim.Vec{x, y, 0.06}), sim.LineTo(sim.Vec{x, y, 0.03}), sim.Lift(0.04), sim.Wait()}
}

func carry(from, to sim.Vec) sim.Motion {
	return sim.Motion{sim.Open(0.08), sim.MoveTo(from).Facing(0), sim.Close(), sim.MoveTo(to).Facing(0), sim.Open(0.08), sim.Lift(0.1), sim.Wait()}
}

func TestButtonsGoDownByContact(t *testing.T) {
	for _, c := range []struct {
		x, y   float64
		sprung bool
		want   float64
	}{{0.5, 0, false, -0.009}, {0.54, 0, false, 0}, {0.5, 0.04, false, 0}, {0.5, 0, true, 0}} {
		w := build(t, button(c.sprung))
		job := run(w, press(c.x, c.y)...)
		if got := body(w, "cap").JointValue; job.Err != nil || math.Abs(got-c.want) > 3e-4 {
			t.Errorf("%+v: joint at %.4f, %v", c, got, job.Err)
		}
	}
	job := run(build(t, button(false)), sim.Close(), sim.MoveTo(sim.Vec{0.5, 0, 0.015}))
	if job.Err == nil || !strings.Contains(job.Err.Error(), "stopped by cap") {
		t.Errorf("a push past the limit gave %v", job.Err)
	}
}

func TestDoorSwingsWhenPushed(t *testing.T) {
	w := build(t, sim.Body{Name: "door", Size: sim.Vec{0.2, 0.01, 0.1}, Pos: sim.Vec{0.5, 0, 0},
		Joint: sim.Joint{Kind: sim.Revolute, Pivot: sim.Vec{-0.1, 0, 0}, Max: 1.5}})
	job := run(w, sim.Close(), sim.MoveTo(sim.Vec{0.52, -0.05, 0.08}), sim.LineTo(sim.Vec{0.52, 0.08, 0.08}))
	if angle := body(w, "door").JointValue; job.Err != nil || angle < 0.6 || angle > 0.9 || job.LastContact != 3 {
		t.Errorf("door at %.2f, job %+v", angle, job)
	}
}

func TestWhereAReleasedCubeEnds(t *testing.T) {
	tray := sim.Body{Name: "tray", Shape: sim.Container, Size: sim.Vec{0.2, 0.2, 0.05}, Pos: sim.Vec{0.4, 0.3, 0}, Fixed: true}
	for _, c := range []struct {
		over    sim.Vec
		support string
		z       float64
	}{
		{sim.Vec{0.5, -0.2, 0.2}, "base", 0.04},
		{sim.Vec{0.53, -0.2, 0.2}, sim.TableName, 0},
		{sim.Vec{0.4, 0.3, 0.2}, "tray", sim.Wall},
		{sim.Vec{0.485, 0.3, 0.2}, "tray", sim.Wall},
		{sim.Vec{0.51, 0.3, 0.2}, sim.TableName, 0},
	} {
		w := build(t, cube("cube", 0.5, 0, 0), cube("base", 0.5, -0.2, 0), tray)
		job := run(w, carry(sim.Vec{0.5, 0.004, 0.02}, c.over)...)
		b := body(w, "cube")
		if job.Err != nil || b.Support != c.support || math.Abs(b.Pos[2]-c.z) > 1e-3 || w.Snapshot().At("cube", "tray") != (c.support == "tray") {
			t.Errorf("over %v: on %q at %v, %v", c.over, b.Support, b.Pos, job.Err)
		}
	}
}

func TestAHeldBodyIsNowhere(t *testing.T) {
	w := build(t, cube("cube", 0.5, 0, 0), sim.Body{Name: "zone", Shape: sim.Zone, Size: sim.Vec{0.2, 0.2, 0.2}, Pos: sim.Vec{0.5, 0, 0}})
	before := w.Snapshot().At("cube", "zone")
	run(w, sim.MoveTo(sim.Vec{0.5, 0, 0.02}), sim.Close())
	if !before || w.Snapshot().At("cube", "zone") || body(w, "cube").HeldBy != "panda" {
		t.Errorf("before %v, after %+v", before, body(w, "cube"))
	}
}

func TestAGraspNeedsTheBodyBetweenOpenFingers(t *testing.T) {
	w := build(t, cube("cube", 0.5, 0, 0))
	if run(w, sim.MoveTo(sim.Vec{0.5, 0, 0.06}), sim.Close()); body(w, "cube").HeldBy != "" {
		t.Error("grasped from above its top")
	}
	if err := run(w, sim.MoveTo(sim.Vec{0.5, 0, 0.02})).Err; err == nil || !strings.Contains(err.Error(), "stopped by cube") {
		t.Errorf("closed fingers on the cube gave %v", err)
	}
}

func TestAMobileBaseCarriesItsTray(t *testing.T) {
	w := build(t, sim.Body{Name: "tray", Shape: sim.Container, Size: sim.Vec{0.2, 0.2, 0.03}, Pos: sim.Vec{0, 0.4, 0}, Parent: "panda"}, cube("cube", 0, 0.4, sim.Wall))
	job := run(w, sim.Drive(sim.Pose{Pos: sim.Vec{2, 0, 0}, Yaw: math.Pi / 2}))
	if b := body(w, "cube"); job.Err != nil || b.Pos.Sub(sim.Vec{1.6, 0, sim.Wall}).Len() > 1e-9 || !w.Snapshot().At("cube", "tray") {
		t.Errorf("cube at %v, %v", b.Pos, job.Err)
	}
}

func TestArmsCollideUnlessTheyTakeTurns(t *testing.T) {
	for group, wantBlocked := range map[string]bool{"": true, "middle": false} {
		w, _ := sim.NewWorld(sim.Scene{Robots: []sim.Robot{{Name: "a"}, {Name: "b", Base: sim.Pose{Pos: sim.Vec{1.2, 0, 0}, Yaw: math.Pi}}}}, nil)
		visit := sim.Motion{sim.MoveTo(sim.Vec{0.6, 0, 0.05}), sim.Home()}
		jobs := []sim.Job{{Robot: "a", Motion: visit, Group: group}, {Robot: "b", Motion: visit, Group: group}}
		w.Run(jobs, sim.RunOptions{})
		if err := errors.Join(jobs[0].Err, jobs[1].Err); (err != nil) != wantBlocked {
			t.Errorf("group %q: %v", group, err)
		}
	}
}

func TestPlacementNamesWhatDidNotFit(t *testing.T) {
	a, b := cube("stool_1", 0.5, 0, 0), cube("stool_2", 0.5, 0, 0)
	b.Scatter.Jitter = sim.Vec{0.01, 0.01}
	_, err := sim.NewWorld(sim.Scene{Bodies: []sim.Body{b, a}}, rand.New(rand.NewPCG(1, 2)))
	if err == nil || !strings.Contains(err.Error(), "stool_2 did not fit") {
		t.Errorf("got %v", err)
	}
}

// clutter is a seeded scene with every shape, and a source of reckless motions in it.
func clutter(t testing.TB, seed uint64) (*sim.World, func() sim.Motion) {
	r := rand.New(rand.NewPCG(seed, 0))
	bodies := []sim.Body{button(seed%2 == 0), {Name: "tray", Shape: sim.Container, Size: sim.Vec{0.16, 0.16, 0.04}, Pos: sim.Vec{0.5, 0.15, 0}, Fixed: true}}
	for i := range 7 {
		b := cube(fmt.Sprint("b", i), 0.5, 0, 0)
		b.Shape, b.Scatter = sim.Shape(i%4), sim.Scatter{Jitter: sim.Vec{0.15, 0.2}, Spin: 1}
		bodies = append(bodies, b)
	}
	w, err := sim.NewWorld(sim.Scene{Robots: []sim.Robot{{Name: "panda"}}, Bodies: bodies}, r)
	if err != nil {
		t.Fatal(err)
	}
	w.Settle()
	return w, func() sim.Motion {
		from, to := body(w, bodies[r.IntN(len(bodies))].Name), body(w, bodies[r.IntN(len(bodies))].Name)
		shake := func(most float64) sim.Vec {
			return sim.Vec{r.NormFloat64() * most, r.NormFloat64() * most, r.Float64() * most}
		}
		all := sim.Motion{sim.Open(0.08), sim.MoveTo(from.Center().Add(shake(0.003))).Facing(from.Yaw), sim.Close(),
			sim.MoveTo(to.Top().Add(shake(0.03))).UntilTouch(), sim.LineTo(to.Top().Add(shake(0.05))).UntilTouch(), sim.Open(r.Float64() / 10), sim.Lift(0.1)}
		return all[:len(all)-r.IntN(3)]
	}
}

func TestPropertiesUnderRecklessMotions(t *testing.T) {
	grasps := 0
	for seed := range uint64(60) {
		w, next := clutter(t, seed)
		for call := range 30 {
			twin, motion := w.Clone(), next()
			grasps += len(run(w, motion...).Moved)
			if run(twin, motion...); twin.Key(0) != w.Key(0) {
				t.Fatalf("seed %d, call %d: the clone went its own way", seed, call)
			}
			for a, b := range w.Snapshot().Overlaps(0.001) {
				t.Fatalf("seed %d, call %d: %s lies in %s", seed, call, a, b)
			}
			if twin.Settle(); twin.Clone().Settle() {
				t.Fatalf("seed %d, call %d: a settled world moves", seed, call)
			}
		}
	}
	if grasps < 500 {
		t.Errorf("only %d bodies were disturbed, which proves little", grasps)
	}
}

func BenchmarkPress(b *testing.B) {
	start, motion := build(b, button(false)), press(0.5, 0)
	for b.Loop() {
		run(start.Clone(), motion...)
	}
}

func BenchmarkCarry(b *testing.B) {
	start, motion := build(b, cube("cube", 0.5, 0, 0)), carry(sim.Vec{0.5, 0, 0.02}, sim.Vec{0.3, 0.4, 0.03})
	for b.Loop() {
		run(start.Clone(), motion...)
	}
}
