package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/agent/snapshot"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/play/judge"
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

	Twin bool `json:"twin,omitempty"` // it plays the case's task without faults
	// Cause is why it failed, as a code: an episode.End, a runner.Failure's cause, or one of this package's.
	Cause string `json:"cause,omitempty"`
	// Fingerprint sums up the task, or the prompt with its expectations.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Changed says that its baseline was recorded for another task, and so was not compared.
	Changed  bool         `json:"task_changed,omitempty"`
	Seconds  float64      `json:"seconds,omitempty"`
	Usage    runner.Usage `json:"usage,omitzero"`
	Answers  judge.Tally  `json:"answers,omitzero"`
	Warnings []string     `json:"warnings,omitempty"`

	outputs []string // what a baseline would keep of each sample
	// A failed attempt that has no Dir keeps its transcript and its replay here.
	events []runner.Event
	script string
}

// Progress is how far an episode went.
type Progress struct {
	Finished bool `json:"finished"`
	Passed   int  `json:"stages_passed"`
	Stages   int  `json:"stages"`
	Calls    int  `json:"calls"`
	Target   int  `json:"target_calls"`

	Condition Condition        `json:"condition,omitempty"`
	Faults    int              `json:"faults_met,omitempty"` // the calls that an injected fault failed
	Requests  []RequestOutcome `json:"requests,omitempty"`
	RuleUses  []RuleUse        `json:"rule_uses,omitempty"`
}

// conversation is what one exchange with an agent left behind.
type conversation struct {
	expect.Evidence
	last     runner.Turn // what the agent would have been told next
	kept     string      // what a baseline keeps
	script   string      // replays the episode
	progress *Progress
	game     *play.Game
	answers  judge.Tally
	cause    string // of the failure, if the conversation itself failed
}

func newSession(c suite.Case) *runner.Session {
	return &runner.Session{Episode: c.Episode != nil, Skills: c.Skills}
}

// keyOf returns the key of a case's baseline. Only an episode's has its task's fingerprint: a prompt's is found by the prompt itself.
func keyOf(c suite.Case, rn Runner, fingerprint string) snapshot.Key {
	key := snapshot.Key{Scope: c.Scope, Runner: rn.Spec.Name, Input: c.Input(), Exact: c.Episode != nil}
	if key.Exact {
		key.Fingerprint = fingerprint
	}
	return key
}

func (a Attempt) with(status expect.Status) []expect.Outcome {
	return slices.DeleteFunc(slices.Clone(a.Outcomes), func(o expect.Outcome) bool { return o.Status != status })
}

// attempt makes the try that a names, unless an earlier command has, and writes its artifacts.
// With an error it returns an attempt that has a status only if the try ended.
func (r *Run) attempt(ctx context.Context, c suite.Case, rn Runner, a Attempt) (Attempt, error) {
	if ended, found := r.ended[r.dirOf(c, rn, a)]; found {
		return ended, nil
	}
	if err := r.down[rn.Spec.Name]; err != nil {
		a.Status = Errored
		a.Error = err.Error()
		return a, nil //nolint:nilerr // The attempt holds the error, and the run goes on.
	}
	if a.Twin {
		c = twinOf(c)
	}
	snapshots := !c.NoSnapshot && (r.Mode != Check || r.checking[rn.Spec.Name])
	if !snapshots || c.Episode != nil {
		c.Samples = 1
	}
	began := time.Now()
	// Every sample must meet the expectations. The first that does not is the one kept.
	var talk *conversation
	var err error
	for i := 0; i < c.Samples && err == nil && len(a.with(expect.Failed)) == 0; i++ {
		talk, a.Outcomes, err = r.sample(ctx, c, rn)
		a.take(c, talk)
	}
	stale := false
	if err == nil && snapshots && !slices.ContainsFunc(a.Outcomes, leavesNoOutput) {
		stale, err = r.compare(ctx, c, rn, &a)
	}
	a.Seconds = time.Since(began).Round(time.Microsecond).Seconds()
	switch {
	case err != nil && ctx.Err() != nil:
		return a, ctx.Err()
	case blame.IsUnreachable(err):
		a.Status = Errored
		a.Error = err.Error()
	case err != nil:
		return a, err
	case len(a.with(expect.Failed)) > 0:
		a.Status = Failed
		a.Cause = cmp.Or(a.Cause, causeExpectation)
	case stale:
		a.Status = Recorded
	case len(a.with(expect.Passed)) > 0:
		a.Status = Passed
	default:
		a.Status = NotEvaluated
	}
	if talk.script != "" && a.Status != Errored {
		// In a failed episode this line fails too, which makes the viewer open at the last step.
		talk.script += "expect finished\n"
	}
	err = r.keep(&a, c, rn, talk)
	return a, err
}

// twinOf returns the case without its faults, and with nothing expected of it but that it is finished.
func twinOf(c suite.Case) suite.Case {
	episode := *c.Episode
	episode.Faults = false
	c.Episode = &episode
	c.Expect = []expect.Expectation{{Kind: expect.Finished}}
	c.NoSnapshot = true
	return c
}

// take adds what one of its conversations left behind.
func (a *Attempt) take(c suite.Case, talk *conversation) {
	a.outputs = append(a.outputs, talk.kept)
	a.Episode = talk.progress
	a.Cause = talk.cause
	a.Answers = talk.answers
	a.Usage.Add(talk.Session.Usage)
	a.Warnings = slices.Compact(slices.Sorted(slices.Values(append(a.Warnings, talk.Session.Warnings...))))
	if talk.game != nil {
		a.Fingerprint = talk.game.Fingerprint()
	} else if c.Episode == nil {
		a.Fingerprint = digest(inputOf(c), c.Expect)
	}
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
	talk = &conversation{Evidence: expect.Evidence{Session: newSession(c)}}
	if err := ctx.Err(); err != nil {
		return talk, nil, err
	}
	timed, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	if c.Episode != nil {
		err = talk.play(timed, *c.Episode, rn, r.Config)
	} else {
		err = talk.answer(timed, c, rn)
	}
	if err != nil && ctx.Err() != nil {
		return talk, nil, ctx.Err()
	}
	if err != nil {
		talk.cause, err = talk.whoseFault(err, timed.Err() != nil, c.Timeout)
	}
	talk.profile(ctx)
	if err != nil {
		talk.Session.Log(runner.Note, err.Error())
		if talk.cause == "" {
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
	var grader expect.Judge
	if r.Judge != nil {
		grader = r.Judge
	}
	for _, e := range c.Expect {
		outcome, err := e.Check(ctx, talk.Evidence, grader)
		if err != nil {
			return talk, outcomes, err
		}
		outcomes = append(outcomes, outcome)
	}
	return talk, outcomes, nil
}

// whoseFault returns the cause of an error that ended a conversation, and its wording. The cause is "" if it lies with a server.
func (talk *conversation) whoseFault(err error, timedOut bool, timeout time.Duration) (string, error) {
	usage := talk.Session.Usage
	failure, isFailure := errors.AsType[*runner.Failure](err)
	switch {
	case errors.Is(err, errStuck):
		return causeScenario, err
	case blame.IsUnreachable(err):
		return "", err
	case timedOut && usage.WaitSeconds > timeout.Seconds()/10:
		return "", blame.Unreachable(fmt.Errorf("the timeout of %v passed, of which %.1f s went on trying the server again, after %s",
			timeout, usage.WaitSeconds, usage.Trouble))
	case timedOut:
		return causeTimeout, fmt.Errorf("the agent was stopped at the timeout of %v", timeout)
	case errors.Is(err, errScenario):
		return causeScenario, err
	case isFailure:
		return failure.Cause, err
	case errors.As(err, new(*dialogue.UnreadableError)):
		return runner.MalformedCall, err
	}
	return causeAgentError, err
}

// profile adds to an episode's progress what the tables need.
func (talk *conversation) profile(ctx context.Context) {
	if talk.progress == nil {
		return
	}
	stages := talk.game.Task.Stages
	struck := talk.progress.Faults > 0
	if talk.cause != causeScenario {
		// A signal does not stop this, since the attempt has ended and is to be kept.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), solutionPatience)
		defer cancel()
		if strikes, err := authored(ctx, func() (bool, error) { return faultStrikes(talk.game) }); err == nil {
			struck = strikes
		}
	}
	rules := rulebookOf(talk.game.Task)
	talk.progress.Condition = conditionOf(stages, rules, struck)
	talk.progress.describe(stages, rules)
}

// solutionPatience is how long a solution may take to show whether a fault strikes. After that, the agent's own play decides.
const solutionPatience = 5 * time.Second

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
	talk.Output = reply.Say
	talk.kept = reply.Say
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
	got, err := r.store.Compare(ctx, keyOf(c, rn, a.Fingerprint), a.outputs, *c.Threshold)
	a.Similarity = got.Score
	switch {
	case err != nil:
		return false, err
	case got.Problem == "":
		a.Outcomes = append(a.Outcomes, expect.Outcome{Expectation: baseline, Status: expect.Passed})
	case r.Mode == Update:
		return true, nil
	case got.Changed:
		a.Changed = true
		a.Outcomes = append(a.Outcomes, expect.Outcome{Expectation: baseline, Status: expect.NotEvaluated, Message: got.Problem})
	default:
		failure := expect.Outcome{Expectation: baseline, Status: expect.Failed, Message: got.Problem, Detail: got.Detail}
		if got.Detail != "" {
			failure.Question = "Your answer differs from the recorded one. What led you to yours?\n\n" + got.Detail
		}
		a.Outcomes = append(a.Outcomes, failure)
	}
	return false, nil
}
