package sim_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scenarios/scenarios/sim"
)

// household is a seeded scene with every kind of body that a spatial world has.
func household(t *testing.T, r *rand.Rand) *sim.World {
	t.Helper()
	bodies := slices.Concat(drawer(), flap(), []sim.Body{
		button(true),
		{Name: "cubby", Shape: sim.Cubby, Fixed: true, Size: sim.Vec{0.2, 0.3, 0.22}, Pos: sim.Vec{0, 0.7, 0.1}, Yaw: math.Pi / 2},
		cube("in_drawer", 0.65, 0.25, 0.01+sim.Wall),
		{Name: "tray", Shape: sim.Container, Size: sim.Vec{0.16, 0.16, 0.03}, Pos: sim.Vec{0.1, -0.5, 0}},
		cube("on_tray", 0.1, -0.5, sim.Wall),
	})
	bodies[2].Joint.Sprung = r.IntN(2) == 0
	for i, shape := range []sim.Shape{sim.Box, sim.Cylinder, sim.Bowl, sim.Bowl} {
		b := cube(fmt.Sprint("loose", i), 0.36, 0, 0)
		b.Shape = shape
		b.Scatter = sim.Scatter{Jitter: sim.Vec{0.1, 0.4}, Spin: 1}
		if shape == sim.Bowl {
			b.Size = sim.Vec{0.1, 0.1, 0.045}
		}
		if i == 3 {
			b.Grips = []sim.Grip{{Pos: sim.Vec{0.09, 0, 0.03}, Size: sim.Vec{0.08, 0.015, 0.012}}}
		}
		bodies = append(bodies, b)
	}
	robots := []sim.Robot{{Name: "panda"}, {Name: "other", Base: sim.Pose{Pos: sim.Vec{0.55, -0.8, 0}, Yaw: math.Pi}}}
	w, err := sim.NewWorld(sim.Scene{FullContact: true, Robots: robots, Bodies: bodies}, r)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// recklessMotion grasps, works or pushes something, with no care for what is in the way. It may stop before it lets go.
func recklessMotion(w *sim.World, r *rand.Rand) sim.Motion {
	bodies := slices.Collect(w.Snapshot().Bodies())
	movable := slices.DeleteFunc(slices.Clone(bodies), func(b sim.BodyState) bool { return !b.Free() && !b.Handle })
	b, to := movable[r.IntN(len(movable))], bodies[r.IntN(len(bodies))]
	shake := func(most float64) sim.Vec {
		return sim.Vec{r.NormFloat64() * most, r.NormFloat64() * most, r.Float64() * most}
	}
	var all sim.Motion
	switch {
	case b.Handle:
		joint := body(w, b.Parent).Joint
		work := sim.Work(joint.Max * r.Float64())
		if joint.Kind == sim.Hinge {
			work = work.Swivelling(0.7 + 0.3*r.Float64())
		}
		all = sim.Motion{sim.Open(0.03), sim.MoveTo(b.Center()).Facing(0).Tilted(r.Float64() * 1.2).Rolled(math.Pi / 2), sim.Close(), work}
	case r.IntN(3) == 0:
		behind := b.Pose().Apply(sim.Vec{-b.Size[0]/2 - 0.03, 0, 0.015})
		all = sim.Motion{sim.Open(0), sim.MoveTo(behind), sim.LineTo(b.Pos.Add(sim.Vec{0, 0, 0.01}).Add(shake(0.01))).Pushing(b.Name)}
	default:
		at, gap := b.Center(), sim.MaxOpening
		if b.Hollow() {
			at = b.Point(sim.Vec{0, b.Size[1]/2 - 0.004, b.Size[2] - 0.01})
			gap = 0.03
		}
		over := to.Top().Add(sim.Vec{0, 0, 0.05})
		all = sim.Motion{
			sim.Open(gap), sim.MoveTo(at.Add(shake(0.002))).Facing(b.Yaw), sim.Close(),
			sim.MoveTo(over.Add(shake(0.04))).Tilted(float64(r.IntN(2)) * r.Float64()).UntilTouch(), sim.LineTo(to.Top().Add(shake(0.05))).UntilTouch(),
		}
	}
	all = append(all, sim.Open(r.Float64()/10), sim.Lift(0.05))
	return all[:len(all)-r.IntN(3)]
}

var seedsInSpace = flag.Uint64("seeds", 12, "how many scenes TestPropertiesInSpace plays")

func TestPropertiesInSpace(t *testing.T) {
	count := *seedsInSpace
	if testing.Short() {
		count = 3
	}
	seeds := []uint64{130} // Here a released pan once rose into a finger.
	for seed := range count {
		seeds = append(seeds, seed)
	}
	moved := map[string]int{}
	for _, seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playRecklessly(t, seed, moved) })
	}
	for _, name := range []string{"drawer", "flap", "in_drawer", "tray", "on_tray", "loose2", "loose3"} {
		if moved[name] == 0 {
			t.Errorf("%s never moved, so the test proves little: %v", name, moved)
		}
	}
}

// playRecklessly checks the properties at every tick of one scene's calls, and counts how often each body moved.
func playRecklessly(t *testing.T, seed uint64, moved map[string]int) {
	r := rand.New(rand.NewPCG(seed, 0))
	w := household(t, r)
	for call := range 30 {
		jobs := []sim.Job{{Robot: "panda", Motion: recklessMotion(w, r)}, {Robot: "other", Motion: recklessMotion(w, r)}}
		twin := w.Clone()
		twin.Run(slices.Clone(jobs), sim.RunOptions{})
		w.Run(jobs, sim.RunOptions{Watch: func(s sim.Snapshot) {
			for a, b := range s.Overlaps(0.001) {
				t.Fatalf("call %d: %s lies in %s", call, a, b)
			}
		}})
		for _, name := range jobs[0].Moved {
			moved[name]++
		}
		if twin.Key(0) != w.Key(0) {
			t.Fatalf("call %d: the clone went its own way", call)
		}
		twin.Settle()
		if twin.Settle() {
			t.Fatalf("call %d: a settled world moves", call)
		}
	}
}
