package screen

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/draw/render"
)

// Camera says how a picture sees the scene. The zero Camera is the overview that the window opens with.
type Camera struct {
	Yaw   *float64 // in degrees about the vertical: at 0 the camera is on the +x side of the scene, and at 90 on the +y side
	Pitch *float64 // in degrees above the table
	Zoom  float64  // how many times closer than the whole scene needs; 0 means 1
	At    string   // a body or robot to put in the middle
}

// namedViews are as seen from a robot that faces +x: front looks back at it, and left is on its left.
var namedViews = map[string]struct{ yaw, pitch float64 }{
	"front": {0, 15},
	"back":  {180, 15},
	"left":  {90, 15},
	"right": {-90, 15},
	"top":   {0, 90},
}

// CameraWords returns what may begin a word that [Camera.Set] reads.
func CameraWords() []string {
	return append(slices.Sorted(maps.Keys(namedViews)), "yaw=", "pitch=", "zoom=", "at=")
}

// Set reads one word that describes the camera: the name of a view, or a setting such as yaw=30.
func (c *Camera) Set(word string) error {
	if view, ok := namedViews[strings.ToLower(word)]; ok {
		c.Yaw = &view.yaw
		c.Pitch = &view.pitch
		return nil
	}
	name, value, _ := strings.Cut(word, "=")
	number := func(least, most float64) (float64, error) {
		n, err := strconv.ParseFloat(value, 64)
		if err != nil || !(n >= least && n <= most) {
			return 0, fmt.Errorf("%s= takes a number from %g to %g, not %.40q", name, least, most, value)
		}
		return n, nil
	}
	var err error
	switch strings.ToLower(name) {
	case "yaw":
		c.Yaw = new(float64)
		*c.Yaw, err = number(-360, 360)
	case "pitch":
		c.Pitch = new(float64)
		*c.Pitch, err = number(0, 90)
	case "zoom":
		c.Zoom, err = number(0.1, 50)
	case "at":
		c.At = strings.Trim(value, `"'`)
		if c.At == "" {
			err = errors.New("at= takes the name of a body or robot")
		}
	default:
		err = errors.New(suggest.Unknown("camera", word, CameraWords()))
	}
	return err
}

// aim points the screen's view as the camera says, in the present frame.
func (s *Screen) aim(c Camera) error {
	const radians = math.Pi / 180
	orbit := s.view()
	if c.Yaw != nil {
		orbit.Yaw = *c.Yaw * radians
	}
	if c.Pitch != nil {
		orbit.Pitch = *c.Pitch * radians
	}
	// A turn by nothing keeps the pitch within what an orbit allows.
	orbit = orbit.Turn(0, 0)
	box := s.cell(0, len(s.shown()))
	orbit = render.OverviewFrom(s.framed.Snapshot, box.W/box.H, orbit.Yaw, orbit.Pitch)
	if c.Zoom > 0 {
		orbit.Distance /= c.Zoom
	}
	if c.At != "" {
		world, _, _ := s.track().At(s.offset())
		place, err := Locate(world, c.At)
		if err != nil {
			return err
		}
		orbit.Target = render.VecOf(place.Pos)
	}
	s.orbit = &orbit
	return nil
}

// zoomAt moves the camera along the ray through a point of the screen, so that what is under the pointer stays under it.
func (s *Screen) zoomAt(x, y, notches float64) {
	before := s.view()
	after := before.Zoom(notches)
	count := len(s.shown())
	for i := range count {
		box := s.cell(i, count)
		if !box.Has(x, y) {
			continue
		}
		// The pointer's offset from the tile's middle is in picture heights, as Pan takes it.
		dx := (x - box.X - box.W/2) / box.H
		dy := (y - box.Y - box.H/2) / box.H
		shrink := 1 - after.Distance/before.Distance
		after.Target = before.Pan(-dx*shrink, -dy*shrink).Target
	}
	s.look(after)
}
