package train_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// traps is a provider whose code goes wrong on demand.
var traps = scenario.Provider{ID: "traps",
	Presets: []scenario.Preset{
		scenario.NewPreset("Tools", "Three presses, beside a tool that breaks.", fixed(press("sw0"), press("sw1"), press("sw2"))),
		scenario.NewPreset("Quiz", "A question with a secret answer.", fixed(
			scenario.Stage{Name: "SecretStage", Instruction: "Which is my favourite?", Answer: scenario.Facts([]string{"sw3"}, []string{"sw1", "sw3"})},
			press("sw0"))),
		scenario.NewPreset("Mixed", "Tasks that are solved, and tasks that are not.", mixed),
		scenario.NewPreset("Stillborn", "It cannot be built.", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
			return scenario.Task{}, errors.New("no task today")
		}),
	},
}

func press(id string) scenario.Stage {
	return scenario.Stage{Name: "Press", Instruction: "Press " + id + ".", Goals: []scenario.Goal{kit.Pressed(id)}, TargetCalls: 1, MaxCalls: 4,
		ResetAtEnd: true, Solution: scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: id}))}
}

func fixed(stages ...scenario.Stage) func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	return func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
		env := kit.ButtonPanel()
		env.Tools = append(env.Tools, trap.Tool, ownStatus.Tool)
		return scenario.Task{Env: env, Stages: stages}, nil
	}
}

type mixedOptions struct {
	Trap string `default:"" doc:"what the solution of some tasks does first"`
}

func mixed(r *rand.Rand, o mixedOptions) (scenario.Task, error) {
	stage := press("sw0")
	switch n := r.IntN(4); {
	case n == 0 && o.Trap != "":
		stage.Solution = scenario.Calls(trap.Call(trapArgs{How: o.Trap}))
	case n == 0:
		stage.Solution = scenario.Solution{}
	case n == 1:
		stage.Solution = scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: "sw4"}))
	}
	return fixed(stage)(r, scenario.NoOptions{})
}

var ownStatus = scenario.NewSensor("status", "Read the lamp.", func(scenario.View, scenario.NoArgs) (scenario.Result, error) {
	return scenario.Success("the lamp is green"), nil
})

type trapArgs struct{ How string }

// realStdout is what a logger that was set up at start would write to.
var realStdout = os.Stdout

var trap = scenario.NewSensor("trap", "Go wrong.", func(_ scenario.View, a trapArgs) (scenario.Result, error) {
	switch a.How {
	case "panic":
		panic("the goal was sw0")
	case "exit":
		os.Exit(0)
	case "overflow":
		return scenario.Success(fmt.Sprint(deeper(0))), nil
	case "goroutine":
		go panic("no recover reaches this")
		time.Sleep(time.Hour)
	case "hang":
		fmt.Println("about to hang")
		for i := 1; i > 0; {
			i = i%2 + 1
		}
	case "print":
		fmt.Println("a line")
		fmt.Fprint(realStdout, "a log entry\nand half of one")
	case "random":
		return scenario.Success(fmt.Sprint(rand.Uint64())), nil
	}
	return scenario.Success("nothing happened"), nil
})

func deeper(depth int) int {
	if depth < 0 {
		return 0
	}
	return deeper(depth+1) + 1
}
