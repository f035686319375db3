package requests_test

import (
	"fmt"
	"log"

	"github.com/scenarios/scenarios/examples/buttons"
	"github.com/scenarios/scenarios/requests"
)

func Example() {
	sampler, err := requests.New(buttons.Provider.Definitions[0], requests.Config{Seed: 0})
	if err != nil {
		log.Fatal(err)
	}
	var chain requests.Chain
	if err := sampler.Sample(0, &chain); err != nil {
		log.Fatal(err)
	}
	for _, stage := range chain.Task.Stages {
		fmt.Println(stage.Instruction)
	}
	fmt.Println(chain.End)
	// Output:
	// Press sw1.
	// Press sw0.
	// Press sw2.
	// no eligible request
}

func ExampleSampler_Shrink() {
	sampler, err := requests.New(buttons.Provider.Definitions[0], requests.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var chain requests.Chain
	if err := sampler.Sample(0, &chain); err != nil {
		log.Fatal(err)
	}
	// Suppose that any task of two stages or more shows the fault.
	smallest := sampler.Shrink(0, chain.Draws, func(c *requests.Chain, err error) bool { return err == nil && len(c.Task.Stages) >= 2 })
	fmt.Println(len(chain.Draws), "draws shrink to", len(smallest))
	// Output: 3 draws shrink to 2
}
