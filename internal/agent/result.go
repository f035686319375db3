package agent

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/suite"
)

// Status is how a case, or one attempt at it, ended.
type Status string

// The statuses.
const (
	Passed       Status = "passed"
	Failed       Status = "failed"
	Recorded     Status = "recorded"      // nothing failed, and its baseline was written
	NotEvaluated Status = "not-evaluated" // it ran, and nothing could be checked
	Skipped      Status = "skipped"
	Errored      Status = "error" // an agent, judge or embedder could not be reached
)

// Result is one case on one runner.
type Result struct {
	Case     string    `json:"case"`
	Name     string    `json:"name,omitempty"` // the case's own name, if its label is a number
	Runner   string    `json:"runner"`
	Gate     bool      `json:"gate"`
	Tags     []string  `json:"tags,omitempty"`
	Status   Status    `json:"status"`
	Message  string    `json:"message,omitempty"`
	Rate     Rate      `json:"repetitions"`
	Attempts []Attempt `json:"attempts,omitempty"`
	Baseline string    `json:"baseline_written,omitempty"`
	Rerun    string    `json:"rerun,omitempty"` // the command that repeats a failure
	// Twins play the task without faults, one for each repetition. They count in no rate but their own.
	Twins []Attempt `json:"twins,omitempty"`

	file     string
	line     int
	declined bool // skipped as not this runner's kind of case
}

// Rate is k passes of n, with Wilson's 95% interval for the chance of a pass.
type Rate struct {
	Passed int     `json:"passed"`
	Total  int     `json:"total"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

// RateOf returns the rate of so many passes.
func RateOf(passed, total int) Rate {
	if total == 0 {
		return Rate{High: 1}
	}
	const z = 1.959964
	k := float64(passed)
	n := float64(total)
	spread := z * math.Sqrt(k*(n-k)/n+z*z/4)
	bound := func(x float64) float64 { return math.Abs(math.Round((k+z*z/2+x)/(n+z*z)*1e4)) / 1e4 }
	return Rate{passed, total, bound(-spread), bound(spread)}
}

// Share is the passes as a share of all, or 0 if there are none.
func (r Rate) Share() float64 { return float64(r.Passed) / float64(max(1, r.Total)) }

func (r Rate) String() string {
	return fmt.Sprintf("%d of %d (95%% interval %s)", r.Passed, r.Total, r.interval())
}

func (r Rate) interval() string { return r.percent(r.Low) + " to " + r.percent(r.High) }

func (r Rate) percent(share float64) string {
	decimals := min(2, max(0, len(strconv.Itoa(r.Total))-2)) // enough that a narrow interval does not read as a point
	return fmt.Sprintf("%.*f%%", decimals, 100*share)
}

func newResult(c suite.Case, rn Runner) Result {
	res := Result{Case: c.Label, Name: c.Name, Runner: rn.Spec.Name, Gate: !rn.Spec.Ungated, Tags: c.Tags,
		Message: c.Skip, Rate: RateOf(0, 0), file: c.File, line: c.Line}
	if res.Message == "" {
		res.Message = rn.Declines(newSession(c))
		res.declined = res.Message != ""
	}
	if res.Message != "" {
		res.Status = Skipped
	}
	return res
}

// One runs a case on a runner, with its repetitions and retries. Its error is an interruption, or a file that cannot be used.
// The result then has the attempts that ended, and no status if there are none.
func (r *Run) One(ctx context.Context, c suite.Case, rn Runner) (Result, error) {
	c = r.settle(c)
	res := newResult(c, rn)
	if res.Status == Skipped {
		return res, nil
	}
	var err error
	for repetition := 1; repetition <= c.Repeat && err == nil; repetition++ {
		err = r.repetition(ctx, c, rn, &res, repetition)
	}
	finals := res.finals()
	if len(finals) == 0 {
		return res, err
	}
	res.conclude(finals, *c.PassRate)
	if slices.ContainsFunc(finals, func(a Attempt) bool { return a.Status == Failed || a.Status == Errored }) {
		res.Rerun = r.rerun(res)
	}
	recorded := slices.IndexFunc(finals, func(a Attempt) bool { return a.Status == Recorded })
	if err != nil || res.Status == Failed || res.Status == Errored || recorded < 0 {
		return res, err
	}
	key := keyOf(c, rn, finals[recorded].Fingerprint)
	if err := r.store.Save(key, finals[recorded].outputs); err != nil {
		return res, err
	}
	res.Status = Recorded
	res.Baseline = r.store.Path(key)
	return res, nil
}

// repetition adds to a result the tries of one repetition, and its twin.
func (r *Run) repetition(ctx context.Context, c suite.Case, rn Runner, res *Result, repetition int) error {
	for retry := 0; retry <= r.Retries; retry++ {
		a, err := r.attempt(ctx, c, rn, Attempt{Repetition: repetition, Retry: retry})
		if a.Status != "" {
			res.Attempts = append(res.Attempts, a)
		}
		if err != nil {
			return err
		}
		if a.Status != Failed && a.Status != Errored || r.down[rn.Spec.Name] != nil && a.Dir == "" {
			break
		}
	}
	if !r.Twins || c.Episode == nil || !c.Episode.Faults {
		return nil
	}
	twin, err := r.attempt(ctx, c, rn, Attempt{Repetition: repetition, Twin: true})
	if twin.Status != "" {
		res.Twins = append(res.Twins, twin)
	}
	return err
}

// finals returns the last try of each repetition.
func (res *Result) finals() []Attempt {
	var finals []Attempt
	for i, a := range res.Attempts {
		if i+1 == len(res.Attempts) || res.Attempts[i+1].Repetition != a.Repetition {
			finals = append(finals, a)
		}
	}
	return finals
}

// changed reports whether the result's baseline was recorded for another task.
func (res *Result) changed() bool {
	return slices.ContainsFunc(res.Attempts, func(a Attempt) bool { return a.Changed })
}

// conclude sets the status from the last attempt of each repetition. An unreachable agent is no verdict on the agent.
func (res *Result) conclude(finals []Attempt, passRate float64) {
	count := map[Status]int{}
	for _, a := range finals {
		count[a.Status]++
	}
	passes := count[Passed] + count[Recorded]
	res.Rate = RateOf(passes, passes+count[Failed])
	switch {
	case count[Errored] > 0:
		res.Status = Errored
	case count[Failed] > 0 && (passes == 0 || float64(passes) < passRate*float64(res.Rate.Total)-1e-9):
		res.Status = Failed
	case passes == 0:
		res.Status = NotEvaluated
		res.Message = "nothing was evaluated"
		if len(finals[0].Outcomes) == 0 {
			res.Message = "it has no expectations and no baseline: record one with --record"
		}
	default:
		res.Status = Passed
	}
	shown := res.shown()
	switch res.Status {
	case Errored:
		res.Message = shown.Error
	case Failed:
		failures := shown.with(expect.Failed)
		res.Message = failures[0].Message
		if len(failures) > 1 {
			res.Message += fmt.Sprintf(" (and %d more)", len(failures)-1)
		}
	}
}

// shown is the attempt that stands for the result: the last with its status.
func (res *Result) shown() Attempt {
	for _, a := range slices.Backward(res.Attempts) {
		if a.Status == res.Status {
			return a
		}
	}
	return Attempt{}
}
