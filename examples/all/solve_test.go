package all_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"

	_ "github.com/scenarios/scenarios/examples/all"
)

// Every preset on 20 seeds and 300 tasks of every definition, with answers, with and without new names and faults.
func TestSolutionsFinishEveryTask(t *testing.T) {
	for _, r := range scenario.Registered() {
		if r.Err != nil {
			t.Error(r.Err)
		}
		for _, component := range play.Components(r.Provider) {
			t.Run(component.Name(), func(t *testing.T) {
				t.Parallel()
				tasks := 300
				if component.Preset != nil || testing.Short() {
					tasks = 20
				}
				for n := range 4 * tasks {
					// Kitchen calls are costly, so each task is played in only one of the four ways.
					if r.ID == "kitchen" && n%4 != n/4%4 {
						continue
					}
					c := play.NewCase(component.Name())
					c.Task, c.Answers, c.Randomized, c.Faults = n/4, true, n&1 > 0, n&2 > 0
					if err := solve(component, c); err != nil {
						t.Fatalf("%v\ncase %s", err, c)
					}
				}
			})
		}
	}
}

func solve(component play.Component, c play.Case) error {
	game, err := component.Open(c)
	if err != nil {
		return err
	}
	e, _, err := game.Start(0)
	if err != nil {
		return err
	}
	return play.Solve(e, nil)
}
