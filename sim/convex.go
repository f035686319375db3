package sim

import "math"

// convex is a solid with no hollows, at any orientation: a box, a cylinder about its z axis, or the hull of some points.
type convex struct {
	at     rigid // its centre
	half   v3    // the half sizes of the box around it
	round  bool
	points []v3 // for a hull, in its own frame
}

// hullMargin is how far a link reaches beyond the hull of its points.
const hullMargin = 0.001

// block returns a box or cylinder that stands on the origin of f. It is smaller by touch on every side,
// so that two solids which only touch have a gap between them.
func block(f frame, size Vec, round bool) convex {
	if round {
		size[1] = size[0]
	}
	f.z += size[2] / 2
	half := v3{max(size[0]/2-touch, 0), max(size[1]/2-touch, 0), max(size[2]/2-touch, 0)}
	return convex{at: rigidOf(f), half: half, round: round}
}

// in returns c, which is given in the frame of owner, in the world.
func (c *convex) in(owner *rigid) convex {
	return convex{owner.mul(&c.at), c.half, c.round, c.points}
}

// spread returns how far the box or cylinder around c reaches from its centre along a unit direction.
func (c *convex) spread(d v3) float64 {
	l := c.at.localDirection(d)
	if c.round {
		return c.half.x*math.Sqrt(l.x*l.x+l.y*l.y) + c.half.z*math.Abs(l.z)
	}
	return c.half.x*math.Abs(l.x) + c.half.y*math.Abs(l.y) + c.half.z*math.Abs(l.z)
}

func (c *convex) bounds() bounds {
	return bounds{c.at.p, v3{c.spread(v3{x: 1}), c.spread(v3{y: 1}), c.spread(up)}}
}

func (c *convex) margin() float64 {
	if c.points != nil {
		return hullMargin
	}
	return 0
}

// farthest returns the point of c that lies farthest along d, without the margin.
func (c *convex) farthest(d v3) v3 {
	l := c.at.localDirection(d)
	best := v3{math.Copysign(c.half.x, l.x), math.Copysign(c.half.y, l.y), math.Copysign(c.half.z, l.z)}
	switch {
	case c.points != nil:
		most := math.Inf(-1)
		for _, p := range c.points {
			if along := p.dot(l); along > most {
				most = along
				best = p
			}
		}
	case c.round:
		best = l.unit().flat().unit().scale(c.half.x).add(v3{z: best.z})
	}
	return c.at.point(best)
}

// lowest returns the height of c's lowest point.
func (c *convex) lowest() float64 { return c.farthest(v3{z: -1}).z - c.margin() }

// roughGap returns a distance that the gap between the two is not under, and the axis of b along which it was found.
func (c *convex) roughGap(b *convex) (gap float64, away v3) {
	between := c.at.p.sub(b.at.p)
	gap = math.Inf(-1)
	half := [3]float64{b.half.x, b.half.y, b.half.z}
	for i, axis := range [3]v3{b.at.x, b.at.y, b.at.z} {
		along := between.dot(axis)
		if g := math.Abs(along) - half[i] - c.spread(axis); g > gap {
			gap = g
			away = axis.scale(math.Copysign(1, along))
		}
	}
	return gap, away
}

// gap returns 0 if the two solids lie in each other. Otherwise it returns limit, or at least two thirds of the distance between them.
// It is the algorithm of Gilbert, Johnson and Keerthi, which closes in on the distance from above and from below.
func (c *convex) gap(b *convex, limit float64) float64 {
	const mostRounds, closeEnough = 40, 2.0 / 3
	least, away := c.roughGap(b)
	margin := c.margin() + b.margin()
	var s simplex
	for round := 0; round < mostRounds && least < limit; round++ {
		corner := c.farthest(away.scale(-1)).sub(b.farthest(away))
		distance := away.length()
		least = max(least, corner.dot(away)/distance-margin)
		if most := distance - margin; round > 0 && (least > closeEnough*most || most-least < 1e-8) {
			break
		}
		away = s.nearestWith(corner)
		if away.length() <= margin+1e-9 {
			return 0
		}
	}
	return min(max(least, 0), limit)
}

func (c *convex) hits(b *convex) bool { return c.gap(b, 1e-7) == 0 }

// depth returns about the shortest move that would free c from b. It is slow, and serves messages and checks.
func (c *convex) depth(b *convex) float64 {
	best := math.Inf(1)
	var way v3
	try := func(d v3) bool {
		d = d.unit()
		depth := b.farthest(d).sub(c.farthest(d.scale(-1))).dot(d)
		if d == (v3{}) || depth >= best {
			return false
		}
		best = depth
		way = d
		return true
	}
	axes := [...]v3{b.at.x, b.at.y, b.at.z, c.at.x, c.at.y, c.at.z, c.at.p.sub(b.at.p).flat()}
	for _, axis := range axes {
		try(axis)
		try(axis.scale(-1))
	}
	for i, first := range axes[:3] { // Two edges may cross.
		for _, second := range [...]v3{axes[(i+1)%3], axes[(i+1)%3].scale(-1)} {
			try(first.add(second))
			try(first.add(second).scale(-1))
		}
	}
	for nudge := 0.5; nudge > 0.01; nudge /= 2 {
		for _, axis := range axes[:3] {
			if !try(mix(1, way, nudge, axis)) {
				try(mix(1, way, -nudge, axis))
			}
		}
	}
	return max(best+c.margin()+b.margin(), 0)
}

// simplex is up to four points of the set of differences between two solids.
type simplex struct {
	corners [4]v3
	n       int
}

// nearestWith adds a corner, and returns the point of the simplex that is nearest to the origin.
// It keeps only the corners that span that point.
func (s *simplex) nearestWith(corner v3) v3 {
	s.corners[s.n] = corner
	s.n++
	c := s.corners
	switch s.n {
	case 1:
		return corner
	case 2:
		return s.onEdge(c[0], c[1])
	case 3:
		return s.onTriangle(c[0], c[1], c[2])
	}
	var nearest v3 // It stays zero if the origin lies inside.
	least := math.Inf(1)
	for _, face := range [4][4]int{{0, 1, 3, 2}, {0, 2, 3, 1}, {1, 2, 3, 0}, {0, 1, 2, 3}} {
		p := c[face[0]]
		q := c[face[1]]
		r := c[face[2]]
		opposite := c[face[3]]
		normal := q.sub(p).cross(r.sub(p))
		thickness := opposite.sub(p).dot(normal)
		if originInside := -p.dot(normal)*thickness > 0; originInside && math.Abs(thickness) > 1e-15 {
			continue
		}
		var kept simplex
		if point := kept.onTriangle(p, q, r); point.dot(point) < least {
			least = point.dot(point)
			nearest = point
			*s = kept
		}
	}
	return nearest
}

func (s *simplex) keep(corners ...v3) { s.n = copy(s.corners[:], corners) }

func (s *simplex) onEdge(a, b v3) v3 {
	edge := b.sub(a)
	along := -a.dot(edge)
	switch {
	case along <= 0:
		s.keep(a)
		return a
	case along >= edge.dot(edge):
		s.keep(b)
		return b
	}
	s.keep(a, b)
	return a.add(edge.scale(along / edge.dot(edge)))
}

func (s *simplex) onTriangle(a, b, c v3) v3 {
	normal := b.sub(a).cross(c.sub(a))
	area := normal.dot(normal)
	var nearest v3
	least := math.Inf(1)
	for _, edge := range [3][2]v3{{a, b}, {b, c}, {c, a}} {
		if originInside := edge[0].cross(edge[1]).dot(normal) >= 0; originInside && area > 1e-24 {
			continue
		}
		var kept simplex
		if point := kept.onEdge(edge[0], edge[1]); point.dot(point) < least {
			least = point.dot(point)
			nearest = point
			*s = kept
		}
	}
	if !math.IsInf(least, 1) {
		return nearest
	}
	s.keep(a, b, c)
	return normal.scale(a.dot(normal) / area)
}
