package sim

import "math"

// sweepInSpace moves the arm to q, and the joint that it works to value, or as far as it gets. If it is stopped, it fills in c.
func (m *mover) sweepInSpace(w *World, q *Joints, value float64, s *Step, c *contact) (blocked bool) {
	a, g := &w.arms[m.arm], &m.guard
	if g.seen != w.changes {
		g.reset(w, m.arm)
	}
	from := g.q
	var fromValue, partMoves float64
	if g.part.root != none {
		fromValue = w.bodies[g.part.root].joint
		partMoves = w.travel(&g.part, value-fromValue)
	}
	var end figure
	end.set(a, q)
	moves := g.distances(w, &end, partMoves)
	way := end.hand.p.sub(g.now.hand.p)
	goTo := func(t float64) {
		g.q = from.toward(q, t)
		if t < 1 {
			g.now.set(a, &g.q)
		} else {
			g.now = end
		}
		if g.part.root != none {
			w.workGroup(&g.part, fromValue+min(t, 1)*(value-fromValue))
		}
	}
	try := func(t float64, spent *[slots]float64) bool {
		const mostPushes = 3
		goTo(t)
		var found contact
		for pushes := 0; g.blocked(w, &g.now, spent, &found); pushes++ {
			g.gaps = [slots]float64{}
			if pushes == mostPushes || !m.push(w, s, way, &found) {
				*c = found
				return false
			}
		}
		return true
	}
	for left := 1.0; left > 0 && !blocked; {
		part, spent := g.stride(w, &moves, left)
		free := 1 - left
		left -= part
		if try(1-left, &spent) {
			continue
		}
		blocked = true
		stuck := 1 - left
		for range 5 {
			g.gaps = [slots]float64{}
			if middle := (free + stuck) / 2; try(middle, &spent) {
				free = middle
			} else {
				stuck = middle
			}
		}
		goTo(free)
		g.gaps = [slots]float64{}
	}
	w.follow(g)
	return blocked
}

// follow brings an arm, and what it carries, to where its guard is.
func (w *World) follow(g *guard) {
	a := &w.arms[g.arm]
	a.q = g.q
	a.tcp = g.now.carry
	w.moveGroup(&g.load, a.tcp.mul(a.grip))
	w.changes++
	g.seen = w.changes
}

// push lets the body of a contact give way to the hand, which is going the given way, and reports whether it did.
// If something keeps the body from giving way, it changes c to that.
func (m *mover) push(w *World, s *Step, way v3, c *contact) bool {
	g := &m.guard
	if c.obstacle < 0 || c.withItself || c.slot < piecePalm || c.slot == slotPart || g.load.has(int(c.obstacle)) {
		return false
	}
	body := int(c.obstacle)
	part := w.mounts[body].part
	switch {
	case w.extent[body].free && w.bodies[body].holder == none && s.options().pushing == w.scene.Bodies[body].Name:
		w.gather(&m.pushed, body)
		from := w.bodies[body].frame
		way = way.flat().unit()
		slide := func(d float64) { w.moveGroup(&m.pushed, offset(d*way.x, d*way.y, 0).mul(from)) }
		if !m.shove(w, 0, 2*sweepStep, slide, c) {
			return false
		}
		w.findSupport(body)
		return true
	case part != none && part != g.part.root && !w.isWorked(part) && m.mayPush(w, part):
		w.gather(&m.pushed, part)
		joint := &w.scene.Bodies[part].Joint
		from := w.bodies[part].joint
		most := 4 * 2 * sweepStep / w.travel(&m.pushed, 1) // The hand may be four times as near to a hinge as the far edge is.
		work := func(value float64) { w.workGroup(&m.pushed, value) }
		if joint.Kind == Prismatic {
			most = 2 * sweepStep
		}
		return m.shove(w, from, max(from-most, joint.Min), work, c) || m.shove(w, from, min(from+most, joint.Max), work, c)
	}
	return false
}

// isWorked reports whether a hand holds a handle of the jointed body.
func (w *World) isWorked(part int) bool {
	for i := range w.arms {
		if held := w.arms[i].held; held != none && w.mounts[held].part == part {
			return true
		}
	}
	return false
}

// shove moves m.pushed by the least that frees it from the arm. move puts it anywhere from the value from, where it is, to the value to.
func (m *mover) shove(w *World, from, to float64, move func(float64), c *contact) bool {
	g := &m.guard
	freedAt := func(value float64) bool {
		move(value)
		return !g.meetsGroup(w, &m.pushed)
	}
	if !freedAt(to) {
		move(from)
		return false
	}
	stuck := from
	for range 6 {
		if middle := (stuck + to) / 2; freedAt(middle) {
			to = middle
		} else {
			stuck = middle
		}
	}
	move(to)
	behind := contact{probe: contactProbe(), slot: slotPart}
	behind.body = behind.scanGroup(w, &m.pushed, g.others)
	if behind.touching() && (behind.obstacle < 0 || !g.load.has(int(behind.obstacle))) {
		move(from)
		*c = behind
		return false
	}
	m.touchedGroup(w, &m.pushed)
	return true
}

// meetsGroup reports whether the hand or its load lies in a member of a group.
func (g *guard) meetsGroup(w *World, other *group) bool {
	p := contactProbe()
	held := g.now.carry.mul(w.arms[g.arm].grip)
	test := func(i int) {
		if !w.extent[i].solid {
			return
		}
		at := &w.placed[i].at
		for k := piecePalm; k < pieces; k++ {
			p.body(w, &g.now.pieces[k], i, at)
		}
		for _, r := range g.load.riders {
			pose := rigidOf(held.mul(r.at))
			for k := range w.forms[r.body].parts {
				part := w.forms[r.body].parts[k].in(&pose)
				p.body(w, &part, i, at)
			}
		}
	}
	for _, i := range other.mounted {
		test(i)
	}
	for _, r := range other.riders {
		test(r.body)
	}
	return p.touching()
}

// touchedGroup notes that the job moved a group.
func (m *mover) touchedGroup(w *World, g *group) {
	m.note(w, g.root)
	for _, r := range g.riders {
		m.note(w, r.body)
	}
}

// followInSpace plays one row of an arm step, which it plans at its first tick.
func (m *mover) followInSpace(w *World, s *Step, first bool) bool {
	if first {
		m.guard.reset(w, m.arm)
		m.row = 0
		m.job.Err = m.chart(w, s)
		m.guard.reset(w, m.arm)
		m.trusts = m.course.clearIn != 0 && m.course.clearIn == w.Key(0)
	}
	course := &m.course
	if m.job.Err != nil || m.row >= len(course.rows) {
		return false
	}
	g := &m.guard
	// The planner has tested the way through free space, and that holds for as long as nothing else has moved.
	m.trusts = m.trusts && g.seen == w.changes && m.row < course.approach
	if m.trusts {
		g.jump(w, &course.rows[m.row])
		w.follow(g)
		m.row++
		return true
	}
	value := 0.0
	if g.part.root != none {
		value = course.values[m.row]
		m.touchedGroup(w, &g.part)
	}
	var c contact
	if !m.sweepInSpace(w, &course.rows[m.row], value, s, &c) {
		m.row++
		return true
	}
	if feeling := s.touch && m.row >= course.approach && !c.dependsOnPosture(); !feeling {
		goal := skeletonOf(w.arms[m.arm].base, &course.rows[len(course.rows)-1]).hand
		m.job.Err = c.stopped(w, m.arm, math.Max(goal.p.sub(g.now.hand.p).length(), touch))
	}
	m.row = len(course.rows)
	return true
}
