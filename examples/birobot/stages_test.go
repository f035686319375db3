package birobot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenariotest"
)

// begin has the bananas on the left, the apples in the middle and the oranges on the right. banana_2 is damaged.
func begin() layout { return newLayout("banana_2").sorted(zones) }

func to(name, zone string) move { return move{fruit{Name: name}, zone} }

func run(t *testing.T, j job, script string) string {
	t.Helper()
	preset := scenario.NewPreset("Job", "One job.", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
		return scenario.Task{Env: newEnv(j[0]), Stages: j.stages("Job", "Do it.")}, nil
	})
	provider := scenario.Provider{ID: "test", Presets: []scenario.Preset{preset}}
	return scenariotest.Prompt{Provider: provider, Component: "Job", NoFaults: true}.Run(t, script)
}

func TestAnAlikeFruitServesAndADamagedOneDoesNot(t *testing.T) {
	run(t, job{begin(), begin().after(to("banana_0", right))}, `
		arm1.deplace(object=banana_1, target_area=mutual_zone)
		expect stage 1
		arm1.deplace(object=banana_2, target_area=mutual_zone)
		arm2.deplace(object=banana_1, target_area=right_zone)
		expect reward 0
		arm1.deplace(object=banana_2, target_area=left_zone)
		expect finished`)
}

func TestAMoveOutOfTurnLoses(t *testing.T) {
	first := begin().after(to("apple_0", left))
	run(t, job{begin(), first, first.after(to("orange_0", mutual))}, `
		arm2.deplace(object=orange_0, target_area=mutual_zone)
		expect reward -1
		undo
		arm1.deplace(object=apple_0, target_area=left_zone); arm2.deplace(object=orange_0, target_area=mutual_zone)
		expect finished`)
}

func TestThePriorityKindComesFirst(t *testing.T) {
	var s scenario.State
	table.Set(&s, begin())
	s.Rules.Give(scenario.Rule{Kind: priority, Value: "orange"})
	run(t, byPriority(&s, begin().after(to("apple_0", left), to("orange_0", left))), `
		arm2.deplace(object=orange_1, target_area=mutual_zone)
		arm1.deplace(object=apple_0, target_area=left_zone)
		expect reward -1
		undo
		arm1.deplace(object=orange_1, target_area=left_zone)
		arm1.deplace(object=apple_0, target_area=left_zone)
		expect finished`)
}

// The arms fill all nine cells of the shared zone, two at a time.
func TestArmsNeverShareACell(t *testing.T) {
	var script strings.Builder
	for i := range 3 {
		fmt.Fprintf(&script, "arm1.deplace(object=banana_%d, target_area=mutual_zone); arm2.deplace(object=orange_%[1]d, target_area=mutual_zone)\nexpect ok\n", i)
	}
	out := run(t, job{begin(), begin().sorted(slices.Repeat([]string{mutual}, 3))}, script.String()+"expect finished")
	if strings.Contains(out, "ACCEPTABLE") {
		t.Errorf("two arms at once cost more than the target:\n%s", out)
	}
}
