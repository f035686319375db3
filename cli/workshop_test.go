package cli_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/scenarios/scenarios/cli"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// workshopMain is an author's own binary: the examples, a provider to try things on, a broken one and a duplicate.
func workshopMain() {
	scenario.Register(scenario.Provider{ID: "workshop",
		Presets: []scenario.Preset{
			scenario.NewPreset("Echo", "Say its options.", echo),
			scenario.NewPreset("Talk", "A rule, a press, a question and a refusal.", fixed(talk)),
			scenario.NewPreset("Enrol", "List a name, then press.", fixed(enrol)),
			scenario.NewPreset("Flaky", "A press that may falter.", fixed(flaky)),
			scenario.NewPreset("Ghost", "Name a body that is not there.", fixed(func() []scenario.Stage { return []scenario.Stage{press("sw9")} })),
			scenario.NewPreset("Crash", "Panic while building.", fixed(func() []scenario.Stage { panic("no stages today") })),
		},
		Definitions: []scenario.Definition{scenario.NewDefinition("Idle", "No request is ever eligible.",
			func(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
				return bench(), scenario.State{}, nil
			},
			scenario.NewRequest("Never", scenario.RequestFuncs[int]{
				Weight: func(*scenario.State) float64 { return 0 },
				Stages: func(*scenario.State, int) []scenario.Stage { return nil },
			}))},
	})
	scenario.Register(scenario.Provider{ID: "bent", Presets: []scenario.Preset{scenario.NewPreset[scenario.NoOptions]("Empty", "", nil)}})
	scenario.Register(scenario.Provider{ID: "my_buttons"})
	cli.Main()
}

type named struct {
	Name string `from:"objects"`
}

func bench() scenario.Env {
	env := kit.ButtonPanel()
	env.Tools = append(env.Tools,
		scenario.NewTool("enrol", "List a name.", func(_ scenario.View, a named) (scenario.Plan, error) {
			return scenario.Instantly(scenario.Success("listed").Editing(scenario.AddValue("objects", a.Name))), nil
		}).Tool,
		scenario.NewSensor("roll", "Read the list.", func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
			return scenario.Result{OK: true, Message: kit.List(v.Attributes["objects"]), Data: v.Attributes}, nil
		}).Tool,
		scenario.NewTool("lean", "Press a button that the plan does not own up to.", func(v scenario.View, a named) (scenario.Plan, error) {
			b, _ := v.World.Body(a.Name)
			return scenario.Plan{Motion: kit.Press(b)}, nil
		}).Tool,
		scenario.NewTool("explode", "Panic.", func(scenario.View, scenario.NoArgs) (scenario.Plan, error) { panic("boom") }).Tool)
	env.Names = scenario.Attributes{"guests": {"ada"}}
	env.Vocabulary = `
tools:
  press_button: {name: [press_button, tap, poke], description: [Tap a key such as sw0.], parameters: {id: {name: [key], description: [Which one.]}}}
attributes:
  objects: [[sw0, sw1, sw2, sw3, sw4], [k_a, k_b, k_c, k_d, k_e]]`
	return env
}

func fixed(stages func() []scenario.Stage) func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	return func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
		return scenario.Task{Env: bench(), Stages: stages()}, nil
	}
}

func press(id string) scenario.Stage {
	goal := kit.Pressed(id)
	goal.Name += " " + id
	return scenario.Stage{Name: "Press_" + id, Instruction: "Press " + id + ".", Goals: []scenario.Goal{goal}, TargetCalls: 1, MaxCalls: 3,
		Solution: scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: id}))}
}

type echoOptions struct {
	Label   string `default:"none"`
	NbTries int    `default:"1" min:"-5" max:"5"`
	Loud    bool
	Buttons []string `default:"sw0" enum:"sw0,sw1,sw2"`
	Seed    float64
}

func echo(_ *rand.Rand, o echoOptions) (scenario.Task, error) {
	stage := press("sw0")
	stage.Instruction = fmt.Sprint(o)
	return scenario.Task{Env: bench(), Stages: []scenario.Stage{stage}}, nil
}

func talk() []scenario.Stage {
	work := press("sw1")
	work.Report, work.Goals = true, append(work.Goals, kit.Logged("press_button", "sw1"))
	return []scenario.Stage{kit.Tell("Never touch sw4."), work,
		kit.Question("Which button is down?", []string{"sw1"}, []string{"sw0", "sw1", "sw2"}), kit.Refusal("Press sw4.", "sw4")}
}

func enrol() []scenario.Stage {
	return []scenario.Stage{{Name: "Enrol", Instruction: "List ada.", Goals: []scenario.Goal{kit.Added("objects", "ada")}, EditsAttributes: true, TargetCalls: 1}, press("sw0")}
}

func flaky() []scenario.Stage {
	stage := press("sw0")
	stage.Faults = []scenario.Fault{kit.OneShotFailure()}
	return []scenario.Stage{stage}
}
