package check_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/check/corpus"
)

func TestCorpusFigure(t *testing.T) {
	for _, c := range corpus.All() {
		if c.Kind != "" {
			t.Logf("BROKEN %s %s: %s", c.Kind, c.Name, headlines(runFrom(t, 0, 60, c.Provider(true))))
		}
		if sound := headlines(runFrom(t, 0, 60, c.Provider(false))); sound != "" {
			t.Logf("SOUND %s %s: %s", c.Kind, c.Name, sound)
		}
	}
}
