package sim

import "math"

// Tick is the simulated time of one step, in seconds.
const Tick = 0.05

const (
	gravity      = 9.81
	springTicks  = 4 // a sprung joint crosses its whole range in this many
	longestWait  = 200
	restingSlack = 5e-4
)

// footing is the highest surface under a body.
type footing struct {
	z       float64
	support int  // a body, onTable, or none for a hand
	centred bool // the body's centre is over it
	part    prism
}

func (w *World) footing(i int) footing {
	b := &w.bodies[i]
	best := footing{support: onTable, centred: true}
	if b.z < touch {
		return best
	}
	if w.spatial() {
		return w.footingInSpace(i)
	}
	me := hull(&w.scene.Bodies[i], b.frame)
	var s solid
	consider := func(owner int) {
		for k := range s.n {
			p := &s.parts[k]
			if p.top > b.z+restingSlack || p.top < best.z-touch || !me.shades(p, touch) {
				continue
			}
			if centred := p.covers(b.x, b.y); p.top > best.z+touch || centred && !best.centred {
				best = footing{p.top, owner, centred, *p}
			}
		}
	}
	for j := range w.bodies {
		if j != i && w.near(j, b.x, b.y, w.extent[i].radius, -1, b.z+2*touch) {
			w.solidOf(j, &s)
			consider(j)
		}
	}
	for k := range w.arms {
		s.setHand(w.arms[k].tcp, w.arms[k].opening)
		consider(none)
	}
	return best
}

// findSupports notes what each loose body rests on, and wakes those that rest on nothing. It moves none.
func (w *World) findSupports() {
	for i := range w.bodies {
		if w.extent[i].free && w.bodies[i].holder == none {
			w.findSupport(i)
		}
	}
}

func (w *World) findSupport(i int) {
	b := &w.bodies[i]
	f := w.footing(i)
	if f.centred && f.support != none && b.z-f.z < restingSlack {
		w.rest(i, f.support)
	} else {
		w.wake(i)
	}
}

func (w *World) rest(i, support int) {
	b := &w.bodies[i]
	b.support = int16(support)
	b.falling = false
	b.speed = 0
	w.changes++
}

func (w *World) wake(i int) {
	w.bodies[i].falling = true
	w.bodies[i].support = none
	w.awake = true
	w.changes++
}

// wakeAbove wakes the bodies that rest on body i.
func (w *World) wakeAbove(i int) {
	for j := range w.bodies {
		if int(w.bodies[j].support) == i {
			w.wake(j)
		}
	}
}

// gravityTick lets loose bodies fall and springs return, and reports whether anything moved.
func (w *World) gravityTick() (moved bool) {
	if !w.awake {
		return false
	}
	w.awake = false
	for i := range w.bodies {
		b, j := &w.bodies[i], &w.scene.Bodies[i].Joint
		was := b.frame
		jointWas := b.joint
		switch {
		case b.falling:
			w.fall(i)
			w.setFrame(i, b.frame)
			w.awake = w.awake || b.falling
		case j.Sprung && b.joint != j.Start:
			w.spring(i)
			w.awake = true
		}
		if b.frame != was {
			w.wakeAbove(i)
		}
		moved = moved || b.frame != was || b.joint != jointWas
	}
	return moved
}

func (w *World) fall(i int) {
	b, f := &w.bodies[i], w.footing(i)
	b.speed += gravity * Tick
	if z := b.z - b.speed*Tick; z > f.z {
		b.z = z
		return
	}
	b.speed = 0
	// In a spatial world, a body that was set down a hair too low comes up to the surface, unless that would lift it into a finger.
	landed := b.frame
	landed.z = f.z
	if f.z < b.z || f.z > b.z && w.spatial() && w.obstruction(i, landed, none) == "" {
		b.z = f.z
	}
	if !f.centred && w.slip(i, &f.part) {
		return
	}
	// A body on a hand is never at rest, since the hand may leave. In a flat world, nor is one on a held body.
	if f.support == onTable || f.support != none && (w.bodies[f.support].holder == none || w.spatial()) {
		w.rest(i, f.support)
	}
}

// slip moves body i sideways by the least that clears the edge that it hangs over. A body with no way off is wedged, and stays.
func (w *World) slip(i int, edge *prism) bool {
	const directions, stride = 8, 0.002
	b := &w.bodies[i]
	var barred [directions]bool
	for d := stride; d <= w.extent[i].radius+2*stride; d += stride {
		for k := range directions {
			if barred[k] {
				continue
			}
			s, c := math.Sincos(2 * math.Pi * float64(k) / directions)
			to := b.frame
			to.x += d * (c*edge.c - s*edge.s)
			to.y += d * (c*edge.s + s*edge.c)
			lower := to
			lower.z -= restingSlack
			if w.obstruction(i, lower, none) == "" && w.obstruction(i, to, none) == "" {
				b.frame = lower
				return true
			}
			barred[k] = w.spatial() && w.obstruction(i, to, none) != ""
		}
	}
	return false
}

func (w *World) spring(i int) {
	j := &w.scene.Bodies[i].Joint
	const strides = 4
	most := (j.Max - j.Min) / springTicks / strides
	for range strides {
		to := j.Start
		if gap := to - w.bodies[i].joint; math.Abs(gap) > most {
			to = w.bodies[i].joint + math.Copysign(most, gap)
		}
		if !w.tryJoint(i, to) {
			return
		}
	}
}

// Settle lets time pass until nothing moves, and reports whether anything did.
func (w *World) Settle() (moved bool) {
	for range longestWait {
		if !w.gravityTick() {
			break
		}
		moved = true
	}
	return moved
}
