package scenariotest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/scenarios/scenarios/examples/buttons"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

func TestASoundProviderConforms(t *testing.T) { ProviderConformance(t, buttons.Provider) }

func spoiltPreset(spoil func(*scenario.Task, *rand.Rand, string) error) scenario.Provider {
	type options struct {
		Button string `default:"sw0"`
	}
	return scenario.Provider{ID: "p", Presets: []scenario.Preset{scenario.NewPreset("Task", "", func(r *rand.Rand, o options) (scenario.Task, error) {
		task := scenario.Task{Env: kit.ButtonPanel(), Stages: []scenario.Stage{{
			Name: "Press", Instruction: "Press sw0.", Goals: []scenario.Goal{kit.Pressed("sw0")}, TargetCalls: 1,
			Solution: scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: "sw0"})),
		}}}
		err := spoil(&task, r, o.Button)
		return task, err
	})}}
}

func spoiltTask(spoil func(*scenario.Task)) scenario.Provider {
	return spoiltPreset(func(task *scenario.Task, _ *rand.Rand, _ string) error { spoil(task); return nil })
}

func withSkill(spec scenario.SkillSpec) scenario.Provider {
	p := spoiltTask(func(*scenario.Task) {})
	spec.Name = "do_it"
	p.Skills = []scenario.Skill{scenario.NewSkill(spec, func(scenario.SkillContext, scenario.NoArgs) scenario.Result { return scenario.Success("") }).Skill}
	return p
}

func skillAt(path, name string) scenario.SkillSpec {
	return scenario.SkillSpec{Files: fstest.MapFS{path: {Data: []byte("---\nname: " + name + "\ndescription: d\n---\nText.")}}}
}

func TestEveryProviderCheckCatchesABrokenProvider(t *testing.T) {
	var builds, busy atomic.Int32
	memory, latched := []string{""}, false
	latch := scenario.NewGoal("Latched", scenario.Roles{}, func(v scenario.View) scenario.Verdict {
		if was := latched; kit.IsDown(v, "sw0") {
			if latched = true; !was {
				return scenario.Met("pressed for the first time")
			}
		}
		return scenario.Pending("up")
	})
	careless := scenario.NewTool("size", "", func(v scenario.View, a kit.PressArgs) (scenario.Plan, error) {
		b, _ := v.World.Body(a.ID)
		return scenario.Instantly(scenario.Success(fmt.Sprint(b.Size))), nil
	})
	var proved []string
	for _, c := range []struct {
		fault, check string
		provider     scenario.Provider
	}{
		{"empty", "offers", scenario.Provider{ID: "p"}},
		{"panics", "components load", spoiltTask(func(*scenario.Task) { panic("oops") })},
		{"no stages", "components load", spoiltTask(func(task *scenario.Task) { task.Stages = nil })},
		{"bad scene", "components load", spoiltTask(func(task *scenario.Task) {
			task.Env.Scene.Bodies = append(task.Env.Scene.Bodies, sim.Body{Name: "orphan", Parent: "nobody"})
		})},
		{"counts its builds", "share no", spoiltTask(func(task *scenario.Task) { task.Stages[0].Instruction = fmt.Sprint(builds.Add(1)) })},
		{"reuses a slice", "share no", spoiltPreset(func(task *scenario.Task, r *rand.Rand, _ string) error {
			memory[0], task.Env.Memory = fmt.Sprint(r.Int()), memory
			return nil
		})},
		{"a goal remembers", "share no", spoiltTask(func(task *scenario.Task) { task.Stages[0].Goals[0] = latch })},
		{"shared scratch space", "concurrent", spoiltTask(func(task *scenario.Task) {
			task.Stages[0].Instruction = strings.Repeat("Press.", int(busy.Add(1)))
			time.Sleep(10 * time.Millisecond)
			busy.Add(-1)
		})},
		{"untyped error", "in options", spoiltPreset(func(_ *scenario.Task, _ *rand.Rand, button string) error {
			if button != "sw0" {
				return errors.New("no such button")
			}
			return nil
		})},
		{"trusts its argument", "in calls", spoiltTask(func(task *scenario.Task) { task.Env.Tools = append(task.Env.Tools, careless.Tool) })},
		{"misspelt tool", "their tools", withSkill(scenario.SkillSpec{Tools: []string{"pres_button"}})},
		{"misnamed", "skill files", withSkill(skillAt("SKILL.md", "other"))},
		{"not at the top", "skill files", withSkill(skillAt("do-it/SKILL.md", "do-it"))},
	} {
		proved = append(proved, proveClauses(t, c.fault, provided{t.Context(), c.provider}, providerClauses(), c.check)...)
	}
	wantAllProved(t, providerClauses(), proved)
	ProviderConformance(t, withSkill(skillAt("SKILL.md", "do-it")))
}
