package birobot_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/examples/birobot"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenariotest"
)

func TestProvider(t *testing.T) { scenariotest.ProviderConformance(t, birobot.Provider) }

func fixed() scenariotest.Prompt {
	return scenariotest.Prompt{Provider: birobot.Provider, Component: "TestSortDamagedObjects", NoFaults: true, Envs: 8}
}

func TestBothArmsInOneStep(t *testing.T) {
	fixed().Run(t, `
		arm1.deplace(object=banana_0, target_area=mutual_zone); arm2.deplace(object=apple_0, target_area=mutual_zone)
		expect ok
		expect finished`)
}

func TestRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"arm2.get_objects_state()":                               "arm2 has no camera",
		"get_objects_state()":                                    "the robots are arm1, arm2",
		"arm1.deplace(object=banana_0, target_area=right_zone)":  "arm1 cannot reach right_zone",
		"arm2.deplace(object=banana_0, target_area=mutual_zone)": "arm2 cannot reach banana_0",
		"arm1.deplace(object=banana_0, target_area=left_zone)":   "in left_zone already",
		"arm1.deplace(object=left_zone, target_area=left_zone)":  "there is no fruit left_zone",
		"arm1.deplace(object=banana_0, target_area=apple_1)":     "there is no zone apple_1",

		"arm1.deplace(object=orange_2, target_area=left_zone); arm2.deplace(object=orange_2, target_area=right_zone)": "another robot has orange_2",
	} {
		if out := fixed().Run(t, line+"\nexpect failed"); !strings.Contains(out, want) {
			t.Errorf("%s does not say %q:\n%s", line, want, out)
		}
	}
}

func TestMoreDamagedThanAllowedIsABadOption(t *testing.T) {
	start, err := birobot.Provider.Definitions[0].Starter(scenario.Options{"min_damaged_objects": "4"})
	if err == nil {
		_, _, err = start(rand.New(rand.NewPCG(0, 0)))
	}
	if !errors.Is(err, scenario.ErrOption) {
		t.Errorf("got %v", err)
	}
}

func TestExtremeOptionsAreSolved(t *testing.T) {
	for _, c := range []struct {
		name    string
		options scenario.Options
	}{
		{"PrepareRecipe", scenario.Options{"nb_misplaced": "9"}},
		{"SortFruitsByType", scenario.Options{"nb_misplaced": "9"}},
		{"SortFruitsByType", scenario.Options{"nb_misplaced": "1"}},
		{"BiRobotSortingDefinition", scenario.Options{"min_damaged_objects": "0", "max_damaged_objects": "0"}},
		{"BiRobotSortingDefinition", scenario.Options{"min_damaged_objects": "9", "max_damaged_objects": "9"}},
	} {
		for task := range 10 {
			k := play.NewCase("bi_robot_sorting." + c.name)
			k.Options, k.Task, k.Answers, k.Faults = c.options, task, true, true
			game, err := play.Open(k)
			if err != nil {
				t.Fatal(err)
			}
			e, _, err := game.Start(0)
			if err == nil {
				err = play.Solve(e, nil)
			}
			if err != nil {
				t.Errorf("%s: %v", k, err)
			}
		}
	}
}
