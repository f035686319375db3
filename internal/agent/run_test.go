package agent_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/report"
)

// saying is a runner that gives its answers in turn, and then the last again.
func saying(answers ...string) agent.Runner {
	next := 0
	return agent.Runner{Spec: runner.Spec{Name: "r"}, Runner: runner.Func(func(ctx context.Context, _ string) (string, error) {
		answer := answers[min(next, len(answers)-1)]
		switch next++; answer {
		case "hang":
			<-ctx.Done()
			return "", ctx.Err()
		case "down":
			return "", blame.Unreachable(errors.New("no route"))
		}
		return answer, nil
	})}
}

// letters embeds text as its counts of a, b and c.
type letters struct{}

func (letters) Name() string                               { return "letters" }
func (letters) Fits(context.Context, string) (bool, error) { return true, nil }
func (letters) Embed(_ context.Context, text string) (v []float32, _ error) {
	for _, c := range "abc" {
		v = append(v, float32(strings.Count(text, string(c))))
	}
	return v, nil
}

type outcome struct {
	*agent.Summary
	text string
}

func runSuite(t *testing.T, s *suite.Suite, o agent.Options, runners ...agent.Runner) outcome {
	t.Helper()
	t.Setenv("CODEX_SANDBOX_NETWORK_DISABLED", "")
	prepared, err := agent.Prepare(t.Context(), s, runners, o)
	if err != nil {
		t.Fatal(err)
	}
	summary, err := prepared.All(t.Context(), s.Cases)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := summary.Report().Write(&text, report.Text); err != nil {
		t.Fatal(err)
	}
	return outcome{summary, text.String()}
}

func run(t *testing.T, text string, o agent.Options, runners ...agent.Runner) outcome {
	t.Helper()
	s, err := suite.Parse(filepath.Join(t.TempDir(), "s.yaml"), []byte(text), "")
	if err != nil {
		t.Fatal(err)
	}
	if o.Parallel = 1; o.Embedder == nil {
		o.Embedder = letters{}
	}
	return runSuite(t, s, o, runners...)
}

func (o outcome) want(t *testing.T, code int, parts ...string) {
	t.Helper()
	want := []blame.Cause{blame.Nothing, blame.Failure, blame.Input, blame.Connection}[code]
	if got := blame.Of(o.Err()); got != want {
		t.Errorf("the cause is %s, want %s:\n%s", got, want, o.text)
	}
	for _, part := range parts {
		if !strings.Contains(o.text, part) {
			t.Errorf("%s\nlacks %s", o.text, part)
		}
	}
}

const wantsA = "[{prompt: p, expect: {contains: a}}]"

func TestVerdicts(t *testing.T) {
	var none agent.Options
	run(t, "[{prompt: p, expect: {contains: [a, b], matches: c, judge: kind}}]", none, saying("a")).
		want(t, 1, `1. the output does not contain "b"`, "2. the output does not match /c/", "not evaluated, since prose needs a judge")
	run(t, "[{prompt: p, expect: {judge: kind}}, {prompt: q}]", none, saying("a")).want(t, 1, "0 passed, 2 not evaluated")
	run(t, "[{prompt: p, forbid: a}]", none, saying("")).want(t, 1, "the agent gave no answer")
	run(t, wantsA, none, saying("down")).want(t, 3, "ERROR", "no route")
	run(t, wantsA, agent.Options{Override: suite.Settings{Timeout: time.Millisecond}}, saying("hang")).want(t, 1, "timeout of 1ms")

	for _, answer := range []string{"b", "down"} {
		floor := saying(answer)
		floor.Spec = runner.Spec{Name: "floor", Ungated: true}
		run(t, wantsA, none, saying("a"), floor).want(t, 0, "floor (not gating): 0 passed")
		run(t, wantsA, none, floor).want(t, 1)
	}
}

func TestRepeatsAndRetries(t *testing.T) {
	repeat := agent.Options{Override: suite.Settings{Repeat: 4}}
	run(t, wantsA, repeat, saying("a", "b", "a")).want(t, 1, "3 of 4 (95% interval 30% to 95%)")
	run(t, "[{prompt: p, pass_rate: 0.75, expect: a}]", repeat, saying("a", "b", "a")).want(t, 0, "3 of 4")
	repeat.Retries, repeat.Artifacts = 1, t.TempDir()
	run(t, wantsA, repeat, saying("a", "b", "a", "down", "a")).want(t, 0, "4 of 4", "6 tries in all")
	if text, err := os.ReadFile(filepath.Join(repeat.Artifacts, "s/case-0/r/repeat-2-retry-1/transcript.txt")); string(text) != "user:    p\nagent:   a\n" {
		t.Errorf("%q, %v", text, err)
	}
}

func TestSnapshotLife(t *testing.T) {
	check := agent.Options{Baselines: t.TempDir()}
	record, update := check, check
	record.Mode, update.Mode = agent.Record, agent.Update
	const two = "[{prompt: p, expect: a}, {prompt: q}]"

	run(t, two, record, saying("b", "ccc")).want(t, 1, "1 failed, 1 recorded")
	run(t, two, check, saying("aaa", "ccc")).want(t, 1, "has no baseline") // the bad output was not recorded
	run(t, two, update, saying("aaa", "cccc")).want(t, 0, "1 passed, 1 recorded")
	for range 2 { // a failure moves neither the threshold nor the baseline
		run(t, two, check, saying("aaaab", "c. bb")).
			want(t, 1, "similarity 0.9701", "similarity 0.4472 is under the threshold 0.85", ":\n          ccc\n", "now:\n          c. bb", "+ bb (0.00)")
	}
	run(t, "[{prompt: q, threshold: 0.4}]", check, saying("c. bb")).want(t, 0, "ORPHAN", "p-")
	run(t, "[{prompt: new, snapshot: false, expect: b}, {prompt: p}, {prompt: q}]", check, saying("b", "aaa", "ccc")).want(t, 0, "3 passed")

	other := saying("a")
	other.Spec.Name = "other"
	run(t, two, check, other).want(t, 0, "no baseline was compared")
}

func TestSamplesAndExtract(t *testing.T) {
	check := agent.Options{Baselines: t.TempDir()}
	record := check
	record.Mode = agent.Record
	const file = "[{prompt: p, samples: 2, extract: '<(.*)>', forbid: x}]"
	run(t, file, record, saying("ccc <a>", "<b>")).want(t, 0)
	run(t, file, check, saying("<ab> cccccc")).want(t, 0, "similarity 1.0000")
	run(t, file, check, saying("<a>")).want(t, 1, "similarity 0.7071")
	run(t, file, check, saying("<a>", "<b> x")).want(t, 1, `contains "x"`)
	run(t, file, check, saying("ab")).want(t, 1, "nothing that matches")
}

func TestTheExampleSuite(t *testing.T) {
	s, err := suite.Load("../../examples/agent-suite/suite.yaml", "")
	if err != nil || s.Warnings != nil {
		t.Fatal(s, err)
	}
	runners, err := agent.Choice{}.Runners(s.Runners, config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	got := runSuite(t, s, agent.Options{}, runners...)
	got.want(t, 0, "canned: 3 passed", "oracle: 3 passed", "idle (not gating): 0 passed", fmt.Sprint(len(s.Cases), " failed"))
	if strings.Contains(got.text, "not evaluated") {
		t.Error(got.text)
	}
}
