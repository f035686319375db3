package kit_test

import (
	"fmt"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func ExampleJob() {
	job := kit.Job{
		Stage:  scenario.Stage{Name: "Sort", Instruction: "Put both cubes in the tray.", TargetCalls: 2},
		Quotas: []kit.Quota{{Bodies: []string{"red", "blue"}, Place: "tray"}},
	}
	for _, stage := range kit.Interrupt(job.Stages(), 1, kit.Tell("Mind the mug.")) {
		fmt.Printf("%s %q %v\n", stage.Name, stage.Instruction, stage.Goals)
	}
	// Output:
	// Sort "Put both cubes in the tray." [Placed 1(red, blue -> tray)]
	// Tell "Mind the mug." []
	// Sort "" [Placed 2(red, blue -> tray)]
}

func ExampleLogged() {
	inOrder := kit.Logged("press_button", "sw1", "sw0")
	fmt.Println(inOrder.Judge(scenario.View{StageLog: []scenario.Entry{{Tool: "press_button", Value: "sw0"}}}))
	// Output: {-1 sw0 came when sw1 was due}
}

func ExampleList() {
	fmt.Println("Press " + kit.List(kit.Without([]string{"sw0", "sw1", "sw2", "sw3"}, "sw1")) + ".")
	// Output: Press sw0, sw2 and sw3.
}
