package sim

import "math"

// This file is contact in a flat world, where every solid is an upright prism. space.go says when a world is not flat.

// near is the bounding test: whether solid body i may reach the upright cylinder given.
func (w *World) near(i int, x, y, radius, bottom, top float64) bool {
	b, e := &w.bodies[i], &w.extent[i]
	if b.z+e.height <= bottom+touch || b.z >= top-touch || !e.solid {
		return false
	}
	dx, dy, r := b.x-x, b.y-y, e.radius+radius
	return dx*dx+dy*dy < r*r
}

func (w *World) solidOf(i int, s *solid) { s.setBody(&w.scene.Bodies[i], w.bodies[i].frame) }

// handHits returns an arm, other than skip, whose hand lies in s.
func (w *World) handHits(s *solid, skip int) int {
	for i := range w.arms {
		// A solid's first part is its widest, but for a hand's, whose fingers lie within its radius of the palm.
		tcp := &w.arms[i].tcp
		p := &s.parts[0]
		if far := 3*handRadius + p.hx + p.hy; i == skip || s.n == 0 || math.Abs(tcp.x-p.x) > far || math.Abs(tcp.y-p.y) > far {
			continue
		}
		var hand solid
		hand.setHand(*tcp, w.arms[i].opening)
		if hand.hits(s, touch) {
			return i
		}
	}
	return none
}

// obstruction names what body i would lie in at f, or returns "". A jointed body ignores the bodies that cannot move.
func (w *World) obstruction(i int, f frame, skipArm int) string {
	if w.spatial() {
		return w.obstructionInSpace(i, f, skipArm)
	}
	var mine, theirs solid
	mine.setBody(&w.scene.Bodies[i], f)
	e := &w.extent[i]
	for j := range w.bodies {
		if j == i || !e.free && !w.extent[j].free || !w.near(j, f.x, f.y, e.radius, f.z, f.z+e.height) {
			continue
		}
		w.solidOf(j, &theirs)
		if mine.hits(&theirs, touch) {
			return w.scene.Bodies[j].Name
		}
	}
	if arm := w.handHits(&mine, skipArm); arm != none {
		return w.scene.Robots[arm].Name
	}
	return ""
}

// frameAtJoint returns where body i would be with its joint at value.
func (w *World) frameAtJoint(i int, value float64) frame {
	j, b := &w.scene.Bodies[i].Joint, &w.bodies[i]
	d := value - b.joint
	if j.Kind == Prismatic {
		return b.mul(offset(d*j.Axis[0], d*j.Axis[1], d*j.Axis[2]))
	}
	s, c := math.Sincos(d)
	return b.mul(frame{j.Pivot[0], j.Pivot[1], 0, c, s}).mul(offset(-j.Pivot[0], -j.Pivot[1], 0))
}

// setJoint sets the joint of body i, whatever is in the way.
func (w *World) setJoint(i int, value float64) {
	if w.spatial() {
		var g group
		w.gather(&g, i)
		w.workGroup(&g, value)
		return
	}
	b := &w.bodies[i]
	to := w.frameAtJoint(i, value)
	if w.movesLevel(i) {
		for j := range w.bodies {
			if w.rides(j, i) {
				w.bodies[j].frame = to.mul(b.local(w.bodies[j].frame))
			}
		}
	}
	b.frame = to
	b.joint = value
	w.awake = w.awake || w.scene.Bodies[i].Joint.Sprung
}

// movesLevel reports whether body i of a flat world has a joint that keeps its height, as a drawer's does.
func (w *World) movesLevel(i int) bool {
	j := &w.scene.Bodies[i].Joint
	return j.Kind == Revolute || j.Kind == Prismatic && j.Axis[2] == 0
}

// rides reports whether body i lies on the body carrier, or in a pile that does.
func (w *World) rides(i, carrier int) bool { return i != carrier && w.restsOn(i, carrier) == carrier }

// load is a hand and what it holds, at one pose.
type load struct {
	hand, held     solid
	bottom, radius float64
}

func (l *load) hits(s *solid) bool { return l.hand.hits(s, touch) || l.held.hits(s, touch) }

// bounds returns how far below the tool centre point an arm's hand and held body hang, and how far around it they spread.
func (w *World) bounds(a *armState) (hang, radius float64) {
	if a.held == none {
		return Fingertip, handRadius
	}
	return max(Fingertip, -a.grip.z), max(handRadius, w.extent[a.held].radius+math.Abs(a.grip.x)+math.Abs(a.grip.y))
}

func (w *World) loadAt(a *armState, tcp frame, opening float64, l *load) {
	hang, radius := w.bounds(a)
	l.hand.setHand(tcp, opening)
	l.held.n = 0
	l.bottom = tcp.z - hang
	l.radius = radius
	if a.held != none {
		l.held.setBody(&w.scene.Bodies[a.held], tcp.mul(a.grip))
	}
}

// clearWay is the bounding test for a whole tick: whether nothing is near the arm's load on its way to tcp.
func (w *World) clearWay(arm int, to frame) bool {
	a := &w.arms[arm]
	hang, radius := w.bounds(a)
	radius += math.Abs(to.x-a.tcp.x) + math.Abs(to.y-a.tcp.y)
	bottom := min(to.z, a.tcp.z) - hang
	if bottom < 0 {
		return false
	}
	for i := range w.bodies {
		if i != a.held && w.near(i, to.x, to.y, radius, bottom, math.Inf(1)) {
			return false
		}
	}
	for i := range w.arms {
		if o := &w.arms[i].tcp; i != arm && math.Abs(o.x-to.x) < radius+handRadius && math.Abs(o.y-to.y) < radius+handRadius {
			return false
		}
	}
	return true
}

// TableName is what a message calls the plane z = 0, and what a body that lies on it has as its Support.
const TableName = "the table"

// blocker names what keeps the arm's load from being at tcp, or returns "".
// For a mover that is not nil, jointed bodies give way where they can.
func (w *World) blocker(arm int, tcp frame, opening float64, m *mover) string {
	var l load
	w.loadAt(&w.arms[arm], tcp, opening, &l)
	return w.meets(arm, tcp, &l, m)
}

// roomFor reports whether nothing lies in all the room that the arm's load could take on a move that ends at tcp.
func (w *World) roomFor(arm int, tcp frame, sideways, rise float64) bool {
	var l load
	a := &w.arms[arm]
	w.loadAt(a, tcp, a.opening, &l)
	l.hand.smear(sideways, rise)
	l.held.smear(sideways, rise)
	l.bottom -= max(rise, 0)
	l.radius += 2 * sideways
	return w.meets(arm, tcp, &l, nil) == ""
}

func (w *World) meets(arm int, tcp frame, l *load, m *mover) string {
	var theirs solid
	a := &w.arms[arm]
	if l.bottom < -touch {
		return TableName
	}
	for i := range w.bodies {
		if i == a.held || !w.near(i, tcp.x, tcp.y, l.radius, l.bottom, math.Inf(1)) {
			continue
		}
		w.solidOf(i, &theirs)
		if !l.hits(&theirs) {
			continue
		}
		if m == nil || w.scene.Bodies[i].Joint.Kind == NoJoint || !w.giveWay(i, l) {
			return w.scene.Bodies[i].Name
		}
		m.touched(w, i)
	}
	if len(w.arms) > 1 {
		if other := max(w.handHits(&l.hand, arm), w.handHits(&l.held, arm)); other != none {
			return w.scene.Robots[other].Name
		}
	}
	return ""
}

// sweepStep is the longest move between two contact tests: less than any wall or finger is thick.
const sweepStep = 0.004

// giveWay moves body i along its joint by the least that frees it from l, if a push of one sweep step can do that.
func (w *World) giveWay(i int, l *load) bool {
	b := &w.scene.Bodies[i]
	from := w.bodies[i].joint
	most := 2 * sweepStep
	if b.Joint.Kind == Revolute {
		most *= 2 / w.extent[i].radius
	}
	var s solid
	freed := func(value float64) bool {
		s.setBody(b, w.frameAtJoint(i, value))
		return !l.hits(&s)
	}
	for _, to := range [2]float64{max(from-most, b.Joint.Min), min(from+most, b.Joint.Max)} {
		if !freed(to) {
			continue
		}
		stuck := from
		for range 7 {
			if mid := (stuck + to) / 2; freed(mid) {
				to = mid
			} else {
				stuck = mid
			}
		}
		if w.pinned(i, to) {
			return false
		}
		w.setJoint(i, to)
		return true
	}
	return false
}

// pinned reports whether a free body keeps body i's joint from value: one in its way, or one that rides on it and would meet something.
func (w *World) pinned(i int, value float64) bool {
	var mine, theirs solid
	f := w.frameAtJoint(i, value)
	mine.setBody(&w.scene.Bodies[i], f)
	for j := range w.bodies {
		if !w.extent[j].free || w.bodies[j].holder != none {
			continue
		}
		if w.movesLevel(i) && w.rides(j, i) {
			if w.riderMeets(j, i, f.mul(w.bodies[i].local(w.bodies[j].frame))) {
				return true
			}
		} else if w.near(j, f.x, f.y, w.extent[i].radius, f.z, f.z+w.extent[i].height) {
			w.solidOf(j, &theirs)
			if mine.hits(&theirs, touch) {
				return true
			}
		}
	}
	return false
}

// riderMeets reports whether body i, which rides on carrier, would lie at f in a body that does not move with it.
func (w *World) riderMeets(i, carrier int, f frame) bool {
	var mine, theirs solid
	mine.setBody(&w.scene.Bodies[i], f)
	for j := range w.bodies {
		if w.restsOn(j, carrier) == carrier || !w.near(j, f.x, f.y, w.extent[i].radius, f.z, f.z+w.extent[i].height) {
			continue
		}
		w.solidOf(j, &theirs)
		if mine.hits(&theirs, touch) {
			return true
		}
	}
	return false
}
