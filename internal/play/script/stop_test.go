package script_test

import (
	"context"
	"errors"
	"io"
	"testing"

	_ "github.com/scenarios/scenarios/examples/pressbutton"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
)

// stopsAfter is a context that is done once it has been asked so many times.
type stopsAfter struct {
	context.Context
	asks int
}

func (c *stopsAfter) Err() error {
	c.asks--
	if c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAStoppedSolveIsTakenBackAndTheSessionGoesOn(t *testing.T) {
	s := script.New(script.Options{Out: io.Discard, Notices: io.Discard, Open: func(*play.Case) (*play.Game, error) {
		return play.Open(play.NewCase("press_button.ButtonPressPreset2"))
	}})
	if err := s.Start(nil); err != nil {
		t.Fatal(err)
	}
	err := s.ExecContext(&stopsAfter{Context: t.Context(), asks: 3}, "solve")
	if stage := s.Episode(0).Index(); !errors.Is(err, context.Canceled) || stage != 0 {
		t.Fatalf("got %v, at stage %d", err, stage)
	}
	if err := s.Exec("solve"); err != nil || !s.Episode(0).Finished() {
		t.Errorf("the next solve gave %v, at stage %d", err, s.Episode(0).Index())
	}
}
