package script

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/draw/screen"
	"github.com/scenarios/scenarios/internal/record"
)

// tracks returns an empty track for each environment in the picture: all, or past the limit the first selected ones.
func (s *Session) tracks() []*record.Track {
	shown := s.selected[:min(len(s.selected), record.MaxTracks)]
	if len(s.envs) <= record.MaxTracks {
		shown = everyone(len(s.envs))
	}
	tracks := make([]*record.Track, len(shown))
	for k, i := range shown {
		tracks[k] = &record.Track{Env: i, SkipsText: !s.game.Case.Answers}
	}
	return tracks
}

// still adds a mark of how the environments stand to a timeline, if there is one.
func (s *Session) still(timeline *record.Timeline, label string) {
	if timeline == nil {
		return
	}
	tracks := s.tracks()
	for _, t := range tracks {
		e := &s.envs[t.Env]
		t.Close(e.Episode, e.turn)
	}
	timeline.Add(record.Mark{Label: label, Tracks: tracks, Lead: s.selected[0]})
}

// film starts to record a step, if anyone watches. The function that it returns makes the mark.
func (s *Session) film(moves []move) (finish func()) {
	if s.Timeline == nil {
		return func() {}
	}
	tracks := s.tracks()
	for _, t := range tracks {
		if e := &s.envs[t.Env]; slices.ContainsFunc(moves, func(m move) bool { return m.env == t.Env }) {
			t.Open(e.Episode)
		}
	}
	return func() {
		for _, t := range tracks {
			e := &s.envs[t.Env]
			t.Close(e.Episode, e.turn)
		}
		s.Timeline.Add(record.Mark{Label: moves[0].turn.Line(), Tracks: tracks, Lead: moves[0].env})
	}
}

// parseScreenshot reads "FILE.png [WIDTHxHEIGHT]".
func parseScreenshot(rest string) (path string, size image.Point, err error) {
	isPNG := func(text string) bool { return strings.EqualFold(filepath.Ext(Path(text)), ".png") }
	if isPNG(rest) {
		return Path(rest), image.Pt(1280, 800), nil
	}
	last := strings.LastIndexAny(rest, " \t")
	if path = strings.TrimSpace(rest[:max(last, 0)]); !isPNG(path) {
		return "", size, errors.New("write screenshot FILE.png, or screenshot FILE.png 800x600")
	}
	size, err = screen.ParseSize(rest[last+1:])
	return Path(path), size, err
}

func (s *Session) screenshot(out *Output, rest string) error {
	path, size, err := parseScreenshot(rest)
	if err != nil {
		return err
	}
	var now record.Timeline
	label := "start"
	if e := &s.envs[s.selected[0]]; e.acted {
		label = e.label
	}
	s.still(&now, label)
	if err := screen.WritePNG(path, &now, size); err != nil {
		return err
	}
	out.line(fmt.Sprintf("SAVED: a %dx%d picture to %s", size.X, size.Y, path))
	return nil
}
