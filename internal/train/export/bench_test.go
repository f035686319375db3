package export_test

import (
	"io"
	"testing"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/train/export"

	_ "github.com/scenarios/scenarios/examples/laundry"
)

func BenchmarkLaundryDialogue(b *testing.B) {
	c := play.NewCase("laundry.MainDefinition")
	c.Answers = true
	c.Faults = true
	b.ReportAllocs()
	job := export.Settings{Case: c, Format: export.TRL}.Job(b.N)
	report, err := export.Kind.Run(b.Context(), job, batch.Options{InProcess: true, Output: io.Discard})
	if err != nil || report.Outcomes[0].Tally.Rows != b.N {
		b.Fatal(err, report.Outcomes[0].Tally)
	}
}
