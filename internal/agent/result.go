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

func rateOf(passed, total int) Rate {
	if total == 0 {
		return Rate{High: 1}
	}
	const z = 1.959964
	k, n := float64(passed), float64(total)
	spread := z * math.Sqrt(k*(n-k)/n+z*z/4)
	bound := func(x float64) float64 { return math.Abs(math.Round((k+z*z/2+x)/(n+z*z)*1e4)) / 1e4 }
	return Rate{passed, total, bound(-spread), bound(spread)}
}

func (r Rate) String() string {
	decimals := min(2, max(0, len(strconv.Itoa(r.Total))-2)) // enough that a narrow interval does not read as a point
	return fmt.Sprintf("%d of %d (95%% interval %.*f%% to %.*f%%)", r.Passed, r.Total, decimals, 100*r.Low, decimals, 100*r.High)
}

func newResult(c suite.Case, rn Runner) Result {
	res := Result{Case: c.Label, Name: c.Name, Runner: rn.Spec.Name, Gate: !rn.Spec.Ungated, Tags: c.Tags,
		Message: c.Skip, Rate: rateOf(0, 0), file: c.File, line: c.Line}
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
func (r *Run) One(ctx context.Context, c suite.Case, rn Runner) (Result, error) {
	c = r.settle(c)
	res := newResult(c, rn)
	if res.Status == Skipped {
		return res, nil
	}
	var finals []Attempt
	for repetition := 1; repetition <= c.Repeat; repetition++ {
		for retry := 0; ; retry++ {
			a, err := r.attempt(ctx, c, rn, repetition, retry)
			if err != nil {
				return res, err
			}
			if res.Attempts = append(res.Attempts, a); retry == r.Retries || a.Status != Failed && a.Status != Errored {
				finals = append(finals, a)
				break
			}
		}
	}
	res.conclude(finals, *c.PassRate)
	if res.Status == Failed || res.Status == Errored {
		res.Rerun = r.rerun(res)
		return res, nil
	}
	if i := slices.IndexFunc(finals, func(a Attempt) bool { return a.Status == Recorded }); i >= 0 {
		key := keyOf(c, rn)
		res.Status, res.Baseline = Recorded, r.store.Path(key)
		return res, r.store.Save(key, finals[i].outputs)
	}
	return res, nil
}

// conclude sets the status from the last attempt of each repetition. An unreachable agent is no verdict on the agent.
func (res *Result) conclude(finals []Attempt, passRate float64) {
	count := map[Status]int{}
	for _, a := range finals {
		count[a.Status]++
	}
	passes := count[Passed] + count[Recorded]
	res.Rate = rateOf(passes, passes+count[Failed])
	switch {
	case count[Errored] > 0:
		res.Status = Errored
	case count[Failed] > 0 && (passes == 0 || float64(passes) < passRate*float64(res.Rate.Total)-1e-9):
		res.Status = Failed
	case passes == 0:
		res.Status, res.Message = NotEvaluated, "nothing was evaluated"
		if len(finals[0].Outcomes) == 0 {
			res.Message = "it has no expectations and no baseline: record one with --record"
		}
	default:
		res.Status = Passed
	}
	switch shown := res.shown(); res.Status {
	case Errored:
		res.Message = shown.Error
	case Failed:
		failures := shown.with(expect.Failed)
		if res.Message = failures[0].Message; len(failures) > 1 {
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
