package laundry

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/scenariotest"
)

// promptFor plays these stages in the laundry room.
func promptFor(stages ...scenario.Stage) scenariotest.Prompt {
	preset := scenario.NewPreset("Test", "A test.", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
		return scenario.Task{Env: newEnv(), Stages: stages}, nil
	})
	return scenariotest.Prompt{Provider: scenario.Provider{ID: "test", Presets: []scenario.Preset{preset}}, Component: "Test", NoFaults: true, Envs: 8}
}

func in(items ...string) (script string) {
	for _, item := range items {
		script += "take(name='" + item + "')\nexpect ok\ndrop()\nexpect ok\n"
	}
	return script
}

func TestAWashTakesExactlyItsLoad(t *testing.T) {
	l, loaded := load{[]string{"shirt", "cap"}, "detergent_OMO"}, in("cap", "shirt")
	for name, script := range map[string]string{
		"clothes in any order":     loaded + in("detergent_OMO") + "expect reward 0\naction_wash()\nexpect finished",
		"a stray garment":          in("jeans") + "expect reward -1",
		"a stray garment later":    loaded + in("jeans") + "expect reward -1",
		"the detergent too soon":   in("shirt", "detergent_OMO") + "expect reward -1",
		"another detergent":        loaded + in("detergent_SKIP") + "expect reward -1",
		"no detergent":             loaded + "action_wash()\nexpect failed",
		"an empty gripper":         "drop()\nexpect failed",
		"nothing comes back out":   in("cap") + "take(name='cap')\nexpect failed",
		"the lid cannot be lifted": "take(name='lid')\nexpect failed",
		"a lid pushed part way":    loaded + in("detergent_OMO") + "cut action_wash()\nexpect failed\nexpect reward 0",
	} {
		t.Run(name, func(t *testing.T) { promptFor(wash("Wash "+l.String()+".", l)...).Run(t, script) })
	}
}

func TestTheShutLidBlocksDrop(t *testing.T) {
	open := scenario.Stage{Name: "Open", Instruction: "Load jeans.", Goals: []scenario.Goal{kit.At("jeans", washer)}, TargetCalls: 20}
	out := promptFor(open).Run(t, in("detergent_OMO")+"action_wash()\nexpect failed\n"+in("shirt")+"action_wash()\nexpect ok\ntake(name='jeans')\ndrop()\nexpect failed")
	for _, want := range []string{"has no clothes", "lid of the washing machine is shut"} {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
}

func TestTheLargestLoadFits(t *testing.T) {
	for _, name := range []string{"LaundryFromDetergentPreset", "LaundryCompatibleClothesPreset"} {
		scenariotest.Prompt{Provider: Provider, Component: name, Options: scenario.Options{"number_of_clothes": "6"}, Envs: 8}.Run(t, "solve stage\nexpect stage 2\nsolve\nexpect finished")
	}
}

func TestAnUnclearOrderNeedsAQuestion(t *testing.T) {
	l := load{[]string{"socks"}, "detergent_SKIP"}
	prompt := promptFor(orderStages(nil, order{Words: "Wash socks.", About: l.Clothes, Reply: "Use detergent_SKIP.", Loads: []load{l}})...)
	prompt.Answers = true
	prompt.Run(t, `take(name="socks")
expect stage failed
undo
say("I will wash the socks.")
expect stage failed
undo
say("Which detergent shall I use?")
expect stage 1`)
}

// The agent asks exactly when the standing rules do not settle on one detergent.
func TestQuestionsFollowTheRules(t *testing.T) {
	counts := map[bool]int{}
	for task := range 100 {
		c := play.NewCase("laundry.MainDefinition")
		c.Task = task
		game, err := play.Open(c)
		if err != nil {
			t.Fatal(err)
		}
		for _, stage := range game.Task.Stages {
			if stage.Continues() || !strings.HasPrefix(stage.Request, "AskLaundry") {
				continue
			}
			needed := map[string]bool{}
			for _, garment := range clothes {
				if strings.Contains(stage.Instruction, garment) {
					needed[stage.Rules.Value(care, garment)] = true
				}
			}
			unclear := len(needed) > 1 || needed[""]
			counts[unclear]++
			if asks := stage.Answer.Kind == scenario.KindAsk; asks != unclear {
				t.Errorf("task %d, %q under %v: asks is %v", task, stage.Instruction, stage.Rules, asks)
			}
		}
	}
	if counts[true] == 0 || counts[false] == 0 {
		t.Errorf("%d unclear orders and %d clear ones; want some of each", counts[true], counts[false])
	}
}
