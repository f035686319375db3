package render

import (
	"math"

	"github.com/scenarios/scenarios/sim"
)

const (
	tableHeight    = 0.74
	floorThickness = 0.03
)

// workbench adds a table of planks whose top is z = 0.
func (b *builder) workbench(size Vec) {
	const thick = 0.04
	woods := [...]uint32{0xdcbd94, 0xd8b78c, 0xdfc19a, 0xd6b489, 0xdbbb91}
	planks := min(max(int(size.X/0.11), 1), 60)
	for i := range planks {
		width := size.X / float64(planks)
		b.box(fixed(woods[i%len(woods)]), Vec{(float64(i)+0.5)*width - size.X/2, 0, -thick / 2}, Vec{width + 1e-6, size.Y, thick}, 0)
	}
	frame := fixed(0x3b3f47)
	b.box(frame, Vec{Z: -thick - 0.025}, Vec{size.X - 0.1, size.Y - 0.1, 0.05}, 0)
	for _, corner := range oblong(Vec{Z: -(tableHeight + thick) / 2}, size.X-0.14, size.Y-0.14, 0, 0) {
		b.box(frame, corner, Vec{0.05, 0.05, tableHeight - thick}, 0)
	}
}

// flooring adds a tiled floor whose top is z = 0.
func (b *builder) flooring(size Vec) {
	nx := min(max(math.Round(size.X/0.6), 1), 16)
	ny := min(max(math.Round(size.Y/0.6), 1), 16)
	tile := Vec{size.X / nx, size.Y / ny, floorThickness}
	for i := range int(nx) {
		for j := range int(ny) {
			centre := Vec{float64(i) + 0.5 - nx/2, float64(j) + 0.5 - ny/2, -0.5}.times(tile)
			b.box(fixed([2]uint32{0x8f99a8, 0x8892a2}[(i+j)%2]), centre, tile.Add(Vec{1e-6, 1e-6, 0}), 0)
		}
	}
}

// cart adds a mobile base under an arm that stands at that height.
func (b *builder) cart(height float64) {
	amber := fixed(0xf0a030)
	if height < 0.1 {
		b.slab(amber, Vec{-0.035, 0, 0.004 - height/2}, Vec{0.32, 0.26, height + 0.008}, 0.08, 0.003)
		return
	}
	deck := min(height, 0.2)
	wheel := deck * 0.33
	b.slab(amber, Vec{0, 0, deck*0.58 - height}, Vec{0.48, 0.38, deck * 0.76}, 0.08, 0.012)
	b.slab(black, Vec{0, 0, deck*0.96 - height}, Vec{0.44, 0.34, deck * 0.08}, 0.07, 0)
	if height > deck {
		b.slab(grey, Vec{-0.035, 0, (deck - height) / 2}, Vec{0.25, 0.18, height - deck}, 0.05, 0)
	}
	for _, hub := range oblong(Vec{Z: wheel - height}, 0.27, 0.33, 0, 0) {
		out := Vec{Y: math.Copysign(0.04, hub.Y)}
		b.rod(black, hub, hub.Add(out), wheel, 20)
		b.rod(steel, hub, hub.Add(out.Scale(1.08)), wheel/2, 16)
	}
}

// body adds a body about its centre: by its look if it has one, and else by its shape.
func (b *builder) body(m model) {
	size := m.size
	look := lookOf(m.look)
	switch {
	case m.shape == sim.Zone:
		edge := min(0.006, size.X/8, size.Y/8)
		b.bin(tint, Vec{}, Vec{size.X, size.Y, 0.0006}, edge, 0.0001, 3*edge)
		b.slab(paint{0xf2ede4, 150}, Vec{}, Vec{size.X - 2*edge, size.Y - 2*edge, 0.0004}, 2*edge, 0)
	case look.sized != nil:
		look.sized(b, size, m.shape == sim.Container)
	case look.unit != nil:
		b.stretch = size
		look.unit(b)
	case m.shape == sim.Container:
		b.bin(tint, Vec{}, size, sim.Wall, min(sim.Wall, size.Z), min(0.014, size.X/4, size.Y/4))
	case m.shape == sim.Cubby:
		b.cubby(size)
	case m.shape == sim.Bowl:
		b.bowl(size)
	case m.shape == sim.Cylinder:
		b.drum(tint, Vec{Z: -size.Z / 2}, Vec{Z: size.Z / 2}, size.X/2, min(0.002, size.X/8, size.Z/4))
	case m.shape == sim.Sphere:
		b.ball(tint, Vec{}, size)
	default:
		b.box(tint, Vec{}, size, min(0.002, size.X/8, size.Y/8, size.Z/8))
	}
}

// table adds a top on four legs.
func (b *builder) table(size Vec, _ bool) {
	top := min(0.03, size.Z/3)
	leg := min(0.04, size.X/6, size.Y/6)
	b.slab(tint, Vec{Z: (size.Z - top) / 2}, Vec{size.X, size.Y, top}, 0.02, 0.002)
	for _, corner := range oblong(Vec{Z: -top / 2}, size.X-2*leg, size.Y-2*leg, 0, 0) {
		b.box(fixed(0x3b3f47), corner, Vec{leg, leg, size.Z - top}, 0)
	}
}

// washer adds a washing machine, open at the top if it is a container, with a porthole and controls facing +x and -y.
func (b *builder) washer(size Vec, open bool) {
	if open {
		b.bin(tint, Vec{}, size, sim.Wall, sim.Wall/2, 0.02)
		b.bin(steel, Vec{Z: -0.002}, size.Sub(Vec{sim.Wall, sim.Wall, 0.006}), sim.Wall, sim.Wall-0.001, 0.02)
	} else {
		b.box(tint, Vec{}, size, 0.01)
	}
	for _, out := range [2]Vec{{X: 1}, {Y: -1}} {
		along := Vec{-out.Y, out.X, 0}
		wall := out.times(size).Scale(0.5)
		width := along.times(size).Len()
		radius := 0.33 * min(width, size.Z)
		centre := wall.Add(Vec{Z: -0.1 * size.Z})
		b.drum(steel, centre, centre.Add(out.Scale(0.008)), radius, 0.005)
		b.drum(fixed(0x24405e), centre, centre.Add(out.Scale(0.012)), radius*0.76, 0.006)
		panel := wall.Add(Vec{Z: 0.36 * size.Z})
		b.box(black, panel.Add(along.Scale(0.2*width)), along.Scale(0.3*width).Add(out.times(out).Scale(0.003)).Add(Vec{Z: 0.11 * size.Z}), 0)
		knob := panel.Sub(along.Scale(0.28 * width))
		b.drum(grey, knob, knob.Add(out.Scale(0.01)), 0.065*min(width, size.Z), 0.002)
	}
}

// carton adds a cardboard box: open, with its flaps folded out, if it is a container, and else taped shut.
func (b *builder) carton(size Vec, open bool) {
	if !open {
		b.box(tint, Vec{}, size, 0)
		b.box(pale, Vec{Z: size.Z * 0.2}, Vec{size.X + 0.0006, size.Y * 0.22, size.Z*0.6 + 0.0006}, 0)
		b.box(white, Vec{size.X * 0.2, size.Y * 0.3, size.Z / 2}, Vec{size.X * 0.36, size.Y * 0.22, 0.0006}, 0)
		return
	}
	b.bin(tint, Vec{}, size, sim.Wall/2, min(sim.Wall, size.Z), 0)
	rim := oblong(Vec{Z: size.Z / 2}, size.X, size.Y, 0, 0)
	flap := min(0.035, size.Z*0.6)
	for i, from := range rim {
		to := rim[(i+1)%4]
		out := from.Add(to).times(Vec{1, 1, 0}).unit()
		section := func(p Vec) []Vec {
			tip := p.Add(out.Scale(flap * 0.35)).Sub(Vec{Z: flap * 0.7})
			return []Vec{p, tip, tip.Sub(Vec{Z: 0.003}), p.Sub(Vec{Z: 0.003})}
		}
		b.loft(paint{0xffffff, 30}, section(from.lerp(to, 0.02)), section(from.lerp(to, 0.98)))
	}
}
