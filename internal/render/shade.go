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
	cool := (256 - k) >> 4
	r, g, b := int32(a&0xff)*(k-cool)>>8+h, int32(a>>8&0xff)*k>>8+h, int32(a>>16)*(k+cool)>>8+h
	return rgb(min(r, 255) | min(g, 255)<<8 | min(b, 255)<<16)
}

// sun is the unit direction to the key light. It stands to the side of the first view, so that shadows show.
var sun = Vec{0.48, 0.36, 0.8}

// The studio's colours.
var (
	floorColor = hex(0x3a4353)
	gridColor  = hex(0x4d586b)
	hazeColor  = hex(0x252b36)
)

// ambient is the light on a surface in shadow: most from above, and some from the camera's side.
func ambient(normal Vec, toEye float64) float64 { return 0.25 + 0.11*normal.Z + 0.2*toEye }

const sunlight = 0.62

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

// inShadowMap returns the eye, lifted along a normal, and a run's rays, in the shadow map's frame.
func (r *Renderer) inShadowMap(normal, ray, step Vec) (eye, mapRay, mapStep Vec) {
	frame := r.shadow.frame
	eye = frame.local(r.lens.Origin.Add(normal.Scale(r.shadow.lift())))
	frame.Origin = Vec{}
	return eye, frame.local(ray), frame.local(step)
}

func (r *Renderer) shadeFlat(out []rgb, f *facet, base rgb, x, y float64) {
	normal := f.item.Pose.dir(f.face.normal[0])
	fill, key := ambient(normal, max(0, -normal.Dot(r.lens.Z))), sunlight*normal.Dot(sun)
	dark := base.lit(fill, 0)
	if key <= 0 {
		spread(out, dark)
		return
	}
	bright := base.lit(fill+key, 0)
	ray, step := r.rays(x, y)
	eye, mapRay, mapStep := r.inShadowMap(normal, ray, step)
	nearness, slope := f.nearness.at(x, y), f.nearness.dx*float64(r.samples)
	for i := range out {
		out[i] = dark.mix(bright, r.shadow.light(eye.Add(mapRay.Scale(1/nearness))))
		mapRay, nearness = mapRay.Add(mapStep), nearness+slope
	}
}

func (r *Renderer) shadeCurved(out []rgb, f *facet, base rgb, x, y float64) {
	// The corners' weights at a pixel follow from where its ray meets the triangle, in the mesh's own frame.
	pose, points := &f.item.Pose, f.item.Mesh.points
	eye := pose.local(r.lens.Origin)
	a, b, c := points[f.face.corner[0]].Sub(eye), points[f.face.corner[1]].Sub(eye), points[f.face.corner[2]].Sub(eye)
	wa, wb, wc := c.cross(b), a.cross(c), b.cross(a)
	normalAt := func(ray Vec) Vec {
		ray = Vec{ray.Dot(pose.X), ray.Dot(pose.Y), ray.Dot(pose.Z)}
		n := &f.face.normal
		return pose.dir(n[0].Scale(ray.Dot(wa)).Add(n[1].Scale(ray.Dot(wb))).Add(n[2].Scale(ray.Dot(wc))))
	}
	ray, step := r.rays(x, y)
	along, turn := normalAt(ray), normalAt(step)
	toEye := ray.unit().Scale(-1)
	half := sun.Add(toEye).unit()
	nearness, slope, lift := f.nearness.at(x, y), f.nearness.dx*float64(r.samples), 1.3*r.shadow.lift()
	for i := range out {
		normal := along.unit()
		light, highlight := ambient(normal, math.Abs(normal.Dot(toEye))), 0.0
		if key := normal.Dot(sun); key > 0 {
			at := r.lens.Origin.Add(ray.Scale(1 / nearness)).Add(normal.Scale(lift))
			reach := float64(r.shadow.light(r.shadow.frame.local(at))) / 256
			light += sunlight * key * reach
			if h := normal.Dot(half); h > 0.85 {
				for range 5 {
					h *= h
				}
				highlight = 0.13 * h * reach
			}
		}
		out[i] = base.lit(light, highlight)
		along, ray, nearness = along.Add(turn), ray.Add(step), nearness+slope
	}
}

// shadeGround draws the sky, or a floor whose grid fades into it.
func (r *Renderer) shadeGround(out []rgb, x, y float64) {
	nearness := r.ground.at(r.lens.cx, y)
	if flat := r.scene.Flat; flat != nil {
		c := flat.Sky
		if float32(nearness) > 0 {
			c = flat.Ground
		}
		spread(out, pack(c))
		return
	}
	const cell = 0.5
	depth, height := 1/nearness, r.lens.Origin.Z-r.scene.GroundZ
	haze := (depth - height) / (3 + 2*math.Abs(height))
	if nearness <= 0 || haze >= 1 {
		spread(out, hazeColor)
		return
	}
	fade := uint32(256 * max(0, haze) * (2 - haze))
	bright, line := floorColor.mix(hazeColor, fade), gridColor.mix(hazeColor, fade)
	dark := floorColor.lit(0.5, 0).mix(hazeColor, fade)
	ray, step := r.rays(x, y)
	eye, mapRay, mapStep := r.inShadowMap(Vec{Z: 1}, ray, step)
	inMap, mapStep := eye.Add(mapRay.Scale(depth)), mapStep.Scale(depth)
	at, step := r.lens.Origin.Add(ray.Scale(depth)).Scale(1/cell), step.Scale(depth/cell)
	// A line is one pixel wide however far away it is, which needs the size of a pixel on the floor.
	middle := r.lens.ray(r.lens.cx, y+0.5)
	down := r.lens.ray(r.lens.cx, y+0.5+float64(r.samples)).Scale(1 / r.ground.at(0, y+float64(r.samples))).Sub(middle.Scale(depth)).Scale(1 / cell)
	wideX, wideY := math.Abs(step.X)+math.Abs(down.X), math.Abs(step.Y)+math.Abs(down.Y)
	for i := range out {
		c := bright
		if d := math.Abs(at.X - math.RoundToEven(at.X)); d < wideX {
			c = line.mix(c, uint32(256*d/wideX))
		}
		if d := math.Abs(at.Y - math.RoundToEven(at.Y)); d < wideY {
			c = line.mix(c, uint32(256*d/wideY))
		}
		if light := r.shadow.light(inMap); light < 256 {
			c = dark.mix(c, light)
		}
		out[i] = c
		at.X, at.Y, inMap = at.X+step.X, at.Y+step.Y, inMap.Add(mapStep)
	}
}
