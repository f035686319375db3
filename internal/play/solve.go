package play

import (
	"context"
	"fmt"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/search"
	"github.com/scenarios/scenarios/scenario"
)

// Unsolved is a stage that its solution did not pass.
type Unsolved struct {
	Stage int
	Name  string
	Cause string
	// NoSolution says that the stage has none, and that no search found a way in its place. The stage may still be sound.
	NoSolution bool
	// Failed is the call from which it went wrong, in real names. It is nil if the calls succeeded.
	Failed *scenario.Outcome
	// Search is how the search for a way ended, or nil if there was none.
	Search *search.Result
}

func (u *Unsolved) Error() string {
	if u.Search != nil {
		return fmt.Sprintf("no way through stage %d (%s) was found: %s", u.Stage, u.Name, u.Cause)
	}
	if u.NoSolution {
		return fmt.Sprintf("stage %d (%s) has no solution", u.Stage, u.Name)
	}
	return fmt.Sprintf("the solution of stage %d (%s) does not pass it: %s", u.Stage, u.Name, u.Cause)
}

// Next returns the solution's next step in an episode that is not finished. Its error is an *Unsolved, or the author's.
func Next(e *episode.Episode) (scenario.Step, error) { return NextContext(context.Background(), e) }

// NextContext is Next for one who may not want to wait. A Python task has no solutions, so a way is searched for, until ctx ends.
func NextContext(ctx context.Context, e *episode.Episode) (scenario.Step, error) {
	step, ok, err := e.Hint()
	if searcher := search.For(e); err == nil && !ok && !e.Over() && searcher != nil {
		return nextBySearch(ctx, searcher, e)
	}
	outcomes := e.View().Outcomes
	if err != nil || ok && len(outcomes) < episode.MaxSteps {
		return step, err
	}
	status, err := e.Status()
	if err != nil {
		return step, err
	}
	u := &Unsolved{Stage: e.Index(), Name: status.Name, Cause: status.Failure, NoSolution: e.Stage().Solution.IsZero() && !e.Failed()}
	if u.Cause == "" {
		u.Cause = "it has nothing left to do"
		if ok {
			u.Cause = fmt.Sprintf("it is still going after %d calls", len(outcomes))
		}
	}
	for _, g := range status.Goals {
		if g.Reward == 0 && status.Reward == 0 {
			u.Cause += ", and " + g.Reason
			break
		}
	}
	u.Failed = firstFailure(e.Stage().Solution, outcomes)
	if u.Failed != nil {
		voice := e.Vocabulary()
		u.Cause += fmt.Sprintf("; %s failed: %s", voice.Call(u.Failed.Call), voice.Text(u.Failed.Message))
	}
	return step, u
}

func nextBySearch(ctx context.Context, searcher *search.Searcher, e *episode.Episode) (scenario.Step, error) {
	call, lost, err := searcher.Next(ctx, e)
	if err != nil {
		return scenario.Step{}, err
	}
	voice := e.Vocabulary()
	if lost != nil {
		return scenario.Step{}, &Unsolved{Stage: e.Index(), Name: e.Stage().Name, Cause: lost.Why(voice), NoSolution: true, Search: lost}
	}
	return scenario.Step{Calls: []scenario.Call{voice.Call(call)}}, nil
}

// firstFailure returns the call from which a solution went wrong, or nil.
// For a list that is its first failure. One that adapts may have got round those, so it is the first of the failures that it ended on.
func firstFailure(solution scenario.Solution, outcomes []scenario.Outcome) *scenario.Outcome {
	var first *scenario.Outcome
	for i := len(outcomes) - 1; i >= 0; i-- {
		o := &outcomes[i]
		if o.OK && !solution.Fixed() {
			break
		}
		if !o.OK && (!o.Retry || i == len(outcomes)-1) {
			first = o
		}
	}
	return first
}

// SolveStage plays the present stage's solution until the stage is passed. each, if not nil, sees every step.
func SolveStage(e *episode.Episode, each func(episode.Transition)) error {
	for stage := e.Index(); e.Index() == stage && !e.Finished(); {
		step, err := Next(e)
		if err != nil {
			return err
		}
		turn, err := e.Do(step)
		if err != nil {
			return err
		}
		if each != nil {
			each(turn)
		}
		if ignored := turn.Last().Ignored; ignored != "" {
			return &Unsolved{Stage: stage, Name: e.Stage().Name, Cause: ignored}
		}
	}
	return nil
}

// Solve plays the solutions to the end of the task. Its error is an *Unsolved, or the author's.
func Solve(e *episode.Episode, each func(episode.Transition)) error {
	for !e.Finished() {
		if err := SolveStage(e, each); err != nil {
			return err
		}
	}
	return nil
}
