package all_test

import (
	"math/rand/v2"
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// anyStep has some of the robots call any tool, with likely values and now and then the name of any body.
func anyStep(e *episode.Episode, r *rand.Rand) (step scenario.Step) {
	for _, robot := range kit.PickN(r, e.Robots(), kit.Between(r, 1, 2)) {
		tool := kit.Pick(r, e.Tools())
		c := scenario.Call{Robot: robot, Tool: tool.Name}
		for _, p := range tool.Params {
			values := e.Values(p)
			if len(values) == 0 || r.IntN(10) == 0 {
				values = e.View().World.Labelled()
			}
			c.Args = append(c.Args, scenario.Arg{Name: p.Name, Value: kit.Pick(r, values)})
		}
		step.Calls = append(step.Calls, c)
	}
	return step
}

// endless returns the task's scene and tools, with one stage that nothing wins or loses.
func endless(task *scenario.Task) *scenario.Task {
	never := scenario.NewGoal("Never", scenario.Roles{}, func(scenario.View) scenario.Verdict { return scenario.Pending("") })
	return &scenario.Task{Env: task.Env, Stages: []scenario.Stage{{Name: "Endless", Goals: []scenario.Goal{never}, TargetCalls: 1000, EditsAttributes: true}}}
}

func TestWorldsStaySoundUnderAnyCalls(t *testing.T) {
	for _, provider := range scenario.Registered() {
		t.Run(provider.ID, func(t *testing.T) {
			t.Parallel()
			components := play.Components(provider.Provider)
			for seed := range 20 {
				component := components[seed%len(components)]
				c := play.NewCase(component.Name())
				c.Seed = int64(seed)
				game, err := component.Open(c)
				if err != nil {
					t.Fatal(err)
				}
				game.Task = endless(game.Task)
				playAtRandom(t, game)
			}
		})
	}
}

func playAtRandom(t *testing.T, game *play.Game) {
	e, _, err := game.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(uint64(game.Case.Seed), 0))
	for n := range 60 {
		twin, step := e.Clone(), anyStep(e, r)
		fail := func(problem string) { t.Fatalf("step %d, %s: %s\ncase %s", n, step, problem, game.Case) }
		if _, err := e.Do(step); err != nil {
			fail(err.Error())
		}
		if _, err := twin.Do(step); err != nil || twin.Key(0) != e.Key(0) {
			fail("a clone went its own way")
		}
		for a, b := range e.View().World.Overlaps(0.001) {
			fail(a + " lies in " + b)
		}
		if moved, _ := twin.Settle(); moved {
			fail("the world does not stay still")
		}
	}
}
