package host

import (
	"errors"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/train/rollout"
	"github.com/scenarios/scenarios/scenario"
)

// Kind is a sort of Problem.
type Kind string

// The kinds of problem.
const (
	BadAction Kind = "action"   // the action cannot be read; the episode is as it was
	NoJudge   Kind = "judge"    // the model judge did not answer; the episode is as it was
	NoEpisode Kind = "episode"  // no episode is going on
	BadOption Kind = "option"   // the component refuses its options
	BadCase   Kind = "case"     // the Case is wrong in another way
	EmptyTask Kind = "empty"    // the sampled task has no stages
	Broken    Kind = "scenario" // the author's code returned an error or panicked
	Hang      Kind = batch.Hang
	Crash     Kind = batch.Crash
)

// Problem is an error that keeps its kind between processes.
type Problem struct {
	Kind    Kind
	Message string
}

func (p *Problem) Error() string { return p.Message }

// Is makes a BadOption match [scenario.ErrOption], as the error that it stands for did.
func (p *Problem) Is(target error) bool { return p.Kind == BadOption && target == scenario.ErrOption }

// Authors reports whether the scenario's code is at fault. The message is then for the author, and may give away a goal.
func (p *Problem) Authors() bool { return p.Kind == Broken || p.Kind == Hang || p.Kind == Crash }

// Public returns what a client may be told.
func (p *Problem) Public() string {
	const rest = ", which is no fault of the agent's; the server's standard error has the details"
	switch p.Kind {
	case Broken:
		return "the scenario's code failed" + rest
	case Hang:
		return "the scenario's code hangs" + rest
	case Crash:
		return "the scenario's code crashed" + rest
	}
	return p.Message
}

// openProblem sorts an error from opening a task.
func openProblem(err error) *Problem {
	kind := BadCase
	switch {
	case errors.Is(err, scenario.ErrOption):
		kind = BadOption
	case errors.Is(err, play.ErrEmpty):
		kind = EmptyTask
	case blame.IsFailure(err):
		kind = Broken
	}
	return &Problem{kind, err.Error()}
}

// stepProblem sorts an error from taking a step.
func stepProblem(err error) *Problem {
	if errors.Is(err, rollout.ErrAction) {
		return &Problem{BadAction, err.Error()}
	}
	return &Problem{Broken, err.Error()}
}
