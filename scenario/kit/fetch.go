package kit

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// The tilts of the hand to try, the likeliest first: for a place that is open above, and for one with a roof.
var (
	openPitches   = []float64{0, 30 * degree, 50 * degree, 70 * degree, 90 * degree}
	roofedPitches = []float64{60 * degree, 45 * degree, 75 * degree, 35 * degree, 88 * degree, 20 * degree, 0}
)

// clearances are how far a body is lifted to go in or out under a roof: a little, or enough to pass over a sill or a door.
var clearances = []float64{0.008, 0.035}

// cubbyAround returns the Cubby that a point lies in.
func cubbyAround(world sim.Snapshot, point sim.Vec) (sim.BodyState, bool) {
	for b := range world.Bodies() {
		if b.Shape != sim.Cubby {
			continue
		}
		at := local(b.Pose(), point)
		if math.Abs(at[0]) < b.Size[0]/2 && math.Abs(at[1]) < b.Size[1]/2 && at[2] > 0 && at[2] < b.Size[2]-sim.Wall {
			return b, true
		}
	}
	return sim.BodyState{}, false
}

// outside returns the point that is reached from point by going straight out of a cubby, until it is so far before the front.
func outside(cubby sim.BodyState, point sim.Vec, before float64) sim.Vec {
	inside := local(cubby.Pose(), point)[0] + cubby.Size[0]/2
	return point.Sub(along(cubby.Yaw, max(inside+before, 0)))
}

// offBody returns the point, near a hold, at which open fingers are clear of the body.
func offBody(b *sim.Body, at sim.Vec, yaw, pitch float64, narrow bool) sim.Vec {
	if narrow || pitch < 40*degree {
		return at.Sub(fingers(yaw, pitch).Mul(0.035))
	}
	return at.Sub(along(yaw, min(max(b.Size[0], b.Size[1])/2, 0.04)+0.015))
}

// checkTakeable refuses what no hand could take.
func checkTakeable(v scenario.View, name string) (sim.BodyState, error) {
	b, ok := v.World.Body(name)
	switch held := v.Holding(); {
	case !ok || !b.Free():
		return b, fmt.Errorf("there is nothing named %s to take", name)
	case held == name:
		return b, errors.New(name + " is already in the gripper")
	case held != "":
		return b, errors.New("the gripper is full: it holds " + held)
	case b.HeldBy != "" || slices.Contains(v.Reserved, name):
		return b, errors.New("another robot has " + name)
	}
	return b, nil
}

// grasps yields the ways that work to take a body and lift it clear, one for each kind of hold.
func grasps(from progress, b sim.BodyState, t *trials) iter.Seq[progress] {
	type way struct {
		hold
		pitch, lift float64
	}
	cubby, roofed := cubbyAround(from.world, b.Center())
	yaw := from.bearing(b.Pos)
	pitches := openPitches
	if roofed {
		yaw = cubby.Yaw
		pitches = roofedPitches
	}
	var ways []way
	for _, h := range holdsOn(b, yaw) {
		for rank, pitch := range pitches {
			w := way{h, pitch, clearances[0]}
			w.cost += 2*float64(rank) + between(h.yaw, yaw)
			if pitch != 0 && between(h.yaw, yaw) > 125*degree {
				continue
			}
			ways = append(ways, w)
			if roofed {
				w.lift = clearances[1]
				w.cost += 3
				ways = append(ways, w)
			}
		}
	}
	slices.SortStableFunc(ways, func(a, b way) int { return cmp.Compare(a.cost, b.cost) })
	name := b.Name
	holding := func(after progress) error {
		if held := after.arm().Holding; held != name {
			return errors.New("the fingers would close on " + cmp.Or(held, "nothing"))
		}
		return nil
	}
	return func(yield func(progress) bool) {
		var done []int
		for _, w := range ways {
			if slices.Contains(done, w.kind) || t.exhausted() {
				continue
			}
			goTo := func(at sim.Vec) sim.Step { return sim.MoveTo(at).Facing(w.yaw).Tilted(w.pitch) }
			lifted := w.at.Add(rise(w.lift))
			motion := sim.Motion{sim.Open(w.gap), goTo(w.at), sim.Close(), sim.LineTo(lifted)}
			if roofed {
				near := offBody(b.Body, w.at, w.yaw, w.pitch, w.narrow)
				_, far := outline(b.Body, b.Yaw-cubby.Yaw)
				out := outside(cubby, b.Pos, far[0]+0.01).Sub(b.Pos)
				motion = sim.Motion{
					sim.Open(w.gap), goTo(outside(cubby, near, 0.01)), sim.LineTo(near), sim.LineTo(w.at),
					sim.Close(), sim.LineTo(lifted), sim.LineTo(lifted.Add(out)),
				}
			}
			after, ok := t.try(from, motion, holding)
			if !ok {
				continue
			}
			if !yield(after) {
				return
			}
			done = append(done, w.kind)
		}
	}
}

// checkGraspable refuses a body that is too wide, too far or shut in, which is quicker and clearer than trying every way.
func checkGraspable(from progress, b sim.BodyState) error {
	if len(holdsOn(b, 0)) == 0 {
		width := b.Size[0]
		if !isRound(b.Body) {
			width = min(width, b.Size[1])
		}
		return fmt.Errorf("%s is too wide for the gripper, by %s, and has no rim or handle", b.Name, sim.Length(width-widestHeld))
	}
	for below := from.body(b.Support); below.Body != nil; below = from.body(below.Support) {
		if err := checkNotShut(from.world, below); err != nil && from.world.At(b.Name, below.Name) {
			return fmt.Errorf("%s is in %s, and %w", b.Name, below.Name, err)
		}
	}
	return from.checkReach(b.Name, b.Top().Sub(along(from.bearing(b.Pos), b.Size[0]/2)))
}

// takeInSpace is [Take] for a spatial scene.
func takeInSpace(v scenario.View, body string) (scenario.Plan, error) {
	b, err := checkTakeable(v, body)
	if err != nil {
		return scenario.Plan{}, err
	}
	from := begin(v)
	if err := checkGraspable(from, b); err != nil {
		return scenario.Plan{}, err
	}
	var t trials
	for after := range grasps(from, b, &t) {
		return after.plan(body, verifyTaken(body)), nil
	}
	return scenario.Plan{}, t.refusal(body + " cannot be taken")
}
