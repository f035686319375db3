package scenariotest_test

import (
	"fmt"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/scenariotest"
)

func ExampleFake() {
	t := new(testing.T) // in a test, its own t
	insist := scenario.NewSkill(scenario.SkillSpec{Name: "insist", Tools: []string{"press_button"}},
		func(ctx scenario.SkillContext, a kit.PressArgs) scenario.Result {
			if result := ctx.Call(kit.PressButton.Call(a)); result.OK {
				return result
			}
			return ctx.Call(kit.PressButton.Call(a))
		})

	fake := scenariotest.NewFake(t)
	fake.InTurn("press_button", scenario.Failure("it stuck"), scenario.Success("it is down"))
	result := fake.Run(insist.Skill, insist.Call(kit.PressArgs{ID: "sw1"}))
	fmt.Println(result.Message, fake.Calls())
	// Output: it is down [panda.press_button(id="sw1") panda.press_button(id="sw1")]
}

func ExampleTabletop() {
	t := new(testing.T) // in a test, its own t
	seen, truth := scenariotest.Tabletop{}.Observe(t)
	frame, top := seen.Cameras[0], 0.0
	for pixel, isCube := range truth["cube"].Mask {
		if p, _ := frame.Point(pixel%frame.Width, pixel/frame.Width); isCube {
			top = max(top, p.Z())
		}
	}
	fmt.Printf("%.4f m\n", top)
	// Output: 0.0600 m
}
