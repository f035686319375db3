package screen

import (
	"math"
	"slices"

	"github.com/scenarios/scenarios/internal/draw/render"
)

// Action is what a key does.
type Action int

// The actions.
const (
	PlayOrPause Action = iota
	FrameBack
	FrameOn
	CallBack
	CallOn
	ToStart
	ToEnd
	Slower
	Faster
	ResetView
	NextEnv
	Back
	ToggleLabels
	ToggleGuides
	ToggleHelp
	ToggleWalls
)

// Do carries out an action.
func (s *Screen) Do(a Action) {
	if len(s.marks) == 0 {
		return
	}
	s.moved()
	switch a {
	case PlayOrPause:
		s.toggle()
	case FrameBack:
		s.seek(s.frame - 1)
	case FrameOn:
		s.seek(s.frame + 1)
	case CallBack, CallOn:
		s.skip(a == CallOn)
	case ToStart:
		s.seek(s.first())
	case ToEnd:
		s.seek(s.last())
	case Slower:
		s.scaleSpeed(0.5)
	case Faster:
		s.scaleSpeed(2)
	case ResetView:
		s.orbit = nil
		s.framed, _, _ = s.mark().Tracks[0].At(s.offset())
	case NextEnv:
		tracks := s.mark().Tracks
		s.env = tracks[(slices.Index(tracks, s.track())+1)%len(tracks)].Env
	case Back:
		switch {
		case s.help:
			s.help = false
		case s.picked != "":
			s.picked = ""
		default:
			s.single = false
			s.env = noEnv
		}
	case ToggleLabels:
		s.hideLabels = !s.hideLabels
	case ToggleGuides:
		s.hideGuides = !s.hideGuides
	case ToggleWalls:
		s.seeThrough = !s.seeThrough
	case ToggleHelp:
		s.help = !s.help
	}
}

// Pointer is the state of the mouse, in units.
type Pointer struct {
	X, Y  float64
	Down  bool    // any button is held
	Pan   bool    // a drag pans, and does not orbit
	Wheel float64 // notches away from the user since last time
}

// drag is a press of a button, until its release.
type drag struct {
	start, last Pointer
	travelled   bool // too far for a click
}

// clickSlack is how far the pointer may move during a click.
const clickSlack = 4

// Point takes in the state of the mouse.
func (s *Screen) Point(p Pointer) {
	if len(s.marks) == 0 {
		return
	}
	if p.Wheel != 0 {
		s.wheel(p)
	}
	d := &s.drag
	switch {
	case p.Down && !d.last.Down:
		*d = drag{start: p, last: p}
		s.pull(p)
	case p.Down:
		s.pull(p)
	case d.last.Down:
		p.Pan = d.last.Pan
		s.pull(p)
		d.last.Down = false
		if !d.travelled {
			s.click(d.start.X, d.start.Y)
		}
	}
}

// wheel scrolls the panel under the pointer, or else zooms.
func (s *Screen) wheel(p Pointer) {
	const unitsPerNotch = 40
	s.dirty = true
	switch {
	case s.side.Has(p.X, p.Y):
		s.scroll -= unitsPerNotch * p.Wheel
	case s.dialogue.Has(p.X, p.Y):
		s.dialogueScroll += unitsPerNotch * p.Wheel
	default:
		s.zoomAt(p.X, p.Y, p.Wheel)
	}
}

// pull follows a drag: along the ruler it scrubs, and over the scene it moves the camera.
func (s *Screen) pull(p Pointer) {
	d := &s.drag
	if s.ruler().Inset(-9).Has(d.start.X, d.start.Y) {
		if frame := s.frameAt(p.X); frame != s.frame || !s.paused {
			s.seek(frame)
			s.moved()
		}
		return
	}
	d.travelled = d.travelled || math.Hypot(p.X-d.start.X, p.Y-d.start.Y) > clickSlack
	if !d.travelled {
		return
	}
	dx, dy := p.X-d.last.X, p.Y-d.last.Y
	d.last.X = p.X
	d.last.Y = p.Y
	switch height := s.cell(0, len(s.shown())).H; {
	case dx == 0 && dy == 0 || !s.scene.Has(d.start.X, d.start.Y):
	case p.Pan:
		s.look(s.view().Pan(dx/height, dy/height))
	default:
		s.look(s.view().Turn(dx/s.scene.H, dy/s.scene.H))
	}
}

func (s *Screen) look(orbit render.Orbit) {
	s.orbit = &orbit
	s.moved()
}

func (s *Screen) click(x, y float64) {
	s.dirty = true
	if s.help || s.helpButton().Has(x, y) {
		s.help = !s.help
		return
	}
	for i, action := range [buttons]Action{CallBack, PlayOrPause, CallOn, Faster} {
		if !s.button(i).Has(x, y) {
			continue
		}
		if action == Faster && s.speed == maxSpeed {
			s.speed = minSpeed
		} else {
			s.Do(action)
		}
	}
	tracks := s.shown()
	for i, track := range tracks {
		switch t := &s.tiles[i]; {
		case !t.box.Has(x, y):
		case len(tracks) > 1:
			s.env = track.Env
			s.single = true
		default:
			s.picked = t.nameAt(x, y)
		}
	}
}
