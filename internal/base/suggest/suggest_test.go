package suggest_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/base/suggest"
)

func TestUnknown(t *testing.T) {
	known := []string{"press_button", "take"}
	for name, want := range map[string]string{
		"pres_buton": `unknown tool "pres_buton": did you mean press_button? Known: press_button, take`,
		"TAKE":       `unknown tool "TAKE": did you mean take? Known: press_button, take`,
		"wash":       `unknown tool "wash" (known: press_button, take)`,
	} {
		if got := suggest.Unknown("tool", name, known); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}
