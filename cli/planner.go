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
