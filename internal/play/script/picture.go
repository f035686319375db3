package script

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/scenarios/scenarios/internal/draw/screen"
	"github.com/scenarios/scenarios/internal/record"
)

// tracks returns an empty track for each environment in the picture.
// That is all of them or, if there are too many to show, the first of the selected ones.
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
		t.Close(e.Episode, e.turn, e.answers)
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
			t.Open(e.Episode, e.answers)
		}
	}
	return func() {
		for _, t := range tracks {
			e := &s.envs[t.Env]
			t.Close(e.Episode, e.turn, e.answers)
		}
		s.Timeline.Add(record.Mark{Label: moves[0].turn.Line(), Tracks: tracks, Lead: moves[0].env})
	}
}

// shot is what a screenshot command asks for.
type shot struct {
	path   string
	size   image.Point
	camera screen.Camera
}

// parseScreenshot reads "FILE.png [WIDTHxHEIGHT] [CAMERA]". The file's name may hold spaces.
func parseScreenshot(rest string) (shot, error) {
	var words []string
	for !strings.EqualFold(filepath.Ext(Path(rest)), ".png") {
		gap := strings.LastIndexAny(rest, " \t")
		if gap < 0 {
			return shot{}, errors.New("write screenshot FILE.png, or with a size and a camera, as in screenshot FILE.png 800x600 top")
		}
		words = append(words, rest[gap+1:])
		rest = strings.TrimSpace(rest[:gap])
	}
	wanted := shot{path: Path(rest), size: image.Pt(1280, 800)}
	for _, word := range slices.Backward(words) {
		var err error
		if unicode.IsDigit(rune(word[0])) {
			wanted.size, err = screen.ParseSize(word)
		} else {
			err = wanted.camera.Set(word)
		}
		if err != nil {
			return shot{}, err
		}
	}
	return wanted, nil
}

func (s *Session) screenshot(out *Output, rest string) error {
	wanted, err := parseScreenshot(rest)
	if err != nil {
		return err
	}
	if wanted.camera.At != "" {
		world, err := s.envs[s.selected[0]].Picture()
		if err != nil {
			return s.authorError(s.selected[0], err)
		}
		wanted.camera.At = s.realName(world, wanted.camera.At)
	}
	var now record.Timeline
	label := "start"
	if e := &s.envs[s.selected[0]]; e.acted {
		label = e.label
	}
	s.still(&now, label)
	if err := screen.WritePNG(wanted.path, &now, wanted.size, wanted.camera); err != nil {
		return err
	}
	out.line(fmt.Sprintf("SAVED: a %dx%d picture to %s", wanted.size.X, wanted.size.Y, wanted.path))
	return nil
}
