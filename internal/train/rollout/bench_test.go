package rollout_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/train/rollout"

	_ "github.com/scenarios/scenarios/examples/buttons"
)

// BenchmarkEpisode is a worker's part of a reset and three steps.
func BenchmarkEpisode(b *testing.B) {
	c := play.NewCase("my_buttons.ButtonSequence")
	c.Answers = true
	b.ReportAllocs()
	for ; b.Loop(); c.Task++ {
		game, err := play.Open(c)
		if err != nil {
			b.Fatal(err)
		}
		episode, step, err := rollout.Start(game)
		for _, text := range []string{
			`{"calls":[{"tool":"press_button","arguments":{"id":"sw0"}}]}`,
			`{"calls":[{"tool":"press_button","arguments":{"id":"sw1"}}]}`,
			`{"say":"Done."}`,
		} {
			if err != nil || len(step.JSON()) == 0 {
				b.Fatal(err)
			}
			action, _ := rollout.ParseAction([]byte(text))
			step, err = episode.Step(action)
		}
		if !step.Observation.Success {
			b.Fatalf("%s", step.JSON())
		}
	}
}
