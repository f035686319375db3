// Package canvas draws smooth shapes and text on an image, in units that do not depend on the screen's density.
package canvas

import (
	"image"
	"image/color"
	"math"
)

// Color is a colour that is not premultiplied by its opacity.
type Color = color.NRGBA

// Rect is a rectangle by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Has reports whether the point is inside.
func (r Rect) Has(x, y float64) bool { return x >= r.X && x < r.Right() && y >= r.Y && y < r.Bottom() }

// Overlaps reports whether the two share any area.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom()
}

// Inset returns the rectangle shrunk by d on every side.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Canvas draws on an opaque image, with Scale pixels to a unit.
type Canvas struct {
	Image *image.RGBA
	Scale float64
}

// Pixels returns the pixels that a rectangle covers.
func (c Canvas) Pixels(r Rect) image.Rectangle {
	at := func(x, y float64) image.Point {
		return image.Pt(int(math.Round(x*c.Scale)), int(math.Round(y*c.Scale)))
	}
	return image.Rectangle{Min: at(r.X, r.Y), Max: at(r.Right(), r.Bottom())}
}

// Clip returns a canvas that draws only inside r.
func (c Canvas) Clip(r Rect) Canvas {
	return Canvas{c.Image.SubImage(c.Pixels(r)).(*image.RGBA), c.Scale}
}

// blend lays a colour over one pixel, with a cover from 0 to 255.
func blend(pixel []uint8, c Color, cover uint32) {
	a := (uint32(c.A)*cover*257 + 0x8000) >> 16 // 0 to 255
	a += a >> 7                                 // 0 to 256, so that the shifts below divide exactly
	p := (*[4]uint8)(pixel)
	p[0] = uint8((uint32(p[0])*(256-a) + uint32(c.R)*a) >> 8)
	p[1] = uint8((uint32(p[1])*(256-a) + uint32(c.G)*a) >> 8)
	p[2] = uint8((uint32(p[2])*(256-a) + uint32(c.B)*a) >> 8)
	p[3] = 255
}

// Fill paints a rectangle.
func (c Canvas) Fill(r Rect, paint Color) { c.fill(c.Pixels(r), paint) }

func (c Canvas) fill(box image.Rectangle, paint Color) {
	box = box.Intersect(c.Image.Rect)
	var first []uint8 // the first row, which the others can copy if the paint is opaque
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := c.Image.Pix[c.Image.PixOffset(box.Min.X, y):][:4*box.Dx()]
		if first != nil && paint.A == 255 {
			copy(row, first)
			continue
		}
		for i := 0; i < len(row); i += 4 {
			blend(row[i:], paint, 255)
		}
		first = row
	}
}

// shape paints a shape within a box, with smooth edges. outside gives a point's distance from the shape in pixels, and is negative inside it.
func (c Canvas) shape(box image.Rectangle, paint Color, outside func(x, y float64) float64) {
	box = box.Intersect(c.Image.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if cover := 0.5 - outside(float64(x)+0.5, float64(y)+0.5); cover > 0 {
				blend(c.Image.Pix[c.Image.PixOffset(x, y):], paint, uint32(min(cover, 1)*255))
			}
		}
	}
}

// Round paints a rectangle with rounded corners.
func (c Canvas) Round(r Rect, radius float64, paint Color) {
	box := c.Pixels(r)
	if box.Empty() {
		return
	}
	n := min(int(radius*c.Scale+0.5), box.Dx()/2, box.Dy()/2) // the radius in pixels
	inner := box.Inset(n)
	// Three bands fill all but the corners.
	c.fill(image.Rect(box.Min.X, inner.Min.Y, box.Max.X, inner.Max.Y), paint)
	c.fill(image.Rect(inner.Min.X, box.Min.Y, inner.Max.X, inner.Min.Y), paint)
	c.fill(image.Rect(inner.Min.X, inner.Max.Y, inner.Max.X, box.Max.Y), paint)
	corner := func(centreX, centreY, edgeX, edgeY int) {
		c.shape(image.Rect(centreX, centreY, edgeX, edgeY), paint, func(x, y float64) float64 {
			return math.Hypot(x-float64(centreX), y-float64(centreY)) - float64(n)
		})
	}
	corner(inner.Min.X, inner.Min.Y, box.Min.X, box.Min.Y)
	corner(inner.Max.X, inner.Min.Y, box.Max.X, box.Min.Y)
	corner(inner.Min.X, inner.Max.Y, box.Min.X, box.Max.Y)
	corner(inner.Max.X, inner.Max.Y, box.Max.X, box.Max.Y)
}

// Frame paints a border just inside a rectangle.
func (c Canvas) Frame(r Rect, width float64, paint Color) {
	c.Fill(Rect{r.X, r.Y, r.W, width}, paint)
	c.Fill(Rect{r.X, r.Bottom() - width, r.W, width}, paint)
	c.Fill(Rect{r.X, r.Y, width, r.H}, paint)
	c.Fill(Rect{r.Right() - width, r.Y, width, r.H}, paint)
}

// Disc paints a filled circle.
func (c Canvas) Disc(x, y, radius float64, paint Color) { c.Line(x, y, x, y, 2*radius, paint) }

// Ring paints a circle's outline, just inside its radius.
func (c Canvas) Ring(x, y, radius, width float64, paint Color) {
	c.shape(c.Pixels(Rect{x, y, 0, 0}.Inset(-radius-1)), paint, func(px, py float64) float64 {
		return math.Abs(math.Hypot(px-x*c.Scale, py-y*c.Scale)-(radius-width/2)*c.Scale) - width/2*c.Scale
	})
}

// Line paints a line with round ends.
func (c Canvas) Line(x0, y0, x1, y1, width float64, paint Color) {
	box := c.Pixels(Rect{min(x0, x1), min(y0, y1), math.Abs(x1 - x0), math.Abs(y1 - y0)}.Inset(-width/2 - 1))
	dx, dy := (x1-x0)*c.Scale, (y1-y0)*c.Scale
	c.shape(box, paint, func(x, y float64) float64 {
		x, y = x-x0*c.Scale, y-y0*c.Scale
		// t is how far along the line its nearest point is, from 0 to 1.
		t := min(max((x*dx+y*dy)/(dx*dx+dy*dy+1e-12), 0), 1)
		x, y = x-t*dx, y-t*dy
		return math.Sqrt(x*x+y*y) - width/2*c.Scale
	})
}

// Arrow paints a triangle about (x, y) that points right, or left if size is negative.
func (c Canvas) Arrow(x, y, size float64, paint Color) {
	half := math.Abs(size) / 2
	c.shape(c.Pixels(Rect{x, y, 0, 0}.Inset(-half-2)), paint, func(px, py float64) float64 {
		px = (px/c.Scale - x) * math.Copysign(1, size)
		py = math.Abs(py/c.Scale - y)
		return max(-px-half, (py+(px-half)/2)*2/math.Sqrt(5)) * c.Scale
	})
}

// Paste copies an opaque picture into a rectangle, stretching it if their sizes differ.
func (c Canvas) Paste(r Rect, picture *image.RGBA) {
	box := c.Pixels(r)
	size := picture.Rect.Size()
	seen := box.Intersect(c.Image.Rect)
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		from := picture.Pix[(y-box.Min.Y)*size.Y/box.Dy()*picture.Stride:]
		row := c.Image.Pix[c.Image.PixOffset(seen.Min.X, y):][:4*seen.Dx()]
		if size.X == box.Dx() {
			copy(row, from[4*(seen.Min.X-box.Min.X):])
			continue
		}
		// Positions in the picture are in 65,536ths of a pixel.
		step := size.X << 16 / box.Dx()
		for i, x := 0, (seen.Min.X-box.Min.X)*step+step/2; i < len(row); i, x = i+4, x+step {
			*(*[4]uint8)(row[i:]) = [4]uint8(from[x>>16*4:])
		}
	}
}
