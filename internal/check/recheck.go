package check

import (
	"context"
	"fmt"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

// Recheck runs one rule on a Case of a component, for a script's "expect no CHECK/RULE". It returns what the rule finds, or "".
// If seeds is not 0 it has run check that many tasks of the Case's seed instead, as a rule that compares seeds needs.
func Recheck(component play.Component, c play.Case, name string, seeds int, run Runs) (string, error) {
	if err := known(name); err != nil {
		return "", err
	}
	rule := ruleNamed(name)
	if rule == nil {
		return "", fmt.Errorf("%s is a check: name one of its rules", name)
	}
	settings := Settings{Seed: c.Seed, Count: seeds, MaxStages: c.MaxStages, Options: c.Options, Checks: Names()}
	if seeds > 0 {
		return recheckSeeds(rule, Job(newRunner(settings, component).only(rule).settings, []play.Component{component}), run)
	}
	plain := settings.caseOf(component.Name(), c.Task)
	plain.Draws = c.Draws
	plain.Setup = c.Setup
	// The script does not say whether it took the larger searches of --thorough to find the fault.
	for _, thorough := range []bool{false, true} {
		settings.Thorough = thorough
		for _, f := range newRunner(settings, component).only(rule).inspect(plain, deep, nil).found {
			if f.Rule == rule {
				return f.Message, nil
			}
		}
	}
	return "", nil
}

func recheckSeeds(rule *analysis.Rule, job batch.Job[Settings], run Runs) (string, error) {
	done, err := run(job)
	if err != nil {
		return "", err
	}
	for _, f := range NewReport(done).Components[0].Findings {
		if f.rule() == rule {
			return f.Message, nil
		}
	}
	if done.Interrupted {
		return "", context.Canceled
	}
	return "", nil
}

// Runs does a job: in worker processes, or in this one.
type Runs func(batch.Job[Settings]) (*batch.Report[Settings, Tally, Result], error)

// InProcess does jobs on one provider, registered or not, with no guard against hangs and crashes.
func InProcess(ctx context.Context, provider scenario.Provider) Runs {
	return func(job batch.Job[Settings]) (*batch.Report[Settings, Tally, Result], error) {
		return KindOf(provider).Run(ctx, job, batch.Options{InProcess: true})
	}
}

// InAWorker does jobs on registered components in a new process, which no earlier episode has left anything in.
func InAWorker(ctx context.Context) Runs {
	return func(job batch.Job[Settings]) (*batch.Report[Settings, Tally, Result], error) {
		return Kind.Run(ctx, job, batch.Options{Workers: 1})
	}
}
