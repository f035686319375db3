package sim_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/sim"
)

// world builds the scene, with a Panda at the origin if it has no robot.
func world(t testing.TB, scene sim.Scene) *sim.World {
	t.Helper()
	if scene.Robots == nil {
		scene.Robots = []sim.Robot{{Name: "panda"}}
	}
	w, err := sim.NewWorld(scene, nil)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func full(t testing.TB, bodies ...sim.Body) *sim.World {
	t.Helper()
	return world(t, sim.Scene{FullContact: true, Bodies: bodies})
}

// mustRun runs the steps, and fails if they stop short or if anything lies in anything else at any tick.
func mustRun(t *testing.T, w *sim.World, steps ...sim.Step) sim.Job {
	t.Helper()
	jobs := []sim.Job{{Robot: "panda", Motion: steps}}
	w.Run(jobs, sim.RunOptions{Watch: func(s sim.Snapshot) {
		for a, b := range s.Overlaps(0.001) {
			t.Fatalf("%s lies in %s", a, b)
		}
	}})
	if jobs[0].Err != nil {
		t.Fatal(jobs[0].Err)
	}
	return jobs[0]
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got the error %v, and want one with %q", err, word)
		}
	}
}

func drawer() []sim.Body {
	return []sim.Body{
		{Name: "drawer", Shape: sim.Container, Size: sim.Vec{0.2, 0.2, 0.06}, Pos: sim.Vec{0.65, 0.25, 0.01},
			Joint: sim.Joint{Kind: sim.Prismatic, Axis: sim.Vec{-1, 0, 0}, Max: 0.15}},
		{Name: "pull", Parent: "drawer", Handle: true, Size: sim.Vec{0.012, 0.1, 0.012}, Pos: sim.Vec{-0.14, 0, 0.05}},
	}
}

func takePull() sim.Motion {
	return sim.Motion{sim.Open(0.03), sim.MoveTo(sim.Vec{0.51, 0.25, 0.066}).Facing(math.Pi / 2), sim.Close()}
}

func flap() []sim.Body {
	return []sim.Body{
		{Name: "flap", Size: sim.Vec{0.012, 0.3, 0.2}, Pos: sim.Vec{0.66, -0.25, 0.16}, Joint: sim.Joint{Kind: sim.Hinge, Axis: sim.Vec{0, -1, 0}, Max: 1.4}},
		{Name: "bar", Parent: "flap", Handle: true, Size: sim.Vec{0.012, 0.2, 0.012}, Pos: sim.Vec{-0.06, 0, 0.2}},
	}
}

func TestLinksCollideOnlyWithFullContact(t *testing.T) {
	roof := sim.Body{Name: "roof", Fixed: true, Size: sim.Vec{0.2, 0.3, 0.01}, Pos: sim.Vec{0.62, 0, 0.2}}
	under := sim.Motion{sim.MoveTo(sim.Vec{0.42, 0, 0.05}), sim.LineTo(sim.Vec{0.56, 0, 0.05})}
	lax := world(t, sim.Scene{Bodies: []sim.Body{roof}})
	err := run(lax, under...).Err
	found := slices.Collect(lax.Snapshot().Intrusions(0.002))
	if err != nil || len(found) == 0 || found[0].Part != "wrist" || found[0].Obstacle != "roof" {
		t.Errorf("without full contact: %v, and the intrusions %v", err, found)
	}
	strict := full(t, roof)
	wantError(t, run(strict, under...).Err, "the wrist of panda was stopped by roof", "cm short")
	for found := range strict.Snapshot().Intrusions(0.001) {
		t.Errorf("with full contact: %v", found)
	}
	wantError(t, full(t, roof).Snapshot().Rehearse("panda", under).Err, "would lie", "deep in roof")
}

func TestAnArmDoesNotFoldIntoItself(t *testing.T) {
	inward := sim.Motion{sim.MoveTo(sim.Vec{0.3, 0, 0.2}).Tilted(-1), sim.LineTo(sim.Vec{0.05, 0, 0.2})}
	wantError(t, run(full(t), inward...).Err, "the hand of panda was stopped by the arm itself")
}

func TestAnArmGoesRoundAnotherAndIsStoppedByIt(t *testing.T) {
	robots := []sim.Robot{{Name: "panda"}, {Name: "other", Base: sim.Pose{Pos: sim.Vec{0.7, 0, 0}, Yaw: math.Pi / 2}}}
	w := world(t, sim.Scene{FullContact: true, Robots: robots})
	wantError(t, run(w, sim.MoveTo(sim.Vec{0.4, 0, 0.2}), sim.LineTo(sim.Vec{0.7, 0, 0.2})).Err, "stopped by other")
	mustRun(t, w, sim.MoveTo(sim.Vec{0.6, -0.35, 0.1}), sim.MoveTo(sim.Vec{0.45, 0.4, 0.1}))
}

func TestThePlannerGoesRoundAWall(t *testing.T) {
	w := full(t, sim.Body{Name: "wall", Fixed: true, Size: sim.Vec{0.4, 0.02, 0.7}, Pos: sim.Vec{0.62, 0, 0}}, cube("cube", 0.5, 0.25, 0))
	mustRun(t, w, carry(sim.Vec{0.5, 0.25, 0.02}, sim.Vec{0.5, -0.25, 0.021})...)
	if b := body(w, "cube"); b.Pos.Sub(sim.Vec{0.5, -0.25, 0}).Len() > 0.001 {
		t.Errorf("the cube is at %v", b.Pos)
	}
}

func TestADrawerCarriesItsContents(t *testing.T) {
	w := full(t, append(drawer(), cube("cube", 0.65, 0.25, 0.01+sim.Wall))...)
	job := mustRun(t, w, append(takePull(), sim.Work(0.1), sim.LineTo(sim.Vec{0.39, 0.25, 0.066}), sim.Open(0.03), sim.Home())...)
	if b := body(w, "cube"); math.Abs(b.Pos[0]-0.53) > 0.001 || !w.Snapshot().At("cube", "drawer") || !slices.Equal(job.Moved, []string{"drawer", "cube"}) {
		t.Errorf("the cube is at %v, and %v moved", b.Pos, job.Moved)
	}
	if err := w.SetJoint("drawer", 0); err != nil || math.Abs(body(w, "cube").Pos[0]-0.65) > 1e-9 {
		t.Errorf("SetJoint left the cube at %v: %v", body(w, "cube").Pos, err)
	}
}

func TestADrawerOfAFlatWorldCarriesItsContents(t *testing.T) {
	w := build(t, drawer()[0], cube("cube", 0.7, 0.25, 0.01+sim.Wall))
	mustRun(t, w, sim.Close(), sim.MoveTo(sim.Vec{0.6, 0.25, 0.06}).Facing(0), sim.LineTo(sim.Vec{0.48, 0.25, 0.06}))
	if moved := body(w, "drawer").JointValue; moved < 0.08 || math.Abs(0.7-moved-body(w, "cube").Pos[0]) > 1e-9 {
		t.Errorf("the drawer moved %.3f, and the cube is at %v", moved, body(w, "cube").Pos)
	}
}

func TestWorkIsStoppedByWhatARiderMeets(t *testing.T) {
	tall := cube("bottle", 0.7, 0.25, 0.01+sim.Wall)
	tall.Size[2] = 0.12
	beam := sim.Body{Name: "beam", Fixed: true, Size: sim.Vec{0.01, 0.3, 0.01}, Pos: sim.Vec{0.64, 0.25, 0.1}}
	w := full(t, append(drawer(), tall, beam)...)
	wantError(t, run(w, append(takePull(), sim.Work(0.15))...).Err, "bottle was stopped by beam")
	wantError(t, run(w, sim.Home()).Err, "holds pull")
	wantError(t, run(w, sim.Work(0.2)).Err, "goes from 0 to 0.15")
	wantError(t, run(w, sim.Work(0).Swivelling(1)).Err, "cannot swivel")
	wantError(t, run(w, sim.Open(0.03), sim.Work(0)).Err, "holds no handle")
}

func TestALevelHingeTipsADoorAndItsHandle(t *testing.T) {
	w := full(t, flap()...)
	grasp := sim.MoveTo(body(w, "bar").Center()).Facing(0).Tilted(1).Rolled(math.Pi / 2)
	mustRun(t, w, sim.Open(0.03), grasp, sim.Close(), sim.Work(1.2).Swivelling(1), sim.Open(0.03))
	door, want := body(w, "flap"), sim.Vec{0.66 - 0.2*math.Sin(1.2), -0.25, 0.16 + 0.2*math.Cos(1.2)}
	robot, _ := w.Snapshot().Robot("panda")
	if door.Upright() || door.Top().Sub(want).Len() > 1e-9 || robot.Hand.Pos.Sub(body(w, "bar").Center()).Len() > 1e-3 {
		t.Errorf("the door's top is at %v, and the hand at %v", door.Top(), robot.Hand.Pos)
	}
}

func TestAHeldBodyGoesIntoACubbyUpright(t *testing.T) {
	cup := sim.Body{Name: "cup", Shape: sim.Cylinder, Size: sim.Vec{0.05, 0.05, 0.08}, Pos: sim.Vec{0.4, -0.3, 0}}
	w := full(t, cup, sim.Body{Name: "cubby", Shape: sim.Cubby, Fixed: true, Size: sim.Vec{0.2, 0.3, 0.22}, Pos: sim.Vec{0.75, 0, 0.1}})
	outside := sim.Vec{0.62, 0, 0.175}
	mustRun(t, w, sim.MoveTo(sim.Vec{0.4, -0.3, 0.065}), sim.Close(), sim.MoveTo(outside).Facing(0).Tilted(1),
		sim.LineTo(sim.Vec{0.72, 0, 0.175}), sim.Open(0.08), sim.Wait(), sim.LineTo(outside), sim.Home())
	if !w.Snapshot().At("cup", "cubby") {
		t.Errorf("the cup is on %s at %v", body(w, "cup").Support, body(w, "cup").Pos)
	}
	wantError(t, run(w, sim.MoveTo(sim.Vec{0.72, 0, 0.175}).Facing(0).Tilted(1), sim.Close(), sim.MoveTo(outside).Tilted(1).Rolled(1)).Err, "would tip cup")
}

func TestATrayIsCarriedByItsRimWithItsLoad(t *testing.T) {
	tray := sim.Body{Name: "tray", Shape: sim.Container, Size: sim.Vec{0.16, 0.2, 0.04}, Pos: sim.Vec{0.5, 0, 0}}
	w := full(t, tray, cube("cube", 0.5, -0.04, sim.Wall))
	mustRun(t, w, sim.Open(0.03), sim.MoveTo(sim.Vec{0.5, 0.097, 0.028}).Facing(0), sim.Close(),
		sim.MoveTo(sim.Vec{0.4, 0.397, 0.029}).Facing(0).Rolled(0), sim.Open(0.03), sim.Wait())
	if b := body(w, "cube"); !w.Snapshot().At("cube", "tray") || math.Abs(b.Pos[0]-0.4) > 0.001 {
		t.Errorf("the cube is on %q at %v", b.Support, b.Pos)
	}
}

func TestLikeBowlsNest(t *testing.T) {
	bowl := sim.Body{Name: "lower", Shape: sim.Bowl, Size: sim.Vec{0.1, 0.1, 0.045}, Pos: sim.Vec{0.5, 0, 0}}
	upper := bowl
	upper.Name = "upper"
	upper.Pos[2] = 0.1
	w := full(t, bowl, upper)
	w.Settle()
	if z := body(w, "upper").Pos[2]; !w.Snapshot().At("upper", "lower") || math.Abs(z-0.03) > 0.001 {
		t.Errorf("the upper bowl rests at %.4f", z)
	}
}

func TestOnlyAPushingLineSlidesAFreeBody(t *testing.T) {
	plate := sim.Body{Name: "plate", Shape: sim.Cylinder, Size: sim.Vec{0.14, 0.14, 0.015}, Pos: sim.Vec{0.45, 0, 0}}
	w := full(t, plate, cube("cube", 0.45, 0, 0.015), cube("stop", 0.7, 0, 0))
	line := sim.LineTo(sim.Vec{0.471, 0, 0.012})
	wantError(t, run(w, sim.Close(), sim.MoveTo(sim.Vec{0.35, 0, 0.012}), line).Err, "stopped by plate")
	mustRun(t, w, line.Pushing("plate"))
	if x := body(w, "cube").Pos[0]; math.Abs(x-0.55) > 0.001 || !w.Snapshot().At("cube", "plate") {
		t.Errorf("the cube on the plate is at %.4f", x)
	}
	wantError(t, run(w, sim.LineTo(sim.Vec{0.6, 0, 0.012}).Pushing("plate")).Err, "plate was stopped by stop")
}

func TestARehearsalChangesNothingAndForetellsTheRun(t *testing.T) {
	w := full(t, drawer()...)
	before := w.Key(0)
	r := w.Snapshot().Rehearse("panda", append(takePull(), sim.Work(0.1), sim.Open(0.03), sim.Home()))
	if r.Err != nil || w.Key(0) != before {
		t.Fatalf("the rehearsal failed or changed the world: %v", r.Err)
	}
	job := mustRun(t, w, r.Motion...)
	foretold, _ := r.After.Body("pull")
	if !slices.Equal(job.Moved, r.Moved) || foretold.Pos != body(w, "pull").Pos {
		t.Errorf("the run moved %v to %v, and the rehearsal %v to %v", job.Moved, body(w, "pull").Pos, r.Moved, foretold.Pos)
	}
}

func TestShutInNeedsWallsAllRound(t *testing.T) {
	w := world(t, sim.Scene{Bodies: []sim.Body{
		{Name: "box", Shape: sim.Cubby, Fixed: true, Size: sim.Vec{0.3, 0.3, 0.2}, Pos: sim.Vec{0.7, 0, 0}},
		{Name: "door", Parent: "box", Size: sim.Vec{0.01, 0.3, 0.2}, Pos: sim.Vec{-0.158, 0, 0}, Joint: sim.Joint{Kind: sim.Revolute, Pivot: sim.Vec{0, 0.15, 0}, Min: -1.6}},
		cube("inside", 0.78, 0.1, sim.Wall), cube("outside", 0.5, 0, 0),
	}})
	if in, out := w.Snapshot().ShutIn("inside"), w.Snapshot().ShutIn("outside"); in != "door" || out != "" {
		t.Errorf("with the door shut: %q and %q", in, out)
	}
	if err := w.SetJoint("door", -1.5); err != nil || w.Snapshot().ShutIn("inside") != "" {
		t.Errorf("with the door open: %q, %v", w.Snapshot().ShutIn("inside"), err)
	}
}

func TestMisplacedOptionsAndFieldsAreRefused(t *testing.T) {
	w := full(t, drawer()...)
	wantError(t, run(w, sim.Lift(0.1).Tilted(1)).Err, "only a MoveTo")
	wantError(t, run(w, sim.LineTo(sim.Vec{0.4, 0, 0.4}).Pushing("drawer")).Err, "not a free body")
	wantError(t, run(w, sim.MoveTo(sim.Vec{1.4, 0, 0.4}).Tilted(1)).Err, "out of reach for panda, by")
	loose := cube("cube", 0.5, 0, 0)
	loose.Handle = true
	fixed := cube("cube", 0.5, 0, 0)
	fixed.Fixed = true
	fixed.Grips = []sim.Grip{{Size: sim.Vec{1, 1, 1}}}
	hinged := cube("cube", 0.5, 0, 0)
	hinged.Joint = sim.Joint{Kind: sim.Hinge, Max: 1}
	var errs []error
	for _, b := range []sim.Body{loose, fixed, hinged} {
		_, err := sim.NewWorld(sim.Scene{Bodies: []sim.Body{b}}, nil)
		errs = append(errs, err)
	}
	wantError(t, errors.Join(errs...), "a Handle must", "only a free body can have Grips", "Axis must have length 1")
}
