package perception

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/scenariotest"
	"github.com/scenarios/scenarios/sim"
)

func TestProviderConforms(t *testing.T) { scenariotest.ProviderConformance(t, Provider) }

func TestPickBySightOn100Seeds(t *testing.T) {
	var worst float64
	for seed := range 100 {
		task, err := pickCube(rand.New(rand.NewPCG(uint64(seed), 0)), options{Color: "any"})
		if err != nil {
			t.Fatal(err)
		}
		fake := scenariotest.NewFake(t)
		fake.Real(task.Env, int64(seed))
		color := colorNames[seed%len(colorNames)]
		cube, _ := fake.View().World.Body(color + "_cube")
		result := fake.Run(pickBySight.Skill, pickBySight.Call(sightArgs{color}))
		if !result.OK || fake.View().Holding() != cube.Name {
			t.Fatalf("seed %d: %s, and the gripper holds %q", seed, result.Message, fake.View().Holding())
		}
		at := fake.Published()[0].(map[string]any)
		worst = max(worst, math.Hypot(at["x"].(float64)-cube.Pos[0], at["y"].(float64)-cube.Pos[1]))
	}
	if t.Logf("the worst grasp was %.1f mm from the cube's axis", 1000*worst); worst > 0.003 {
		t.Error("that is more than 3 mm")
	}
}

func TestPickBySightFromPicturesAlone(t *testing.T) {
	seen, _ := scenariotest.Tabletop{Camera: kit.Camera{Width: 640, Height: 480}, Boxes: []scenariotest.Box{
		{Name: "red", Center: sim.Vec{-0.1, 0, 0.02}, Size: sim.Vec{0.04, 0.04, 0.04}},
		{Name: "blue", Center: sim.Vec{0.1, 0.05, 0.02}, Size: sim.Vec{0.04, 0.04, 0.04}},
	}}.Observe(t)
	fake := scenariotest.NewFake(t)
	fake.Always("observe", scenario.Result{OK: true, Data: seen})
	fake.InTurn("pick_at", scenario.Success("held"), scenario.Failure("slipped"))
	for _, c := range [][2]string{{"blue", "picked the blue"}, {"red", "slipped"}, {"green", "no green cube"}} {
		if got := fake.Run(pickBySight.Skill, pickBySight.Call(sightArgs{c[0]})); !strings.Contains(got.Message, c[1]) || got.OK != (c[0] == "blue") {
			t.Errorf("%s: got %+v, want %q", c[0], got, c[1])
		}
	}
	at := fake.Published()[0].(map[string]any)
	if got := (sim.Vec{at["x"].(float64), at["y"].(float64), at["z"].(float64)}); got.Sub(sim.Vec{0.1, 0.05, 0.025}).Len() > 0.002 {
		t.Errorf("grasped the blue cube at %v", got)
	}
}

func TestPickBySightAtThePrompt(t *testing.T) {
	prompt := scenariotest.Prompt{Provider: Provider, Component: "PickCube", Options: scenario.Options{"color": "green"}, Skills: true, Envs: 8}
	prompt.Run(t, "pick_by_sight(color=\"green\")\nexpect finished")
	prompt.Run(t, "pick_by_sight(color=\"red\")\nexpect ok\nexpect reward 0")
}
