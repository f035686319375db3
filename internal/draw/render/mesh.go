package render

import (
	"image/color"
	"math"
	"slices"
)

// Mesh is a closed surface of triangles. It never changes once built.
type Mesh struct {
	points []Vec
	faces  []face
	bounds bounds
}

type face struct {
	corner [3]int32 // anticlockwise from outside
	normal [3]Vec
	flat   bool
	paint  paint
}

// paint is a part's colour: its own, or the item's, mixed with some of its own.
type paint struct {
	color rgb
	own   uint32 // 0 to 256
}

// The item's colour as it is, and lighter and darker.
var (
	tint  = paint{}
	pale  = paint{0xffffff, 110}
	deep  = paint{0, 70}
	black = fixed(0x26282c)
	grey  = fixed(0x6d727a)
	steel = fixed(0xb9bec6)
	white = fixed(0xf4f4f2)
)

func fixed(v uint32) paint { return paint{hex(v), 256} }

func (p paint) on(c color.RGBA) rgb { return pack(c).mix(p.color, p.own) }

// Box returns a box with sharp edges about the origin.
func Box(size Vec) *Mesh {
	b := newBuilder(false)
	b.box(tint, Vec{}, size, 0)
	return b.mesh
}

// builder adds solids to a mesh.
type builder struct {
	mesh    *Mesh
	coarse  bool // fewer triangles, for things that are small on the screen
	stretch Vec  // applied to every point, so that a look drawn in a unit cube takes its body's size
}

func newBuilder(coarse bool) *builder {
	return &builder{mesh: &Mesh{bounds: emptyBounds()}, coarse: coarse, stretch: Vec{1, 1, 1}}
}

// steps returns how many segments stand for n at the builder's level of detail.
func (b *builder) steps(n int) int {
	if b.coarse {
		return (n + 1) / 2
	}
	return n
}

// creaseCos is the cosine of the widest angle between two faces that is shaded as a curve.
const creaseCos = 0.62

// loft adds the solid whose skin runs through rings of equal length, closed at both ends by a fan.
func (b *builder) loft(p paint, rings ...[]Vec) {
	m, n := b.mesh, len(rings[0])
	rings = slices.Concat([][]Vec{hub(rings[0])}, rings, [][]Vec{hub(rings[len(rings)-1])})
	first := len(m.points)
	for _, ring := range rings {
		for _, v := range ring {
			v = v.times(b.stretch)
			m.points = append(m.points, v)
			m.bounds.add(v)
		}
	}
	index := func(ring, i int) int32 { return int32(first + ring*n + i%n) }
	// Each quad's normal is as long as the quad is large, so wide faces stay flat beside narrow bevels.
	quads := make([]Vec, (len(rings)-1)*n)
	volume := 0.0
	for q := range quads {
		ring := q / n
		i := q % n
		a := m.points[index(ring, i)]
		c := m.points[index(ring+1, i+1)]
		quads[q] = c.Sub(a).cross(m.points[index(ring+1, i)].Sub(m.points[index(ring, i+1)]))
		volume += quads[q].Dot(a.Add(c))
	}
	outward := math.Copysign(1, volume)
	normalAt := func(own Vec, ring, i int) Vec {
		if ring == 0 || ring == len(rings)-1 {
			return own.Scale(outward)
		}
		var sum Vec
		for _, q := range [4]int{(ring-1)*n + i%n, (ring-1)*n + (i+n-1)%n, ring*n + i%n, ring*n + (i+n-1)%n} {
			if quads[q].unit().Dot(own) > creaseCos {
				sum = sum.Add(quads[q])
			}
		}
		return sum.unit().Scale(outward)
	}
	for q, normal := range quads {
		ring := q / n
		i := q % n
		own := normal.unit()
		for _, corners := range [2][3][2]int{{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}} {
			if outward < 0 {
				corners[1], corners[2] = corners[2], corners[1]
			}
			f := face{paint: p}
			for k, c := range corners {
				f.corner[k] = index(ring+c[0], i+c[1])
				f.normal[k] = normalAt(own, ring+c[0], i+c[1])
			}
			a := m.points[f.corner[0]]
			if m.points[f.corner[1]].Sub(a).cross(m.points[f.corner[2]].Sub(a)).Len() < 1e-14 {
				continue
			}
			if own := own.Scale(outward); min(own.Dot(f.normal[0]), own.Dot(f.normal[1]), own.Dot(f.normal[2])) > 0.9995 {
				f.flat = true
				f.normal[0] = own
			}
			m.faces = append(m.faces, f)
		}
	}
}

// hub returns a ring drawn together at its centre.
func hub(ring []Vec) []Vec {
	var sum Vec
	for _, v := range ring {
		sum = sum.Add(v)
	}
	return slices.Repeat([]Vec{sum.Scale(1 / float64(len(ring)))}, len(ring))
}
