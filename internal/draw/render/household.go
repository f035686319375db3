package render

import "github.com/scenarios/scenarios/sim"

// cubby adds a box that is open toward -x. Its lining is darker than its outside, which shows that it is hollow.
func (b *builder) cubby(size Vec) {
	const wall, bevel, skin = sim.Wall, 0.001, 0.0006
	inside := size.Sub(Vec{wall + bevel, 2 * wall, 2 * wall})
	middle := (bevel - wall) / 2
	b.box(paint{0, 125}, Vec{X: size.X/2 - wall}, Vec{skin, inside.Y, inside.Z}, 0)
	b.box(paint{0, 45}, Vec{X: middle, Z: -inside.Z / 2}, Vec{inside.X, inside.Y, skin}, 0)
	for _, side := range [2]float64{1, -1} {
		b.box(paint{0, 90}, Vec{X: middle, Y: side * inside.Y / 2}, Vec{inside.X, skin, inside.Z}, 0)
	}
	for _, side := range [2]float64{1, -1} {
		b.box(tint, Vec{Y: side * (size.Y - wall) / 2}, Vec{size.X, wall, size.Z}, bevel)
		b.box(tint, Vec{Z: side * (size.Z - wall) / 2}, Vec{size.X, size.Y - wall, wall}, bevel)
	}
	b.box(tint, Vec{X: (size.X - wall) / 2}, Vec{wall, size.Y - wall, size.Z - wall}, bevel)
}

// bowl adds a bowl whose inside is as high as the floor on which the simulator rests things.
func (b *builder) bowl(size Vec) {
	b.stretch = size
	b.upright(tint, turn{0.27, -0.5}, turn{0.28, -0.42}, turn{0.4, -0.24}, turn{0.47, 0.05}, turn{0.5, 0.48}, turn{0.485, 0.5},
		turn{0.46, 0.48}, turn{0.43, 0.08}, turn{0.36, -0.13}, turn{0.25, -0.18})
	b.upright(white, turn{0.24, -0.2}, turn{0.36, -0.14}, turn{0.435, 0.07}, turn{0.463, 0.44}, turn{0.45, 0.44}, turn{0.42, 0.1}, turn{0.35, -0.11}, turn{0.24, -0.166})
}

func (b *builder) plate() {
	b.upright(white, turn{0.3, -0.5}, turn{0.36, -0.3}, turn{0.5, 0.3}, turn{0.5, 0.5}, turn{0.46, 0.5}, turn{0.34, 0.2}, turn{0.3, 0.15})
	b.upright(tint, turn{0.44, 0.05}, turn{0.485, 0.53}, turn{0.44, 0.49}, turn{0.44, 0.1})
}

func (b *builder) cup() {
	b.upright(tint, turn{0.37, -0.5}, turn{0.4, -0.46}, turn{0.5, 0.5}, turn{0.45, 0.5}, turn{0.36, -0.4})
	b.upright(white, turn{0.365, -0.41}, turn{0.455, 0.49}, turn{0.44, 0.49}, turn{0.35, -0.39})
}

func (b *builder) pan() {
	b.upright(tint, turn{0.4, -0.5}, turn{0.45, -0.35}, turn{0.5, 0.5}, turn{0.47, 0.5}, turn{0.43, -0.1}, turn{0.39, -0.18})
	b.upright(paint{0xffffff, 50}, turn{0.39, -0.19}, turn{0.39, -0.166})
}

func (b *builder) knob() {
	b.upright(tint, turn{0.5, -0.5}, turn{0.49, 0.05}, turn{0.44, 0.15})
	b.box(tint, Vec{Z: 0.25}, Vec{0.96, 0.3, 0.5}, 0.06)
	b.box(fixed(0xd8392f), Vec{0.3, 0, 0.5}, Vec{0.3, 0.12, 0.03}, 0)
}

// burner adds rings, in the body's colour, on a dark disc.
func (b *builder) burner() {
	b.lathe(black, Vec{}, Vec{Z: 1}, 32, turn{0.5, -0.5}, turn{0.5, 0.1})
	for _, outer := range [...]float64{0.48, 0.37, 0.26, 0.15} {
		b.lathe(tint, Vec{}, Vec{Z: 1}, 32, turn{outer, -0.1}, turn{outer, 0.5}, turn{outer - 0.06, 0.5}, turn{outer - 0.06, 0})
	}
}

// rails adds a frame of a width round the edges of a panel that faces -x.
func (b *builder) rails(p paint, size Vec, width float64) {
	for _, side := range [2]float64{1, -1} {
		b.box(p, Vec{Y: side * (size.Y - width) / 2}, Vec{size.X, width, size.Z}, 0.001)
		b.box(p, Vec{Z: side * (size.Z - width) / 2}, Vec{size.X, size.Y - width, width}, 0.001)
	}
}

// panel adds a front with a raised frame.
func (b *builder) panel(size Vec, _ bool) {
	b.rails(tint, size, min(0.03, size.Y/5, size.Z/5))
	b.box(paint{0, 14}, Vec{}, Vec{size.X / 2, size.Y - 0.004, size.Z - 0.004}, 0)
}

// window adds a door that can be seen through: a few thin wires stand for its glass.
func (b *builder) window(size Vec, _ bool) {
	const wires, wire = 9, 0.0016
	width := min(0.03, size.Y/6, size.Z/6)
	b.rails(tint, size, width)
	pane := Vec{size.X * 0.8, size.Y - 2*width + 0.002, size.Z - 2*width + 0.002}
	b.rails(black, pane, 0.6*width)
	for i := 1; i < wires; i++ {
		b.box(black, Vec{Z: (float64(i)/wires - 0.5) * pane.Z}, Vec{wire, pane.Y, wire}, 0)
	}
}

// bar adds a rod along the longest side.
func (b *builder) bar(size Vec, _ bool) {
	half := Vec{Z: size.Z / 2}
	switch max(size.X, size.Y, size.Z) {
	case size.X:
		half = Vec{X: size.X / 2}
	case size.Y:
		half = Vec{Y: size.Y / 2}
	}
	b.rod(tint, half.Scale(-1), half, min(size.X, size.Y, size.Z)/2, 14)
}

// cupboard adds a base unit: a dark plinth, and a carcass with two flat doors toward -x.
func (b *builder) cupboard(size Vec, _ bool) {
	plinth := min(0.015, size.Z/4)
	b.box(black, Vec{Z: (plinth - size.Z) / 2}, Vec{size.X * 0.94, size.Y * 0.96, plinth}, 0)
	b.box(tint, Vec{0.002, 0, plinth / 2}, Vec{size.X - 0.004, size.Y, size.Z - plinth}, 0.001)
	for _, side := range [2]float64{1, -1} {
		b.box(paint{0xffffff, 22}, Vec{0.003 - size.X/2, side * size.Y / 4, plinth / 2}, Vec{0.006, size.Y/2 - 0.008, (size.Z - plinth) * 0.86}, 0.001)
	}
}

// tiles adds a wall whose face toward -x is tiled.
func (b *builder) tiles(size Vec, _ bool) {
	const side, grout, most = 0.11, 0.004, 24
	b.box(paint{0, 36}, Vec{X: size.X / 20}, Vec{size.X * 0.9, size.Y, size.Z}, 0)
	columns := min(int(size.Y/side)+1, most)
	rows := min(int(size.Z/side)+1, most)
	tile := Vec{size.X / 5, size.Y / float64(columns), size.Z / float64(rows)}
	for column := range columns {
		for row := range rows {
			centre := Vec{0.5, float64(column) + 0.5, float64(row) + 0.5}.times(tile).Sub(size.Scale(0.5))
			shade := paint{0xffffff, uint32(40 * ((column*column + 2*row*column + row) % 3))}
			b.box(shade, centre, Vec{tile.X, max(tile.Y-grout, tile.Y/2), max(tile.Z-grout, tile.Z/2)}, 0)
		}
	}
}
