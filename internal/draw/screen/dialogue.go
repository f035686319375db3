package screen

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/record"
)

// dialogueColumnFrom is the least width of a screen that gives the dialogue a column of its own. On a narrower one it joins the side panel.
const dialogueColumnFrom = 1100

// drawDialogueColumn draws the column on the left. It scrolls from its end, so that the latest words and the rules stay in sight.
func (s *Screen) drawDialogueColumn(status *record.Status) {
	box := s.dialogue
	if box.W == 0 {
		return
	}
	measure := column{s.canvas.Clip(rect{}), 0, 0, box.W - 32}
	measure.conversation(status.Conversation)
	height := measure.y + 12
	hidden := max(0, height-box.H)
	s.dialogueScroll = max(0, min(s.dialogueScroll, hidden))
	scroll := hidden - s.dialogueScroll

	c := column{s.canvas.Clip(box), box.X + 16, box.Y - scroll, measure.width}
	c.Fill(box, panelColor)
	c.conversation(status.Conversation)
	s.drawScrollHints(box, height, scroll)
}

// conversation adds what the agent knew from the start, what has been said since, and the rules that this leaves in force.
func (c *column) conversation(talk record.Conversation) {
	const mostLines = 12
	list := func(title string, items []string) {
		if len(items) > 0 {
			c.heading(title, "")
		}
		for _, item := range items {
			c.Disc(c.x+3, c.y+9, 2, dimColor)
			c.text(12, bodyText, item, mostLines)
			c.y += 4
		}
	}
	list("MEMORY", talk.Memory)

	note := ""
	if talk.Earlier > 0 {
		note = fmt.Sprintf("last %d of %d", len(talk.Lines), talk.Earlier+len(talk.Lines))
	}
	c.heading("DIALOGUE", note)
	for _, line := range talk.Lines {
		background := cardColor
		if line.Speaker == record.Agent {
			background = faded(blue, 0.16)
		}
		c.card(background, 7, func(c *column) {
			c.text(0, smallText, fmt.Sprintf("%s · stage %d", line.Speaker, line.Stage), 1)
			c.text(0, bodyText, line.Text, mostLines)
		})
		c.y += 5
	}
	list("RULES BEFORE THIS REQUEST", talk.Rules)
}
