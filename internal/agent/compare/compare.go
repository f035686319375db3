// Package compare pairs the cases of two runs of test-agent, and says whether the second is worse.
package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/suggest"
)

const version = 1

// Comparison is two runs side by side, and the JSON report.
type Comparison struct {
	Version int    `json:"version"`
	A       string `json:"a"`
	B       string `json:"b"`
	OK      bool   `json:"ok"`
	// Pairs has one entry for each runner of A that is held against one of B.
	Pairs    []Pair   `json:"runners"`
	Warnings []string `json:"warnings,omitempty"`
}

// Pair is a runner of A against a runner of B.
type Pair struct {
	RunnerA string `json:"runner_a"`
	RunnerB string `json:"runner_b"`
	ModelA  string `json:"model_a,omitempty"`
	ModelB  string `json:"model_b,omitempty"`
	// Paired counts the cases that have a verdict in both runs, on the same task. The rates are of those cases.
	Paired     int        `json:"paired"`
	RateA      agent.Rate `json:"rate_a"`
	RateB      agent.Rate `json:"rate_b"`
	Gained     []string   `json:"gained"`
	Lost       []string   `json:"lost"`
	Difference Difference `json:"difference"`
	Worse      bool       `json:"significantly_worse"`
	SetAside   []Aside    `json:"set_aside"`
	// The answers are those of the paired cases. The first release did not count them.
	AnswersA *agent.Answers `json:"answers_a,omitempty"`
	AnswersB *agent.Answers `json:"answers_b,omitempty"`
	// Warnings name the ways in which the paired episodes were not played alike.
	Warnings []string `json:"warnings,omitempty"`

	gate        bool
	lostResults [][2]*agent.Result
}

// Aside is a case that could not be paired.
type Aside struct {
	Case   string `json:"case"`
	Reason string `json:"reason"`
}

// Folders compares the runs in two artifacts folders.
// runners may name one runner of both, or one of A and one of B. With none, runners are paired by name, or else the only two are.
func Folders(dirA, dirB string, runners []string) (*Comparison, error) {
	a, err := agent.ReadSummary(dirA)
	if err != nil {
		return nil, err
	}
	b, err := agent.ReadSummary(dirB)
	if err != nil {
		return nil, err
	}
	names, err := pairRunners(namesOf(a), namesOf(b), runners)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Version: version, A: dirA, B: dirB}
	for _, pair := range names {
		p := pairOf(resultsOf(a, pair[0]), resultsOf(b, pair[1]), pair)
		p.ModelA = a.Score(p.RunnerA).Model
		p.ModelB = b.Score(p.RunnerB).Model
		c.Pairs = append(c.Pairs, p)
	}
	if a.Stopped != "" {
		c.Warnings = append(c.Warnings, "run A was stopped before its end")
	}
	if b.Stopped != "" {
		c.Warnings = append(c.Warnings, "run B was stopped before its end")
	}
	c.OK = c.Err() == nil
	return c, nil
}

// Err returns the error that ends the command: nil if some cases could be paired, and no gating runner of B is significantly worse.
func (c *Comparison) Err() error {
	someGate := slices.ContainsFunc(c.Pairs, func(p Pair) bool { return p.gate })
	if slices.ContainsFunc(c.Pairs, func(p Pair) bool { return p.Worse && (p.gate || !someGate) }) {
		return blame.ErrReported
	}
	if !slices.ContainsFunc(c.Pairs, func(p Pair) bool { return p.Paired > 0 }) {
		return errors.New("no case has a verdict on the same task in both runs, so there is nothing to compare")
	}
	return nil
}

func namesOf(s *agent.Summary) []string {
	var names []string
	for _, score := range s.Runners {
		names = append(names, score.Name)
	}
	return names
}

func pairRunners(inA, inB, chosen []string) ([][2]string, error) {
	if len(chosen) > 2 {
		return nil, errors.New("--runner takes one name, or A's and B's")
	}
	if len(chosen) > 0 {
		pair := [2]string{chosen[0], chosen[len(chosen)-1]}
		for i, known := range [][]string{inA, inB} {
			if !slices.Contains(known, pair[i]) {
				return nil, fmt.Errorf("run %c: %s", "AB"[i], suggest.Unknown("runner", pair[i], known))
			}
		}
		return [][2]string{pair}, nil
	}
	var pairs [][2]string
	for _, name := range inA {
		if slices.Contains(inB, name) {
			pairs = append(pairs, [2]string{name, name})
		}
	}
	if len(pairs) > 0 {
		return pairs, nil
	}
	if len(inA) == 1 && len(inB) == 1 {
		return [][2]string{{inA[0], inB[0]}}, nil
	}
	return nil, fmt.Errorf("the runs have no runner in common: choose one of %s and one of %s, as in --runner %s,%s",
		strings.Join(inA, ", "), strings.Join(inB, ", "), inA[0], inB[0])
}

func resultsOf(s *agent.Summary, runner string) []*agent.Result {
	var results []*agent.Result
	for i := range s.Results {
		if s.Results[i].Runner == runner {
			results = append(results, &s.Results[i])
		}
	}
	return results
}

// The reasons to set a case aside.
const (
	onlyInA   = "it is only in A"
	onlyInB   = "it is only in B"
	noVerdict = "it has no verdict in one of the runs"
	changed   = "the task has changed"
)

func pairOf(inA, inB []*agent.Result, runners [2]string) Pair {
	p := Pair{RunnerA: runners[0], RunnerB: runners[1], Gained: []string{}, Lost: []string{}, SetAside: []Aside{}}
	unpaired := map[string]*agent.Result{}
	for _, b := range inB {
		unpaired[b.Case] = b
		p.gate = b.Gate
	}
	var differences []float64
	var pairedA, pairedB []*agent.Result
	for _, a := range inA {
		b := unpaired[a.Case]
		delete(unpaired, a.Case)
		if reason := whyNotPaired(a, b); reason != "" {
			p.SetAside = append(p.SetAside, Aside{a.Case, reason})
			continue
		}
		pairedA = append(pairedA, a)
		pairedB = append(pairedB, b)
		p.RateA = agent.RateOf(p.RateA.Passed+a.Rate.Passed, p.RateA.Total+a.Rate.Total)
		p.RateB = agent.RateOf(p.RateB.Passed+b.Rate.Passed, p.RateB.Total+b.Rate.Total)
		difference := b.Rate.Share() - a.Rate.Share()
		differences = append(differences, difference)
		if difference > 0 {
			p.Gained = append(p.Gained, a.Case)
		} else if difference < 0 {
			p.Lost = append(p.Lost, a.Case)
			p.lostResults = append(p.lostResults, [2]*agent.Result{a, b})
		}
	}
	for _, b := range inB {
		if unpaired[b.Case] != nil {
			p.SetAside = append(p.SetAside, Aside{b.Case, onlyInB})
		}
	}
	p.Paired = len(differences)
	p.AnswersA = agent.AnswersOf(pairedA...)
	p.AnswersB = agent.AnswersOf(pairedB...)
	if i := slices.IndexFunc(pairedA, func(res *agent.Result) bool { return judged(res).Episode != nil }); i >= 0 {
		p.Warnings = unlikePlay(judged(pairedA[i]), judged(pairedB[i]))
	}
	p.Difference = differenceOf(differences)
	p.Worse = p.Difference.Significant() && p.Difference.Value < 0
	return p
}

func whyNotPaired(a, b *agent.Result) string {
	switch {
	case b == nil:
		return onlyInA
	case a.Rate.Total <= 0 || b.Rate.Total <= 0:
		return noVerdict
	case !sameTask(judged(a), judged(b)):
		return changed
	}
	return ""
}

// judged returns an attempt that its server did not cut short, or an empty one.
func judged(res *agent.Result) agent.Attempt {
	for _, a := range res.Attempts {
		if a.Status != agent.Errored {
			return a
		}
	}
	return agent.Attempt{}
}
