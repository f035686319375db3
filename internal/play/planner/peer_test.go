//go:build peer

package planner_test

import (
	"os"
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/planner"

	_ "github.com/scenarios/scenarios/examples/buttons"
	_ "github.com/scenarios/scenarios/examples/warehouse"
)

func TestARealServerPressesAndCarries(t *testing.T) {
	client := planner.Client{Address: os.Getenv("SCENARIOS_PEER_PLANNER"), Timeout: planner.Timeout}
	if client.Address == "" {
		t.Fatal("set SCENARIOS_PEER_PLANNER to the address of a planner server")
	}
	for _, component := range []string{"my_buttons.FirstTask", "warehouse_sorting.WarehouseSortingSimpPreset1"} {
		game, err := play.Open(play.NewCase(component))
		if err != nil {
			t.Fatal(err)
		}
		connected := false
		game.Planner = client.Lazy(t.Context(), func(err error) { connected = err == nil })
		e, _, err := game.Start(0)
		if err == nil {
			err = play.Solve(e, func(turn episode.Transition) {
				step := turn.Action
				if !turn.OK() {
					t.Errorf("%s: %+v", step, turn.Replies)
				}
			})
		}
		if err != nil || !connected {
			t.Errorf("%s: connected %v, error %v", component, connected, err)
		}
	}
}
