package laundry

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type options struct {
	NumberOfClothes int `default:"3" min:"1" max:"6" doc:"how many of the six garments that the user describes are to be washed"`
}

func fromDetergent(r *rand.Rand, o options) (scenario.Task, error) {
	return careTask(r, o, func(l load) string { return "Wash everything that I said takes " + l.Detergent + "." }), nil
}

func compatibleClothes(r *rand.Rand, o options) (scenario.Task, error) {
	return careTask(r, o, func(l load) string { return "Run a wash for " + kit.List(l.Clothes) + "." }), nil
}

// careTask states the detergent of six garments, and then orders a wash of those that share one.
func careTask(r *rand.Rand, o options, order func(load) string) scenario.Task {
	const described = 6
	garments := kit.PickN(r, clothes, described)
	l := load{garments[:o.NumberOfClothes], kit.Pick(r, detergents)}
	var rules scenario.Rules
	for i, garment := range garments {
		detergent := l.Detergent
		if i >= o.NumberOfClothes {
			detergent = kit.Pick(r, kit.Without(detergents, l.Detergent))
		}
		rules = append(rules, careRule(garment, detergent))
	}
	return scenario.Task{Env: newEnv(), Stages: append([]scenario.Stage{stateRules(kit.PickN(r, rules, described))}, wash(order(l), l)...)}
}
