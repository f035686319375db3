package all_test

import (
	"slices"
	"testing"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/scenario"
)

// oracleSays plays a Case with its solutions and returns their words. Each must be right, and under a vocabulary must show no real name.
func oracleSays(t *testing.T, component play.Component, c play.Case) []string {
	t.Helper()
	game, err := component.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	e, _, err := game.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	var reals, aliases, said []string
	if e.Vocabulary() != nil {
		reals, aliases = e.Vocabulary().Renamed()
	}
	err = play.Solve(e, func(step episode.Transition) {
		verdict := step.Last().Answer
		if verdict == nil {
			return
		}
		said = append(said, step.Action.Say)
		if verdict.Outcome != judge.Right {
			t.Errorf("%q is %s: %s\ncase %s", step.Action.Say, verdict.Outcome, verdict.Reason, c)
		}
		for _, name := range words.Of(step.Action.Say).Find(slices.Concat(aliases, reals)) {
			if slices.Contains(reals, name) && !slices.Contains(aliases, name) {
				t.Errorf("%q shows %s\ncase %s", step.Action.Say, name, c)
			}
		}
	})
	if err != nil {
		t.Fatalf("%v\ncase %s", err, c)
	}
	return said
}

// The oracle takes the plain wording only when its own judge will not take a fuller one, so that must be rare.
func TestTheOracleIsRightAndVaried(t *testing.T) {
	const dialogues = 36
	for _, r := range scenario.Registered() {
		for _, component := range play.Components(r.Provider) {
			t.Run(component.Name(), func(t *testing.T) {
				t.Parallel()
				for _, randomized := range []bool{false, true} {
					var said []string
					for seed := range int64(dialogues) {
						if (component.Preset != nil || testing.Short()) && seed == 4 {
							break
						}
						c := play.NewCase(component.Name())
						c.Seed = seed
						c.Answers = true
						c.Faults = true
						c.Randomized = randomized
						said = append(said, oracleSays(t, component, c)...)
					}
					distinct := len(slices.Compact(slices.Sorted(slices.Values(said))))
					t.Logf("randomized %v: %d of %d distinct", randomized, distinct, len(said))
					if component.Definition != nil && 2*distinct < len(said) {
						t.Errorf("only %d of %d sayings are distinct", distinct, len(said))
					}
					if slices.Contains(said, "Understood.") {
						t.Error("a rule was not restated")
					}
				}
			})
		}
	}
}
