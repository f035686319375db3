// Package screen draws the debugger, which is the scene with its panels and timeline, into an image, and takes its input.
// It needs no display: the window, PNGs and GIFs all show what it draws.
package screen

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/scenarios/scenarios/internal/draw/canvas"
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/internal/record"
)

// The sizes that a screen can have, in units.
const (
	MinWidth  = 640
	MinHeight = 400
	MaxSide   = 4096
)

// noEnv lets the panels follow whichever environment was called.
const noEnv = -1

// settleTime is how long the picture must be still before it is drawn smoothly.
const settleTime = 120 * time.Millisecond

// Screen is the debugger's state. It serves one goroutine.
type Screen struct {
	timeline *record.Timeline
	player
	canvas canvas.Canvas
	layout

	tiles  [record.MaxTracks]tile
	env    int           // whose panels are shown, or noEnv
	single bool          // only env is shown, not the grid
	framed frame.Frame   // the world that the camera frames
	orbit  *render.Orbit // nil until the user moves the camera
	picked string

	scroll         float64 // of the side panel, down from its top
	dialogueScroll float64 // of the dialogue column, up from its end

	hideLabels, hideGuides, help bool
	seeThrough                   bool // walls and doors are faint
	forFile                      bool // it draws a file, so it shows no controls

	drag  drag
	dirty bool          // the image is out of date
	still time.Duration // since the scene last changed
	rough bool          // the image holds a draft of the scene
}

// layout is where the parts of the screen are.
type layout struct {
	whole, caption, scene, side, bar rect
	dialogue                         rect // empty unless the dialogue has a column of its own
}

// New returns a screen of 1280x800 that plays a timeline.
func New(timeline *record.Timeline) *Screen {
	s := &Screen{timeline: timeline, player: player{speed: 1}, env: noEnv, still: settleTime}
	s.Resize(1280, 800, 1)
	return s
}

// Resize sets the screen's size in units, and the pixels to a unit. It returns the size in pixels.
func (s *Screen) Resize(width, height int, scale float64) image.Point {
	whole := rect{W: float64(max(width, MinWidth)), H: float64(max(height, MinHeight))}
	if whole != s.whole || scale != s.canvas.Scale {
		s.whole = whole
		s.arrange()
		s.canvas.Scale = scale
		s.canvas.Image = image.NewRGBA(s.canvas.Pixels(s.whole))
		s.moved()
	}
	return s.canvas.Image.Rect.Size()
}

// arrange shares the screen out among its parts.
func (s *Screen) arrange() {
	const top = 64.0
	w, h := s.whole.W, s.whole.H
	bottom := 68.0
	if s.forFile && len(s.marks) > 0 && s.last() == 0 { // A single frame has no use for a ruler.
		bottom = 42
	}
	middle := h - top - bottom
	right := math.Round(min(max(w*0.26, 240), 380))
	left := 0.0
	if w >= dialogueColumnFrom && len(s.marks) > 0 && s.marks[len(s.marks)-1].Tracks[0].After.HasConversation {
		left = math.Round(min(w*0.22, 380))
	}
	s.caption = rect{W: w, H: top}
	s.dialogue = rect{Y: top, W: left, H: middle}
	s.scene = rect{X: left, Y: top, W: w - left - right, H: middle}
	s.side = rect{X: w - right, Y: top, W: right, H: middle}
	s.bar = rect{Y: h - bottom, W: w, H: bottom}
}

// moved notes that the scene must be drawn again, and that more changes are likely to follow.
func (s *Screen) moved() {
	s.dirty = true
	s.still = 0
}

// Invalidate makes the next Draw return an image.
func (s *Screen) Invalidate() { s.dirty = true }

// Advance takes in new marks and plays for a time.
func (s *Screen) Advance(d time.Duration) {
	s.still = min(s.still+d, settleTime)
	if s.follow(s.timeline.Marks()) {
		s.dirty = true
		if s.framed == (frame.Frame{}) {
			s.framed = s.marks[0].Tracks[0].Frames()[0]
		}
		s.arrange()
		return
	}
	if len(s.marks) > 0 && s.advance(d) {
		s.moved()
	}
}

// Draw returns the screen's image, or nil if it would be the same as last time. The next call overwrites it.
func (s *Screen) Draw() *image.RGBA {
	settled := s.still >= settleTime
	if !s.dirty && (!s.rough || !settled) {
		return nil
	}
	s.dirty = false
	s.rough = false
	if len(s.marks) == 0 {
		s.canvas.Fill(s.whole, panelColor)
		return s.canvas.Image
	}
	s.drawScene(settled)
	_, status, running := s.track().At(s.offset())
	s.drawCaption(status, running)
	s.drawSide(status, running)
	s.drawDialogueColumn(status)
	s.drawBar()
	s.drawPicked()
	if s.help {
		s.drawHelp()
	}
	return s.canvas.Image
}

// offset returns how many frames of the present mark have played.
func (s *Screen) offset() int { return s.frame - s.mark().First }

// track returns the environment whose panels are shown.
func (s *Screen) track() *record.Track {
	m := s.mark()
	if m.Problem != "" && s.env == noEnv {
		return worst(m)
	}
	for _, env := range [...]int{s.env, m.Lead} {
		if i := slices.IndexFunc(m.Tracks, func(t *record.Track) bool { return t.Env == env }); i >= 0 {
			return m.Tracks[i]
		}
	}
	return m.Tracks[0]
}

// verdictOf says how a call went in one environment.
func verdictOf(t *record.Track) record.Verdict {
	if !t.OK || t.After.Failure != "" {
		return record.Failed
	}
	return t.After.Reward
}

// worst returns the first of the environments in which a mark went worst, among those that took part.
func worst(m *record.Mark) *record.Track {
	found := m.Tracks[0]
	for _, t := range m.Tracks {
		if t.Before != nil && (found.Before == nil || verdictOf(t) < verdictOf(found)) {
			found = t
		}
	}
	return found
}
