package render

import "math"

// ellipse returns a ring about centre with half-axes u and v.
func ellipse(centre, u, v Vec, sides int) []Vec {
	ring := make([]Vec, sides)
	for i := range ring {
		s, c := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		ring[i] = centre.Add(u.Scale(c)).Add(v.Scale(s))
	}
	return ring
}

// oblong returns a level rectangle whose corners are rounded in that many steps. With no steps they are sharp.
func oblong(centre Vec, width, depth, radius float64, steps int) []Vec {
	var ring []Vec
	for quarter, sign := range [4]Vec{{1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}} {
		pivot := centre.Add(sign.times(Vec{width/2 - radius, depth/2 - radius, 0}))
		for i := range steps + 1 {
			s, c := math.Sincos(math.Pi / 2 * (float64(quarter) + float64(i)/float64(max(steps, 1))))
			ring = append(ring, pivot.Add(Vec{c, s, 0}.Scale(radius)))
		}
	}
	return ring
}

// box adds a box whose edges are rounded by bevel.
func (b *builder) box(p paint, centre, size Vec, bevel float64) {
	b.slab(p, centre, size, bevel, bevel)
}

// slab adds a box whose upright edges are rounded by corner, and the others by bevel.
func (b *builder) slab(p paint, centre, size Vec, corner, bevel float64) {
	corner = min(corner, size.X/2, size.Y/2)
	bevel = min(bevel, corner, size.Z/2)
	around := 0
	over := 0
	if corner > 0 {
		around = b.steps(2)
	}
	if corner > bevel {
		around = b.steps(4)
	}
	if bevel > 0 {
		over = b.steps(2)
	}
	var rings [][]Vec
	for half, sign := range [2]float64{-1, 1} {
		for i := range over + 1 {
			s, c := math.Sincos(math.Pi / 2 * (float64(half-1) + float64(i)/float64(max(over, 1))))
			in := bevel * (1 - c)
			at := centre.Add(Vec{Z: sign*(size.Z/2-bevel) + bevel*s})
			rings = append(rings, oblong(at, size.X-2*in, size.Y-2*in, corner-in, around))
		}
	}
	b.loft(p, rings...)
}

// turn is a point of a lathe's profile: a radius, at a distance along the axis.
type turn struct{ radius, along float64 }

// lathe adds the solid swept by a profile about an axis.
func (b *builder) lathe(p paint, origin, axis Vec, sides int, profile ...turn) {
	frame := facing(origin, axis)
	rings := make([][]Vec, len(profile))
	for i, t := range profile {
		rings[i] = ellipse(frame.Point(Vec{Z: t.along}), frame.X.Scale(t.radius), frame.Y.Scale(t.radius), max(b.steps(sides), 8))
	}
	b.loft(p, rings...)
}

// rod adds a cylinder with flat ends.
func (b *builder) rod(p paint, from, to Vec, radius float64, sides int) {
	b.lathe(p, from, to.Sub(from), sides, turn{radius, 0}, turn{radius, to.Sub(from).Len()})
}

// drum adds a cylinder whose far end is rounded by bevel.
func (b *builder) drum(p paint, from, to Vec, radius, bevel float64) {
	length := to.Sub(from).Len()
	steps := b.steps(4)
	profile := []turn{{radius, 0}}
	for i := range steps + 1 {
		s, c := math.Sincos(math.Pi / 2 * float64(i) / float64(steps))
		profile = append(profile, turn{radius - bevel*(1-c), length - bevel*(1-s)})
	}
	b.lathe(p, from, to.Sub(from), 24, profile...)
}

// ball adds an ellipsoid of that size.
func (b *builder) ball(p paint, centre, size Vec) {
	steps := b.steps(12)
	rings := make([][]Vec, steps-1)
	for i := range rings {
		s, c := math.Sincos(math.Pi * float64(i+1) / float64(steps))
		rings[i] = ellipse(centre.Add(Vec{Z: -c * size.Z / 2}), Vec{X: s * size.X / 2}, Vec{Y: s * size.Y / 2}, b.steps(20))
	}
	pole := func(z float64) [][]Vec { return [][]Vec{ellipse(centre.Add(Vec{Z: z}), Vec{}, Vec{}, b.steps(20))} }
	b.loft(p, append(append(pole(-size.Z/2), rings...), pole(size.Z/2)...)...)
}

// knot is a point of a tube's centre line, and the tube's half-widths there: across the bend, and in it.
type knot struct {
	at           Vec
	across, into float64
}

func (k knot) lerp(to knot, t float64) knot {
	return knot{k.at.lerp(to.at, t), k.across + (to.across-k.across)*t, k.into + (to.into-k.into)*t}
}

// tube adds a solid along the Bézier curve of the knots. Side is a direction that the curve never takes.
func (b *builder) tube(p paint, side Vec, sides, steps int, knots ...knot) {
	steps = b.steps(steps)
	rings := make([][]Vec, steps+1)
	for i := range rings {
		t := float64(i) / float64(steps)
		k := append([]knot(nil), knots...)
		for ; len(k) > 2; k = k[:len(k)-1] {
			for j := range len(k) - 1 {
				k[j] = k[j].lerp(k[j+1], t)
			}
		}
		here := k[0].lerp(k[1], t)
		forward := k[1].at.Sub(k[0].at).unit()
		v := forward.cross(side).unit()
		rings[i] = ellipse(here.at, v.cross(forward).Scale(here.across), v.Scale(here.into), max(b.steps(sides), 8))
	}
	b.loft(p, rings...)
}

// bin adds an open box with walls and a floor of the given thickness.
func (b *builder) bin(p paint, centre, size Vec, wall, floor, corner float64) {
	steps := 0
	if corner > 0 {
		steps = b.steps(4)
	}
	ring := func(in, z float64) []Vec {
		return oblong(centre.Add(Vec{Z: z - size.Z/2}), size.X-2*in, size.Y-2*in, max(corner-in, corner/4), steps)
	}
	b.loft(p, ring(0, 0), ring(0, size.Z), ring(wall, size.Z), ring(wall, floor))
}

// cutout adds a flat shape between two heights. All of its outline must be in sight of the outline's centre.
func (b *builder) cutout(p paint, bottom, top float64, outline ...point) {
	lower := make([]Vec, len(outline))
	upper := make([]Vec, len(outline))
	for i, c := range outline {
		lower[i] = Vec{c.x, c.y, bottom}
		upper[i] = Vec{c.x, c.y, top}
	}
	b.loft(p, lower, upper)
}
