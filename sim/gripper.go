package sim

import "math"

const (
	// The gap between the fingers changes by at most fingerStride a tick, tested for contact in fingerPieces.
	fingerStride = 0.01
	fingerPieces = 2
	leastGrip    = 0.004 // the height of finger that must lie against a body to hold it
)

func (m *mover) open(w *World, gap float64, first bool) bool {
	a := &w.arms[m.arm]
	if held := a.held; first && held != none {
		a.held = none
		w.bodies[held].holder = none
		w.wake(held)
		m.touched(w, held)
		m.slideFingers(w, gap)
		return true
	}
	return m.slideFingers(w, gap)
}

// slideFingers moves empty fingers toward gap for one tick, and reports whether they moved.
func (m *mover) slideFingers(w *World, gap float64) (moved bool) {
	a := &w.arms[m.arm]
	for range fingerPieces {
		next := gap
		if d := gap - a.opening; math.Abs(d) > fingerStride/fingerPieces {
			next = a.opening + math.Copysign(fingerStride/fingerPieces, d)
		}
		if next == a.opening || !w.clearWay(m.arm, a.tcp) && w.blocker(m.arm, a.tcp, next, nil) != "" {
			break
		}
		a.opening = next
		moved = true
	}
	return moved
}

func (m *mover) close(w *World, first bool) bool {
	a := &w.arms[m.arm]
	if a.held != none {
		return false
	}
	if first {
		m.grasping = w.between(a)
	}
	i := m.grasping
	if i == none {
		return m.slideFingers(w, 0)
	}
	if i != w.between(a) {
		m.grasping = none
		return true
	}
	b := &w.bodies[i]
	at := a.tcp.local(b.frame)
	_, half := w.halfSizes(i, at)
	if m.slideFingers(w, 2*(half+math.Abs(at.y))) {
		return true
	}
	// One finger touches. It pushes the body to the middle, if there is room, and the other closes on it.
	centred := at
	was := b.frame
	gap := a.opening
	centred.y = 0
	b.frame = a.tcp.mul(centred)
	a.opening = 2 * half
	if w.obstruction(i, b.frame, none) != "" || w.blocker(m.arm, a.tcp, a.opening, nil) != "" {
		b.frame = was
		a.opening = gap
	}
	if a.opening > 2*(half+math.Abs(at.y))+fingerStride {
		return false // something else keeps the fingers apart
	}
	m.touched(w, i)
	a.held, a.grip = i, a.tcp.local(b.frame)
	b.holder = int16(m.arm)
	b.support = none
	b.falling = false
	b.speed = 0
	return true
}

// halfSizes returns half of body i's extent along the hand's x and y axes, given its frame in the hand's.
func (w *World) halfSizes(i int, at frame) (x, y float64) {
	p := hull(&w.scene.Bodies[i], at)
	if p.round {
		return p.hx, p.hx
	}
	c, s := math.Abs(at.c), math.Abs(at.s)
	return c*p.hx + s*p.hy, s*p.hx + c*p.hy
}

// between returns the loose body that lies between the fingers, the widest if there are several.
func (w *World) between(a *armState) int {
	best := none
	widest := 0.0
	for i := range w.bodies {
		b := &w.bodies[i]
		if !w.extent[i].free || b.holder != none || !w.near(i, a.tcp.x, a.tcp.y, 0, a.tcp.z-Fingertip+leastGrip, a.tcp.z+palmBottom) {
			continue
		}
		at := a.tcp.local(b.frame)
		if hx, hy := w.halfSizes(i, at); math.Abs(at.x) < hx && math.Abs(at.y)+hy <= a.opening/2+2*touch && hy > widest {
			best = i
			widest = hy
		}
	}
	return best
}
