package script

import (
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/draw/screen"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/record"
)

// stillPatience is how long Still waits for an author's code, which may never return.
const stillPatience = 20 * time.Second

// Still plays a saved script in this process, and returns a picture of where it ends or fails, for a report.
// It returns nil if the script cannot be played.
func Still(text string) image.Image {
	ctx, cancel := context.WithTimeout(context.Background(), stillPatience)
	defer cancel()
	drawn := make(chan image.Image, 1)
	go func() {
		picture, _ := playAndDraw(ctx, text) // the report does without
		drawn <- picture
	}()
	select {
	case picture := <-drawn:
		return picture
	case <-ctx.Done():
		return nil
	}
}

func playAndDraw(ctx context.Context, text string) (picture image.Image, err error) {
	defer source.Catch(&err)
	s := New(Options{Out: io.Discard, Notices: io.Discard, Context: ctx, Open: func(header *play.Case) (*play.Game, error) {
		if header == nil {
			return nil, errors.New("the script has no case line")
		}
		return play.Open(*header)
	}})
	// The script may be in a folder that someone else sent, so it may write no file.
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		st, _ := s.parse(line)
		return st.command != nil && (st.command.name == "save" || st.command.name == "screenshot")
	})
	err = s.RunText("script", strings.Join(lines, "\n"))
	if s.game == nil || err != nil && !blame.IsFailure(err) {
		return nil, err
	}
	label := "start"
	if e := &s.envs[s.selected[0]]; e.acted {
		label = e.label
	}
	var now record.Timeline
	s.still(&now, label)
	return screen.Still(&now, image.Pt(800, 500))
}
