package render

import "math"

// near is the distance in front of the camera at which surfaces are cut off.
const near = 0.001

// Camera is a pinhole that looks from Eye at Target with the world's z up.
type Camera struct {
	Eye, Target Vec
	FOV         float64 // horizontal field of view, in radians
}

// Pose returns the camera's frame in the world: x right, y down, z forward.
func (c Camera) Pose() Pose { return facing(c.Eye, c.Target.Sub(c.Eye)) }

// Focal returns the focal length in pixels for a picture of that width.
func (c Camera) Focal(width int) float64 { return float64(width) / 2 / math.Tan(c.FOV/2) }

// lens is a camera fitted to a grid of pixels. Pixel (u, v) is seen by the ray through (u+0.5, v+0.5).
type lens struct {
	Pose
	focal, cx, cy float64
}

func (c Camera) lens(width, height int) lens {
	return lens{c.Pose(), c.Focal(width), float64(width) / 2, float64(height) / 2}
}

// project takes a point in the camera's frame to the picture.
func (l *lens) project(p Vec) point {
	k := l.focal / p.Z
	return point{l.cx + p.X*k, l.cy + p.Y*k}
}

// ray returns the world direction, of depth 1, through a point of the picture.
func (l *lens) ray(x, y float64) Vec {
	return l.dir(Vec{(x - l.cx) / l.focal, (y - l.cy) / l.focal, 1})
}

// linear returns ray·v as a function of the pixel, for v in the camera's frame.
func (l *lens) linear(v Vec) plane {
	a, b := v.X/l.focal, v.Y/l.focal
	return plane{a, b, v.Z + a*(0.5-l.cx) + b*(0.5-l.cy)}
}

// Orbit is a camera that turns about a point.
type Orbit struct {
	Target               Vec
	Yaw, Pitch, Distance float64
}

// orbitSpread is the tangent of half an Orbit's vertical field of view.
const orbitSpread = 0.3

// Camera returns the pinhole for a picture whose width is aspect times its height.
func (o Orbit) Camera(aspect float64) Camera {
	sy, cy := math.Sincos(o.Yaw)
	sp, cp := math.Sincos(o.Pitch)
	return Camera{o.Target.Add(Vec{cp * cy, cp * sy, sp}.Scale(o.Distance)), o.Target, 2 * math.Atan(orbitSpread*aspect)}
}

// Turn returns the orbit after a drag of dx, dy picture heights. It stays above the table.
func (o Orbit) Turn(dx, dy float64) Orbit {
	o.Yaw -= 4 * dx
	o.Pitch = min(max(o.Pitch+3*dy, 0.02), 1.55)
	return o
}

// Pan returns the orbit whose target has followed a drag of dx, dy picture heights.
func (o Orbit) Pan(dx, dy float64) Orbit {
	pose := o.Camera(1).Pose()
	o.Target = o.Target.Sub(pose.dir(Vec{dx, dy, 0}).Scale(2 * orbitSpread * o.Distance))
	return o
}

// Zoom returns the orbit moved in by that many notches of a wheel.
func (o Orbit) Zoom(notches float64) Orbit {
	o.Distance = min(max(o.Distance*math.Pow(0.88, notches), 0.1), 200)
	return o
}

// fit keeps the orbit's direction and moves it so that the points fill the picture.
func (o Orbit) fit(points []Vec, aspect float64) Orbit {
	const fill = 0.88
	pose := Orbit{Yaw: o.Yaw, Pitch: o.Pitch, Distance: 1}.Camera(aspect).Pose()
	pose.Origin = Vec{}
	tx, ty := fill*orbitSpread*aspect, fill*orbitSpread
	// Each side of the view is a plane, pushed in until it touches a point.
	sides := emptyBounds()
	box := emptyBounds()
	opposite := emptyBounds()
	for _, p := range points {
		p = pose.local(p)
		box.add(p)
		sides.add(Vec{p.X - tx*p.Z, p.Y - ty*p.Z, 0})
		opposite.add(Vec{p.X + tx*p.Z, p.Y + ty*p.Z, 0})
	}
	back := max((sides.hi.X-opposite.lo.X)/(2*tx), (sides.hi.Y-opposite.lo.Y)/(2*ty))
	centre := sides.hi.lerp(opposite.lo, 0.5)
	// One pair of sides has room to spare. Perspective makes the middle of that room a matter of a few steps.
	for range 4 {
		seen := emptyBounds()
		for _, p := range points {
			p = pose.local(p).Sub(Vec{centre.X, centre.Y, -back})
			seen.add(p.Scale(1 / p.Z))
		}
		centre = centre.Add(seen.centre().Scale(box.lo.Z + back))
	}
	centre.Z = box.centre().Z
	o.Target = pose.Point(centre)
	o.Distance = max(centre.Z+back, 0.3)
	return o
}
