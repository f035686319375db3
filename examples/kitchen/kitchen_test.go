package kitchen_test

import (
	"strings"
	"testing"

	"github.com/scenarios/scenarios/examples/kitchen"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenariotest"
)

func TestEachChoreNeedsAllOfItsSteps(t *testing.T) {
	for name, c := range map[string]struct{ preset, script, says string }{
		"a shut drawer":       {"BowlInDrawer", "put(item=bowl, place=drawer)\nexpect failed", "drawer is shut"},
		"a drawer left open":  {"BowlInDrawer", "open(place=drawer)\nput(item=bowl, place=drawer)\nexpect reward 0\nshut(place=drawer)\nexpect finished", "drawer is wide open"},
		"a shut microwave":    {"HeatInMicrowave", "put(item=mug, place=microwave)\nexpect failed", "microwave_door is shut"},
		"an open microwave":   {"HeatInMicrowave", "open(place=microwave)\nput(item=mug, place=microwave)\nstart_microwave()\nexpect failed", "door is open"},
		"another item":        {"HeatInMicrowave", "open(place=microwave)\nput(item=cup, place=microwave)\nexpect reward -1", "cup was moved"},
		"a door pulled short": {"DishInOven", "cut open(place=oven)\nexpect failed", "oven_door is shut"},
		"the other shelf":     {"CupOnShelf", "put(item=cup, place=upper_shelf)\nexpect ok\nexpect reward 0", "24 cm higher"},
		"a flat plate":        {"PlateToMark", "put(item=plate, place=hob)\nexpect failed", "too wide for the gripper, by 6 cm"},
		"the other mark":      {"PlateToMark", "push(item=plate, mark=blue_mark)\nexpect ok\nexpect reward 0", "from red_mark"},
		"the pan first":       {"PanOnHob", "put(item=pan, place=hob)\nexpect reward 0\nset_hob(power=on)\nexpect finished", "hob is off"},
	} {
		t.Run(name, func(t *testing.T) {
			out := scenariotest.Prompt{Provider: kitchen.Provider, Component: c.preset, NoFaults: true}.Run(t, c.script)
			if !strings.Contains(out, c.says) {
				t.Errorf("the output lacks %q:\n%s", c.says, out)
			}
		})
	}
}

// BenchmarkCall solves sampled tasks, and reports the mean cost of a call that moves: planning, motion and judging.
func BenchmarkCall(b *testing.B) {
	task, calls := 0, 0
	for b.Loop() {
		c := play.NewCase("kitchen.MainDefinition")
		c.Task = task
		c.Faults = false
		task++
		game, err := play.Open(c)
		if err != nil {
			b.Fatal(err)
		}
		e, _, err := game.Start(0)
		if err != nil {
			b.Fatal(err)
		}
		for !e.Over() {
			step, _, _ := e.Hint()
			turn, err := e.Do(step)
			if err != nil || e.Failed() {
				b.Fatalf("task %d, %s: %v %+v", c.Task, step, err, turn.Last())
			}
			calls += len(step.Calls)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(calls), "ms/call")
}
