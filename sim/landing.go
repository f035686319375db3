package sim

import "math"

// This file is what gravity.go needs to know of a spatial world.

// prism returns an upright solid as a prism of its full size.
func (c *convex) prism() prism {
	at := c.at
	half := c.half.add(v3{touch, touch, touch})
	return prism{frame{at.p.x, at.p.y, at.p.z - half.z, at.x.x, at.x.y}, at.p.z + half.z, half.x, half.y, c.round}
}

// stretchedDown returns the room that an upright solid sweeps as it falls by a height.
func (c convex) stretchedDown(height float64) convex {
	c.at.p.z -= height / 2
	c.half.z += height / 2
	return c
}

func (w *World) footingInSpace(i int) footing {
	b := &w.bodies[i]
	best := footing{support: onTable, centred: true}
	at := rigidOf(b.frame)
	envelope := w.forms[i].envelope.in(&at).stretchedDown(b.z + restingSlack)
	below := envelope.bounds()
	consider := func(theirs *convex, owner int) {
		for k := range w.forms[i].parts {
			mine := w.forms[i].parts[k].in(&at)
			f, lands := landing(&mine, theirs, b.frame, b.z-best.z+touch)
			// A bowl that is nested in another, or a plate that lies across one, is steady with nothing under its middle.
			if owner != none && w.scene.Bodies[owner].Shape == Bowl && math.Hypot(b.x-w.bodies[owner].x, b.y-w.bodies[owner].y) < Wall {
				f.centred = true
			}
			if lands && (f.z > best.z+touch || f.centred && !best.centred) {
				best = f
				best.support = owner
			}
		}
	}
	for j := range w.bodies {
		if j == i || !w.extent[j].solid || !below.within(&w.placed[j].bounds, 0) || w.restsOn(j, i) == i {
			continue
		}
		for k := range w.forms[j].parts {
			part := w.forms[j].parts[k].in(&w.placed[j].at)
			consider(&part, j)
		}
	}
	var room [pieces]armPiece
	arms := w.armPieces(room[:0], none)
	for k := range arms {
		if below.within(&arms[k].bounds, 0) {
			consider(&arms[k].shape, none)
		}
	}
	return best
}

// landing returns the footing that a body at f finds when its part mine falls onto theirs, if that is within a height.
func landing(mine, theirs *convex, f frame, height float64) (footing, bool) {
	if theirs.points == nil && theirs.at.upright() {
		upper := mine.prism()
		lower := theirs.prism()
		drop := upper.z - lower.top
		lands := drop >= -restingSlack && drop <= height && upper.shades(&lower, 2*touch)
		return footing{z: f.z - drop, centred: lower.covers(f.x, f.y), part: lower}, lands
	}
	// A body does not slide on a slope: it stays where it first touches.
	if swept := mine.stretchedDown(height); !swept.hits(theirs) || mine.hits(theirs) {
		return footing{}, false
	}
	free := 0.0
	for height-free > touch/4 {
		middle := (free + height) / 2
		if swept := mine.stretchedDown(middle); swept.hits(theirs) {
			height = middle
		} else {
			free = middle
		}
	}
	return footing{z: f.z - math.Max(free-touch, 0), centred: true}, true
}

// obstructionInSpace names what the free body i would lie in at f, or returns "".
func (w *World) obstructionInSpace(i int, f frame, skipArm int) string {
	var room [pieces]armPiece
	s := surroundings{arms: w.armPieces(room[:0], skipArm), body: i, part: none, noTable: true}
	at := rigidOf(f)
	p := contactProbe()
	p.scanAs(w, i, &at, &s)
	if !p.touching() {
		return ""
	}
	return w.nameOf(p.obstacle)
}

// tryJoint sets the joint of body i, unless something is in the way of it or of what it carries.
func (w *World) tryJoint(i int, value float64) bool {
	if !w.spatial() {
		if w.obstruction(i, w.frameAtJoint(i, value), none) != "" {
			return false
		}
		w.setJoint(i, value)
		return true
	}
	if w.isWorked(i) {
		return false
	}
	var g group
	w.gather(&g, i)
	was := w.bodies[i].joint
	w.workGroup(&g, value)
	p := contactProbe()
	p.scanGroup(w, &g, w.armPieces(nil, none))
	if p.touching() {
		w.workGroup(&g, was)
	}
	return !p.touching()
}
