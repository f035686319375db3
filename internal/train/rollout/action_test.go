package rollout_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/train/rollout"
)

// FuzzAction holds that any bytes are either refused, or played to an observation. None may look like a fault of the author's.
func FuzzAction(f *testing.F) {
	f.Add(`{"calls":[{"tool":"press_button","arguments":{"id":"sw0"},"robot":"panda"}]}`)
	f.Add(`{"calls":[{"tool":"say","arguments":"{\"a\":[1e999,{\"\":null}]}"},{"tool":"resume"}]}`)
	f.Add(`{"say":"\ud800","calls":[]}`)
	f.Add(`{"say":""} {}`)
	c := play.NewCase("my_buttons.ButtonSequence")
	c.Answers = true
	game, err := play.Open(c)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		episode, step, err := rollout.Start(game)
		if err != nil {
			t.Fatal(err)
		}
		action, err := rollout.ParseAction([]byte(text))
		if err == nil {
			step, err = episode.Step(action)
		}
		if err != nil && !errors.Is(err, rollout.ErrAction) || err == nil && !json.Valid(step.JSON()) {
			t.Errorf("got %v, and %s", err, step.JSON())
		}
	})
}
