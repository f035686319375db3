package scenariotest_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenariotest"
)

// A failing subtest can be watched only from outside, so the test runs itself as a child.
func TestSkillTests(t *testing.T) {
	if dir := os.Getenv("SKILL_TESTS_DIR"); dir != "" {
		echo := func(_ context.Context, prompt string) (string, error) { return prompt, nil }
		scenariotest.SkillTests(t, dir, echo, scenariotest.SkillTestOptions{IDPrefix: "echo"})
		return
	}
	dir := t.TempDir()
	for _, step := range []struct {
		cases, mode, want string
		passes            bool
	}{
		{`[{"input": "a"}]`, "", "no case of", false},
		{`[{"input": "a"}, {}]`, "", "case 1: a case needs", false},
		{`[{"input": "a", "expected": {"contains": "b"}}]`, "record", "--- FAIL: TestSkillTests/echo/case-0", false},
		{`[{"input": "a"}]`, "record", "RECORDED", true},
		{`[{"input": "b"}, {"input": "a"}]`, "", "--- PASS: TestSkillTests/echo/case-1", false},
		{`[{"input": "b"}]`, "update", "belongs to no case", true},
		{`[{"input": "b"}, {"input": "a"}]`, "", "similarity 1.0000", true},
	} {
		if err := os.WriteFile(filepath.Join(dir, "tests.json"), []byte(step.cases), 0o644); err != nil {
			t.Fatal(err)
		}
		child := exec.Command(os.Args[0], "-test.run=^TestSkillTests$", "-test.v")
		child.Env = append(os.Environ(), "SKILL_TESTS_DIR="+dir, "SCENARIOS_SNAPSHOTS="+step.mode, "GORACE=atexit_sleep_ms=0")
		if out, err := child.CombinedOutput(); (err == nil) != step.passes || !strings.Contains(string(out), step.want) {
			t.Errorf("%+v: %v\n%s", step, err, out)
		}
	}
}
