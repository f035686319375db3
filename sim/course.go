package sim

import (
	"fmt"
	"math"
)

// course is the rows that an arm of a spatial world goes through in one step, one for each tick.
type course struct {
	from     Joints
	rows     []Joints
	approach int       // the first row of the last straight stretch
	values   []float64 // for Work, the joint's value at each row

	// The rows before approach are known to be clear in the world that has this key. It is 0 if they are not.
	clearIn uint64
	layout  *layout
}

const (
	approachSpeed = 0.35
	twistSpeed    = 1.5 // of the hand, in radians a second
)

// chart plans the course of an arm step.
func (m *mover) chart(w *World, s *Step) error {
	a := &w.arms[m.arm]
	hand := m.guard.now.hand
	holdsHandle := m.guard.part.root != none
	goal := v3Of(s.to.Pos)
	if s.kind == stepLift {
		goal = hand.p.add(v3{z: s.amount})
	}
	switch {
	case s.kind == stepWork:
		return m.chartWork(w, s.amount, s.options().slip)
	case s.travels() && holdsHandle:
		return fmt.Errorf("%s holds %s, and must let go of it first", m.job.Robot, w.scene.Bodies[a.held].Name)
	case s.travels():
		return m.chartTravel(w, s)
	case holdsHandle:
		return m.chartPull(w, goal)
	}
	rows, short := straight(a, a.q, hand, goal.sub(hand.p), lineSpeed)
	m.course = course{rows: rows}
	return m.fallsShort(short)
}

// chartTravel takes the course that a rehearsal has left in the step, if it still starts where the arm is, and otherwise finds one.
func (m *mover) chartTravel(w *World, s *Step) error {
	if known := s.options().course; known != nil && known.from.apart(&w.arms[m.arm].q) < 1e-5 {
		m.course = *known
		if known.layout != w.layout { // A key says nothing of the scene itself.
			m.course.clearIn = 0
		}
		return nil
	}
	p := newPassage(w, m.arm, m.job.Motion[m.step:])
	found := p.search()
	if found.course == nil {
		return found.job.Err
	}
	m.course = *found.course
	return nil
}

// fallsShort returns the error for a path of the hand whose last part the arm cannot follow, or nil if that part has no length.
func (m *mover) fallsShort(short float64) error {
	if short == 0 {
		return nil
	}
	return &stop{text: "the way to the target is out of reach for " + m.job.Robot + ", by " + Length(short), miss: short, posture: true}
}

// gently turns time from 0 to 1 into progress that starts and stops without a jerk.
func gently(t float64) float64 { return t * t * (3 - 2*t) }

// trace returns the rows that take the hand along a path, and the progress at each. path gives its pose for progress from 0 to 1.
// If the arm cannot follow it to the end, the last progress is below 1.
func trace(base frame, q Joints, seconds float64, path func(float64) rigid) (rows []Joints, progress []float64) {
	const mostTicks, mostSlowing = 400, 8
	ticks := int(min(seconds/Tick, mostTicks)) + 1
	rows = make([]Joints, 0, ticks)
	progress = make([]float64, 0, ticks)
	done := 0.0
	for tick := 1; tick <= ticks; tick++ {
		t := gently(float64(tick) / float64(ticks))
		goal := path(t)
		next := q
		if !track(base, &next, &goal) {
			break
		}
		// Near a singular posture the joints need more ticks than the hand does.
		slowing := int(q.ticksTo(&next)) + 1
		if slowing > mostSlowing {
			break
		}
		for k := 1; k < slowing; k++ {
			between := done + (t-done)*float64(k)/float64(slowing)
			row := q.toward(&next, float64(k)/float64(slowing))
			rows = append(rows, row)
			progress = append(progress, between)
		}
		rows = append(rows, next)
		progress = append(progress, t)
		q = next
		done = t
	}
	return rows, progress
}

// undone returns the part of a path that trace left.
func undone(progress []float64) float64 {
	if len(progress) == 0 {
		return 1
	}
	return 1 - progress[len(progress)-1]
}

// straight returns the rows that move the hand by an offset without turning it, and by how much they fall short.
func straight(a *armState, q Joints, hand rigid, by v3, speed float64) (rows []Joints, short float64) {
	rows, progress := trace(a.base, q, by.length()/speed, func(t float64) rigid { return hand.shifted(by.scale(t)) })
	return rows, undone(progress) * by.length()
}

// chartWork plans the course that takes the held handle's joint to a value. The hand slips round the handle by a share of the joint's turn.
func (m *mover) chartWork(w *World, value, slip float64) error {
	a := &w.arms[m.arm]
	part := m.guard.part.root
	if part == none {
		return fmt.Errorf("%s holds no handle, so it has no joint to work", m.job.Robot)
	}
	body := &w.scene.Bodies[part]
	joint := &body.Joint
	if value < joint.Min-1e-9 || value > joint.Max+1e-9 {
		return fmt.Errorf("the joint of %s goes from %g to %g, and not to %g", body.Name, joint.Min, joint.Max, value)
	}
	hand := m.guard.now.hand
	at := w.placed[part].at
	axis := at.direction(joint.axis())
	if slip != 0 && (joint.Kind == Prismatic || !w.isBarAlong(a.held, axis)) {
		return fmt.Errorf("the hand cannot swivel on %s, which is no bar along a hinge", w.scene.Bodies[a.held].Name)
	}
	from := w.bodies[part].joint
	amount := value - from
	length := math.Abs(amount)
	seconds := 0.0
	if joint.Kind != Prismatic {
		length *= hand.p.sub(at.point(v3Of(joint.Pivot))).cross(axis).length()
		seconds = math.Abs(amount) * max(1, math.Abs(1-slip)) / twistSpeed
	}
	rows, progress := trace(a.base, a.q, max(seconds, length/lineSpeed), func(t float64) rigid {
		carried := joint.carry(&at, &hand, t*amount)
		return carried.turned(carried.p, axis, -t*amount*slip)
	})
	short := undone(progress) * max(length, handRadius*math.Abs(amount))
	for i, t := range progress {
		progress[i] = min(max(from+t*amount, joint.Min), joint.Max)
	}
	m.course = course{rows: rows, values: progress}
	return m.fallsShort(short)
}

// isBarAlong reports whether body i is a handle whose longest side lies along an axis, and that is not itself the jointed part.
func (w *World) isBarAlong(i int, axis v3) bool {
	size := v3Of(w.scene.Bodies[i].Size)
	along := math.Abs(w.placed[i].at.localDirection(axis).dot(size))
	return w.mounts[i].part != i && math.Abs(along-max(size.x, size.y, size.z)) < 1e-6
}

// chartPull plans a straight move with a handle in the hand, as the Work that ends nearest to the goal.
func (m *mover) chartPull(w *World, goal v3) error {
	const nearEnough, samples = 0.01, 500
	part := m.guard.part.root
	joint := &w.scene.Bodies[part].Joint
	best := 0.0
	miss := math.Inf(1)
	for k := range samples + 1 {
		value := joint.Min + (joint.Max-joint.Min)*float64(k)/samples
		hand := joint.carry(&w.placed[part].at, &m.guard.now.hand, value-w.bodies[part].joint)
		if d := hand.p.sub(goal).length(); d < miss {
			best = value
			miss = d
		}
	}
	if miss > nearEnough {
		return fmt.Errorf("the joint of %s brings its handle no nearer to the target than %s", w.scene.Bodies[part].Name, Length(miss))
	}
	return m.chartWork(w, best, 0)
}
