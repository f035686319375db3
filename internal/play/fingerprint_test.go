package play_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// edited returns a preset that depends on no ready part's wording, after an edit to its task.
func edited(edit func(*scenario.Task)) play.Component {
	preset := scenario.NewPreset("Task", "", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
		look := scenario.NewSensor("look", "Look round.", func(scenario.View, scenario.NoArgs) (scenario.Result, error) {
			return scenario.Success("a cube"), nil
		})
		seen := scenario.NewGoal("Seen", scenario.Roles{Subjects: []string{"cube"}}, func(scenario.View) scenario.Verdict { return scenario.Met("") })
		scene := sim.Scene{Robots: []sim.Robot{{Name: "panda"}}, Bodies: []sim.Body{{Name: "cube", Size: sim.Vec{0.04, 0.04, 0.04}}}}
		task := scenario.Task{
			Env:    scenario.Env{Scene: scene, Tools: []scenario.Tool{look.Tool}},
			Stages: []scenario.Stage{{Name: "Look", Instruction: "Find the cube.", Goals: []scenario.Goal{seen}, TargetCalls: 1}},
		}
		edit(&task)
		return task, nil
	})
	return play.Component{Provider: scenario.Provider{ID: "edited"}, Preset: &preset}
}

func stamped(t *testing.T) play.Case {
	t.Helper()
	game, err := edited(func(*scenario.Task) {}).Open(play.NewCase("edited.Task"))
	if err != nil {
		t.Fatal(err)
	}
	return game.Stamped()
}

// Stored files hold fingerprints, so the value must be the same on every platform and in every release.
func TestAFingerprintIsPinned(t *testing.T) {
	const want = "1a0419-368bb0-dbc7ea-edd7da-ce7e5f"
	if got := stamped(t).Fingerprint; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAChangedTaskIsRefusedAndThePartIsNamed(t *testing.T) {
	for part, edit := range map[string]func(*scenario.Task){
		"scene":              func(task *scenario.Task) { task.Env.Memory = []string{"Be quick."} },
		"tools":              func(task *scenario.Task) { task.Env.Tools = append(task.Env.Tools, kit.PressButton.Tool) },
		"instructions":       func(task *scenario.Task) { task.Stages[0].Instruction = "Find it." },
		"goals":              func(task *scenario.Task) { task.Stages[0].Goals[0].Subjects = nil },
		"budgets and faults": func(task *scenario.Task) { task.Stages[0].MaxCalls = 9 },
	} {
		c := stamped(t)
		_, err := edited(edit).Open(c)
		if !errors.Is(err, play.ErrChanged) || !strings.Contains(err.Error(), "in its "+part+";") || blame.IsFailure(err) {
			t.Errorf("%s: got %v", part, err)
		}
		c.AllowChange = true
		game, err := edited(edit).Open(c)
		if err != nil || len(game.Notices) != 1 || !strings.Contains(game.Notices[0], "the task has changed") {
			t.Errorf("%s, allowed: got %v, %v", part, game, err)
		}
	}
}

func TestWhatOnlyAnAuthorSeesIsNoChange(t *testing.T) {
	_, err := edited(func(task *scenario.Task) {
		task.Stages[0].Name = "Renamed"
		task.Stages[0].Waive = map[string]string{"solvable": "it has no solution"}
		task.Stages[0].Solution = scenario.Calls(scenario.Call{Tool: "look"})
		task.Env.Scene.Bodies[0].Pos[0] += 1e-15
	}).Open(stamped(t))
	if err != nil {
		t.Error(err)
	}
}
