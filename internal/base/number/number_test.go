package number_test

import (
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/base/number"
)

func TestUnpad(t *testing.T) {
	for text, want := range map[string]string{
		"010": "10", "08": "8", "-007": "-7", "000": "0", "0": "0", "100": "100", "0_10": "10",
		"00.5": "0.5", "0.05": "0.05", "0x10": "0x10", "007a": "007a", "": "",
	} {
		if got := number.Unpad(text); got != want {
			t.Errorf("Unpad(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTimeout(t *testing.T) {
	for text, want := range map[string]time.Duration{"010": 10 * time.Second, "0.5": 500 * time.Millisecond, "2m": 2 * time.Minute} {
		if got, err := number.Timeout(text); got != want || err != nil {
			t.Errorf("Timeout(%q) = %v, %v, want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "0", "-1s", "soon", "NaN", "1e99"} {
		if got, err := number.Timeout(text); err == nil {
			t.Errorf("Timeout(%q) = %v, want an error", text, got)
		}
	}
}
