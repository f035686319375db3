package hall_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

// The cut leaves the hand on the table, where the next stage puts a backpack.
func TestNewGoodsDoNotLandInAHand(t *testing.T) {
	c := play.NewCase("hall_sorting.MainDefinition")
	c.Seed = 1024
	game, err := play.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	e, _, err := game.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	step := func(tool string) scenario.Step {
		args := scenario.Args{{Name: "object", Value: "package_2"}}
		return scenario.Step{Calls: []scenario.Call{{Robot: "robot1", Tool: tool, Args: args}}}
	}
	if _, err := e.Do(step("pick_to_tray")); err != nil {
		t.Fatal(err)
	}
	if _, err := e.Cut(step("drop_from_tray")); err != nil {
		t.Fatal(err)
	}
	if robot, _ := e.View().World.Robot("robot1"); robot.Holding != "package_2" {
		t.Fatalf("the cut left %q in the hand", robot.Holding)
	}
	if _, err := e.Skip(); err != nil {
		t.Fatal(err)
	}
	for a, b := range e.View().World.Overlaps(0.001) {
		t.Errorf("%s lies in %s", a, b)
	}
}
