package coffee

import (
	"fmt"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

var placeMug = scenario.NewTool("place_mug", "Stand the mug under the spout.", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
	return kit.Carry(v, mug, tray, kit.Grid{})
})

type capsuleArgs struct {
	Name string `from:"coffee_pod" doc:"the capsule's flavour"`
}

var loadCapsule = scenario.NewTool("load_capsule", "Put one capsule in the coffee maker.", func(v scenario.View, a capsuleArgs) (scenario.Plan, error) {
	if !v.Attributes.Has("coffee_pod", a.Name) {
		return scenario.Plan{}, fmt.Errorf("there is no capsule %.80q; the flavours are %s", a.Name, kit.List(flavours))
	}
	return kit.Carry(v, a.Name, bay, bayCells)
})

// The button latches, and a press always ends the stage, whose reset lets it up again.
var pressButton = scenario.NewTool("press_button", "Brew whatever is in the coffee maker.", func(v scenario.View, _ scenario.NoArgs) (scenario.Plan, error) {
	b, _ := v.World.Body(button)
	return scenario.Plan{Motion: kit.Press(b), Target: button, Moves: []string{button}, Verify: func(v scenario.View) scenario.Result {
		if !kit.IsDown(v, button) {
			return scenario.Failure("the button did not go down")
		}
		return scenario.Success("the coffee maker has run").Logging(button)
	}}, nil
})
