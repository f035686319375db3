package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Planner turns one waypoint into rows of joint angles, one for each Tick, in place of the built-in planner.
// It is first asked for a point 2 cm short of the goal, and then again for as long as it is more than 1 mm off, four times at the most.
// It hands a waypoint back to the built-in one by returning [errors.ErrUnsupported].
// It knows no obstacles and no tilt, so it is not asked in a [Scene.Spatial] scene, or once a hand has tilted.
type Planner func(Waypoint) ([]Joints, error)

// Waypoint asks a Planner for the way from Joints to Target, with the gripper down.
type Waypoint struct {
	Robot  string
	Index  int // counts the waypoints of one motion from 0
	Base   Pose
	Joints Joints
	Target Pose
}

// ErrPlanner is wrapped by the error of a motion whose Planner failed or returned rows that the arm cannot follow.
var ErrPlanner = errors.New("planner error")

const (
	travelSpeed = 0.6
	lineSpeed   = 0.2
	headroom    = 0.04
	armReach    = 0.95
)

// leg is one smooth part of a step: straight in the world, or else straight in polar coordinates.
type leg struct {
	to       polar
	straight bool
}

var homePose = polarOf(offset(0, 0, 0), forward(offset(0, 0, 0), &ready).pos())

func (a *armState) polar() polar {
	p := polarOf(a.base, a.tcp.pos())
	p.wrist = a.q[6]
	if a.q[2] != 0 || a.q[4] != 0 { // another planner has bent the arm out of its plane
		p.wrist += math.Remainder(a.base.pose().Yaw+p.bearing-a.tcp.pose().Yaw+neutralWrist-p.wrist, 2*math.Pi)
	}
	return p
}

func (s *Step) target(base frame) polar {
	p := polarOf(base, s.to.Pos)
	if s.facing {
		p.wrist += math.Remainder(base.pose().Yaw+p.bearing-s.to.Yaw, math.Pi)
	}
	return p
}

// checkSteps finds a step that makes no sense for this robot.
func (w *World) checkSteps(arm int, motion Motion) error {
	robot := &w.scene.Robots[arm]
	for i := range motion {
		s := &motion[i]
		if !finite(s.to.Pos.Len() + s.to.Yaw + s.amount) {
			return errNotFinite
		}
		if s.kind == stepDrive && !robot.Mobile {
			return fmt.Errorf("%s has no mobile base", robot.Name)
		}
		if s.more != nil {
			if err := w.checkOptions(s); err != nil {
				return err
			}
		}
	}
	return nil
}

var errNotFinite = errors.New("the motion has a number that is not finite")

func (w *World) checkOptions(s *Step) error {
	o := s.more
	switch {
	case !finite(o.pitch + o.roll + o.slip + o.rotation.Len()):
		return errNotFinite
	case o.exact && o.rotation.Len() < 1e-6:
		return errors.New("the rotation of an Oriented step must not be zero")
	case (o.exact || o.rolled || o.pitch != 0) && s.kind != stepMove:
		return errors.New("only a MoveTo can be Tilted, Rolled or Oriented")
	case o.slip != 0 && s.kind != stepWork:
		return errors.New("only Work can be Swivelling")
	case o.pushing == "":
		return nil
	case s.kind != stepLine:
		return errors.New("only a LineTo can be Pushing")
	}
	i, err := w.body(o.pushing)
	if err == nil && !w.extent[i].free {
		return fmt.Errorf("%s is not a free body, and only one of those needs Pushing", o.pushing)
	}
	return err
}

// checkReach finds a target that the arm cannot reach before anything has moved.
func (w *World) checkReach(arm int, motion Motion) error {
	base := w.arms[arm].base
	for i := range motion {
		s := &motion[i]
		switch {
		case s.kind == stepDrive:
			base = frameOf(s.to)
		case w.spatial():
			if s.kind != stepMove || s.options().course != nil {
				continue
			}
			targets := w.targets(&armState{held: none}, base, s)
			reaches := func(hand rigid) bool { return len(likelyPostures(base, &hand, 1, true)) > 0 }
			if !slices.ContainsFunc(targets, reaches) {
				return w.outOfReach(arm, base, &targets[0])
			}
		case s.kind == stepMove || s.kind == stepLine:
			p := s.target(base)
			if _, ok := inverse(p); !ok {
				return fmt.Errorf("the target is out of reach for %s: %.2f m from its base, at a bearing of %.0f degrees and a height of %.2f m",
					w.scene.Robots[arm].Name, p.r, p.bearing*180/math.Pi+0, s.to.Pos[2])
			}
		}
	}
	return nil
}

// cruise is the height above the base at which the arm's load clears every body within reach.
func (w *World) cruise(a *armState) float64 {
	top := 0.0
	for i := range w.bodies {
		if w.bodies[i].holder == none && w.near(i, a.base.x, a.base.y, armReach, top, math.Inf(1)) {
			top = w.bodies[i].z + w.extent[i].height
		}
	}
	hang, _ := w.bounds(a)
	return min(top+hang+headroom-a.base.z, homePose.z)
}

// legs appends the legs of an arm step.
func (w *World) legs(a *armState, s *Step, legs []leg) []leg {
	from := a.polar()
	switch s.kind {
	case stepLine:
		to := polarOf(a.base, s.to.Pos)
		to.wrist = from.wrist + to.bearing - from.bearing
		return append(legs, leg{to, true})
	case stepLift:
		from.z += s.amount
		return append(legs, leg{to: from})
	}
	to := homePose
	if s.kind == stepMove {
		to = s.target(a.base)
	}
	height := w.cruise(a)
	if from.z < height-touch {
		from.z = height
		legs = append(legs, leg{to: from})
	}
	if over := to; to.z < height {
		over.z = height
		legs = append(legs, leg{to: over})
	}
	return append(legs, leg{to: to})
}

// path is a leg with its start, as a function of progress from 0 to 1.
type path struct {
	from   polar
	leg    leg
	x0, y0 float64
	x1, y1 float64
}

func newPath(from polar, l leg) (p path, seconds float64) {
	p = path{from: from, leg: l}
	dz := l.to.z - from.z
	if !l.straight {
		dr := l.to.r - from.r
		arc := (l.to.bearing - from.bearing) * (l.to.r + from.r) / 2
		return p, math.Sqrt(dr*dr+arc*arc+dz*dz) / travelSpeed
	}
	s0, c0 := math.Sincos(from.bearing)
	s1, c1 := math.Sincos(l.to.bearing)
	p.x0 = from.r * c0
	p.y0 = from.r * s0
	p.x1 = l.to.r * c1
	p.y1 = l.to.r * s1
	return p, Vec{p.x1 - p.x0, p.y1 - p.y0, dz}.Len() / lineSpeed
}

func (p *path) at(t float64) polar {
	t = gently(t)
	a, b := p.from, p.leg.to
	at := polar{a.r + t*(b.r-a.r), a.bearing + t*(b.bearing-a.bearing), a.z + t*(b.z-a.z), a.wrist + t*(b.wrist-a.wrist)}
	if p.leg.straight {
		x, y := p.x0+t*(p.x1-p.x0), p.y0+t*(p.y1-p.y0)
		at.r = math.Sqrt(x*x + y*y)
		at.bearing = math.Atan2(y, x)
		at.wrist = a.wrist + at.bearing - a.bearing
	}
	// Reach shrinks with height, so the way to a far target that lies low bends in toward the base.
	return at.drawnIn()
}

// planLeg is the built-in planner. It solves every tick, and slows the leg until no joint passes its speed limit.
func planLeg(a *armState, l leg, rows []row) ([]row, bool) {
	p, seconds := newPath(a.polar(), l)
	end, ok := inverse(p.at(1))
	const mostTicks, peakOverMean = 2000, 1.6
	var bearing, heading turn
	for ticks := int(max(seconds/Tick, peakOverMean*a.q.ticksTo(&end))) + 1; ok && ticks < mostTicks; {
		rows = rows[:0]
		last := a.q
		fastest := 0.0 // the most that a joint moves in one tick, as a multiple of its limit
		for k := 1; k <= ticks; k++ {
			at := p.at(float64(k) / float64(ticks))
			q, ok := inverse(at)
			if !ok {
				return rows, false
			}
			bearing.set(at.bearing)
			heading.set(at.bearing - at.wrist + neutralWrist)
			rows = append(rows, row{q, a.base.mul(frame{at.r * bearing.cos, at.r * bearing.sin, at.z, heading.cos, heading.sin})})
			fastest = max(fastest, last.ticksTo(&q))
			last = q
		}
		if fastest <= 1 {
			return rows, true
		}
		ticks = int(float64(ticks)*fastest*1.05) + 1
	}
	return rows, false
}

// turn is an angle with its sine and cosine. Most legs keep their bearing and heading, so it is seldom worked out.
type turn struct{ angle, sin, cos float64 }

func (t *turn) set(angle float64) {
	if math.Abs(angle-t.angle) > 1e-12 || t.sin == 0 && t.cos == 0 {
		t.angle = angle
		t.sin, t.cos = math.Sincos(angle)
	}
}

// ask gets a leg from an outside planner, and refuses rows that the arm cannot follow or that miss the target.
// mplib's straight lines drift by centimetres, which is too much for a grasp, so it aims short and asks again from where each path ends.
func (p Planner) ask(a *armState, point Waypoint) ([]Joints, error) {
	var all []Joints
	const approach, onTarget, nearEnough, mostTries = 0.02, 0.001, 0.01, 4
	miss := math.Inf(1)
	target := point.Target.Pos
	if way := target.Sub(a.tcp.pos()); way.Len() > approach {
		point.Target.Pos = target.Sub(way.Mul(approach / way.Len()))
	}
	for try := 0; try < mostTries && miss > onTarget; try++ {
		rows, err := p(point)
		point.Target.Pos = target
		if err == nil {
			point.Joints, err = followable(point.Joints, rows)
		}
		if err != nil && miss <= nearEnough {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrPlanner, err)
		}
		all = append(all, rows...)
		miss = forward(a.base, &point.Joints).pos().Sub(target).Len()
	}
	if miss > nearEnough {
		return nil, fmt.Errorf("%w: the path ends %.0f cm from its target", ErrPlanner, miss*100)
	}
	return all, nil
}

// followable checks rows against the limits of position and speed, and returns where they leave the arm.
func followable(q Joints, rows []Joints) (Joints, error) {
	for i := range rows {
		if j := rows[i].outOfRange(); j >= 0 {
			return q, fmt.Errorf("row %d puts joint %d at %.3f, past its limit", i, j+1, rows[i][j])
		}
		for j, v := range rows[i] {
			if math.Abs(v-q[j]) > 1.05*speedLimit[j]*Tick {
				return q, fmt.Errorf("row %d moves joint %d faster than its limit", i, j+1)
			}
		}
		q = rows[i]
	}
	return q, nil
}
