// Package render turns a scene and a camera into pixels on the CPU: a colour, a depth and an id for each.
package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"sync"
)

// ID says what a pixel shows. Items number themselves from 1.
type ID int32

// What a pixel shows when it is no item.
const (
	Sky    ID = 0
	Ground ID = -1
)

// Item is a mesh at a place.
type Item struct {
	Mesh  *Mesh
	Pose  Pose
	Color color.RGBA // for the parts of the mesh that have no colour of their own
	ID    ID
	// furniture stays out of the shadow map, which is then small and fine. A soft patch on the floor stands for its shadow.
	furniture bool
	ghost     bool // it is drawn faintly, over what it would hide
}

// Scene is what a picture is taken of: items over an endless level plane.
type Scene struct {
	Items   []Item
	GroundZ float64
	// Flat, if set, turns off light and shadow: every pixel has exactly the colour of what it shows.
	Flat *FlatColors

	patches []bounds // where furniture darkens the floor
	names   []string // by ID, from 1
}

// FlatColors are the colours of an unlit scene's background.
type FlatColors struct{ Ground, Sky color.RGBA }

// Quality trades time for smooth edges.
type Quality int

const (
	// Draft takes one sample through the centre of each pixel. Sensors and moving pictures use it.
	Draft Quality = iota
	// Smooth blends four samples a pixel and has finer shadows. Depth and id come from the top left sample.
	Smooth
)

// Picture is a rendered scene. Depth and IDs are in row order.
type Picture struct {
	Color *image.RGBA
	Depth []float32 // along the camera's axis, in metres; 0 for the sky
	IDs   []ID
	lens  lens
}

// Project returns where a point of the world falls in the picture, and its depth, which is not positive behind the camera.
func (p *Picture) Project(v Vec) (x, y, depth float64) {
	v = p.lens.local(v)
	at := p.lens.project(v)
	return at.x, at.y, v.Z
}

// Hides reports whether a point of the world lies more than slack behind what the picture shows there.
func (p *Picture) Hides(v Vec, slack float64) bool {
	x, y, depth := p.Project(v)
	if size := p.Color.Rect.Size(); x >= 0 && y >= 0 && x < float64(size.X) && y < float64(size.Y) {
		seen := float64(p.Depth[int(y)*size.X+int(x)])
		return seen > 0 && seen+slack < depth
	}
	return false
}

// IDAt returns what a pixel shows, or Sky outside the picture.
func (p *Picture) IDAt(x, y int) ID {
	if !image.Pt(x, y).In(p.Color.Rect) {
		return Sky
	}
	return p.IDs[y*p.Color.Rect.Dx()+x]
}

// Renderer keeps buffers from one picture to the next. The zero value is ready; it serves one goroutine.
type Renderer struct {
	scene   *Scene
	samples int  // along each side of a pixel
	lens    lens // in samples, not pixels
	ground  plane
	facets  []facet // facets[0] stands for the background
	bins    bins
	shadow  shadowMap
	strips  []strip
	corners []Vec
	screen  []point
	picture Picture

	// For a scene with ghosts: the scene without them, and the colours with them.
	unveiled Scene
	veiled   []uint8
}

// facet is a triangle that faces the camera.
type facet struct {
	outline
	item *Item
	face *face
}

// strip is one worker's visibility buffer: which facet is nearest at each sample.
type strip struct {
	nearness []float32
	facets   []int32
	colors   []rgb
}

// Render draws the scene. The picture is overwritten by the next call.
func (r *Renderer) Render(scene *Scene, camera Camera, width, height int, quality Quality) *Picture {
	picture := r.draw(scene, camera, width, height, quality)
	if slices.ContainsFunc(scene.Items, isGhost) {
		return r.fadeGhosts(scene, camera, quality)
	}
	return picture
}

// draw draws every item as a solid.
func (r *Renderer) draw(scene *Scene, camera Camera, width, height int, quality Quality) *Picture {
	r.scene = scene
	r.samples = 1 + int(quality)
	r.lens = camera.lens(width*r.samples, height*r.samples)
	r.ground = plane{}
	if above := camera.Eye.Z - scene.GroundZ; above != 0 {
		r.ground = r.lens.linear(Vec{r.lens.X.Z, r.lens.Y.Z, r.lens.Z.Z}.Scale(-1 / above))
	}
	p := &r.picture
	if p.Color == nil {
		p.Color = &image.RGBA{}
	}
	*p.Color = image.RGBA{Pix: resize(p.Color.Pix, 4*width*height), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	p.Depth, p.IDs, p.lens = resize(p.Depth, width*height), resize(p.IDs, width*height), camera.lens(width, height)

	var shadow sync.WaitGroup
	if scene.Flat == nil {
		pixel := camera.Target.Sub(camera.Eye).Len() / camera.Focal(width)
		shadow.Go(func() { r.shadow.cast(scene, pixel*(1.5-0.6*float64(quality)), 1024<<quality) })
	}
	r.collect(width*r.samples, height*r.samples)
	shadow.Wait()
	r.strips = resize(r.strips, cores())
	share(len(r.strips), len(r.bins.lists), func(worker, band int) { r.drawBand(&r.strips[worker], band) })
	return p
}

// collect projects the triangles that face the camera and sorts them into bands.
func (r *Renderer) collect(width, height int) {
	r.facets = append(r.facets[:0], facet{})
	r.bins.reset(height, bandRows*r.samples)
	view := r.lens.inverse()
	for i := range r.scene.Items {
		item := &r.scene.Items[i]
		toCamera := view.then(item.Pose)
		r.corners = r.corners[:0]
		r.screen = r.screen[:0]
		for _, p := range item.Mesh.points {
			p = toCamera.Point(p)
			r.corners, r.screen = append(r.corners, p), append(r.screen, r.lens.project(p))
		}
		for j := range item.Mesh.faces {
			f := &item.Mesh.faces[j]
			a := r.corners[f.corner[0]]
			b := r.corners[f.corner[1]]
			c := r.corners[f.corner[2]]
			normal := b.Sub(a).cross(c.Sub(a))
			offset := normal.Dot(a)
			if !(offset < 0) {
				continue
			}
			keep := func(a, b, c point) {
				n := len(r.facets)
				r.facets = slices.Grow(r.facets, 1)
				if t := &r.facets[:n+1][n]; t.trace(a, b, c, width, height) {
					t.nearness = r.lens.linear(normal.Scale(1 / offset))
					t.item = item
					t.face = f
					r.bins.add(&t.outline, n)
					r.facets = r.facets[:n+1]
				}
			}
			if a.Z >= near && b.Z >= near && c.Z >= near {
				keep(r.screen[f.corner[0]], r.screen[f.corner[1]], r.screen[f.corner[2]])
				continue
			}
			cut, n := clipNear([3]Vec{a, b, c})
			for k := 2; k < n; k++ {
				keep(r.lens.project(cut[0]), r.lens.project(cut[k-1]), r.lens.project(cut[k]))
			}
		}
	}
}

// drawBand settles what is visible in a band, and only then shades it.
func (r *Renderer) drawBand(s *strip, band int) {
	size := r.picture.Color.Rect.Size()
	width := size.X * r.samples
	top := band * r.bins.rows
	bottom := min(top+r.bins.rows, size.Y*r.samples)
	s.nearness, s.facets = resize(s.nearness, width*(bottom-top)), resize(s.facets, width*(bottom-top))
	s.colors = resize(s.colors, size.X)
	clear(s.facets)
	for row := top; row < bottom; row++ {
		// The camera never rolls, so the ground is equally near all along a row.
		line := s.nearness[(row-top)*width:][:width]
		spread(line, float32(max(0, r.ground.at(r.lens.cx, float64(row)))))
	}
	for _, i := range r.bins.lists[band] {
		r.facets[i].fill(s.nearness, s.facets, i, width, top, bottom)
	}
	for row := top; row < bottom; row += r.samples {
		start := (row - top) * width
		if r.samples == 1 {
			r.shadeRow(s.colors, s.facets[start:][:width], row)
		} else {
			r.blendRows(s.colors, s.facets[start:][:width], s.facets[start+width:][:width], row)
		}
		r.store(s, start, row/r.samples)
	}
}

// spread sets all of s to v.
func spread[T any](s []T, v T) {
	const seed = 32
	for i := range min(seed, len(s)) {
		s[i] = v
	}
	for n := seed; n < len(s); n *= 2 {
		copy(s[n:], s[:n])
	}
}

// shadeRow shades a row in runs of one facet.
func (r *Renderer) shadeRow(out []rgb, facets []int32, row int) {
	for from := 0; from < len(facets); {
		f, to := facets[from], from+1
		for to < len(facets) && facets[to] == f {
			to++
		}
		r.shade(out[from:to], f, float64(from), float64(row))
		from = to
	}
}

// blendRows shades two rows of samples into one of pixels: once where a pixel shows one facet, and else once a facet.
func (r *Renderer) blendRows(out []rgb, upper, lower []int32, row int) {
	for from := 0; from < len(out); {
		f, to := upper[2*from], from
		for to < len(out) && upper[2*to] == f && upper[2*to+1] == f && lower[2*to] == f && lower[2*to+1] == f {
			to++
		}
		if to > from {
			r.shade(out[from:to], f, float64(2*from)+0.5, float64(row)+0.5)
			from = to
			continue
		}
		four := [4]int32{f, upper[2*from+1], lower[2*from], lower[2*from+1]}
		var c [4]rgb
		for i, f := range four {
			if first := slices.Index(four[:], f); first < i {
				c[i] = c[first]
			} else {
				r.shade(c[i:i+1], f, float64(2*from+i&1), float64(row+i>>1))
			}
		}
		out[from] = c[0].mix(c[1], 128).mix(c[2].mix(c[3], 128), 128)
		from++
	}
}

// store writes a shaded row into the picture. Depth and id come from one sample, never an average.
func (r *Renderer) store(s *strip, start, y int) {
	width := len(s.colors)
	pix := r.picture.Color.Pix[4*y*width:][:4*width]
	depth := r.picture.Depth[y*width:][:width]
	ids := r.picture.IDs[y*width:][:width]
	for _, c := range s.colors {
		binary.LittleEndian.PutUint32(pix, uint32(c)|0xff<<24)
		pix = pix[4:]
	}
	nearness := s.nearness[start:]
	facets := s.facets[start:]
	step := r.samples
	for from := 0; from < width; {
		f, to := facets[from*step], from+1
		for to < width && facets[to*step] == f {
			to++
		}
		switch n := nearness[from*step]; {
		case f != 0:
			spread(ids[from:to], r.facets[f].item.ID)
			for x := from; x < to; x++ {
				depth[x] = 1 / nearness[x*step]
			}
		case n > 0:
			spread(ids[from:to], Ground)
			spread(depth[from:to], 1/n)
		default:
			clear(ids[from:to])
			clear(depth[from:to])
		}
		from = to
	}
}
