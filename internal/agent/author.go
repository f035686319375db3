package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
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

func atFault(err error) error { return fmt.Errorf("the scenario is at fault: %w", err) }

// checkEpisode refuses a Case that is itself wrong. A fault in the scenario's code is left to fail its attempt.
func checkEpisode(ctx context.Context, c suite.Case) (notices []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	game, err := authored(ctx, func() (*play.Game, error) { return play.Open(*c.Episode) })
	if err == nil {
		return game.Notices, nil
	}
	if blame.IsFailure(err) || errors.Is(err, errStuck) {
		err = nil
	}
	return nil, err
}
