package kit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// The plans for a spatial scene all work alike: they list the ways in which the hand could do the thing, the likeliest first,
// and rehearse each until one works. If none does, the refusal tells of the one that came nearest.

// progress is the motion that has been found so far, and where it leaves the world.
type progress struct {
	robot  string
	world  sim.Snapshot
	motion sim.Motion
	moved  []string
}

func begin(v scenario.View) progress {
	robot := v.Robot
	if robots := v.World.Scene().Robots; robot == "" && len(robots) > 0 {
		robot = robots[0].Name
	}
	return progress{robot: robot, world: v.World}
}

func (p progress) body(name string) sim.BodyState {
	b, _ := p.world.Body(name)
	return b
}

func (p progress) arm() sim.RobotState {
	r, _ := p.world.Robot(p.robot)
	return r
}

// bearing returns the direction from the robot's base to a point.
func (p progress) bearing(to sim.Vec) float64 { return yawOf(to.Sub(p.arm().Base.Pos)) }

// checkReach refuses a point that lies beyond the arm however the hand is turned.
func (p progress) checkReach(name string, at sim.Vec) error {
	const shoulderHeight, longestReach = 0.333, 0.94
	shoulder := p.arm().Base.Apply(sim.Vec{0, 0, shoulderHeight})
	if beyond := at.Sub(shoulder).Len() - longestReach; beyond > 0 {
		return fmt.Errorf("%s is out of reach for %s, by %s or more", name, p.robot, sim.Length(beyond))
	}
	return nil
}

// then returns the progress after a rehearsal that worked.
func (p progress) then(r sim.Rehearsal) progress {
	return progress{p.robot, r.After, slices.Concat(p.motion, r.Motion), slices.Concat(p.moved, Without(r.Moved, p.moved...))}
}

// plan ends the motion with the arm at its ready pose, if there is a way there.
func (p progress) plan(target string, verify func(scenario.View) scenario.Result) scenario.Plan {
	if home := p.world.Rehearse(p.robot, sim.Motion{sim.Home()}); home.Err == nil {
		p = p.then(home)
	}
	return scenario.Plan{Motion: p.motion, Target: target, Moves: p.moved, Reserves: slices.Clone(p.moved), Verify: verify}
}

// trials keeps the nearest miss among the rehearsals for one thing to do.
type trials struct {
	nearest    sim.Rehearsal
	ownLoad    bool // the nearest miss met only the held body
	outOfReach bool // some way failed for lack of reach alone
	costly     int  // how many failed only once the arm had set out

	latestSteps int // how many steps the latest rehearsal completed
}

const mostCostly = 60

// exhausted reports whether so many ways have failed that more are not worth their time.
func (t *trials) exhausted() bool { return t.costly >= mostCostly }

// try rehearses a motion. It works if it runs to its end, and check finds nothing wrong with what it leaves.
func (t *trials) try(from progress, motion sim.Motion, check func(progress) error, pushes ...string) (progress, bool) {
	r := from.world.Rehearse(from.robot, motion, pushes...)
	t.latestSteps = r.Steps
	if r.Err == nil {
		after := from.then(r)
		r.Err = check(after)
		if r.Err == nil {
			return after, true
		}
		r.Miss = math.Inf(1)
		r.Steps = 0
		t.costly++
	}
	// Setting the fingers is no progress.
	if r.Steps == 1 && motion[0] == r.Motion[0] {
		r.Steps = 0
	}
	switch {
	case r.Miss == noWay && r.Obstacle != "": // The arm searched in vain for a way round something.
		t.costly += mostCostly / 3
	case r.Steps > 0:
		t.costly++
	}
	t.outOfReach = t.outOfReach || r.Obstacle == "" && !math.IsInf(r.Miss, 1)
	// That the hand would tilt into its own load rules a way out, and says nothing of what is in the way.
	ownLoad := r.Obstacle != "" && r.Obstacle == from.arm().Holding
	if t.nearest.Err == nil || !ownLoad && (t.ownLoad || nearer(r, t.nearest)) {
		t.nearest = r
		t.ownLoad = ownLoad
	}
	return from, false
}

// nearer reports whether a failed rehearsal tells more than an earlier one.
// Among ways that fail before the arm sets out, the likeliest that meets something tells the most:
// an odd one may miss by a hair at one point and by far more at the next.
func nearer(r, earlier sim.Rehearsal) bool {
	switch {
	case r.Steps != earlier.Steps:
		return r.Steps > earlier.Steps
	case (r.Obstacle == "") != (earlier.Obstacle == ""):
		return r.Obstacle != ""
	case r.Steps == 0 && r.Obstacle != "":
		return false
	}
	return r.Miss < earlier.Miss
}

// noWay is the Miss of a rehearsal whose failure has no size.
const noWay = 1

// refusal says that something cannot be done, and why.
func (t *trials) refusal(what string) error {
	switch {
	case t.nearest.Err == nil:
		return errors.New(what)
	case t.outOfReach && t.nearest.Obstacle != "" && t.nearest.Steps == 0:
		return fmt.Errorf("%s: %w, and other ways are out of reach", what, t.nearest.Err)
	}
	return fmt.Errorf("%s: %w", what, t.nearest.Err)
}

const degree = math.Pi / 180

func yawOf(v sim.Vec) float64 { return math.Atan2(v[1], v[0]) }

// along returns the level vector of a length in the direction yaw.
func along(yaw, length float64) sim.Vec { return sim.Pose{Yaw: yaw}.Apply(sim.Vec{length, 0, 0}) }

func rise(height float64) sim.Vec { return sim.Vec{0, 0, height} }

// between returns the size of the smaller angle between two directions.
func between(yaw, other float64) float64 { return math.Abs(math.Remainder(yaw-other, 2*math.Pi)) }

// local returns a point of the world in the frame of a pose.
func local(frame sim.Pose, point sim.Vec) sim.Vec {
	return sim.Pose{Yaw: -frame.Yaw}.Apply(point.Sub(frame.Pos))
}

// fingers returns the direction in which the fingers point when the hand faces yaw and is tilted by pitch.
func fingers(yaw, pitch float64) sim.Vec {
	return along(yaw, math.Sin(pitch)).Sub(rise(math.Cos(pitch)))
}

func isRound(b *sim.Body) bool {
	return b.Shape == sim.Cylinder || b.Shape == sim.Sphere || b.Shape == sim.Bowl
}

// outline returns the corners of the level rectangle around a body and its Grips, when the body stands at the origin turned by yaw.
func outline(b *sim.Body, yaw float64) (lo, hi sim.Vec) {
	sin, cos := math.Sincos(yaw)
	add := func(middle, size sim.Vec, round bool) {
		half := sim.Vec{math.Abs(cos)*size[0] + math.Abs(sin)*size[1], math.Abs(sin)*size[0] + math.Abs(cos)*size[1], 0}.Mul(0.5)
		if round {
			half = sim.Vec{size[0] / 2, size[0] / 2, 0}
		}
		middle = sim.Pose{Yaw: yaw}.Apply(middle)
		for i := range 2 {
			lo[i] = min(lo[i], middle[i]-half[i])
			hi[i] = max(hi[i], middle[i]+half[i])
		}
	}
	add(sim.Vec{}, b.Size, isRound(b))
	for _, grip := range b.Grips {
		add(grip.Pos, grip.Size, false)
	}
	return lo, hi
}
