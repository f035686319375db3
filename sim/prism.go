package sim

import "math"

// touch is how deep two solids may lie in each other and still only touch.
const touch = 1e-4

// frame is a Pose with its turn kept as cosine and sine, so that ticks need no trigonometry for it.
type frame struct{ x, y, z, c, s float64 }

func frameOf(p Pose) frame {
	s, c := math.Sincos(p.Yaw)
	return frame{p.Pos[0], p.Pos[1], p.Pos[2], c, s}
}

func (f frame) pos() Vec   { return Vec{f.x, f.y, f.z} }
func (f frame) pose() Pose { return Pose{f.pos(), math.Atan2(f.s, f.c)} }

// mul returns the world frame of l, which is given in f.
func (f frame) mul(l frame) frame {
	return frame{f.x + f.c*l.x - f.s*l.y, f.y + f.s*l.x + f.c*l.y, f.z + l.z, f.c*l.c - f.s*l.s, f.s*l.c + f.c*l.s}
}

// local returns the world frame g as seen from f.
func (f frame) local(g frame) frame {
	dx, dy := g.x-f.x, g.y-f.y
	return frame{f.c*dx + f.s*dy, f.c*dy - f.s*dx, g.z - f.z, f.c*g.c + f.s*g.s, f.c*g.s - f.s*g.c}
}

func offset(x, y, z float64) frame { return frame{x, y, z, 1, 0} }

// prism is an upright solid: a rectangle of half sizes hx and hy, or a disc of radius hx, from z up to top.
type prism struct {
	frame
	top, hx, hy float64
	round       bool
}

func boxAt(f frame, hx, hy, height float64) prism {
	return prism{frame: f, top: f.z + height, hx: hx, hy: hy}
}

// hits reports whether the two lie more than depth in each other.
func (a *prism) hits(b *prism, depth float64) bool {
	return a.z < b.top-depth && b.z < a.top-depth && a.shades(b, depth)
}

// shades is hits as seen from above. A negative depth asks for a gap.
func (a *prism) shades(b *prism, depth float64) bool {
	if a.round && !b.round {
		a, b = b, a
	}
	l := a.local(b.frame)
	dx, dy := math.Abs(l.x), math.Abs(l.y)
	if b.round {
		r := b.hx - depth
		if a.round {
			r += a.hx
		} else {
			dx, dy = max(dx-a.hx, 0), max(dy-a.hy, 0)
		}
		return dx*dx+dy*dy < r*r
	}
	c, s := math.Abs(l.c), math.Abs(l.s)
	return dx < a.hx+c*b.hx+s*b.hy-depth &&
		dy < a.hy+s*b.hx+c*b.hy-depth &&
		math.Abs(l.c*l.x+l.s*l.y) < b.hx+c*a.hx+s*a.hy-depth &&
		math.Abs(l.c*l.y-l.s*l.x) < b.hy+s*a.hx+c*a.hy-depth
}

// covers reports whether the point lies over or under the prism.
func (a *prism) covers(x, y float64) bool {
	l := a.local(offset(x, y, 0))
	if a.round {
		return l.x*l.x+l.y*l.y <= a.hx*a.hx
	}
	return math.Abs(l.x) <= a.hx && math.Abs(l.y) <= a.hy
}

// solid is the few prisms of one body or hand.
type solid struct {
	parts [5]prism
	n     int
}

func (s *solid) hits(t *solid, depth float64) bool {
	for i := range s.n {
		for j := range t.n {
			if s.parts[i].hits(&t.parts[j], depth) {
				return true
			}
		}
	}
	return false
}

// hull is the one prism around a body at f.
func hull(b *Body, f frame) prism {
	p := boxAt(f, b.Size[0]/2, b.Size[1]/2, b.Size[2])
	p.round = b.Shape == Cylinder || b.Shape == Sphere
	return p
}

func (s *solid) setBody(b *Body, f frame) {
	if b.Shape != Container {
		s.parts[0] = hull(b, f)
		s.n = 1
		return
	}
	const half = Wall / 2
	hx, hy, h := b.Size[0]/2, b.Size[1]/2, b.Size[2]
	s.parts, s.n = [5]prism{
		boxAt(f, hx, hy, Wall),
		boxAt(f.mul(offset(hx-half, 0, 0)), half, hy, h),
		boxAt(f.mul(offset(half-hx, 0, 0)), half, hy, h),
		boxAt(f.mul(offset(0, hy-half, 0)), hx, half, h),
		boxAt(f.mul(offset(0, half-hy, 0)), hx, half, h),
	}, 5
}

// The hand, measured from the tool centre point between the fingertips. The fingers part along its y axis.
const (
	// MaxOpening is the widest gap between the fingers.
	MaxOpening = 0.08
	// Fingertip is how far the fingers end below the point that a Motion aims.
	Fingertip = 0.009

	fingerHalfWidth = 0.009
	fingerThickness = 0.012
	palmBottom      = 0.037
	palmHalfDepth   = 0.03
	palmHalfSpan    = 0.1
	handHeight      = 0.11
	handRadius      = 0.105
)

func (s *solid) setHand(tcp frame, opening float64) {
	half := (opening + fingerThickness) / 2
	dx := -tcp.s * half
	dy := tcp.c * half
	palm := tcp.z + palmBottom
	s.parts[0] = prism{frame{tcp.x + dx, tcp.y + dy, tcp.z - Fingertip, tcp.c, tcp.s}, palm, fingerHalfWidth, fingerThickness / 2, false}
	s.parts[1] = prism{frame{tcp.x - dx, tcp.y - dy, tcp.z - Fingertip, tcp.c, tcp.s}, palm, fingerHalfWidth, fingerThickness / 2, false}
	s.parts[2] = prism{frame{tcp.x, tcp.y, palm, tcp.c, tcp.s}, tcp.z + handHeight, palmHalfDepth, palmHalfSpan, false}
	s.n = 3
}

// smear grows the solid to cover where it was before it rose by rise and moved sideways by up to sideways.
func (s *solid) smear(sideways, rise float64) {
	for i := range s.n {
		p := &s.parts[i]
		p.hx += sideways
		p.hy += sideways
		if rise > 0 {
			p.z -= rise
		} else {
			p.top -= rise
		}
	}
}
