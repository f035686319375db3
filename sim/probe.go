package sim

// obstacle is what a solid can meet: the body of that number, onTable, or an arm.
type obstacle int

func armObstacle(arm int) obstacle { return obstacle(onTable - 1 - arm) }

func (w *World) nameOf(o obstacle) string {
	switch {
	case o >= 0:
		return w.scene.Bodies[o].Name
	case o == onTable:
		return TableName
	}
	return w.scene.Robots[onTable-1-o].Name
}

// armPiece is a piece of an arm that stands in the way.
type armPiece struct {
	shape  convex
	bounds bounds
	owner  obstacle
}

// armPieces appends the solid pieces of every arm but one.
func (w *World) armPieces(all []armPiece, except int) []armPiece {
	for arm := range w.arms {
		if arm == except {
			continue
		}
		var f figure
		f.set(&w.arms[arm], &w.arms[arm].q)
		for k := w.firstSolidPiece(); k < pieces; k++ {
			all = append(all, armPiece{f.pieces[k], f.pieces[k].bounds(), armObstacle(arm)})
		}
	}
	return all
}

// surroundings says what a probe looks at.
type surroundings struct {
	arms    []armPiece
	noTable bool
	// It looks at every solid body but for these.
	group *group
	body  int // or none
	part  int // the jointed body whose fixture to ignore, or none
}

func (s *surroundings) ignores(w *World, i int) bool {
	return !w.extent[i].solid || i == s.body || s.group != nil && s.group.has(i) || s.part != none && w.passesThrough(s.part, i)
}

// probe finds what is nearest to some solids. Start it with the greatest gap that is of interest. It stops at the first contact.
type probe struct {
	gap      float64
	obstacle obstacle
	// After a contact, these are the two solids.
	mine, theirs convex
}

// contactProbe returns a probe that looks only for contact.
func contactProbe() probe { return probe{gap: 1e-7} }

func (p *probe) touching() bool { return p.gap <= 0 }

// depth returns how far the two solids of a contact lie in each other.
func (p *probe) depth() float64 {
	if p.obstacle == onTable {
		return -p.mine.lowest()
	}
	return p.mine.depth(&p.theirs)
}

// pair looks at one solid.
func (p *probe) pair(mine, theirs *convex, owner obstacle) {
	if p.touching() {
		return
	}
	if gap := mine.gap(theirs, p.gap); gap < p.gap {
		p.gap = gap
		p.obstacle = owner
		if p.touching() {
			p.mine = *mine
			p.theirs = *theirs
		}
	}
}

// body looks at body i, as if it were at a pose.
func (p *probe) body(w *World, mine *convex, i int, at *rigid) {
	f := &w.forms[i]
	if len(f.parts) > 1 {
		envelope := f.envelope.in(at)
		if gap := mine.gap(&envelope, p.gap); gap >= p.gap {
			return
		}
	}
	for k := range f.parts {
		part := f.parts[k].in(at)
		p.pair(mine, &part, obstacle(i))
	}
}

// scan looks at all the surroundings.
func (p *probe) scan(w *World, mine *convex, s *surroundings) {
	box := mine.bounds()
	if !s.noTable && !p.touching() && box.centre.z-box.half.z+touch < p.gap {
		if gap := mine.lowest() + touch; gap < p.gap {
			*p = probe{gap: max(gap, 0), obstacle: onTable, mine: *mine}
		}
	}
	for i := range w.placed {
		if box.within(&w.placed[i].bounds, p.gap) && !p.touching() && !s.ignores(w, i) {
			p.body(w, mine, i, &w.placed[i].at)
		}
	}
	for i := range s.arms {
		if piece := &s.arms[i]; box.within(&piece.bounds, p.gap) {
			p.pair(mine, &piece.shape, piece.owner)
		}
	}
}

// scanAs looks at all the surroundings of body i, as if it were at a pose.
func (p *probe) scanAs(w *World, i int, at *rigid, s *surroundings) {
	f := &w.forms[i]
	if !w.extent[i].solid || p.touching() {
		return
	}
	if len(f.parts) > 1 {
		rough := probe{gap: p.gap, obstacle: p.obstacle}
		envelope := f.envelope.in(at)
		rough.scan(w, &envelope, s)
		if !rough.touching() {
			p.gap = rough.gap
			p.obstacle = rough.obstacle
			return
		}
	}
	for k := range f.parts {
		part := f.parts[k].in(at)
		p.scan(w, &part, s)
	}
}

// scanGroup looks at the surroundings of a group where it is. After a contact it returns the member that made it.
func (p *probe) scanGroup(w *World, g *group, arms []armPiece) (member int) {
	// Only a part that tips can be stopped by the table: a button may sink into it.
	s := surroundings{arms: arms, group: g, body: none, part: g.root, noTable: w.scene.Bodies[g.root].Joint.Kind != Hinge}
	for _, i := range g.mounted {
		p.scanAs(w, i, &w.placed[i].at, &s)
		if p.touching() {
			return i
		}
	}
	s.part = none
	s.noTable = false
	for _, r := range g.riders {
		p.scanAs(w, r.body, &w.placed[r.body].at, &s)
		if p.touching() {
			return r.body
		}
	}
	return none
}
