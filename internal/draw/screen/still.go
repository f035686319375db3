package screen

import (
	"image"

	"github.com/scenarios/scenarios/internal/record"
)

// Still returns a picture of the timeline's last frame.
func Still(timeline *record.Timeline, size image.Point) (image.Image, error) {
	s, err := forFile(timeline, size)
	if err != nil {
		return nil, err
	}
	return s.at(s.last()), nil
}
