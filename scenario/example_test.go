package scenario_test

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func ExampleNewPreset() {
	type options struct {
		Button string `default:"sw0" enum:"sw0,sw1" doc:"the button to ask for"`
	}
	preset := scenario.NewPreset("FirstTask", "Press one button.", func(_ *rand.Rand, o options) (scenario.Task, error) {
		return scenario.Task{Env: kit.ButtonPanel(), Stages: []scenario.Stage{{
			Name:        "Press",
			Instruction: "Press " + o.Button + ".",
			Goals:       []scenario.Goal{kit.Pressed(o.Button)},
			TargetCalls: 1,
			Solution:    scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: o.Button})),
		}}}, nil
	})

	task, _ := preset.Build(nil, scenario.Options{"button": "sw1"})
	fmt.Println(task.Stages[0].Goals[0], task.Validate())
	_, err := preset.Build(nil, scenario.Options{"button": "sw7"})
	fmt.Println(err)
	// Output:
	// Pressed(sw1) <nil>
	// bad option button: "sw7" is not one of sw0, sw1
}

func ExampleNewTool() {
	type args struct {
		Area string `doc:"the area to open"`
	}
	open := scenario.NewTool("open_area", "Start to use an area.", func(v scenario.View, a args) (scenario.Plan, error) {
		if v.Attributes.Has("areas", a.Area) {
			return scenario.Plan{}, errors.New(a.Area + " is open already")
		}
		return scenario.Instantly(scenario.Success("opened").Editing(scenario.AddValue("areas", a.Area))), nil
	})

	call := open.Call(args{Area: "dock"})
	_, err := open.Plan(scenario.View{Attributes: scenario.Attributes{"areas": {"dock"}}}, call.Args)
	fmt.Printf("%s: %v\n", call, err)
	// Output: open_area(area="dock"): dock is open already
}

func ExampleFacts() {
	answer := scenario.Facts([]string{"red_tray"}, []string{"red_tray", "blue_tray"})
	fmt.Println(answer.Judge("It is in the red tray."))
	fmt.Println(answer.Judge("In the red tray or the blue tray."))
	// Output:
	// {1 the answer has the facts}
	// {-1 the answer wrongly names blue_tray}
}

func ExampleRules() {
	var rules scenario.Rules
	rules.Give(scenario.Rule{Kind: "goes", Subject: "mug", Value: "sink"})
	rules.Give(scenario.Rule{Kind: "goes", Subject: "mug", Value: "shelf"})
	fmt.Println(rules.Count("goes"), rules.Value("goes", "mug"))
	// Output: 1 shelf
}
