package sim

import (
	"fmt"
	"math"
)

// This file is the gripper of a spatial world. gripper.go is that of a flat one.

// fingersMeet reports whether the fingers would lie in something at an opening. They may lie in the body except.
func (g *guard) fingersMeet(w *World, opening float64, except int, p *probe) bool {
	f := figure{hand: g.now.hand}
	f.setFingers(opening)
	*p = contactProbe()
	s := surroundings{arms: g.others, body: except, part: none}
	p.scan(w, &f.pieces[pieceFinger], &s)
	p.scan(w, &f.pieces[pieceFinger+1], &s)
	return p.touching()
}

// slideFingersInSpace moves empty fingers toward gap for one tick, and reports whether they moved.
func (m *mover) slideFingersInSpace(w *World, gap float64) (moved bool) {
	const stride = fingerStride / fingerPieces
	a := &w.arms[m.arm]
	if m.guard.seen != w.changes {
		m.guard.reset(w, m.arm)
	}
	var p probe
	for range fingerPieces {
		next := min(max(gap, a.opening-stride), a.opening+stride)
		if next == a.opening || m.guard.fingersMeet(w, next, none, &p) {
			break
		}
		a.opening = next
		moved = true
		w.changes++
		m.guard.seen = w.changes
	}
	return moved
}

func (m *mover) openInSpace(w *World, gap float64, first bool) bool {
	a := &w.arms[m.arm]
	if first {
		m.guard.reset(w, m.arm)
	}
	held := a.held
	if !first || held == none {
		return m.slideFingersInSpace(w, gap)
	}
	// A body that has swivelled in the fingers may need them to part a little before it is free.
	var p probe
	opening := a.opening
	for m.guard.fingersMeet(w, opening, none, &p) {
		opening += 0.001
		if opening > MaxOpening || m.guard.fingersMeet(w, opening, held, &p) {
			object := w.nameOf(p.obstacle)
			text := fmt.Sprintf("the fingers of %s have no room to let go of %s: %s is in the way", m.job.Robot, w.scene.Bodies[held].Name, object)
			m.job.Err = &stop{text: text, obstacle: object, miss: p.depth()}
			return false
		}
	}
	a.opening = opening
	if w.carries(a) {
		m.touchedGroup(w, &m.guard.load)
		w.wake(held)
	}
	w.letGo(m.arm)
	m.slideFingersInSpace(w, gap)
	return true
}

// letGo empties an arm's hand.
func (w *World) letGo(arm int) {
	a := &w.arms[arm]
	w.awake = w.awake || !w.carries(a) // A sprung joint may now return.
	w.bodies[a.held].holder = none
	a.held = none
	a.swivel = fingerAxis
	w.changes++
}

// pinch is where the material of a body lies between the fingers, on the hand's y axis.
type pinch struct {
	body   int
	lo, hi float64
}

// pinched returns the loose body or handle that lies between the fingers' pads, the widest if there are several.
func (w *World) pinched(a *armState, f *figure) pinch {
	const padLength = 0.025
	best := pinch{body: none}
	reach := a.opening / 2
	pads := convex{
		at:   f.hand.shifted(f.hand.z.scale(Fingertip - leastGrip - padLength/2)),
		half: v3{fingerHalfWidth / 2, reach, padLength / 2},
	}
	box := pads.bounds()
	for i := range w.bodies {
		graspable := w.extent[i].free || w.scene.Bodies[i].Handle && !w.isWorked(w.mounts[i].part)
		if !graspable || w.bodies[i].holder != none || !box.within(&w.placed[i].bounds, 0) {
			continue
		}
		meets := func(c convex) bool {
			p := contactProbe()
			p.body(w, &c, i, &w.placed[i].at)
			return p.touching()
		}
		// edge returns where a finger that comes in from one side first touches the body.
		edge := func(outside, inside float64) float64 {
			start := outside
			for range 12 {
				if middle := (outside + inside) / 2; meets(f.slice(start, middle)) {
					inside = middle
				} else {
					outside = middle
				}
			}
			return outside + math.Copysign(touch, start)
		}
		if !meets(pads) {
			continue
		}
		found := pinch{i, edge(-reach, reach), edge(reach, -reach)}
		if best.body == none || found.hi-found.lo > best.hi-best.lo {
			best = found
		}
	}
	return best
}

func (m *mover) closeInSpace(w *World, first bool) bool {
	a, g := &w.arms[m.arm], &m.guard
	if a.held != none {
		return false
	}
	if first || g.seen != w.changes {
		g.reset(w, m.arm)
		m.pinch = w.pinched(a, &g.now)
	}
	i := m.pinch.body
	if i == none {
		return m.slideFingersInSpace(w, 0)
	}
	touching := min(2*max(m.pinch.hi, -m.pinch.lo), a.opening)
	if m.slideFingersInSpace(w, touching) {
		return true
	}
	width := m.pinch.hi - m.pinch.lo
	if a.opening > touching+fingerStride {
		return false // Something else keeps the fingers apart.
	}
	if !w.extent[i].free {
		if a.opening > width+2*fingerStride {
			return false // A handle does not come to the middle, so the other finger never reaches it.
		}
		a.held = i
		w.bodies[i].holder = int16(m.arm)
		w.changes++
		return true
	}
	w.gather(&m.pushed, i)
	m.centre(w, width)
	if math.Abs(g.now.hand.y.z) > tipping {
		a.swivel = g.now.hand.localDirection(g.now.hand.z.cross(up).unit())
	}
	g.jump(w, &a.q)
	b := &w.bodies[i]
	a.tcp = g.now.carry
	a.held = i
	a.grip = a.tcp.local(b.frame)
	*b = bodyState{frame: b.frame, support: none, holder: int16(m.arm)}
	w.changes++
	m.touchedGroup(w, &m.pushed)
	return true
}

// centre lets the finger that touches first push m.pushed to the middle of the hand, if there is room.
func (m *mover) centre(w *World, width float64) {
	a, g := &w.arms[m.arm], &m.guard
	by := g.now.hand.y.scale(-(m.pinch.lo + m.pinch.hi) / 2)
	if math.Abs(by.z) > touch || by.length() < 5*touch {
		return
	}
	from := w.bodies[m.pushed.root].frame
	w.moveGroup(&m.pushed, offset(by.x, by.y, 0).mul(from))
	g.now.setFingers(width)
	p := contactProbe()
	p.scanGroup(w, &m.pushed, g.others)
	if p.touching() || g.meetsGroup(w, &m.pushed) || g.fingersMeet(w, width, m.pushed.root, &p) {
		w.moveGroup(&m.pushed, from)
		return
	}
	a.opening = width
}
