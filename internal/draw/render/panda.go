package render

import (
	"math"
	"sync"
)

// The Panda's parts: link0 to link7 and the hand, each in its frame of Franka's URDF, and one finger.
const (
	pandaHand = 8 + iota
	pandaFinger
	pandaParts
)

var (
	finePanda   = sync.OnceValue(func() [pandaParts]*Mesh { return buildPanda(false) })
	coarsePanda = sync.OnceValue(func() [pandaParts]*Mesh { return buildPanda(true) })
)

// addPanda adds an arm from the frames of its links and hand, and the gap between its fingers.
func (s *Scene) addPanda(frames [pandaFinger]Pose, gap float64, id ID, coarse bool) {
	build := finePanda
	if coarse {
		build = coarsePanda
	}
	parts := build()
	for i, frame := range frames {
		s.Items = append(s.Items, Item{Mesh: parts[i], Pose: frame, ID: id})
	}
	for _, side := range [2]float64{1, -1} {
		slide := At(Vec{0, side * gap / 2, 0.0584}, (1-side)*math.Pi/2)
		s.Items = append(s.Items, Item{Mesh: parts[pandaFinger], Pose: frames[pandaHand].then(slide), ID: id})
	}
}

func buildPanda(coarse bool) (parts [pandaParts]*Mesh) {
	x, y, z := Vec{X: 1}, Vec{Y: 1}, Vec{Z: 1}
	for i, build := range [pandaParts]func(*builder){
		(*builder).pandaBase,
		func(b *builder) { b.pandaElbow(Vec{}, y.Scale(-1), z.Scale(-0.192), z, x, 0.129) },
		func(b *builder) { b.pandaElbow(Vec{}, z, y.Scale(-0.194), y, x, 0.129) },
		func(b *builder) { b.pandaElbow(x.Scale(0.0825), y, z.Scale(-0.122), z, x, 0.111) },
		func(b *builder) { b.pandaElbow(Vec{}, z, Vec{-0.0825, 0.124, 0}, y.Scale(-1), x, 0.111) },
		(*builder).pandaForearm,
		(*builder).pandaWrist,
		(*builder).pandaFlange,
		(*builder).pandaHand,
		(*builder).pandaFinger,
	} {
		b := newBuilder(coarse)
		build(b)
		parts[i] = b.mesh
	}
	return parts
}

const pandaRadius = 0.055

func (b *builder) pandaBase() {
	ring := func(z, back, front, width float64) []Vec {
		return oblong(Vec{(front - back) / 2, 0, z}, front+back, width, width/2*0.98, b.steps(6))
	}
	b.loft(black, ring(0, 0.152, 0.08, 0.16), ring(0.014, 0.152, 0.08, 0.16))
	b.loft(white, ring(0.014, 0.15, 0.078, 0.156), ring(0.05, 0.146, 0.073, 0.146), ring(0.075, 0.132, 0.068, 0.136),
		ring(0.095, 0.1, 0.063, 0.126), ring(0.115, 0.07, 0.058, 0.116), ring(0.138, pandaRadius, pandaRadius, 2*pandaRadius))
	for _, side := range [2]float64{1, -1} {
		b.box(fixed(0x58b7ff), Vec{-0.035, side * 0.0705, 0.05}, Vec{0.06, 0.008, 0.007}, 0)
	}
}

// pandaElbow adds one of links 1 to 4: a motor housing that reaches from hub along axis,
// and a neck that leaves the next joint at foot, along rise, and swerves into the housing.
func (b *builder) pandaElbow(hub, axis, foot, rise, side Vec, reach float64) {
	const r = pandaRadius
	along := func(d float64) Vec { return hub.Add(axis.Scale(d)) }
	b.rod(black, along(-0.001), along(0.004), r-0.002, 24)
	b.drum(white, along(0.004), along(reach-0.004), r, 0.03)
	b.drum(black, along(reach-0.012), along(reach), 0.033, 0.005)
	end := along(reach*0.5 - 0.002)
	length := end.Sub(foot).Dot(rise)
	b.rod(black, foot.Sub(rise.Scale(0.003)), foot.Add(rise.Scale(0.003)), r-0.002, 24)
	b.tube(white, side.Add(axis.cross(rise).Scale(side.Dot(axis.cross(rise)))), 24, 10,
		knot{foot.Add(rise.Scale(0.003)), r, r},
		knot{foot.Add(rise.Scale(length * 0.42)), r, r},
		knot{end.lerp(foot.Add(rise.Scale(length)), 0.12).Sub(rise.Scale(length * 0.4)), r, r * 0.95},
		knot{end, r * 0.985, reach * 0.38})
}

// pandaForearm adds link 5, which thins to a blade and passes beside the wrist.
func (b *builder) pandaForearm() {
	const r = pandaRadius
	ring := func(z, y, across, thick float64) []Vec {
		return ellipse(Vec{0, y, z}, Vec{X: across}, Vec{Y: thick}, b.steps(24))
	}
	b.loft(white, ring(-0.257, 0, r, r), ring(-0.225, 0.001, r, r), ring(-0.195, 0.008, 0.053, 0.053), ring(-0.165, 0.025, 0.048, 0.044),
		ring(-0.135, 0.05, 0.042, 0.032), ring(-0.105, 0.07, 0.038, 0.024), ring(-0.07, 0.079, 0.038, 0.022), ring(-0.035, 0.08, 0.041, 0.022), ring(0, 0.08, 0.044, 0.022))
	b.loft(black, ring(-0.15, 0.066, 0.004, 0.004), ring(-0.135, 0.072, 0.018, 0.012), ring(-0.105, 0.084, 0.023, 0.013),
		ring(-0.07, 0.091, 0.024, 0.013), ring(-0.03, 0.093, 0.026, 0.013))
	b.rod(black, Vec{Y: 0.04}, Vec{Y: 0.047}, 0.043, 24)
	b.drum(white, Vec{Y: 0.047}, Vec{Y: 0.108}, 0.046, 0.016)
	b.drum(black, Vec{Y: 0.1}, Vec{Y: 0.112}, 0.031, 0.005)
}

func (b *builder) pandaWrist() {
	b.drum(white, Vec{Z: -0.04}, Vec{Z: 0.052}, 0.046, 0.022)
	b.tube(white, Vec{Z: 1}, 20, 2, knot{Vec{0, 0, 0.002}, 0.038, 0.044}, knot{Vec{0.088, 0.008, 0}, 0.04, 0.046})
	b.drum(white, Vec{0.088, -0.05, 0}, Vec{0.088, 0.076, 0}, 0.044, 0.014)
	b.drum(black, Vec{0.088, 0.07, 0}, Vec{0.088, 0.081, 0}, 0.033, 0.004)
}

func (b *builder) pandaFlange() {
	b.rod(black, Vec{Z: 0.049}, Vec{Z: 0.055}, 0.042, 24)
	b.drum(white, Vec{Z: 0.055}, Vec{Z: 0.094}, 0.044, 0.008)
	b.drum(white, Vec{0.02, 0.02, 0.074}, Vec{0.058, 0.058, 0.074}, 0.016, 0.008)
	b.rod(steel, Vec{Z: 0.094}, Vec{Z: 0.108}, 0.0315, 24)
}

func (b *builder) pandaHand() {
	ring := func(z, thick, width float64) []Vec { return oblong(Vec{Z: z}, thick, width, thick*0.45, b.steps(4)) }
	b.loft(white, ring(0, 0.05, 0.13), ring(0.004, 0.058, 0.17), ring(0.014, 0.062, 0.196), ring(0.03, 0.06, 0.204), ring(0.05, 0.05, 0.204), ring(0.058, 0.044, 0.2))
	b.loft(grey, ring(0.058, 0.04, 0.196), ring(0.066, 0.034, 0.19))
}

// pandaFinger adds a finger whose pad lies in the plane y = 0 and ends 54 mm from its rail.
func (b *builder) pandaFinger() {
	ring := func(z, width, inner, outer float64) []Vec {
		return oblong(Vec{0, (inner + outer) / 2, z}, width, outer-inner, 0, 0)
	}
	b.loft(white, ring(0, 0.021, 0.002, 0.026), ring(0.018, 0.021, 0.002, 0.025), ring(0.038, 0.018, 0.002, 0.014))
	b.loft(black, ring(0.036, 0.0185, 0, 0.0155), ring(0.0538, 0.0175, 0, 0.008))
}
