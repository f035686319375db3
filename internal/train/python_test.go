//go:build peer || llm

package train_test

import (
	"os"
	"os/exec"
	"testing"
)

// python runs the interpreter that a variable names, and returns what it printed.
func python(t *testing.T, variable string, args ...string) string {
	t.Helper()
	interpreter := os.Getenv(variable)
	if interpreter == "" {
		t.Fatalf("%s is not set: see .ci/setup-trainers", variable)
	}
	out, err := exec.CommandContext(t.Context(), interpreter, append([]string{"-B"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}
