// Package agent runs agents on cases, checks what they do, and reports it.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/scenarios/scenarios/internal/agent/embed"
	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/agent/snapshot"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
)

// DefaultTimeout is the time that one conversation may take.
const DefaultTimeout = 5 * time.Minute

// Mode says what happens to baselines.
type Mode int

// The modes.
const (
	Check  Mode = iota // compare, once a runner has baselines, and write nothing
	Record             // write the baseline of every case that meets its expectations
	Update             // write only those that are missing or fail
)

// Runner is an agent, and what a report says of it.
type Runner struct {
	Spec runner.Spec
	runner.Runner
}

// adapted returns the runner's settings as they are now sent, and what its server has made it change.
func (rn Runner) adapted() (runner.Spec, []string) {
	if adapter, ok := rn.Runner.(runner.Adapter); ok {
		return adapter.Adapted(rn.Spec)
	}
	return rn.Spec, nil
}

// Options say how a suite is run. The zero value runs each case once, and leaves no artifacts.
type Options struct {
	Override      suite.Settings // wins over what the cases say
	Retries       int            // more tries for each repetition that fails
	Parallel      int            // 0 is the number of CPUs
	Artifacts     string
	Mode          Mode
	Baselines     string         // "" is the suite's folder
	Embedder      embed.Embedder // nil is MiniLM
	Judge         *runner.Client
	Config        config.Config // for the model that judges an episode's answers
	AllowExternal bool
	Resume        bool                                // go on with the run in Artifacts
	Twins         bool                                // also play each episode without faults
	MinPassRate   *float64                            // gate on each runner's pass rate, in place of every case
	Rerun         func(label, runner string) []string // the arguments that repeat one result; may be nil
	OnResult      func(Result)                        // called as each case ends, by one goroutine at a time
}

// Run is a suite, ready for its runners.
type Run struct {
	Options
	suite    *suite.Suite
	runners  []Runner
	store    snapshot.Store
	keys     []snapshot.Key // of every case on every runner
	checking map[string]bool

	plan  plan
	ended map[string]Attempt // by folder: the attempts that a resumed run already has
	down  map[string]error   // by name: why a runner cannot be reached
}

// Prepare checks that every case of s can be built. It runs nothing.
func Prepare(ctx context.Context, s *suite.Suite, runners []Runner, o Options) (*Run, error) {
	r := &Run{Options: o, suite: s, runners: runners, checking: map[string]bool{}}
	r.store = snapshot.Store{Dir: cmp.Or(o.Baselines, s.Baselines), Embedder: o.Embedder}
	if o.Embedder == nil {
		r.store.Embedder = &embed.MiniLM{Notices: os.Stderr}
	}
	if err := r.checkCases(ctx); err != nil {
		return nil, err
	}
	for _, rn := range runners {
		var keys []snapshot.Key
		for _, c := range s.Cases {
			c = r.settle(c)
			if !c.NoSnapshot {
				keys = append(keys, keyOf(c, rn, ""))
			}
		}
		r.keys, r.checking[rn.Spec.Name] = append(r.keys, keys...), r.store.Recorded(keys)
	}
	return r, nil
}

// checkCases adds to the suite's warnings.
func (r *Run) checkCases(ctx context.Context) error {
	s := r.suite
	cases := r.suite.Cases
	for i, c := range cases {
		var err error
		switch {
		case c.Episode != nil && (i == 0 || cases[i-1].Episode == nil || cases[i-1].Index != c.Index):
			var notices []string
			notices, err = r.checkEpisode(ctx, r.settle(c))
			s.Warnings = append(s.Warnings, notices...)
		case c.Episode == nil && c.Skip == "":
			_, err = c.Instruction()
		}
		if err != nil && c.File != "" {
			return fmt.Errorf("%s:%d: case %d: %w", c.File, c.Line, c.Index, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// settle fills in a case's settings from the command line and the defaults.
func (r *Run) settle(c suite.Case) suite.Case {
	o := r.Override
	c.Timeout = cmp.Or(o.Timeout, c.Timeout, DefaultTimeout)
	c.Repeat = cmp.Or(o.Repeat, c.Repeat, 1)
	c.Samples = cmp.Or(o.Samples, c.Samples, 1)
	c.PassRate = cmp.Or(o.PassRate, c.PassRate, new(1.0))
	c.Threshold = cmp.Or(o.Threshold, c.Threshold, new(snapshot.DefaultThreshold))
	c.Extract = cmp.Or(o.Extract, c.Extract)
	c.NoSnapshot = o.NoSnapshot || c.NoSnapshot
	return c
}

// Orphans lists the baselines of these runners that belong to no case of the suite.
func (r *Run) Orphans() []string { return r.store.Orphans(r.keys) }

// All probes the runners, and then runs each of the cases on each. Results keep that order.
// If the run is stopped by ctx or by a file that cannot be written, it returns the summary of what ended with the error.
func (r *Run) All(ctx context.Context, cases []suite.Case) (*Summary, error) {
	err := r.checkFolder(ctx, cases)
	if err == nil {
		r.down, err = r.probe(ctx, cases)
	}
	if err == nil {
		err = r.claimFolder(cases)
	}
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(cases)*len(r.runners))
	var reporting sync.Mutex
	unfinished := len(results)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(r.Parallel, runtime.GOMAXPROCS(0)))
	for i := range results {
		c := cases[i/len(r.runners)]
		rn := r.runners[i%len(r.runners)]
		// A case still starts once the run is stopped, so that the attempts which an earlier command made are reported.
		group.Go(func() (err error) {
			results[i], err = r.One(running, c, rn)
			if err != nil {
				return err
			}
			reporting.Lock()
			defer reporting.Unlock()
			unfinished--
			if r.OnResult != nil {
				r.OnResult(results[i])
			}
			return nil
		})
	}
	err = group.Wait()
	s := r.summarize(slices.DeleteFunc(results, func(res Result) bool { return res.Status == "" }), unfinished, err)
	return s, errors.Join(err, r.writeSummary(s))
}

// needs reports whether a case still has something to ask of a runner.
func (r *Run) needs(c suite.Case, rn Runner) bool {
	if newResult(c, rn).Status == Skipped {
		return false
	}
	ended := func(a Attempt) Status { return r.ended[r.dirOf(c, rn, a)].Status }
	for repetition := 1; repetition <= r.settle(c).Repeat; repetition++ {
		for retry := 0; retry <= r.Retries; retry++ {
			status := ended(Attempt{Repetition: repetition, Retry: retry})
			if status == "" {
				return true
			}
			if status != Failed && status != Errored {
				break
			}
		}
		if r.Twins && c.Episode != nil && c.Episode.Faults && ended(Attempt{Repetition: repetition, Twin: true}) == "" {
			return true
		}
	}
	return false
}

// probe returns why each runner that is needed cannot be reached. Its error is for what stops the whole run.
func (r *Run) probe(ctx context.Context, cases []suite.Case) (map[string]error, error) {
	needed := slices.DeleteFunc(slices.Clone(r.runners), func(rn Runner) bool {
		return !slices.ContainsFunc(cases, func(c suite.Case) bool { return r.needs(c, rn) })
	})
	judged := r.Judge != nil && slices.ContainsFunc(cases, func(c suite.Case) bool {
		hasProse := slices.ContainsFunc(c.Expect, func(e expect.Expectation) bool { return e.Kind == expect.Prose })
		return len(needed) > 0 && c.Skip == "" && (hasProse || c.Episode != nil && c.Episode.Policy().NeedsModel())
	})
	if judged || slices.ContainsFunc(needed, func(rn Runner) bool { return rn.Spec.Outside() }) {
		if err := leaveSandbox(r.AllowExternal); err != nil {
			return nil, err
		}
	}
	timeout := cmp.Or(r.Override.Timeout, DefaultTimeout)
	down := map[string]error{}
	if judged {
		if err := probeWithin(ctx, timeout, "the judge", r.Judge.Probe); err != nil {
			return nil, err
		}
	}
	for _, rn := range needed {
		down[rn.Spec.Name] = probeWithin(ctx, timeout, "runner "+rn.Spec.Name, rn.Probe)
	}
	return down, ctx.Err()
}

func probeWithin(ctx context.Context, timeout time.Duration, what string, probe func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := probe(ctx)
	if errors.Is(err, context.DeadlineExceeded) && !blame.IsUnreachable(err) {
		err = fmt.Errorf("no answer in %v", timeout)
	}
	if err != nil {
		return blame.Unreachable(fmt.Errorf("%s cannot be reached: %w", what, err))
	}
	return nil
}

func leaveSandbox(allowed bool) error {
	const variable = "CODEX_SANDBOX_NETWORK_DISABLED"
	if allowed || os.Getenv(variable) != "1" {
		return nil
	}
	return blame.Unreachable(errors.New(variable + "=1 says that outside runners have no network here: " +
		"use a normal shell, or pass --allow-external-runners if they do"))
}
