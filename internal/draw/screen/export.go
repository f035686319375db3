package screen

import (
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/record"
)

// ParseSize reads a picture's size, such as 1280x800.
func ParseSize(text string) (image.Point, error) {
	var size image.Point
	if _, err := fmt.Sscanf(strings.ToLower(text)+"\n", "%dx%d\n", &size.X, &size.Y); err != nil {
		return size, fmt.Errorf("%q is not a size such as 1280x800", text)
	}
	if size.X < MinWidth || size.Y < MinHeight || max(size.X, size.Y) > MaxSide {
		return size, fmt.Errorf("the size %s is not between %dx%d and %dx%d", text, MinWidth, MinHeight, MaxSide, MaxSide)
	}
	return size, nil
}

// forFile returns a screen with no controls on it.
func forFile(timeline *record.Timeline, size image.Point) (*Screen, error) {
	s := &Screen{timeline: timeline, env: noEnv, forFile: true}
	if s.Advance(0); len(s.marks) == 0 {
		return nil, errors.New("nothing has been recorded")
	}
	s.Resize(size.X, size.Y, 1)
	return s, nil
}

// at draws a frame smoothly.
func (s *Screen) at(frame int) *image.RGBA {
	s.seek(frame)
	s.dirty, s.still = true, settleTime
	return s.Draw()
}

// WritePNG writes a picture of the timeline's last frame.
func WritePNG(path string, timeline *record.Timeline, size image.Point) error {
	s, err := forFile(timeline, size)
	if err != nil {
		return err
	}
	return textfile.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, s.at(s.last())) })
}

// maxGIFFrames bounds a GIF's time and memory. A longer run is played faster.
const maxGIFFrames = 600

// WriteGIF writes the timeline as a film that loops, at ten frames a second, resting on each call's outcome.
func WriteGIF(path string, timeline *record.Timeline, size image.Point) error {
	s, err := forFile(timeline, size)
	if err != nil {
		return err
	}
	frames := s.storyboard()
	var colors histogram
	for i, stride := 0, len(frames)/6+1; i < len(frames); i += stride {
		colors.add(s.at(frames[i]))
	}
	colors.add(s.at(s.last()))
	film := newFilm(colors.palette(green, amber, red, blue))
	for _, frame := range frames {
		delay := 2 * frameTime
		if picture := s.at(frame); frame == s.last() {
			film.add(picture, 2500*time.Millisecond)
		} else if frame == s.mark().Last {
			film.add(picture, 8*delay)
		} else {
			film.add(picture, delay)
		}
	}
	return textfile.WriteFunc(path, func(w io.Writer) error { return gif.EncodeAll(w, &film.gif) })
}

// storyboard returns the frames of a film: every second one or fewer, and the outcomes of the calls.
func (s *Screen) storyboard() []int {
	const half = maxGIFFrames / 2
	outcomes := min(len(s.marks), half)
	var frames []int
	for i := range outcomes {
		frames = append(frames, s.marks[(i+1)*len(s.marks)/outcomes-1].Last)
	}
	for frame := s.first(); frame < s.last(); frame += max(2, (s.last()-s.first())/(maxGIFFrames-outcomes)+1) {
		frames = append(frames, frame)
	}
	slices.Sort(frames)
	return slices.Compact(frames)
}
