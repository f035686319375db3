package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/planner"
)

// openPlanned opens a Case that plans through the server at address, unless it comes from a script that says built-in.
// The game's Case says remote only once the server has answered.
func openPlanned(ctx context.Context, c play.Case, saved bool, address string, notices io.Writer) (*play.Game, error) {
	wanted := c.Planner == play.Remote
	c.Planner = play.BuiltIn
	game, err := play.Open(c)
	switch {
	case err != nil, saved && !wanted:
	case c.Python && !c.Physics:
	case c.Python && address != "":
		planRemotely(ctx, game, address)
	case address != "":
		game.Planner = planner.Client{Address: address, Timeout: planner.Timeout}.Lazy(ctx, func(err error) {
			if err != nil {
				fmt.Fprintf(notices, "notice: no planner answers at magma_planner_address, so the built-in one is used: %v\n", err)
				return
			}
			game.Case.Planner = play.Remote
			fmt.Fprintln(notices, "notice: planning through the server at magma_planner_address")
		})
	case wanted:
		game.Notices = append(game.Notices, "the script was saved with a remote planner, but magma_planner_address is not set, so the built-in one is used")
	}
	return game, err
}

// planRemotely makes a Python task on PhysX plan through the server at address, if one answers there.
func planRemotely(ctx context.Context, game *play.Game, address string) {
	if err := (planner.Client{Address: address, Timeout: planner.Timeout}).Init(ctx); err != nil {
		game.Notices = append(game.Notices, fmt.Sprintf("no planner answers at magma_planner_address, so Python plans by itself: %v", err))
		return
	}
	game.PlannerAddress = address
	game.Case.Planner = play.Remote
	game.Notices = append(game.Notices, "planning through the server at magma_planner_address")
}
