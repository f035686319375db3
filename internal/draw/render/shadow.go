package render

import (
	"math"
	"slices"
)

// shadowMap holds, for each point of the scene as the sun sees it, how near the first surface is.
type shadowMap struct {
	size     int
	frame    Pose    // local gives column, row and nearness; its x and y axes are scaled to texels
	texel    float64 // in metres
	nearness []float32
	outlines []outline
	bins     bins
	corners  []Vec
}

// cast fits the map to the items and draws them into it, with texels of about that many metres, and at most limit a side.
func (m *shadowMap) cast(scene *Scene, texel float64, limit int) {
	frame := facing(Vec{}, sun)
	box := emptyBounds()
	for i := range scene.Items {
		item := &scene.Items[i]
		for _, c := range item.Mesh.bounds.corners() {
			if !item.furniture {
				box.add(frame.local(item.Pose.Point(c)))
			}
		}
	}
	m.size = 0
	if box.empty() {
		return
	}
	// Texels keep their size and place from frame to frame, or the edges of still shadows would crawl.
	const margin = 4
	for m.texel = max(texel, 1e-4); max(box.size().X, box.size().Y) > m.texel*float64(limit-2*margin) && m.texel < 1e9; {
		m.texel *= 1.5
	}
	size := ceilIn(max(box.size().X, box.size().Y)/m.texel+2*margin, limit)
	lo := Vec{(math.Floor(box.lo.X/m.texel) - margin + 1) * m.texel, (math.Floor(box.lo.Y/m.texel) - margin + 1) * m.texel, box.lo.Z - 1}
	m.size, m.frame = size, Pose{frame.Point(lo), frame.X.Scale(1 / m.texel), frame.Y.Scale(1 / m.texel), frame.Z}

	m.outlines = m.outlines[:0]
	m.bins.reset(size, 4*bandRows)
	for i := range scene.Items {
		if item := &scene.Items[i]; !item.furniture {
			m.collect(item)
		}
	}
	m.nearness = resize(m.nearness, size*size)
	share(cores(), len(m.bins.lists), func(_, band int) {
		top := band * m.bins.rows
		bottom := min(top+m.bins.rows, size)
		rows := m.nearness[top*size : bottom*size]
		clear(rows)
		for _, i := range m.bins.lists[band] {
			m.outlines[i].fill(rows, nil, 0, size, top, bottom)
		}
	})
}

func (m *shadowMap) collect(item *Item) {
	toMap := m.frame.inverse().then(item.Pose)
	m.corners = m.corners[:0]
	for _, p := range item.Mesh.points {
		m.corners = append(m.corners, toMap.Point(p))
	}
	for i := range item.Mesh.faces {
		f := &item.Mesh.faces[i]
		a := m.corners[f.corner[0]]
		b := m.corners[f.corner[1]]
		c := m.corners[f.corner[2]]
		normal := b.Sub(a).cross(c.Sub(a))
		if !(normal.Z > 0) {
			continue
		}
		n := len(m.outlines)
		m.outlines = slices.Grow(m.outlines, 1)
		if o := &m.outlines[:n+1][n]; o.trace(point{a.X, a.Y}, point{b.X, b.Y}, point{c.X, c.Y}, m.size, m.size) {
			dx, dy := -normal.X/normal.Z, -normal.Y/normal.Z
			o.nearness = plane{dx, dy, a.Z + dx*(0.5-a.X) + dy*(0.5-a.Y)}
			m.bins.add(o, n)
			m.outlines = m.outlines[:n+1]
		}
	}
}

// lift is how far a surface is raised along its normal before a look-up, so that it does not shade itself.
func (m *shadowMap) lift() float64 { return 2 * m.texel }

// light returns how much of the sun reaches a point of the map, from 0 to 256.
func (m *shadowMap) light(u, v, nearness float64) uint32 {
	if limit := float64(m.size - 1); !(u >= 1 && v >= 1 && u < limit && v < limit) {
		return 256
	}
	x, y, z := int(u), int(v), float32(nearness)
	if z < 0 { // behind everything that casts a shadow, where the empty map reads 0
		z = 0
	}
	at := (y-1)*m.size + x - 1
	a := (*[3]float32)(m.nearness[at:])
	b := (*[3]float32)(m.nearness[at+m.size:])
	c := (*[3]float32)(m.nearness[at+2*m.size:])
	if a[0] <= z && a[2] <= z && c[0] <= z && c[2] <= z {
		return 256
	}
	if a[0] > z && a[2] > z && c[0] > z && c[2] > z {
		return 0
	}
	across := spline(u - float64(x))
	down := spline(v - float64(y))
	sum := 0.0
	for j, row := range [3]*[3]float32{a, b, c} {
		for i, n := range row {
			if n <= z {
				sum += across[i] * down[j]
			}
		}
	}
	return uint32(sum * 256)
}

// spline weighs three neighbouring texels, for a point t of the way across the middle one.
func spline(t float64) [3]float64 {
	return [3]float64{(1 - t) * (1 - t) / 2, 0.5 + t*(1-t), t * t / 2}
}
