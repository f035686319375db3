package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/judge"
)

// grace is how long a scenario's code may run on after the timeout before it is blamed, and not the agent that used up the time.
const grace = time.Second

var errStuck = errors.New("its code did not return within the timeout")

// authored runs code that calls the scenario's own, and leaves it behind once ctx ends: Go cannot stop a goroutine.
// After an error, nothing that run touches may be used.
func authored[T any](ctx context.Context, run func() (T, error)) (T, error) {
	type ending struct {
		value T
		err   error
	}
	ended := make(chan ending, 1)
	go func() {
		value, err := run()
		ended <- ending{value, err}
	}()
	var none T
	select {
	case e := <-ended:
		return e.value, e.err
	case <-ctx.Done():
	}
	if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return none, ctx.Err()
	}
	select {
	case e := <-ended:
		return e.value, e.err
	case <-time.After(grace):
		return none, errStuck
	}
}

var errScenario = errors.New("the scenario is at fault")

// atFault puts an error of the executor's down to the scenario, unless it is a model judge's.
func atFault(err error) error {
	if errors.Is(err, judge.ErrModel) {
		return blame.Unreachable(err)
	}
	return fmt.Errorf("%w: %w", errScenario, err)
}

// openWithin builds a case's game within its timeout.
func openWithin(ctx context.Context, c suite.Case) (*play.Game, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	return authored(ctx, func() (*play.Game, error) { return play.Open(*c.Episode) })
}

// checkEpisode refuses a Case that is itself wrong. A fault in the scenario's code is left to fail its attempt.
func (r *Run) checkEpisode(ctx context.Context, c suite.Case) (notices []string, err error) {
	game, err := openWithin(ctx, c)
	if err == nil {
		return game.Notices, game.UseVerifier(ctx, r.Config)
	}
	if blame.IsFailure(err) || errors.Is(err, errStuck) {
		err = nil
	}
	return nil, err
}
