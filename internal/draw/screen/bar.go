package screen

import (
	"fmt"
	"math"
	"sort"

	"github.com/scenarios/scenarios/internal/record"
)

// The timeline's buttons, from the left.
const (
	backButton = iota
	playButton
	nextButton
	speedButton
	buttons // how many there are
)

func (s *Screen) button(i int) rect {
	box := rect{X: 14 + 34*float64(i), Y: s.bar.Y + 8, W: 30, H: 26}
	if i == speedButton {
		box.W = 48
	}
	return box
}

func (s *Screen) helpButton() rect { return rect{X: s.bar.Right() - 72, Y: s.bar.Y + 8, W: 58, H: 26} }

// ruler is the strip that the marks lie along.
func (s *Screen) ruler() rect { return rect{X: 16, Y: s.bar.Y + 44, W: s.bar.W - 32, H: 10} }

// xOf returns where a frame ends on the ruler. Each mark is padded, so that one of a single frame can be seen and hit.
func (s *Screen) xOf(frame int) float64 {
	const padding = 6
	at := func(frame int) float64 { return float64(frame - s.first() + 1 + padding*(s.marks.Find(frame)+1)) }
	return s.ruler().X + s.ruler().W*at(frame)/at(s.last())
}

// frameAt is the inverse of xOf.
func (s *Screen) frameAt(x float64) int {
	return s.first() + sort.Search(s.last()-s.first(), func(i int) bool { return s.xOf(s.first()+i) >= x })
}

func (s *Screen) drawBar() {
	c := s.canvas.Clip(s.bar)
	ruler := s.ruler()
	c.Fill(s.bar, panelColor)
	left := 18.0
	right := s.bar.Right() - 16
	if !s.forFile {
		s.drawButtons()
		left = s.button(speedButton).Right() + 14
		right = s.helpButton().X - 12
	}
	clock := fmt.Sprintf("%.1f / %.1f s", float64(s.frame)*frameTime.Seconds(), float64(s.last())*frameTime.Seconds())
	if s.last() > 0 {
		right -= c.Width(smallText, clock)
		c.Text(right, s.bar.Y+12, smallText, clock)
	}
	left = c.Text(left, s.bar.Y+12, codeText.In(blue), "> ")
	c.Text(left, s.bar.Y+12, codeText, c.Elide(codeText, s.mark().Label, right-left-12))

	if s.forFile && s.last() == 0 {
		return
	}
	from := ruler.X
	now := s.xOf(s.frame)
	for _, m := range s.marks {
		to := s.xOf(m.Last)
		paint := dimColor
		if t := worst(m); m.Problem != "" {
			paint = red
		} else if t.Before != nil {
			paint = colorOf(verdictOf(t))
			if verdictOf(t) == record.Pending {
				paint = blue
			}
		}
		box := rect{X: from, Y: ruler.Y, W: math.Max(to-from-2, 1), H: ruler.H}
		c.Round(box, 3, faded(paint, 0.28))
		c.Clip(rect{Y: s.bar.Y, W: now, H: s.bar.H}).Round(box, 3, paint)
		from = to
	}
	c.Disc(now-1, ruler.Y+ruler.H/2, 9, panelColor)
	c.Disc(now-1, ruler.Y+ruler.H/2, 7, inkColor)
}

func (s *Screen) drawButtons() {
	c := s.canvas
	for i := range buttons {
		box := s.button(i)
		c.Round(box, 6, cardColor)
		x, y := box.X+box.W/2, box.Y+box.H/2
		switch {
		case i == backButton:
			c.Arrow(x+1, y, -9, dimColor)
			c.Line(x-5, y-4, x-5, y+4, 2, dimColor)
		case i == nextButton:
			c.Arrow(x-1, y, 9, dimColor)
			c.Line(x+5, y-4, x+5, y+4, 2, dimColor)
		case i == speedButton:
			text := fmt.Sprintf("%g×", s.speed)
			c.Text(x-c.Width(smallText, text)/2, box.Y+4, smallText.In(inkColor), text)
		case s.playing():
			c.Line(x-3, y-4, x-3, y+4, 3, inkColor)
			c.Line(x+3, y-4, x+3, y+4, 3, inkColor)
		default:
			c.Arrow(x+1, y, 12, inkColor)
		}
	}
	box := s.helpButton()
	c.Round(box, 6, cardColor)
	c.Text(box.X+11, box.Y+4, smallText.In(inkColor), "? keys")
}
