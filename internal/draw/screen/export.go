package screen

import (
	"cmp"
	"context"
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
	s.Advance(0)
	if len(s.marks) == 0 {
		return nil, errors.New("nothing has been recorded")
	}
	s.Resize(size.X, size.Y, 1)
	return s, nil
}

// at draws a frame smoothly.
func (s *Screen) at(frame int) *image.RGBA {
	s.seek(frame)
	s.dirty = true
	s.still = settleTime
	return s.Draw()
}

// WritePNG writes a picture of the timeline's last frame.
func WritePNG(path string, timeline *record.Timeline, size image.Point, camera Camera) error {
	s, err := forFile(timeline, size)
	if err != nil {
		return err
	}
	if camera != (Camera{}) {
		s.seek(s.last())
		if err := s.aim(camera); err != nil {
			return err
		}
	}
	return textfile.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, s.at(s.last())) })
}

// maxGIFFrames bounds a GIF's time and memory. A longer run is played faster.
const maxGIFFrames = 600

// WriteGIF writes the timeline as a film that loops, at ten frames a second, resting on each call's outcome.
// If ctx ends first, the file is left as it was.
func WriteGIF(ctx context.Context, path string, timeline *record.Timeline, size image.Point) error {
	s, err := forFile(timeline, size)
	if err != nil {
		return err
	}
	frames := s.storyboard()
	var colors histogram
	// The palette is chosen from a few frames spread over the film.
	stride := len(frames)/6 + 1
	for i := 0; i < len(frames); i += stride {
		colors.add(s.at(frames[i]))
	}
	colors.add(s.at(s.last()))
	film := newFilm(colors.palette(green, amber, red, blue))
	for _, frame := range frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		const delay = 2 * frameTime
		picture := s.at(frame)
		switch frame {
		case s.last():
			film.add(picture, 2500*time.Millisecond)
		case s.mark().Last:
			film.add(picture, 8*delay)
		default:
			film.add(picture, delay)
		}
	}
	return textfile.WriteFunc(path, func(w io.Writer) error {
		return cmp.Or(gif.EncodeAll(w, &film.gif), ctx.Err())
	})
}

// storyboard returns the frames of a film: every second one or fewer, and the outcomes of the calls.
func (s *Screen) storyboard() []int {
	const half = maxGIFFrames / 2
	outcomes := min(len(s.marks), half)
	var frames []int
	for i := range outcomes {
		frames = append(frames, s.marks[(i+1)*len(s.marks)/outcomes-1].Last)
	}
	stride := max(2, (s.last()-s.first())/(maxGIFFrames-outcomes)+1)
	for frame := s.first(); frame < s.last(); frame += stride {
		frames = append(frames, frame)
	}
	slices.Sort(frames)
	return slices.Compact(frames)
}
