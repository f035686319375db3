package render

import "math"

// Vec is a point or a direction, in metres. It is a struct because arrays are several times slower in pixel loops.
type Vec struct{ X, Y, Z float64 }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns k times a.
func (a Vec) Scale(k float64) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// Dot returns the scalar product.
func (a Vec) Dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Len returns the length of a.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

func (a Vec) cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

func (a Vec) unit() Vec {
	if l := a.Len(); l > 0 {
		return a.Scale(1 / l)
	}
	return a
}

func (a Vec) times(b Vec) Vec           { return Vec{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }
func (a Vec) lerp(b Vec, t float64) Vec { return a.Add(b.Sub(a).Scale(t)) }

// Pose is a rigid frame: its origin and its three unit axes.
type Pose struct{ Origin, X, Y, Z Vec }

// At returns the upright frame at p, turned by yaw about z.
func At(p Vec, yaw float64) Pose {
	s, c := math.Sincos(yaw)
	return Pose{p, Vec{c, s, 0}, Vec{-s, c, 0}, Vec{0, 0, 1}}
}

// Point takes v from the frame to the world.
func (p *Pose) Point(v Vec) Vec { return p.Origin.Add(p.dir(v)) }

func (p *Pose) dir(v Vec) Vec {
	return Vec{
		p.X.X*v.X + p.Y.X*v.Y + p.Z.X*v.Z,
		p.X.Y*v.X + p.Y.Y*v.Y + p.Z.Y*v.Z,
		p.X.Z*v.X + p.Y.Z*v.Y + p.Z.Z*v.Z,
	}
}

// local takes v from the world to the frame.
func (p *Pose) local(v Vec) Vec {
	v = v.Sub(p.Origin)
	return Vec{v.Dot(p.X), v.Dot(p.Y), v.Dot(p.Z)}
}

// then returns the frame q, which is given inside p.
func (p Pose) then(q Pose) Pose {
	return Pose{p.Point(q.Origin), p.dir(q.X), p.dir(q.Y), p.dir(q.Z)}
}

func (p Pose) inverse() Pose {
	return Pose{p.local(Vec{}), Vec{p.X.X, p.Y.X, p.Z.X}, Vec{p.X.Y, p.Y.Y, p.Z.Y}, Vec{p.X.Z, p.Y.Z, p.Z.Z}}
}

// facing returns the frame at origin whose z is forward, x right and y down.
func facing(origin, forward Vec) Pose {
	z := forward.unit()
	x := z.cross(Vec{Z: 1})
	if x.Len() < 1e-6 {
		x = Vec{X: 1}
	}
	x = x.unit()
	return Pose{origin, x, z.cross(x), z}
}

// bounds is a box along the axes.
type bounds struct{ lo, hi Vec }

func emptyBounds() bounds {
	inf := math.Inf(1)
	return bounds{Vec{inf, inf, inf}, Vec{-inf, -inf, -inf}}
}

func (b *bounds) empty() bool { return !(b.lo.X <= b.hi.X) }
func (b *bounds) centre() Vec { return b.lo.lerp(b.hi, 0.5) }
func (b *bounds) size() Vec   { return b.hi.Sub(b.lo) }

func (b *bounds) add(p Vec) {
	b.lo = Vec{min(b.lo.X, p.X), min(b.lo.Y, p.Y), min(b.lo.Z, p.Z)}
	b.hi = Vec{max(b.hi.X, p.X), max(b.hi.Y, p.Y), max(b.hi.Z, p.Z)}
}

func (b *bounds) corners() (c [8]Vec) {
	for i := range c {
		c[i] = b.lo.Add(b.size().times(Vec{float64(i & 1), float64(i >> 1 & 1), float64(i >> 2)}))
	}
	return c
}
