package render

import "github.com/scenarios/scenarios/sim"

// look says how to draw one sim.Look. At most one of unit and sized is set.
type look struct {
	color      uint32                                // 0xRRGGBB, for a body that has none
	unit       func(b *builder)                      // draws in the unit cube, which is stretched to the body
	sized      func(b *builder, size Vec, open bool) // draws at the body's size
	lengthwise bool                                  // its x runs along the body's longer side
}

var looks = map[sim.Look]look{
	sim.LookButton:      {color: 0xd8392f, unit: (*builder).button},
	sim.LookApple:       {color: 0xcf2e2a, unit: (*builder).apple},
	sim.LookOrange:      {color: 0xf58a1f, unit: (*builder).orange},
	sim.LookBanana:      {color: 0xf4d23c, unit: (*builder).banana, lengthwise: true},
	sim.LookMug:         {color: 0x3f7fd0, unit: (*builder).mug},
	sim.LookCapsule:     {color: 0x8a5a3a, unit: (*builder).capsule},
	sim.LookCoffeeMaker: {color: 0xb8322c, unit: (*builder).coffeeMaker},
	sim.LookBook:        {color: 0x2f62b8, unit: (*builder).book, lengthwise: true},
	sim.LookPen:         {color: 0x2a9d8f, unit: (*builder).pen, lengthwise: true},
	sim.LookBag:         {color: 0xc8503c, unit: (*builder).bag},
	sim.LookShirt:       {color: 0x5b9be0, unit: (*builder).shirt},
	sim.LookTrousers:    {color: 0x34508c, unit: (*builder).trousers, lengthwise: true},
	sim.LookShorts:      {color: 0x4a9a6a, unit: (*builder).shorts},
	sim.LookSocks:       {color: 0xd86a8a, unit: (*builder).socks},
	sim.LookCap:         {color: 0xd8392f, unit: (*builder).cap},
	sim.LookBottle:      {color: 0x2f8fd8, unit: (*builder).bottle},
	sim.LookParcel:      {color: 0xb9854e, sized: (*builder).carton},
	sim.LookWasher:      {color: 0xf2f3f5, sized: (*builder).washer},
	sim.LookTable:       {color: 0xdcbd94, sized: (*builder).table},
	sim.LookPlate:       {color: 0x3f7fd0, unit: (*builder).plate},
	sim.LookCup:         {color: 0xf4b400, unit: (*builder).cup},
	sim.LookPan:         {color: 0x33363c, unit: (*builder).pan},
	sim.LookKnob:        {color: 0xe8e8e6, unit: (*builder).knob},
	sim.LookBurner:      {color: 0x70757d, unit: (*builder).burner},
	sim.LookPanel:       {color: 0x76988c, sized: (*builder).panel},
	sim.LookWindow:      {color: 0xb9bec6, sized: (*builder).window},
	sim.LookBar:         {color: 0xb9bec6, sized: (*builder).bar},
	sim.LookCupboard:    {color: 0x76988c, sized: (*builder).cupboard},
	sim.LookTiles:       {color: 0xdde8ea, sized: (*builder).tiles},
}

// lookOf returns a look. One that is not known draws the body's plain shape.
func lookOf(name sim.Look) look {
	if l, ok := looks[name]; ok {
		return l
	}
	return look{color: 0x8d97a6}
}

// upright adds the solid swept by a profile about the vertical through the origin.
func (b *builder) upright(p paint, profile ...turn) { b.lathe(p, Vec{}, Vec{Z: 1}, 20, profile...) }

func (b *builder) button() {
	b.upright(tint, turn{0.5, -0.5}, turn{0.5, 0.3}, turn{0.485, 0.42}, turn{0.45, 0.49}, turn{0.4, 0.5})
}

func (b *builder) apple() {
	b.upright(tint, turn{0.1, -0.48}, turn{0.22, -0.5}, turn{0.35, -0.4}, turn{0.46, -0.18}, turn{0.5, 0.05},
		turn{0.47, 0.23}, turn{0.38, 0.37}, turn{0.25, 0.43}, turn{0.12, 0.4}, turn{0, 0.32})
	b.rod(fixed(0x5a3a1e), Vec{Z: 0.3}, Vec{0.04, 0, 0.54}, 0.028, 8)
	b.tube(fixed(0x4c9a3a), Vec{Y: 1}, 8, 4, knot{Vec{0.03, 0, 0.46}, 0.01, 0.01}, knot{Vec{0.17, 0.04, 0.56}, 0.2, 0.02}, knot{Vec{0.36, 0.08, 0.48}, 0.005, 0.005})
}

func (b *builder) orange() {
	b.ball(tint, Vec{}, Vec{1, 1, 1})
	b.rod(fixed(0x5d7a2a), Vec{Z: 0.45}, Vec{Z: 0.51}, 0.06, 8)
}

func (b *builder) banana() {
	var rings [][]Vec
	for i, r := range [...]float64{0.1, 0.52, 0.82, 0.96, 1, 1, 0.96, 0.8, 0.45, 0.2} {
		x := float64(i)/10 - 0.48
		rings = append(rings, ellipse(Vec{x, 3*x*x - 0.17, 0}, Vec{Y: 0.36 * r}, Vec{Z: 0.5 * r}, 8))
	}
	b.loft(tint, rings...)
	b.loft(fixed(0x5a3a1e), rings[len(rings)-1], ellipse(Vec{0.5, 0.56, 0}, Vec{Y: 0.07}, Vec{Z: 0.1}, 8))
}

func (b *builder) mug() {
	b.upright(tint, turn{0.42, -0.5}, turn{0.48, -0.45}, turn{0.5, -0.3}, turn{0.5, 0.5}, turn{0.44, 0.5}, turn{0.43, -0.38})
	b.upright(white, turn{0.435, -0.39}, turn{0.445, 0.49}, turn{0.43, 0.49}, turn{0.42, -0.37})
	at := func(x, z float64) knot { return knot{Vec{x, 0, z}, 0.08, 0.05} }
	b.tube(tint, Vec{Y: 1}, 10, 10, at(0.46, 0.28), at(0.95, 0.4), at(0.95, -0.3), at(0.46, -0.26))
}

func (b *builder) capsule() {
	b.upright(steel, turn{0.5, -0.5}, turn{0.5, -0.43})
	b.upright(tint, turn{0.42, -0.43}, turn{0.34, 0.25}, turn{0.28, 0.39}, turn{0.16, 0.47}, turn{0.1, 0.5})
}

func (b *builder) coffeeMaker() {
	b.slab(tint, Vec{Z: 0.02}, Vec{1, 1, 0.92}, 0.14, 0.04)
	b.slab(black, Vec{Z: -0.46}, Vec{1.01, 1.01, 0.08}, 0.14, 0)
	b.slab(black, Vec{Z: 0.48}, Vec{0.86, 0.86, 0.04}, 0.1, 0)
	for _, side := range [2]float64{1, -1} {
		b.box(steel, Vec{side * 0.5, 0, -0.06}, Vec{0.02, 0.56, 0.6}, 0)
		b.box(black, Vec{side * 0.53, 0, 0.24}, Vec{0.1, 0.3, 0.14}, 0.02)
		b.rod(steel, Vec{side * 0.55, 0, 0.1}, Vec{side * 0.55, 0, 0.2}, 0.03, 10)
		for i := range 4 {
			b.box(deep, Vec{0, side * 0.5, 0.07*float64(i) - 0.3}, Vec{0.5, 0.01, 0.025}, 0)
		}
	}
}

func (b *builder) book() {
	b.box(fixed(0xf6f0de), Vec{Y: -0.01}, Vec{0.95, 0.93, 0.8}, 0)
	b.box(tint, Vec{Z: 0.44}, Vec{1, 1, 0.12}, 0)
	b.box(tint, Vec{Z: -0.44}, Vec{1, 1, 0.12}, 0)
	b.box(deep, Vec{Y: 0.45}, Vec{1.004, 0.11, 1.01}, 0)
	b.box(pale, Vec{-0.18, -0.05, 0.5}, Vec{0.2, 0.56, 0.02}, 0)
}

func (b *builder) pen() {
	x := Vec{X: 1}
	b.lathe(tint, Vec{}, x, 12, turn{0.45, -0.32}, turn{0.45, 0.2})
	b.lathe(deep, Vec{}, x, 12, turn{0.5, 0.2}, turn{0.5, 0.48}, turn{0.3, 0.5})
	b.lathe(steel, Vec{}, x, 12, turn{0.05, -0.5}, turn{0.45, -0.32})
	b.box(steel, Vec{0.3, 0, 0.52}, Vec{0.3, 0.22, 0.14}, 0)
}

func (b *builder) bag() {
	ring := func(z, k float64) []Vec { return oblong(Vec{Z: z}, 0.76*k, k, 0.25*k, b.steps(4)) }
	b.loft(tint, ring(-0.5, 0.88), ring(-0.42, 1), ring(0.1, 0.96), ring(0.28, 0.82), ring(0.38, 0.6), ring(0.42, 0.3))
	b.box(deep, Vec{0.38, 0, -0.2}, Vec{0.24, 0.64, 0.44}, 0.08)
	b.box(steel, Vec{0.49, 0, -0.1}, Vec{0.03, 0.44, 0.025}, 0)
	at := func(x, y, z float64) knot { return knot{Vec{x, y, z}, 0.05, 0.03} }
	b.tube(black, Vec{X: 1}, 8, 6, at(0, -0.16, 0.36), at(0, -0.16, 0.56), at(0, 0.16, 0.56), at(0, 0.16, 0.36))
	for _, y := range [2]float64{-0.22, 0.22} {
		b.tube(black, Vec{Y: 1}, 8, 6, at(-0.26, y, 0.26), at(-0.7, y, 0.2), at(-0.36, y, -0.42))
	}
}

// Clothes lie flat, with their tops towards -x.

func (b *builder) shirt() {
	b.cutout(tint, -0.5, 0.42, point{-0.5, -0.26}, point{0.5, -0.28}, point{0.5, 0.28}, point{-0.5, 0.26})
	for _, s := range [2]float64{1, -1} {
		b.cutout(tint, -0.5, 0.4, point{-0.5, s * 0.26}, point{-0.24, s * 0.54}, point{-0.02, s * 0.42}, point{-0.14, s * 0.26})
		b.cutout(pale, 0.4, 0.5, point{-0.5, s * 0.16}, point{-0.28, s * 0.13}, point{-0.37, 0}, point{-0.5, s * 0.07})
	}
	for i := range 3 {
		x := 0.2*float64(i) - 0.18
		b.rod(pale, Vec{x, 0, 0.4}, Vec{x, 0, 0.47}, 0.03, 8)
	}
}

// legs adds a waistband and two legs that part at crotch.
func (b *builder) legs(waist, crotch, inner, outer float64) {
	for _, s := range [2]float64{1, -1} {
		b.cutout(tint, -0.5, 0.42, point{-0.4, 0}, point{crotch, 0}, point{0.5, s * inner}, point{0.44, s * outer}, point{-0.4, s * waist})
	}
	b.box(pale, Vec{X: -0.44}, Vec{0.12, 2 * waist, 1}, 0)
}

func (b *builder) trousers() { b.legs(0.32, -0.14, 0.13, 0.42) }
func (b *builder) shorts()   { b.legs(0.4, 0.16, 0.08, 0.52) }

func (b *builder) socks() {
	for _, y := range [2]float64{-0.34, 0.08} {
		at := func(x, side, wide float64) knot { return knot{Vec{x, y + side, 0}, 0.5, wide} }
		b.tube(tint, Vec{Z: 1}, 10, 8, at(-0.36, 0, 0.14), at(0.25, 0, 0.13), at(0.25, -0.04, 0.17), at(0.38, 0.28, 0.13))
		b.tube(white, Vec{Z: 1}, 10, 1, at(-0.5, 0, 0.145), at(-0.36, 0, 0.145))
		b.ball(white, Vec{0.38, y + 0.28, 0}, Vec{0.26, 0.26, 0.98})
	}
}

func (b *builder) cap() {
	b.lathe(tint, Vec{X: -0.12}, Vec{Z: 1}, 20, turn{0.4, -0.5}, turn{0.39, -0.15}, turn{0.33, 0.17}, turn{0.2, 0.38}, turn{0.05, 0.45})
	b.rod(pale, Vec{-0.12, 0, 0.4}, Vec{-0.12, 0, 0.5}, 0.05, 8)
	peak := func(z float64) []Vec { return ellipse(Vec{0.2, 0, z}, Vec{X: 0.38}, Vec{Y: 0.34}, b.steps(20)) }
	b.loft(deep, peak(-0.5), peak(-0.42))
}

func (b *builder) bottle() {
	b.upright(tint, turn{0.44, -0.5}, turn{0.49, -0.46}, turn{0.49, 0.1}, turn{0.43, 0.21}, turn{0.28, 0.31}, turn{0.2, 0.36})
	b.upright(white, turn{0.5, -0.3}, turn{0.5, 0})
	b.upright(deep, turn{0.505, -0.19}, turn{0.505, -0.11})
	b.upright(white, turn{0.25, 0.35}, turn{0.25, 0.48}, turn{0.22, 0.5})
}
