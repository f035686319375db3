package screen

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/sim"
)

// describe says what a body or robot is doing, a fact to a line.
func describe(w frame.Frame, name string) []string {
	// Adding zero turns a rounded -0 into 0.
	round := func(v, per float64) float64 { return math.Round(v*per)/per + 0 }
	pose := func(p sim.Pose) string {
		return fmt.Sprintf("x %.3f  y %.3f  z %.3f m, yaw %.0f°",
			round(p.Pos[0], 1000), round(p.Pos[1], 1000), round(p.Pos[2], 1000), round(p.Yaw*180/math.Pi, 1))
	}
	if r, ok := w.Robot(name); ok {
		grip := fmt.Sprintf("fingers %.0f mm apart", r.Opening*1000)
		if r.Holding != "" {
			grip = "holds " + r.Holding
		}
		return []string{"base " + pose(r.Base), "hand " + pose(r.Hand), grip}
	}
	b, ok := w.Body(name)
	if !ok {
		return nil
	}
	facts := []string{pose(b.Pose())}
	switch {
	case b.HeldBy != "":
		facts = append(facts, "held by "+b.HeldBy)
	case b.Falling:
		facts = append(facts, "falling")
	case b.Joint.Kind == sim.Prismatic:
		facts = append(facts, fmt.Sprintf("slides: at %.1f mm, from %.1f to %.1f", round(b.JointValue*1000, 10), b.Joint.Min*1000, b.Joint.Max*1000))
	case b.Joint.Kind == sim.Revolute:
		facts = append(facts, fmt.Sprintf("turns: at %.2f rad, from %.2f to %.2f", round(b.JointValue, 100), b.Joint.Min, b.Joint.Max))
	case b.Parent != "":
		facts = append(facts, "fixed to "+b.Parent)
	case !b.Free():
		facts = append(facts, "fixed")
	case b.Support != "":
		facts = append(facts, "rests on "+b.Support)
	}
	if inside := w.Contents(name); len(inside) > 0 {
		facts = append(facts, "has "+strings.Join(inside, ", "))
	}
	for _, key := range slices.Sorted(maps.Keys(b.Props)) {
		facts = append(facts, key+": "+w.Prop(name, key))
	}
	return facts
}

// drawPicked draws the card of the picked body, with the goals that read it.
func (s *Screen) drawPicked() {
	world, status, _ := s.track().At(s.offset())
	facts := describe(world, s.picked)
	if facts == nil || len(s.shown()) > 1 {
		return
	}
	c := column{s.canvas.Clip(s.scene), s.scene.X + 10, s.scene.Y + 10, 310}
	if len(s.mark().Tracks) > 1 {
		c.y += 24
	}
	c.card(faded(panelColor, 0.93), 12, func(c *column) {
		c.text(0, strongText.In(blue), s.picked, 2)
		for _, fact := range facts {
			c.text(0, smallText.In(inkColor), fact, 3)
		}
		read := false
		for _, g := range status.Goals {
			if g.Reads(s.picked) {
				c.y += 8
				c.goal(g)
				read = true
			}
		}
		if !read {
			c.text(0, smallText, "no goal of this stage reads it", 1)
		}
	})
}

var keyHelp = [...][2]string{
	{"drag", "orbit"},
	{"right drag, Shift drag", "pan"},
	{"wheel", "zoom, or scroll the panels"},
	{"R", "reset the view"},
	{"click", "pick a body, or focus an environment"},
	{"Esc", "drop the pick, then back to the grid"},
	{"Tab", "next environment"},
	{"Space", "pause or play"},
	{"← →", "one frame back or on"},
	{"↑ ↓", "one call back or on"},
	{"Home, End", "first or last frame"},
	{"- +", "slower or faster"},
	{"L", "name labels"},
	{"G", "goal regions and paths"},
	{"Ctrl+W", "close the window and keep the prompt"},
	{"?", "these keys"},
}

func (s *Screen) drawHelp() {
	const width, rowHeight = 460, 22
	s.canvas.Fill(s.whole, faded(panelColor, 0.6))
	c := column{s.canvas, (s.whole.W - width) / 2, (s.whole.H-float64(len(keyHelp)*rowHeight))/2 - 20, width}
	c.card(cardColor, 20, func(c *column) {
		for _, row := range keyHelp {
			c.Text(c.x, c.y+2, strongText.In(blue), row[0])
			c.Text(c.x+170, c.y+2, bodyText, row[1])
			c.y += rowHeight
		}
	})
}
