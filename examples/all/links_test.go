package all_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/play"
)

// These two have no full contact, and bring the hand close to a tall body.
func TestWristsStayOutOfTheWasherAndTheCoffeeMaker(t *testing.T) {
	for _, component := range []string{"laundry.MainDefinition", "laundry.LaundryFromDetergentPreset", "make_coffee.TeamDefinition"} {
		deepest := map[string]float64{}
		for task := range 15 {
			c := play.NewCase(component)
			c.Task = task
			if component == "laundry.LaundryFromDetergentPreset" {
				c.Options = map[string]string{"number_of_clothes": "6"}
			}
			game, err := play.Open(c)
			if err != nil {
				t.Fatal(err)
			}
			e, _, err := game.Start(0)
			if err != nil {
				t.Fatal(err)
			}
			e.Watch = func(f frame.Frame) {
				for found := range f.Intrusions(0) {
					if what := found.Part + " in " + found.Obstacle; found.Part != "hand" {
						deepest[what] = max(deepest[what], found.Depth)
					}
				}
			}
			if err := play.Solve(e, nil); err != nil {
				t.Fatal(err)
			}
		}
		if len(deepest) > 0 {
			t.Errorf("%s: links lie in bodies, by these depths: %v", component, deepest)
		}
	}
}
