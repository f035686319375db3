package kitchen

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
)

func only(stage scenario.Stage) (scenario.Task, error) {
	return scenario.Task{Env: newEnv(), Stages: []scenario.Stage{stage}}, nil
}

func bowlInDrawer(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	return only(stowing("Put the bowl in the drawer, and shut it.", bowl, drawer))
}

type heatOptions struct {
	Item string `default:"mug" enum:"mug,cup,bowl" doc:"what to heat"`
}

func heatInMicrowave(_ *rand.Rand, o heatOptions) (scenario.Task, error) {
	return only(heating("Put the "+o.Item+" in the microwave, shut it and start it.", o.Item))
}

func dishInOven(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	return only(stowing("Put the dish in the oven, and shut it.", dish, oven))
}

type shelfOptions struct {
	Shelf string `default:"lower_shelf" enum:"lower_shelf,upper_shelf" doc:"where the cup goes"`
}

func cupOnShelf(_ *rand.Rand, o shelfOptions) (scenario.Task, error) {
	return only(stowing("Put the cup on the "+o.Shelf+".", cup, o.Shelf))
}

func panOnHob(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
	return only(cooking("Turn the hob on, and set the pan on it."))
}

type markOptions struct {
	Mark string `default:"red_mark" enum:"red_mark,blue_mark" doc:"where the plate goes"`
}

func plateToMark(_ *rand.Rand, o markOptions) (scenario.Task, error) {
	return only(serving("Push the plate to the "+o.Mark+".", o.Mark))
}
