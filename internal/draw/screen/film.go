package screen

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/scenarios/scenarios/internal/draw/canvas"
)

// histogram counts colours, by their four bytes.
type histogram map[uint32]int

func (h *histogram) add(picture *image.RGBA) {
	if *h == nil {
		*h = histogram{}
	}
	for i := 0; i < len(picture.Pix); i += 4 * 3 {
		(*h)[binary.LittleEndian.Uint32(picture.Pix[i:])]++
	}
}

func unpack(v uint32) color.RGBA { return color.RGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), 255} }

// palette starts with transparency and the given colours. Until it is full, it adds the colour that it so far matches worst,
// weighted by how common that colour is.
// A fixed palette would band the shading, and dithering would make the file several times larger.
func (h histogram) palette(given ...canvas.Color) color.Palette {
	seen := slices.Sorted(maps.Keys(h))
	weight := make([]float64, len(seen))
	loss := slices.Repeat([]float64{math.Inf(1)}, len(seen))
	for i, v := range seen {
		weight[i] = math.Sqrt(float64(h[v]))
	}
	palette := color.Palette{color.RGBA{}}
	for worst := 0; len(palette) < 256 && loss[worst] > 0; {
		next := unpack(seen[worst])
		if n := len(palette) - 1; n < len(given) {
			next = color.RGBA(given[n])
		}
		palette = append(palette, next)
		for i, v := range seen {
			c := unpack(v)
			r := float64(c.R) - float64(next.R)
			g := float64(c.G) - float64(next.G)
			b := float64(c.B) - float64(next.B)
			loss[i] = min(loss[i], weight[i]*(r*r+g*g+b*b))
		}
		worst = slices.Index(loss, slices.Max(loss))
	}
	return palette
}

// film builds a GIF in which each frame holds only what has changed.
type film struct {
	gif     gif.GIF
	palette color.Palette
	nearest map[uint32]uint8 // the index in the palette of each colour met so far
	before  []uint32         // each pixel's true colour in the frame before
	shown   []uint8          // each pixel's index in the palette, as the GIF shows it now
}

func newFilm(palette color.Palette) *film {
	return &film{palette: palette, nearest: map[uint32]uint8{}}
}

func (f *film) add(picture *image.RGBA, lasts time.Duration) {
	frame := image.NewPaletted(picture.Rect, f.palette)
	changed := image.Rectangle{}
	width := picture.Rect.Dx()
	if f.before == nil {
		f.before = make([]uint32, len(frame.Pix))
		f.shown = make([]uint8, len(frame.Pix))
		f.gif.Config = image.Config{ColorModel: f.palette, Width: width, Height: picture.Rect.Dy()}
	}
	for i, old := range f.before {
		v := binary.LittleEndian.Uint32(picture.Pix[4*i:])
		if v == old {
			continue
		}
		index, known := f.nearest[v]
		if !known {
			index = uint8(1 + f.palette[1:].Index(unpack(v)))
			f.nearest[v] = index
		}
		f.before[i] = v
		if index == f.shown[i] {
			continue
		}
		frame.Pix[i] = index
		f.shown[i] = index
		changed = changed.Union(image.Rect(i%width, i/width, i%width+1, i/width+1))
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	f.gif.Image = append(f.gif.Image, frame.SubImage(changed).(*image.Paletted))
	f.gif.Delay = append(f.gif.Delay, int(lasts/(10*time.Millisecond)))
	f.gif.Disposal = append(f.gif.Disposal, gif.DisposalNone)
}
