package hall

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/scenariotest"
)

// run plays an order for one book in Hall3. robot1 starts in Hall4, and robot2 in Hall2.
func run(t *testing.T, script string) string {
	t.Helper()
	preset := scenario.NewPreset("Errand", "One job.", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
		work := job{quotas: []kit.Quota{{Bodies: []string{"book_1", "book_2"}, Place: "Hall3", Count: 1}}, stores: []string{"Hall1", "Hall3"}}
		l := layout{"Hall4": {"book_1", "book_2", "pen_1", "backpack_1"}, "Hall2": {"package_1"}}
		return scenario.Task{Env: newEnv(l), Stages: work.stages("Errand", "Do it.", 0)}, nil
	})
	provider := scenario.Provider{ID: "test", Presets: []scenario.Preset{preset}}
	return scenariotest.Prompt{Provider: provider, Component: "Errand", NoFaults: true}.Run(t, script)
}

func TestOnlyWhatWasOrderedMayBeStored(t *testing.T) {
	run(t, `
		robot1.pick_to_tray(object=book_2); robot2.pick_to_tray(object=package_1)
		expect ok
		robot1.move_to(hall=Hall1); robot2.move_to(hall=Hall3)
		expect ok
		robot1.drop_from_tray(object=book_2)
		expect reward -1
		undo
		robot2.drop_from_tray(object=package_1)
		expect reward -1
		undo
		robot2.move_to(hall=Hall2)
		robot1.move_to(hall=Hall3)
		expect reward 0
		robot1.drop_from_tray(object=book_2)
		expect finished`)
}

func TestRefusals(t *testing.T) {
	const fillTray = `
		robot1.pick_to_tray(object=book_1)
		robot1.pick_to_tray(object=book_2)
		robot1.pick_to_tray(object=pen_1)
		robot1.pick_to_tray(object=backpack_1); robot2.move_to(hall=Hall1)
		robot1.move_to(hall=Hall2)
	`
	const crowdTable = `
		robot1.move_to(hall=Hall1); robot2.pick_to_tray(object=package_1)
		robot2.move_to(hall=Hall4)
	`
	for script, want := range map[string]string{
		"robot1.move_to(hall=Hall2)":                             "robot2 stands in Hall2",
		"robot1.move_to(hall=Hall4)":                             "in Hall4 already",
		"robot1.move_to(hall=book_1)":                            "there is no hall book_1",
		"robot1.move_to(hall=Hall1); robot2.move_to(hall=Hall1)": "on its way to Hall1",
		"robot2.pick_to_tray(object=book_1)":                     "no book_1 on the table of Hall2",
		"robot1.pick_to_tray(object=Hall4)":                      "no Hall4 on the table",
		"robot1.drop_from_tray(object=book_1)":                   "no book_1 on the tray",
		fillTray + "robot1.pick_to_tray(object=package_1)":       "robot1_tray is full",
		crowdTable + "robot2.drop_from_tray(object=package_1)":   "Hall4 is full",
	} {
		if out := run(t, script+"\nexpect failed"); !strings.Contains(out, want) {
			t.Errorf("%s does not say %q:\n%s", script, want, out)
		}
	}
}

func TestDetectSeesOneTableAndOneTray(t *testing.T) {
	out := run(t, "robot1.pick_to_tray(object=pen_1)\nrobot1.move_to(hall=Hall1)\nrobot1.detect(); robot2.detect()")
	for _, want := range []string{"robot1 is in Hall1; on the table: nothing; on its tray: pen_1", "robot2 is in Hall2; on the table: package_1; on its tray: nothing"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}
