package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/agent/snapshot"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/blame"
)

// Attempt is one try at a case.
type Attempt struct {
	Repetition int              `json:"repetition"` // from 1
	Retry      int              `json:"retry"`      // 0 for the first try
	Status     Status           `json:"status"`
	Error      string           `json:"error,omitempty"`
	Outcomes   []expect.Outcome `json:"expectations,omitempty"`
	Similarity *float64         `json:"similarity,omitempty"`
	Episode    *Progress        `json:"episode,omitempty"`
	Dir        string           `json:"dir,omitempty"`

	outputs []string // what a baseline would keep of each sample
}

// Progress is how far an episode went.
type Progress struct {
	Finished bool `json:"finished"`
	Passed   int  `json:"stages_passed"`
	Stages   int  `json:"stages"`
	Calls    int  `json:"calls"`
	Target   int  `json:"target_calls"`
}

// conversation is what one exchange with an agent left behind.
type conversation struct {
	expect.Evidence
	last     runner.Turn // what the agent would have been told next
	kept     string      // what a baseline keeps
	script   string      // replays the episode
	progress *Progress
}

func newSession(c suite.Case) *runner.Session {
	return &runner.Session{Episode: c.Episode != nil, Skills: c.Skills}
}

func keyOf(c suite.Case, rn Runner) snapshot.Key {
	return snapshot.Key{Scope: c.Scope, Runner: rn.Spec.Name, Input: c.Input(), Exact: c.Episode != nil}
}

func (a Attempt) with(status expect.Status) []expect.Outcome {
	return slices.DeleteFunc(slices.Clone(a.Outcomes), func(o expect.Outcome) bool { return o.Status != status })
}

// attempt tries a case once, and writes its artifacts.
func (r *Run) attempt(ctx context.Context, c suite.Case, rn Runner, repetition, retry int) (Attempt, error) {
	a := Attempt{Repetition: repetition, Retry: retry}
	snapshots := !c.NoSnapshot && (r.Mode != Check || r.checking[rn.Spec.Name])
	if !snapshots || c.Episode != nil {
		c.Samples = 1
	}
	// Every sample must meet the expectations. The first that does not is the one kept.
	var talk *conversation
	var err error
	for i := 0; i < c.Samples && err == nil && len(a.with(expect.Failed)) == 0; i++ {
		if talk, a.Outcomes, err = r.sample(ctx, c, rn); err == nil {
			a.outputs, a.Episode = append(a.outputs, talk.kept), talk.progress
		}
	}
	stale := false
	if err == nil && snapshots && !slices.ContainsFunc(a.Outcomes, leavesNoOutput) {
		stale, err = r.compare(ctx, c, rn, &a)
	}
	switch {
	case ctx.Err() != nil:
		return a, ctx.Err()
	case blame.IsUnreachable(err):
		a.Status, a.Error = Errored, err.Error()
	case err != nil:
		return a, err
	case len(a.with(expect.Failed)) > 0:
		a.Status = Failed
	case stale:
		a.Status = Recorded
	case len(a.with(expect.Passed)) > 0:
		a.Status = Passed
	default:
		a.Status = NotEvaluated
	}
	return a, r.writeAttempt(&a, c, rn, talk)
}

// The expectations that every case has.
const (
	answers  = "answers"
	extracts = "extract"
	baseline = "baseline"
)

func leavesNoOutput(o expect.Outcome) bool {
	return o.Expectation == answers || o.Expectation == extracts
}

// sample holds one conversation and checks every expectation on it.
func (r *Run) sample(ctx context.Context, c suite.Case, rn Runner) (talk *conversation, outcomes []expect.Outcome, err error) {
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	talk = &conversation{Evidence: expect.Evidence{Session: newSession(c)}}
	timed, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	if c.Episode != nil {
		err = talk.play(timed, *c.Episode, rn)
	} else {
		err = talk.answer(timed, c, rn)
	}
	if err != nil {
		if errors.Is(timed.Err(), context.DeadlineExceeded) && !errors.Is(err, errStuck) {
			err = fmt.Errorf("the agent was stopped at the timeout of %v", c.Timeout)
		}
		if talk.Session.Log(runner.Note, err.Error()); blame.IsUnreachable(err) {
			return talk, nil, err
		}
		// Half a conversation would fail the other expectations for no reason of their own.
		return talk, []expect.Outcome{expect.Fail(answers, err.Error())}, nil
	}
	if c.Extract != nil && c.Episode == nil {
		if match := c.Extract.FindStringSubmatch(talk.Output); match != nil {
			talk.kept = strings.TrimSpace(match[min(1, len(match)-1)])
		} else {
			outcomes = append(outcomes, expect.Fail(extracts, "the output has nothing that matches /"+c.Extract.String()+"/"))
		}
	}
	var judge expect.Judge
	if r.Judge != nil {
		judge = r.Judge
	}
	for _, e := range c.Expect {
		outcome, err := e.Check(ctx, talk.Evidence, judge)
		if err != nil {
			return talk, outcomes, err
		}
		outcomes = append(outcomes, outcome)
	}
	return talk, outcomes, nil
}

// answer puts a plain prompt to the agent.
func (talk *conversation) answer(ctx context.Context, c suite.Case, rn Runner) error {
	instruction, err := c.Instruction()
	if err != nil {
		return err
	}
	reply, err := talk.Session.Ask(ctx, rn, runner.Turn{Instruction: instruction})
	if err == nil && reply.Say == "" {
		err = errors.New("the agent gave no answer")
	}
	talk.Output, talk.kept = reply.Say, reply.Say
	return err
}

// compare holds the attempt against its baseline, or reports that the baseline is to be written.
func (r *Run) compare(ctx context.Context, c suite.Case, rn Runner, a *Attempt) (stale bool, err error) {
	if r.Mode == Record {
		return true, nil
	}
	if r.Mode == Update && len(a.with(expect.Failed)) > 0 {
		return false, nil
	}
	got, err := r.store.Compare(ctx, keyOf(c, rn), a.outputs, *c.Threshold)
	switch a.Similarity = got.Score; {
	case err != nil:
		return false, err
	case got.Problem == "":
		a.Outcomes = append(a.Outcomes, expect.Outcome{Expectation: baseline, Status: expect.Passed})
	case r.Mode == Update:
		return true, nil
	default:
		failure := expect.Outcome{Expectation: baseline, Status: expect.Failed, Message: got.Problem, Detail: got.Detail}
		if got.Detail != "" {
			failure.Question = "Your answer differs from the recorded one. What led you to yours?\n\n" + got.Detail
		}
		a.Outcomes = append(a.Outcomes, failure)
	}
	return false, nil
}
