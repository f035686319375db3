package canvas

import (
	"image"
	"image/draw"
	"math"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Family is one of the built-in typefaces.
type Family int

// The typefaces.
const (
	Regular Family = iota
	Bold
	Mono
)

// Style is how a piece of text is drawn.
type Style struct {
	Family Family
	Size   float64
	Color  Color
}

// In returns the style in another colour.
func (s Style) In(c Color) Style { return Style{s.Family, s.Size, c} }

// Height returns the distance from one line to the next.
func (s Style) Height() float64 { return math.Round(s.Size * 1.38) }

// phases is the number of places within a pixel at which a glyph can start.
const phases = 4

type glyph struct {
	advance float64
	masks   [phases]*image.Alpha // drawn when first needed
}

// typeface is a family at one size in pixels, with the glyphs drawn so far.
type typeface struct {
	sync.Mutex
	face   font.Face
	glyphs map[rune]*glyph
}

var typefaces sync.Map // from a Style with no colour to its *typeface

// typeface returns the typeface of a style, locked. The caller unlocks it.
func (c Canvas) typeface(s Style) *typeface {
	key := Style{Family: s.Family, Size: s.Size * c.Scale}
	found, _ := typefaces.Load(key)
	if found == nil {
		found, _ = typefaces.LoadOrStore(key, &typeface{glyphs: map[rune]*glyph{}})
	}
	t := found.(*typeface)
	t.Lock()
	if t.face == nil {
		parsed, err := opentype.Parse([...][]byte{goregular.TTF, gobold.TTF, gomono.TTF}[s.Family])
		if err == nil {
			t.face, err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: key.Size, DPI: 72})
		}
		if err != nil {
			panic(err) // the fonts are compiled in
		}
	}
	return t
}

// shown returns the character that is drawn for r: a tab or a line break is a space.
func shown(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

func (t *typeface) glyph(r rune) *glyph {
	g := t.glyphs[r]
	if g == nil {
		advance, _ := t.face.GlyphAdvance(shown(r))
		g = &glyph{advance: float64(advance) / 64}
		t.glyphs[r] = g
	}
	return g
}

func (t *typeface) mask(r rune, phase int) *image.Alpha {
	g := t.glyph(r)
	if g.masks[phase] == nil {
		box, mask, at, _, _ := t.face.Glyph(fixed.Point26_6{X: fixed.Int26_6(phase * 64 / phases)}, shown(r))
		g.masks[phase] = image.NewAlpha(box)
		if mask != nil {
			draw.Draw(g.masks[phase], box, mask, at, draw.Src)
		}
	}
	return g.masks[phase]
}

// Text draws one line whose top left corner is (x, y), and returns the x at which it ends.
func (c Canvas) Text(x, y float64, s Style, text string) float64 {
	t := c.typeface(s)
	defer t.Unlock()
	pen := x * c.Scale
	baseline := int(math.Round((y + s.Height()/2 + s.Size*0.36) * c.Scale))
	for _, r := range text {
		whole, part := math.Modf(math.Abs(pen))
		mask := t.mask(r, int(part*phases))
		at := image.Pt(int(math.Copysign(whole, pen)), baseline)
		box := mask.Rect.Add(at).Intersect(c.Image.Rect)
		for py := box.Min.Y; py < box.Max.Y; py++ {
			row := c.Image.Pix[c.Image.PixOffset(box.Min.X, py):]
			for i, cover := range mask.Pix[mask.PixOffset(box.Min.X-at.X, py-at.Y):][:box.Dx()] {
				if cover != 0 {
					blend(row[4*i:], s.Color, uint32(cover))
				}
			}
		}
		pen += t.glyph(r).advance
	}
	return pen / c.Scale
}

// Width returns how wide a line of text is.
func (c Canvas) Width(s Style, text string) float64 {
	_, width := c.fit(s, text, math.Inf(1))
	return width
}

// fit returns how many bytes of the text fit in limit, and how wide they are.
func (c Canvas) fit(s Style, text string, limit float64) (n int, width float64) {
	t := c.typeface(s)
	defer t.Unlock()
	for i, r := range text {
		advance := t.glyph(r).advance / c.Scale
		if width+advance > limit+1e-6 && i > 0 {
			return i, width
		}
		width += advance
	}
	return len(text), width
}

// Elide shortens text to a width, ending it in an ellipsis if anything is lost.
func (c Canvas) Elide(s Style, text string, width float64) string {
	if n, _ := c.fit(s, text, width); n == len(text) {
		return text
	}
	n, _ := c.fit(s, text, width-c.Width(s, "…"))
	return strings.TrimRight(text[:n], " ") + "…"
}

// Wrap breaks text into at most maxLines lines of a width, between words where it can.
func (c Canvas) Wrap(s Style, text string, width float64, maxLines int) []string {
	var lines []string
	for text = strings.TrimSpace(text); text != ""; {
		n, _ := c.fit(s, text, width)
		if n == len(text) || len(lines) >= maxLines-1 {
			return append(lines, c.Elide(s, text, width))
		}
		if space := strings.LastIndexAny(text[:n+1], " \n"); space > 0 {
			n = space
		}
		lines = append(lines, text[:n])
		text = strings.TrimSpace(text[n:])
	}
	return lines
}
