package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// v3 is a Vec as a struct, which is several times faster than an array in the loops that run at every tick.
type v3 struct{ x, y, z float64 }

var up = v3{0, 0, 1}

func v3Of(v Vec) v3 { return v3{v[0], v[1], v[2]} }

func (a v3) add(b v3) v3        { return v3{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a v3) sub(b v3) v3        { return v3{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a v3) scale(k float64) v3 { return v3{k * a.x, k * a.y, k * a.z} }
func (a v3) dot(b v3) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a v3) length() float64    { return math.Sqrt(a.dot(a)) }
func (a v3) cross(b v3) v3      { return v3{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

// unit returns a at length 1, or zero if a has almost no length.
func (a v3) unit() v3 {
	if n := a.length(); n > 1e-9 {
		return a.scale(1 / n)
	}
	return v3{}
}

// flat returns a without its height.
func (a v3) flat() v3 { return v3{a.x, a.y, 0} }

// mix returns a·u + b·v.
func mix(a float64, u v3, b float64, v v3) v3 { return v3{a*u.x + b*v.x, a*u.y + b*v.y, a*u.z + b*v.z} }

// rigid is a position with any orientation: an origin p and three unit axes. A frame is the same for what stays upright.
type rigid struct{ p, x, y, z v3 }

func rigidOf(f frame) rigid {
	return rigid{v3{f.x, f.y, f.z}, v3{f.c, f.s, 0}, v3{-f.s, f.c, 0}, up}
}

func rotated(at v3, rotation mgl64.Quat) rigid {
	m := rotation.Normalize().Mat4()
	return rigid{at, v3{m[0], m[1], m[2]}, v3{m[4], m[5], m[6]}, v3{m[8], m[9], m[10]}}
}

// direction takes a direction from r to the world.
func (r *rigid) direction(v v3) v3 {
	return v3{r.x.x*v.x + r.y.x*v.y + r.z.x*v.z, r.x.y*v.x + r.y.y*v.y + r.z.y*v.z, r.x.z*v.x + r.y.z*v.y + r.z.z*v.z}
}

// point takes a point from r to the world.
func (r *rigid) point(v v3) v3 { return r.p.add(r.direction(v)) }

// localDirection takes a direction from the world to r.
func (r *rigid) localDirection(v v3) v3 { return v3{v.dot(r.x), v.dot(r.y), v.dot(r.z)} }

// mul returns the world pose of l, which is given in r.
func (r *rigid) mul(l *rigid) rigid {
	return rigid{r.point(l.p), r.direction(l.x), r.direction(l.y), r.direction(l.z)}
}

// turned returns r after a turn about the unit axis through pivot.
func (r *rigid) turned(pivot, axis v3, angle float64) rigid {
	sin, cos := math.Sincos(angle)
	turn := func(v v3) v3 { return mix(cos, v, sin, axis.cross(v)).add(axis.scale((1 - cos) * axis.dot(v))) }
	return rigid{pivot.add(turn(r.p.sub(pivot))), turn(r.x), turn(r.y), turn(r.z)}
}

// shifted returns r moved by an offset in the world.
func (r rigid) shifted(by v3) rigid {
	r.p = r.p.add(by)
	return r
}

func (r *rigid) upright() bool { return r.z.z > 1-1e-12 }

// frame drops r's tilt. It keeps the heading of whichever of the x and y axes is nearer to level.
func (r *rigid) frame() frame {
	heading := r.x
	if math.Abs(r.x.z) > math.Abs(r.y.z) {
		heading = r.y.cross(up)
	}
	heading = heading.flat().unit()
	return frame{r.p.x, r.p.y, r.p.z, heading.x, heading.y}
}

func (r *rigid) matrix() mgl64.Mat4 {
	return mgl64.Mat4{r.x.x, r.x.y, r.x.z, 0, r.y.x, r.y.y, r.y.z, 0, r.z.x, r.z.y, r.z.z, 0, r.p.x, r.p.y, r.p.z, 1}
}

// bounds is a box along the world's axes.
type bounds struct{ centre, half v3 }

// within reports whether the two boxes may be less than a distance apart.
func (a *bounds) within(b *bounds, distance float64) bool {
	return math.Abs(a.centre.x-b.centre.x) < a.half.x+b.half.x+distance &&
		math.Abs(a.centre.y-b.centre.y) < a.half.y+b.half.y+distance &&
		math.Abs(a.centre.z-b.centre.z) < a.half.z+b.half.z+distance
}
