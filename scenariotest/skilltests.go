package scenariotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/runner"
	cases "github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/config"
)

// SkillTestOptions adjust [SkillTests]. A zero field leaves the choice to the cases' file, and then to the default.
type SkillTestOptions struct {
	// Threshold is the lowest similarity to the baseline that passes. The default is 0.85.
	Threshold float64
	// Samples is how many answers are taken for each case, and compared by their centroid. The default is 1.
	Samples int
	// Extract picks the part of an answer that the baseline keeps: its first group, or else its match.
	Extract *regexp.Regexp
	// Timeout ends the context that run receives. The default is five minutes.
	Timeout time.Duration
	// IDPrefix replaces the skill's name in labels and baselines.
	IDPrefix string
	// Runner is the name that baselines are kept under. The default is "go".
	Runner string
	// Baselines is their folder. The default is under baselines/, beside the cases.
	Baselines string
	// Config is the config file that names the judge of prose expectations. The default is ./config.yaml, if there is one.
	Config string
}

// SkillTests runs each case of the skill in dir, from its tests.json or evals/evals.json, as a subtest, just as
// `scenarios test-agent` does. run answers a prompt with the skill loaded.
//
// SCENARIOS_SNAPSHOTS=record writes the baselines, and SCENARIOS_SNAPSHOTS=update rewrites those that fail or are missing.
// Once there are baselines, each answer is compared with its own by meaning; the first answer that differs fetches the encoder.
// A case in which nothing could be evaluated is skipped, and the test fails if no case passes.
func SkillTests(t *testing.T, dir string, run func(ctx context.Context, prompt string) (string, error), options SkillTestOptions) {
	t.Helper()
	rn := agent.Runner{Spec: runner.Spec{Name: cmp.Or(options.Runner, "go")}, Runner: runner.Func(run)}
	s, prepared, err := options.prepare(t.Context(), dir, rn)
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range s.Warnings {
		t.Log("warning:", warning)
	}
	for _, path := range prepared.Orphans() {
		t.Logf("%s belongs to no case", path)
	}
	ran := false
	passed := false
	for _, c := range s.Cases {
		t.Run(c.Label, func(t *testing.T) {
			ran = true
			res, err := prepared.One(t.Context(), c, rn)
			if err != nil {
				t.Fatal(err)
			}
			switch text := res.Headline() + "\n" + res.Detail(); res.Status {
			case agent.Passed, agent.Recorded:
				passed = true
				t.Log(text)
			case agent.Skipped, agent.NotEvaluated:
				t.Skip(text)
			default:
				t.Error(text)
			}
		})
	}
	if ran && !passed && !t.Failed() {
		t.Errorf("no case of %s passed: give them expectations, or record baselines with SCENARIOS_SNAPSHOTS=record", dir)
	}
}

func (o SkillTestOptions) prepare(ctx context.Context, dir string, rn agent.Runner) (*cases.Suite, *agent.Run, error) {
	asked := os.Getenv("SCENARIOS_SNAPSHOTS")
	mode, known := map[string]agent.Mode{"": agent.Check, "record": agent.Record, "update": agent.Update}[asked]
	if !known {
		return nil, nil, fmt.Errorf("SCENARIOS_SNAPSHOTS must be record or update, not %q", asked)
	}
	if !(o.Threshold >= 0 && o.Threshold <= 1) || o.Samples < 0 || o.Timeout < 0 {
		return nil, nil, errors.New("the Threshold must be from 0 to 1, and Samples and Timeout may not be negative")
	}
	options := agent.Options{Mode: mode, Baselines: o.Baselines, Override: cases.Settings{Samples: o.Samples, Extract: o.Extract, Timeout: o.Timeout}}
	if o.Threshold != 0 {
		options.Override.Threshold = &o.Threshold
	}
	s, err := cases.Load(dir, o.IDPrefix)
	var cfg config.Config
	if err == nil {
		cfg, _, err = config.Load(o.Config)
	}
	if err == nil {
		options.Judge, err = agent.NewJudge(cfg)
	}
	if err != nil {
		return nil, nil, err
	}
	prepared, err := agent.Prepare(ctx, s, []agent.Runner{rn}, options)
	return s, prepared, err
}
