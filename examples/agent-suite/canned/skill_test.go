package main

import (
	"context"
	"testing"

	"github.com/scenarios/scenarios/scenariotest"
)

// The same cases and baselines as `scenarios test-agent` with --command, in go test.
func TestSkill(t *testing.T) {
	const dir = "../testing-buttons"
	run := func(_ context.Context, prompt string) (string, error) { return answer(dir, prompt, func(string) {}) }
	scenariotest.SkillTests(t, dir, run, scenariotest.SkillTestOptions{Runner: "command"})
}
