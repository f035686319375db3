package render

import (
	"image/color"
	"math"
)

// rgb is a colour with red in its low byte.
type rgb uint32

func pack(c color.RGBA) rgb { return rgb(c.R) | rgb(c.G)<<8 | rgb(c.B)<<16 }

// hex reads a colour written as 0xRRGGBB.
func hex(v uint32) rgb { return rgb(v>>16 | v&0xff00 | v&0xff<<16) }

// mix goes from a to b as t goes from 0 to 256.
func (a rgb) mix(b rgb, t uint32) rgb {
	k, j := rgb(t), rgb(256-t)
	return ((a&0xff00ff*j+b&0xff00ff*k)&0xff00ff00 | (a&0xff00*j+b&0xff00*k)&0xff0000) >> 8
}

// lit scales a colour by the light that falls on it, and adds a highlight. Shade is a little bluer than sunlight.
func (a rgb) lit(light, highlight float64) rgb {
	k, h := int32(math.Sqrt(light)*256), int32(highlight*255)
	cool := (256 - k) >> 5
	r := int32(a&0xff)*k>>8 + h
	g := int32(a>>8&0xff)*k>>8 + h
	b := int32(a>>16)*(k+3*cool)>>8 + h
	return rgb(min(r, 255) | min(g, 255)<<8 | min(b, 255)<<16)
}

// sun is the unit direction to the key light. It stands to the side of the first view, so that shadows show.
var sun = Vec{0.56, 0.215, 0.8}

// ambient is the light on a surface in shadow: most from above, and some from the camera's side.
func ambient(normal Vec, toEye float64) float64 { return 0.26 + 0.1*normal.Z + 0.27*toEye }

const sunlight = 0.58

// shade colours a run of pixels of one facet, of which the first is at sample (x, y).
func (r *Renderer) shade(out []rgb, index int32, x, y float64) {
	if index == 0 {
		r.shadeGround(out, x, y)
		return
	}
	f := &r.facets[index]
	base := f.face.paint.on(f.item.Color)
	switch {
	case r.scene.Flat != nil:
		spread(out, base)
	case f.face.flat:
		r.shadeFlat(out, f, base, x, y)
	default:
		r.shadeCurved(out, f, base, x, y)
	}
}

// rays returns the ray of a run's first pixel, and the step to the next.
func (r *Renderer) rays(x, y float64) (ray, step Vec) {
	return r.lens.ray(x+0.5, y+0.5), r.lens.X.Scale(float64(r.samples) / r.lens.focal)
}

// darken blends a run on a flat surface towards dark where it lies in shadow.
// It probes every few pixels, and looks at each one only between probes that differ.
func (r *Renderer) darken(out []rgb, dark rgb, surface *plane, normal Vec, x, y float64) {
	const stride = 5
	frame := r.shadow.frame
	eye := frame.local(r.lens.Origin.Add(normal.Scale(r.shadow.lift())))
	frame.Origin = Vec{}
	ray, step := r.rays(x, y)
	ray = frame.local(ray)
	step = frame.local(step)
	nearness := surface.at(x, y)
	slope := surface.dx * float64(r.samples)
	light := func(i int) uint32 {
		t := float64(i)
		depth := 1 / (nearness + slope*t)
		return r.shadow.light(eye.X+(ray.X+step.X*t)*depth, eye.Y+(ray.Y+step.Y*t)*depth, eye.Z+(ray.Z+step.Z*t)*depth)
	}
	before := light(0)
	out[0] = dark.mix(out[0], before)
	for from := 0; from < len(out)-1; from += stride {
		to := min(from+stride, len(out)-1)
		after := light(to)
		switch {
		case before == 256 && after == 256:
		case before == 0 && after == 0:
			for i := from + 1; i <= to; i++ {
				out[i] = dark
			}
		default:
			for i := from + 1; i <= to; i++ {
				out[i] = dark.mix(out[i], light(i))
			}
		}
		before = after
	}
}

func (r *Renderer) shadeFlat(out []rgb, f *facet, base rgb, x, y float64) {
	normal := f.item.Pose.dir(f.face.normal[0])
	fill := ambient(normal, max(0, -normal.Dot(r.lens.Z)))
	key := sunlight * normal.Dot(sun)
	dark := base.lit(fill, 0)
	if key <= 0 {
		spread(out, dark)
		return
	}
	spread(out, base.lit(fill+key, 0))
	r.darken(out, dark, &f.nearness, normal, x, y)
}

func (r *Renderer) shadeCurved(out []rgb, f *facet, base rgb, x, y float64) {
	// The corners' weights at a pixel follow from where its ray meets the triangle, in the mesh's own frame.
	pose := &f.item.Pose
	points := f.item.Mesh.points
	eye := pose.local(r.lens.Origin)
	a := points[f.face.corner[0]].Sub(eye)
	b := points[f.face.corner[1]].Sub(eye)
	c := points[f.face.corner[2]].Sub(eye)
	wa, wb, wc := c.cross(b), a.cross(c), b.cross(a)
	normalAt := func(ray Vec) Vec {
		ray = Vec{ray.Dot(pose.X), ray.Dot(pose.Y), ray.Dot(pose.Z)}
		n := &f.face.normal
		return pose.dir(n[0].Scale(ray.Dot(wa)).Add(n[1].Scale(ray.Dot(wb))).Add(n[2].Scale(ray.Dot(wc))))
	}
	ray, step := r.rays(x, y)
	along := normalAt(ray)
	turn := normalAt(step)
	toEye := ray.unit().Scale(-1)
	half := sun.Add(toEye).unit()
	nearness, slope, lift := f.nearness.at(x, y), f.nearness.dx*float64(r.samples), 1.3*r.shadow.lift()
	for i := range out {
		normal := along.unit()
		light := ambient(normal, math.Abs(normal.Dot(toEye)))
		highlight := 0.0
		if key := normal.Dot(sun); key > 0 {
			at := r.shadow.frame.local(r.lens.Origin.Add(ray.Scale(1 / nearness)).Add(normal.Scale(lift)))
			reach := float64(r.shadow.light(at.X, at.Y, at.Z)) / 256
			light += sunlight * key * reach
			if h := normal.Dot(half); h > 0.85 {
				for range 5 {
					h *= h
				}
				highlight = 0.13 * h * reach
			}
		}
		out[i] = base.lit(light, highlight)
		along = along.Add(turn)
		ray = ray.Add(step)
		nearness += slope
	}
}
