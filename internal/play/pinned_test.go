package play_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"

	_ "github.com/scenarios/scenarios/examples/buttons"
	_ "github.com/scenarios/scenarios/examples/pressbutton"
)

// A stored Case is only a seed and some counters, so what they stand for must be the same on every platform and in every release.
// If this fails, mend the code and not the file.
func TestOneSeedIsPinned(t *testing.T) {
	var got strings.Builder
	for purpose := stream.Start; purpose <= stream.Vocabulary; purpose++ {
		r := stream.New(purpose, 42, 1)
		fmt.Fprintln(&got, "stream", purpose, r.Uint64(), r.IntN(1000), r.Float64())
	}
	for n, name := range []string{"my_buttons.Definition", "my_buttons.Definition", "press_button.Definition", "press_button.Definition"} {
		c := play.NewCase(name)
		c.Seed, c.Task, c.Faults, c.Randomized, c.Answers = 42, n, true, true, true
		game, err := play.Open(c)
		if err != nil {
			t.Fatal(err)
		}
		e, _, err := game.Start(1)
		if err != nil {
			t.Fatal(err)
		}
		button, _ := e.View().World.Body("sw0")
		fmt.Fprintf(&got, "\n%s task %d: sw0 at %.3f, %.3f\n%v\n", name, n, button.Pos[0], button.Pos[1], game.Chain.Draws)
		err = play.Solve(e, func(turn episode.Transition) {
			step := turn.Action
			// The oracle's wording may change between releases, so only the kind of answer is pinned.
			if step.Say != "" {
				step.Say = "Done."
				if stage := game.Task.Stages[turn.From]; stage.IsText() {
					step.Say = stage.Answer.Example()
				}
			}
			fmt.Fprintln(&got, turn.Last().Stage, step, turn.OK())
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile("testdata/seed42.txt")
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r", ""), got.String()); diff != "" {
		t.Error(err, diff)
	}
}
