package agent

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/blame"
)

// Summary is a whole run, and its JSON report.
type Summary struct {
	Version   int      `json:"version"`
	Target    string   `json:"target"`
	OK        bool     `json:"ok"`
	Runners   []Score  `json:"runners"`
	Results   []Result `json:"results"`
	Orphans   []string `json:"orphans,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
	Artifacts string   `json:"artifacts,omitempty"`

	MinPassRate *float64 `json:"min_pass_rate,omitempty"`
	// Stopped says why the run ended early, and Unfinished counts the cases that it had not finished.
	Stopped    string `json:"stopped,omitempty"`
	Unfinished int    `json:"unfinished,omitempty"`
	// Resumed counts the attempts that an earlier command had made.
	Resumed int `json:"resumed_attempts,omitempty"`
}

// Score is how one runner did.
type Score struct {
	runner.Spec
	Unreachable string         `json:"unreachable,omitempty"`
	Cases       map[Status]int `json:"cases"`
	Rate        Rate           `json:"repetitions"`
	// Unrecorded says that the target has baselines, and none of this runner's, so nothing was compared.
	Unrecorded bool `json:"unrecorded,omitempty"`

	Breakdown *Breakdown   `json:"episodes,omitempty"`
	Usage     runner.Usage `json:"usage,omitzero"` // of every attempt, with retries and twins
	Answers   *Answers     `json:"answers,omitempty"`
	Warnings  []string     `json:"warnings,omitempty"`
}

// summarize makes the summary of the results. stopped is why so many cases are unfinished, or nil.
func (r *Run) summarize(results []Result, unfinished int, stopped error) *Summary {
	s := &Summary{Version: version, Target: r.suite.Name, Results: results, Warnings: r.suite.Warnings, Artifacts: r.Artifacts,
		MinPassRate: r.MinPassRate, Unfinished: unfinished, Resumed: len(r.ended)}
	if blame.Of(stopped) == blame.Interruption {
		s.Stopped = "interrupted"
	} else if stopped != nil {
		s.Stopped = stopped.Error()
	}
	if r.suite.Cases[0].File != "" { // a component has any number of tasks, so none of its baselines is an orphan
		s.Orphans = r.Orphans()
	}
	_, noBaselines := os.Stat(r.store.Dir)
	for _, rn := range r.runners {
		score := scoreOf(rn, results)
		if err := r.down[rn.Spec.Name]; err != nil {
			score.Unreachable = err.Error()
		}
		score.Unrecorded = noBaselines == nil && r.Mode == Check && !r.checking[rn.Spec.Name] && r.keys != nil && score.Cases[Passed] > 0
		s.Runners = append(s.Runners, score)
	}
	s.OK = s.Err() == nil
	return s
}

func scoreOf(rn Runner, results []Result) Score {
	score := Score{Cases: map[Status]int{}}
	score.Spec, score.Warnings = rn.adapted()
	var own []*Result
	warned := map[string]int{}
	for i := range results {
		res := &results[i]
		if res.Runner != rn.Spec.Name {
			continue
		}
		own = append(own, res)
		score.Cases[res.Status]++
		score.Rate.Passed += res.Rate.Passed
		score.Rate.Total += res.Rate.Total
		for _, a := range slices.Concat(res.Attempts, res.Twins) {
			score.Usage.Add(a.Usage)
			for _, warning := range a.Warnings {
				warned[warning]++
			}
			if a.Twin && a.Status == Errored {
				warned["a twin is left out, since its server could not be reached"]++
			}
		}
	}
	score.Rate = RateOf(score.Rate.Passed, score.Rate.Total)
	score.Breakdown = breakdownOf(own)
	score.Answers = AnswersOf(own...)
	for _, warning := range slices.Sorted(maps.Keys(warned)) {
		score.Warnings = append(score.Warnings, fmt.Sprintf("%s (attempts: %d)", warning, warned[warning]))
	}
	return score
}

// Score returns how the runner of this name did. It must be one of the run's.
func (s *Summary) Score(name string) *Score {
	return &s.Runners[slices.IndexFunc(s.Runners, func(score Score) bool { return score.Name == name })]
}

// misses reports whether a runner falls short of --min-pass-rate.
func (s *Summary) misses(score *Score) bool {
	return s.MinPassRate != nil && !score.Ungated && float64(score.Rate.Passed) < *s.MinPassRate*float64(score.Rate.Total)-1e-9
}

// gates reports whether a result that failed fails the run.
func (s *Summary) gates(res *Result) bool {
	return res.Gate && (res.Status != Failed || s.MinPassRate == nil || s.misses(s.Score(res.Runner)))
}

// Err returns the error that ends the command: nil if the run ended, no gating runner failed, and something passed.
func (s *Summary) Err() error {
	someGate := slices.ContainsFunc(s.Results, func(res Result) bool { return res.Gate })
	count := map[Status]int{}
	changed := 0
	for _, res := range s.Results {
		if res.Gate || !someGate && res.Status != Failed && res.Status != Errored {
			count[res.Status]++
		}
		if res.Gate && res.changed() {
			changed++
		}
	}
	switch {
	case s.Stopped != "":
		return errors.New("the run was stopped: " + s.Stopped)
	case count[Errored] > 0:
		return blame.Unreachable(errors.New("a runner or model could not be reached"))
	case s.MinPassRate == nil && count[Failed] > 0, slices.ContainsFunc(s.Runners, func(score Score) bool { return s.misses(&score) }):
		return blame.ErrReported
	case changed > 0:
		return fmt.Errorf("the task has changed since its baseline was recorded, in %d of the cases: record them again with --update", changed)
	case count[Skipped] == len(s.Results) && s.Results[0].declined && s.Runners[0].Type == runner.TypeOracle:
		return blame.Failed(errors.New("no case passed: prompts need an agent, from --command, --backend or --endpoint"))
	case count[Passed]+count[Recorded]+count[Failed] == 0:
		return blame.Failed(errors.New("no case passed"))
	}
	return nil
}
