package canvas_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/draw/canvas"
)

var (
	ink  = canvas.Color{R: 255, A: 255}
	body = canvas.Style{Size: 13, Color: ink}
)

func blank(scale float64) canvas.Canvas {
	return canvas.Canvas{Image: image.NewRGBA(image.Rect(0, 0, int(100*scale), int(100*scale))), Scale: scale}
}

// area returns how many square units are inked.
func area(c canvas.Canvas) float64 {
	sum := 0.0
	for i := 0; i < len(c.Image.Pix); i += 4 {
		sum += float64(c.Image.Pix[i]) / 255
	}
	return sum / c.Scale / c.Scale
}

func TestShapesCoverTheirAreaAtAnyDensity(t *testing.T) {
	box := canvas.Rect{X: 10, Y: 10, W: 40, H: 20}
	for name, shape := range map[string]struct {
		draw func(canvas.Canvas)
		want float64
	}{
		"fill":    {func(c canvas.Canvas) { c.Fill(box, ink) }, 800},
		"half":    {func(c canvas.Canvas) { c.Fill(box, canvas.Color{R: 255, A: 128}) }, 400},
		"clipped": {func(c canvas.Canvas) { c.Clip(box).Disc(10, 10, 10, ink) }, 25 * math.Pi},
		"round":   {func(c canvas.Canvas) { c.Round(box, 10, ink) }, 400 + 100*math.Pi},
		"ring":    {func(c canvas.Canvas) { c.Ring(50, 50, 10, 2, ink) }, 36 * math.Pi},
		"line":    {func(c canvas.Canvas) { c.Line(10, 10, 40, 50, 4, ink) }, 200 + 4*math.Pi},
		"arrow":   {func(c canvas.Canvas) { c.Arrow(50, 50, -20, ink) }, 200},
	} {
		for _, scale := range []float64{1, 2} {
			c := blank(scale)
			if shape.draw(c); math.Abs(area(c)-shape.want) > 0.02*shape.want {
				t.Errorf("%s at scale %v covers %.1f, want %.1f", name, scale, area(c), shape.want)
			}
		}
	}
}

func TestWrapKeepsEveryLetterWithinTheWidth(t *testing.T) {
	c, text := blank(1), "Put the crème in a_very_long_name_with_no_space_in_it,\nthen stop."
	lines := c.Wrap(body, text, 90, 99)
	for _, line := range lines {
		if c.Width(body, line) > 90 {
			t.Errorf("%q is too wide", line)
		}
	}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	if squeeze(strings.Join(lines, "")) != squeeze(text) {
		t.Errorf("lines %q", lines)
	}
	if two := c.Wrap(body, text, 90, 2); len(two) != 2 || !strings.HasSuffix(two[1], "…") {
		t.Errorf("cut to two lines: %q", two)
	}
}

func TestTextOutsideTheFontOrTheImageIsHarmless(t *testing.T) {
	c := blank(1)
	if end := c.Text(-20, 90, body, "赤い箱 \x00\xff off the edge"); end <= 0 || area(c) == 0 {
		t.Errorf("the text ends at %v and covers %v", end, area(c))
	}
}
