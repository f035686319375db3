package all_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/check"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenariotest"
)

// A few seeds keep this quick; CI runs the command itself on 300, with --thorough.
func TestExamplesAreSound(t *testing.T) {
	for _, r := range scenario.Registered() {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			scenariotest.Check(t, r.Provider, scenariotest.CheckOptions{Count: 8, Strict: true})
		})
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, r := range scenario.Registered() {
		b.Run(r.ID, func(b *testing.B) {
			job := check.Job(check.Settings{Count: check.DefaultCount, Checks: check.Names()}, play.Components(r.Provider))
			for b.Loop() {
				if _, err := check.Kind.Run(b.Context(), job, batch.Options{InProcess: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
