package render

import "math"

// The studio's colours.
const (
	floorColor rgb = 0x5a493f
	gridColor  rgb = 0x746054
	hazeColor  rgb = 0x3a2e27
)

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
	depth := 1 / nearness
	height := r.lens.Origin.Z - r.scene.GroundZ
	haze := (depth - height) / (3 + 2*math.Abs(height))
	if nearness <= 0 || haze >= 1 {
		spread(out, hazeColor)
		return
	}
	fade := uint32(256 * max(0, haze) * (2 - haze))
	spread(out, floorColor.mix(hazeColor, fade))
	ray, step := r.rays(x, y)
	at := r.lens.Origin.Add(ray.Scale(depth)).Scale(1 / cell)
	step = step.Scale(depth / cell)
	// A line is one pixel wide however far away it is, which needs the size of a pixel on the floor.
	below := y + float64(r.samples)
	down := r.lens.ray(r.lens.cx, below+0.5).Scale(1 / r.ground.at(0, below)).Sub(r.lens.ray(r.lens.cx, y+0.5).Scale(depth)).Scale(1 / cell)
	line := gridColor.mix(hazeColor, fade)
	rule(out, line, at.X, step.X, math.Abs(step.X)+math.Abs(down.X))
	rule(out, line, at.Y, step.Y, math.Abs(step.Y)+math.Abs(down.Y))
	for i := range r.scene.patches {
		blot(out, &r.scene.patches[i], at.Scale(cell), step.Scale(cell))
	}
}

// blot darkens the part of a run that lies in a patch of the floor, with a soft edge.
func blot(out []rgb, patch *bounds, at, step Vec) {
	const blur = 0.25
	at = at.Sub(patch.centre())
	half := patch.size().Scale(0.5)
	stride := math.Abs(step.X) + math.Abs(step.Y)
	for i := 0; i < len(out); i++ {
		u := (half.X + blur - math.Abs(at.X+step.X*float64(i))) / (2 * blur)
		v := (half.Y + blur - math.Abs(at.Y+step.Y*float64(i))) / (2 * blur)
		switch {
		case u < 0:
			i += int(-u * 2 * blur / stride)
		case v < 0:
			i += int(-v * 2 * blur / stride)
		default:
			out[i] = out[i].mix(0, uint32(100*ease(u)*ease(v)))
		}
	}
}

func ease(t float64) float64 {
	if t >= 1 {
		return 1
	}
	return t * t * (3 - 2*t)
}

// rule draws a line across the run wherever at + step*i is within width of a whole number.
func rule(out []rgb, line rgb, at, step, width float64) {
	for i := 0; i < len(out); i++ {
		v := at + step*float64(i)
		if d := math.Abs(v - math.RoundToEven(v)); d < width {
			out[i] = line.mix(out[i], uint32(256*d/width))
		} else {
			i += int(min((d-width)/(math.Abs(step)+1e-12), float64(len(out))))
		}
	}
}
