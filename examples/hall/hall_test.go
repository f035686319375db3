package hall_test

import (
	"errors"
	"strconv"
	"testing"

	"github.com/scenarios/scenarios/examples/hall"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenariotest"
)

func TestProvider(t *testing.T) { scenariotest.ProviderConformance(t, hall.Provider) }

func solve(component string, options scenario.Options, task int) error {
	c := play.NewCase("hall_sorting." + component)
	c.Options, c.Task, c.Answers, c.Faults = options, task, true, true
	game, err := play.Open(c)
	if err != nil {
		return err
	}
	e, _, err := game.Start(0)
	if err != nil {
		return err
	}
	return play.Solve(e, nil)
}

// With many swaps every table is full and wrong, and a full tray could neither load nor unload.
func TestCrowdedHallsAreSolved(t *testing.T) {
	for task := range 40 {
		swaps := strconv.Itoa(1 + task%8)
		if err := errors.Join(
			solve("BalancedTypesByHall", scenario.Options{"max_nb_swaps": swaps}, task),
			solve("SortTypesByHall", scenario.Options{"max_nb_swaps": swaps, "max_per_zone": strconv.Itoa(4 - task/8%4)}, task),
		); err != nil {
			t.Errorf("task %d: %v", task, err)
		}
	}
}

func TestObjectsOption(t *testing.T) {
	for task := range 10 {
		if err := solve("MainDefinition", scenario.Options{"objects": "pen_4,pen_2"}, task); err != nil {
			t.Errorf("task %d: %v", task, err)
		}
	}
	for _, bad := range []string{"pen_1", "pen_1,pen_1", "pen_1,pen_2,pen_3", "pen_1,kiwi_1"} {
		if err := solve("MainDefinition", scenario.Options{"objects": bad}, 0); !errors.Is(err, scenario.ErrOption) {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}
