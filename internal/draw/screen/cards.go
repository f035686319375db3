package screen

// drawPicked draws the card of the picked body, with the goals that read it.
func (s *Screen) drawPicked() {
	world, status, _ := s.track().At(s.offset())
	facts := Facts(world, s.picked)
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
	{"wheel", "zoom to the pointer, or scroll a panel"},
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
	{"X", "see through walls and doors"},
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
