//go:build llm

package train_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	trl      = "SCENARIOS_TRL_PYTHON"
	examples = "../../examples/trl"
)

// train runs an example for two steps on the smallest chat model.
func train(t *testing.T, example string, args ...string) string {
	t.Helper()
	own := []string{filepath.Join(examples, example), "--model", "HuggingFaceTB/SmolLM2-135M-Instruct", "--steps", "2", "--out", t.TempDir()}
	return python(t, trl, append(own, args...)...)
}

func TestTRLFineTunesOnAnExport(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows")
	run(t, "export my_buttons.ButtonSequence --count 2", "--out", path)
	out := train(t, "sft.py", path)
	if !regexp.MustCompile(`trained for 2 steps, with a loss of \d+\.\d*[1-9]`).MatchString(out) {
		t.Error(out)
	}
}

func TestTRLRunsGRPOOnAServer(t *testing.T) {
	url := startServer(t, "my_buttons.ButtonSequence").url
	// So small a model seldom calls a tool, so the way from a call to a reward is played by a script first.
	if out := python(t, trl, "testdata/peer/play_trl_environment.py", examples, url); !strings.Contains(out, "reward 1.0") {
		t.Error(out)
	}
	out := train(t, "grpo.py", url, "--tasks", "2", "--generations", "2", "--tokens", "16")
	if !strings.Contains(out, "trained for 2 steps, with a mean reward of ") {
		t.Error(out)
	}
}
