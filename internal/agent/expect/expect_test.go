package expect_test

import (
	"context"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/runner"
)

func evidence() expect.Evidence {
	s := &runner.Session{Observed: true}
	s.Log(runner.SkillLoaded, "greet")
	s.Log(runner.FileRead, `C:\greet\references\names.md`)
	s.Log(runner.Command, `/bin/bash -lc 'cat notes.md && git status'`)
	s.Log(runner.ToolCall, `panda.press_button(id="sw1.5", hard=true)`)
	s.Log(runner.ToolCall, "look()")
	return expect.Evidence{Session: s, OverTarget: "stage 0 took 2 calls",
		Output: "Gru\u0308ße. Never run\nrm -rf\n```sh\n# plan\n$ app open \\\n  --new\n2. app close-all; app log | less\n```"}
}

// Each case is checked both ways, so no kind can pass or fail regardless.
func TestKinds(t *testing.T) {
	for _, c := range []struct {
		kind   expect.Kind
		values string
		holds  bool
	}{
		{expect.Finished, "", true}, {expect.WithinTarget, "", false},
		{expect.Contains, "GRÜSSE", true}, {expect.Contains, "bye", false},
		{expect.Matches, `(?m)^rm -\w+$`, true}, {expect.Matches, "never", false}, {expect.Equals, "Grüße.", false},
		{expect.Skill, "greet", true}, {expect.Skill, "gree", false},
		{expect.Reference, "references/names.md", true}, {expect.Reference, "notes.md", true}, {expect.Reference, "ames.md", false},
		{expect.Tool, "press_button", true}, {expect.Tool, "press", false}, {expect.Tool, "panda.press_button", true}, {expect.Tool, "left.press_button", false},
		{expect.Tool, "press_button(id='sw1.5',hard=true)", true}, {expect.Tool, "press_button(id=sw1.5*)", true}, {expect.Tool, "press_button(id=sw2*)", false},
		{expect.ToolOrder, "press_button|look", true}, {expect.ToolOrder, "look|press_button", false}, {expect.ToolOrder, "look|look", false},
		{expect.OnlyTools, "look|press_button", true}, {expect.OnlyTools, "look", false},
		{expect.Command, "app open --new", true}, {expect.Command, "app close", false}, {expect.Command, "rm", false}, {expect.Command, "git status", true},
		{expect.CommandOrder, "cat|app * --new|app log|less", true}, {expect.CommandOrder, "app log|app open", false},
	} {
		for _, not := range []bool{false, true} {
			e := expect.Expectation{Kind: c.kind, Not: not, Values: strings.Split(c.values, "|")}
			got, err := e.Check(t.Context(), evidence(), nil)
			if want := map[bool]expect.Status{true: expect.Passed, false: expect.Failed}[c.holds != not]; err != nil || got.Status != want {
				t.Errorf("%s: %+v, %v", e, got, err)
			}
		}
	}
}

func TestWhatCannotBeSeenIsNotEvaluated(t *testing.T) {
	for _, kind := range []expect.Kind{expect.Skill, expect.Reference, expect.Tool, expect.Prose, expect.Unsupported} {
		e := expect.Expectation{Kind: kind, Not: true, Values: []string{"x"}}
		if got, err := e.Check(t.Context(), expect.Evidence{Session: &runner.Session{}}, nil); err != nil || got.Status != expect.NotEvaluated {
			t.Errorf("%s: %+v, %v", e, got, err)
		}
	}
}

type judge string

func (j judge) Ask(_ context.Context, _, question string) (string, error) {
	if !strings.Contains(question, "is polite") || !strings.Contains(question, "press_button") {
		return "", nil
	}
	return string(j), nil
}

func TestJudge(t *testing.T) {
	for answer, want := range map[judge]expect.Status{
		"**Pass**: it is": expect.Passed, "FAIL: it would pass if": expect.Failed, "Passable": expect.NotEvaluated, "": expect.NotEvaluated,
	} {
		got, err := expect.Expectation{Kind: expect.Prose, Values: []string{"is polite"}}.Check(t.Context(), evidence(), answer)
		if err != nil || got.Status != want {
			t.Errorf("%q: %+v, %v", answer, got, err)
		}
	}
}
