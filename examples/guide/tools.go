package guide

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

type carryArgs struct {
	Item  string `label:"item" doc:"what to carry"`
	Place string `from:"places" doc:"where to put it"`
}

var carry = scenario.NewTool("carry", "Carry one item to a place.", planCarry)

func planCarry(v scenario.View, a carryArgs) (scenario.Plan, error) {
	if !slices.Contains(v.World.Labelled("item"), a.Item) {
		return scenario.Plan{}, fmt.Errorf("there is no item %s", a.Item)
	}
	if !v.Attributes.Has("places", a.Place) {
		return scenario.Plan{}, fmt.Errorf("there is no place %s", a.Place)
	}
	return kit.Carry(v, a.Item, a.Place, kit.Grid{Rows: 2, Columns: 2, Pitch: 0.11})
}

var look = scenario.NewSensor("look", "List the items in sight.",
	func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
		seen := v.Visible(v.World.Labelled("item"))
		return scenario.Result{OK: true, Message: kit.List(seen), Data: seen}, nil
	})

var shutDrawer = scenario.NewTool("shut_drawer", "Push the drawer shut.",
	func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
		front := sim.Vec{0, 0.44, 0.03}
		back := sim.Vec{0, 0.6, 0.03}
		return scenario.Plan{
			Motion: sim.Motion{sim.Close(), sim.MoveTo(front), sim.LineTo(back).UntilTouch(), sim.LineTo(front)},
			Moves:  []string{"drawer"},
			Verify: func(v scenario.View) scenario.Result {
				if gap(v) > 0.005 {
					return scenario.Failure("the drawer is stuck")
				}
				return scenario.Success("the drawer is shut").Logging("drawer")
			},
		}, nil
	})
