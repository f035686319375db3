package agent

import (
	"errors"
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
}

// Score is how one runner did.
type Score struct {
	runner.Spec
	Unreachable string         `json:"unreachable,omitempty"`
	Cases       map[Status]int `json:"cases"`
	Rate        Rate           `json:"repetitions"`
	// Unrecorded says that the target has baselines, and none of this runner's, so nothing was compared.
	Unrecorded bool `json:"unrecorded,omitempty"`
}

func (r *Run) summarize(results []Result, down map[string]error) *Summary {
	s := &Summary{Version: version, Target: r.suite.Name, Results: results, Warnings: r.suite.Warnings, Artifacts: r.Artifacts}
	if r.suite.Cases[0].File != "" { // a component has any number of tasks, so none of its baselines is an orphan
		s.Orphans = r.Orphans()
	}
	_, noBaselines := os.Stat(r.store.Dir)
	for _, rn := range r.runners {
		score, passed, total := Score{Spec: rn.Spec, Cases: map[Status]int{}}, 0, 0
		if err := down[rn.Spec.Name]; err != nil {
			score.Unreachable = err.Error()
		}
		for _, res := range results {
			if res.Runner == rn.Spec.Name {
				score.Cases[res.Status]++
				passed, total = passed+res.Rate.Passed, total+res.Rate.Total
			}
		}
		score.Rate = rateOf(passed, total)
		score.Unrecorded = noBaselines == nil && r.Mode == Check && !r.checking[rn.Spec.Name] && r.keys != nil && score.Cases[Passed] > 0
		s.Runners = append(s.Runners, score)
	}
	s.OK = s.Err() == nil
	return s
}

// Err returns the error that ends the command: nil if no gating runner failed and something passed.
func (s *Summary) Err() error {
	someGate := slices.ContainsFunc(s.Results, func(res Result) bool { return res.Gate })
	count := map[Status]int{}
	for _, res := range s.Results {
		if res.Gate || !someGate && res.Status != Failed && res.Status != Errored {
			count[res.Status]++
		}
	}
	switch {
	case count[Errored] > 0:
		return blame.Unreachable(errors.New("a runner or model could not be reached"))
	case count[Failed] > 0:
		return blame.ErrReported
	case count[Skipped] == len(s.Results) && s.Results[0].declined && s.Runners[0].Type == runner.TypeOracle:
		return blame.Failed(errors.New("no case passed: prompts need an agent, from --command, --backend or --endpoint"))
	case count[Passed]+count[Recorded] == 0:
		return blame.Failed(errors.New("no case passed"))
	}
	return nil
}
