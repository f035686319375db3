package planner

import (
	"context"
	"errors"
	"sync"

	"github.com/scenarios/scenarios/sim"
)

// Lazy returns a planner that connects at its first waypoint, and tells connected, once, how that went.
// If it went badly, the built-in planner takes every waypoint. Any later failure is the call's.
func (c Client) Lazy(ctx context.Context, connected func(error)) sim.Planner {
	connect := sync.OnceValue(func() error {
		err := c.Init(ctx)
		if ctx.Err() == nil {
			connected(err)
		}
		return err
	})
	return func(w sim.Waypoint) ([]sim.Joints, error) {
		if connect() != nil && ctx.Err() == nil {
			return nil, errors.ErrUnsupported
		}
		return c.Plan(ctx, w)
	}
}
