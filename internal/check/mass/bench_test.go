package mass_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/check/mass"
	"github.com/scenarios/scenarios/internal/play"

	_ "github.com/scenarios/scenarios/examples/pressbutton"
	_ "github.com/scenarios/scenarios/examples/warehouse"
)

// BenchmarkMass is what a worker does for each task: sample, validate, hash and tally.
func BenchmarkMass(b *testing.B) {
	for _, name := range []string{"press_button.Definition", "warehouse_sorting.SimpleSortingDefinition"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			if _, err := mass.Kind.Run(b.Context(), mass.Settings{Case: play.NewCase(name)}.Job(b.N), batch.Options{InProcess: true}); err != nil {
				b.Fatal(err)
			}
		})
	}
}
