package screen

import (
	"github.com/scenarios/scenarios/internal/draw/canvas"
	"github.com/scenarios/scenarios/internal/record"
)

type rect = canvas.Rect

var (
	panelColor = canvas.Color{R: 0x17, G: 0x1b, B: 0x22, A: 255}
	cardColor  = canvas.Color{R: 0x22, G: 0x28, B: 0x32, A: 255}
	lineColor  = canvas.Color{R: 0x38, G: 0x40, B: 0x4e, A: 255}
	inkColor   = canvas.Color{R: 0xec, G: 0xef, B: 0xf4, A: 255}
	dimColor   = canvas.Color{R: 0x9c, G: 0xa6, B: 0xb6, A: 255}
	blue       = canvas.Color{R: 0x4c, G: 0xb2, B: 0xff, A: 255}
	green      = canvas.Color{R: 0x3d, G: 0xd6, B: 0x8c, A: 255}
	amber      = canvas.Color{R: 0xff, G: 0xb8, B: 0x3d, A: 255}
	red        = canvas.Color{R: 0xff, G: 0x64, B: 0x64, A: 255}

	titleText   = canvas.Style{Family: canvas.Bold, Size: 18, Color: inkColor}
	strongText  = canvas.Style{Family: canvas.Bold, Size: 13, Color: inkColor}
	bodyText    = canvas.Style{Size: 13, Color: inkColor}
	smallText   = canvas.Style{Size: 12, Color: dimColor}
	headingText = canvas.Style{Family: canvas.Bold, Size: 11, Color: dimColor}
	codeText    = canvas.Style{Family: canvas.Mono, Size: 13, Color: inkColor}
)

func faded(c canvas.Color, opacity float64) canvas.Color {
	c.A = uint8(255 * opacity)
	return c
}

func colorOf(v record.Verdict) canvas.Color {
	switch v {
	case record.Met:
		return green
	case record.Failed:
		return red
	default:
		return amber
	}
}

func wordFor(v record.Verdict) string {
	switch v {
	case record.Met:
		return "met"
	case record.Failed:
		return "failed"
	default:
		return "pending"
	}
}

// badge draws a verdict about (x, y) as a tick, a cross or a ring, so that colour is never the only sign.
func badge(c canvas.Canvas, x, y float64, v record.Verdict) {
	switch v {
	case record.Met:
		c.Disc(x, y, 7, green)
		c.Line(x-3.2, y+0.2, x-1, y+2.6, 1.8, panelColor)
		c.Line(x-1, y+2.6, x+3.3, y-2.4, 1.8, panelColor)
	case record.Failed:
		c.Disc(x, y, 7, red)
		c.Line(x-2.6, y-2.6, x+2.6, y+2.6, 1.8, panelColor)
		c.Line(x-2.6, y+2.6, x+2.6, y-2.6, 1.8, panelColor)
	default:
		c.Ring(x, y, 7, 2, amber)
	}
}

// column lays text out downwards.
type column struct {
	canvas.Canvas
	x, y, width float64
}

// text adds a paragraph of at most that many lines.
func (c *column) text(indent float64, style canvas.Style, text string, maxLines int) {
	for _, line := range c.Wrap(style, text, c.width-indent, maxLines) {
		if top := c.y * c.Scale; top < float64(c.Image.Rect.Max.Y) && top+style.Height()*c.Scale > float64(c.Image.Rect.Min.Y) {
			c.Text(c.x+indent, c.y, style, line)
		}
		c.y += style.Height()
	}
}

// heading starts a section, with a note at its right.
func (c *column) heading(title, note string) {
	c.y += 16
	c.Text(c.x, c.y, headingText, title)
	c.Text(c.x+c.width-c.Width(smallText, note), c.y-1, smallText, note)
	c.y += 22
}

// card draws what fill adds on a rounded background. It calls fill twice: once to measure, and once to draw.
func (c *column) card(background canvas.Color, padding float64, fill func(*column)) {
	measure := column{c.Clip(rect{}), c.x + padding, c.y + padding, c.width - 2*padding}
	inner := measure
	fill(&measure)
	c.Round(rect{X: c.x, Y: c.y, W: c.width, H: measure.y + padding - c.y}, 7, background)
	inner.Canvas = c.Canvas
	fill(&inner)
	c.y = inner.y + padding
}
