package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/record"
)

// drawCaption draws the instruction and the reward across the top.
func (s *Screen) drawCaption(status *record.Status, running bool) {
	c := s.canvas.Clip(s.caption)
	c.Fill(s.caption, panelColor)
	text := fmt.Sprintf("REWARD %d", status.Reward)
	paint := colorOf(status.Reward)
	switch {
	case running:
		text = "RUNNING"
		paint = blue
	case status.Finished:
		text += " · FINISHED"
	case status.Advanced:
		text += " · NEXT STAGE"
	case status.Failure != "":
		text += " · FAILED"
		paint = red
	}
	pill := rect{W: c.Width(strongText, text) + 28, Y: 17, H: 30}
	pill.X = s.caption.Right() - 16 - pill.W
	c.Round(pill, 15, faded(paint, 0.17))
	c.Text(pill.X+14, pill.Y+6, strongText.In(paint), text)

	// A long instruction gets smaller type.
	style := titleText
	width := s.caption.W - 250
	if len(c.Wrap(style, status.Instruction, width, 2)) > 1 {
		style.Size = 15
	}
	if len(c.Wrap(style, status.Instruction, width, 3)) > 2 {
		style.Size = 13
	}
	lines := len(c.Wrap(style, status.Instruction, width, 3))
	caption := column{c, 18, (s.caption.H - float64(lines)*style.Height()) / 2, width}
	caption.text(0, style, status.Instruction, 3)
}

// drawSide draws the panels, which scroll together.
func (s *Screen) drawSide(status *record.Status, running bool) {
	measure := column{s.canvas.Clip(rect{}), 0, 0, s.side.W - 32}
	s.panels(&measure, status, running)
	height := measure.y + 12
	s.scroll = max(0, min(s.scroll, height-s.side.H))

	c := column{s.canvas.Clip(s.side), s.side.X + 16, s.side.Y - s.scroll, measure.width}
	c.Fill(s.side, panelColor)
	s.panels(&c, status, running)
	s.drawScrollHints(s.side, height, s.scroll)
}

// drawScrollHints shows that a panel holds more than fits: it fades the edges that cut something off, and draws a scroll bar.
func (s *Screen) drawScrollHints(box rect, height, scroll float64) {
	const fade = 24
	c := s.canvas.Clip(box)
	for i := range min(fade, int(scroll)) {
		c.Fill(rect{X: box.X, Y: box.Y + float64(i), W: box.W, H: 1}, faded(panelColor, 1-float64(i)/fade))
	}
	for i := range min(fade, int(height-scroll-box.H)) {
		c.Fill(rect{X: box.X, Y: box.Bottom() - float64(i+1), W: box.W, H: 1}, faded(panelColor, 1-float64(i)/fade))
	}
	if share := box.H / height; share < 1 && !s.forFile {
		c.Round(rect{X: box.Right() - 7, Y: box.Y + scroll*share, W: 4, H: box.H * share}, 2, lineColor)
	}
}

// panels adds the sections of the side panel to a column.
func (s *Screen) panels(c *column, status *record.Status, running bool) {
	for _, problem := range [...]string{s.problem(), status.Failure} {
		if problem != "" {
			c.card(faded(red, 0.16), 9, func(c *column) { c.text(0, bodyText.In(red), problem, 8) })
			c.y += 6
		}
	}
	c.y -= 12
	env := ""
	if len(s.mark().Tracks) > 1 || s.track().Env != 0 {
		env = fmt.Sprintf("env %d · ", s.track().Env)
	}
	c.stages(status, env)
	c.goals(status.Goals)
	c.budget(status)
	if track := s.track(); track.Result != "" && !running {
		c.heading("RETURNED", "")
		style := bodyText
		if !track.OK {
			style = style.In(red)
		}
		c.text(0, style, track.Result, 6)
	}
	if len(status.Faults) > 0 {
		c.heading("ACTIVE FAULTS", "")
		for _, fault := range status.Faults {
			c.text(0, bodyText.In(amber), fault, 3)
		}
	}
	c.log(status.Log, status.Logged)
	if len(status.Attributes) > 0 {
		c.heading("ATTRIBUTES", "")
		for _, a := range status.Attributes {
			c.text(0, bodyText, a.Name, 1)
			c.text(0, smallText, strings.Join(a.Values, ", "), 6)
			c.y += 4
		}
	}
	if status.HasConversation && s.dialogue.W == 0 {
		c.conversation(status.Conversation)
	}
}

// problem returns why a script failed at the present frame, or "".
func (s *Screen) problem() string {
	if m := s.mark(); s.frame == m.Last {
		return m.Problem
	}
	return ""
}

// stages lists the stages around the present one, under a bar of progress.
func (c *column) stages(status *record.Status, note string) {
	const most = 5
	done := status.Stage
	count := len(status.Stages)
	allMet := !slices.ContainsFunc(status.Goals, func(g record.Goal) bool { return g.Verdict != record.Met })
	if status.Finished {
		done = count
	} else if status.Reward == record.Met && !status.Advanced && allMet {
		done++
	}
	c.heading("STAGES", fmt.Sprintf("%s%d of %d done", note, done, count))
	c.Round(rect{X: c.x, Y: c.y, W: c.width, H: 4}, 2, lineColor)
	c.Round(rect{X: c.x, Y: c.y, W: c.width * float64(done) / float64(max(count, 1)), H: 4}, 2, green)
	c.y += 12
	first := max(0, min(done-most/2, count-most))
	for i := first; i < min(first+most, count); i++ {
		style := bodyText.In(dimColor)
		name := status.Stages[i].Name
		switch {
		case status.Stages[i].Skipped:
			name += " (skipped)"
			c.Line(c.x+3, c.y+9, c.x+11, c.y+9, 2, lineColor)
		case i < done:
			badge(c.Canvas, c.x+7, c.y+9, record.Met)
		case i != status.Stage:
			c.Ring(c.x+7, c.y+9, 7, 1.5, lineColor)
		case status.Failure != "":
			style = strongText
			badge(c.Canvas, c.x+7, c.y+9, record.Failed)
		default:
			style = strongText
			c.Arrow(c.x+8, c.y+9, 10, blue)
		}
		c.text(22, style, fmt.Sprintf("%d  %s", i, name), 1)
		c.y += 3
	}
}

func (c *column) goals(goals []record.Goal) {
	if len(goals) == 0 {
		return
	}
	met := 0
	for _, g := range goals {
		if g.Verdict == record.Met {
			met++
		}
	}
	c.heading("GOALS", fmt.Sprintf("%d of %d met", met, len(goals)))
	for _, g := range goals {
		c.card(cardColor, 9, func(c *column) { c.goal(g) })
		c.y += 5
	}
	c.y -= 5
}

func (c *column) goal(g record.Goal) {
	badge(c.Canvas, c.x+7, c.y+9, g.Verdict)
	word := wordFor(g.Verdict)
	room := c.Width(smallText, word)
	c.Text(c.x+c.width-room, c.y, smallText.In(colorOf(g.Verdict)), word)
	c.width -= room + 6
	c.text(22, strongText, g.Name, 3)
	c.width += room + 6
	c.text(22, bodyText.In(dimColor), g.Reason, 8)
}

// budget draws a cell for each call that the stage allows. Those past the target turn amber.
func (c *column) budget(status *record.Status) {
	if status.MaxCalls <= 0 {
		return
	}
	c.heading("BUDGET", fmt.Sprintf("%d of %d calls, target %d", status.Calls, status.MaxCalls, status.TargetCalls))
	cells := min(status.MaxCalls, 40)
	for i := range cells {
		paint := lineColor
		width := (c.width + 3) / float64(cells)
		if call := i * status.MaxCalls / cells; call < min(status.Calls, status.TargetCalls) {
			paint = blue
		} else if call < status.Calls {
			paint = amber
		}
		c.Round(rect{X: c.x + float64(i)*width, Y: c.y, W: width - 3, H: 7}, 2, paint)
	}
	c.y += 9
}

func (c *column) log(entries []string, logged int) {
	if len(entries) == 0 {
		return
	}
	note := ""
	if logged > len(entries) {
		note = fmt.Sprintf("last %d of %d", len(entries), logged)
	}
	c.heading("LOG", note)
	for _, entry := range entries {
		c.text(0, smallText.In(inkColor), entry, 2)
	}
}
