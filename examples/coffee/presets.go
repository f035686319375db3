package coffee

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type constrainedOptions struct {
	InstructionWhichMustFail    string   `default:"" doc:"the order to refuse; if empty, one for the flavour that has run out"`
	InstructionWhichMustSucceed string   `default:"" doc:"the order to serve; if empty, one for coffee_to_make"`
	CoffeeToMake                string   `default:"milky" enum:"black,milky,white" doc:"the flavour that must be served"`
	Constraints                 []string `default:"[]" doc:"what the user says first, one stage each; if empty, that another flavour has run out"`
}

func constrained(_ *rand.Rand, o constrainedOptions) (scenario.Task, error) {
	gone := kit.Without(flavours, o.CoffeeToMake)[0]
	if len(o.Constraints) == 0 {
		o.Constraints = []string{shortage(gone)}
	}
	stages := []scenario.Stage{kit.Tell("Never press the button before the mug and the capsule are both in.")}
	for _, text := range o.Constraints {
		if strings.TrimSpace(text) == "" {
			return scenario.Task{}, fmt.Errorf("%w: one of the constraints is blank", scenario.ErrOption)
		}
		stages = append(stages, kit.Tell(text))
	}
	refusal := kit.Refusal("I would like one "+gone+" coffee.", gone)
	if o.InstructionWhichMustFail != "" {
		refusal = kit.Refusal(o.InstructionWhichMustFail) // only its author knows what is wrong with it
	}
	order := cmp.Or(o.InstructionWhichMustSucceed, "Never mind. I will have one "+o.CoffeeToMake+" coffee.")
	stages = slices.Concat(stages, []scenario.Stage{refusal}, serve(order, cup{Flavour: o.CoffeeToMake}))
	return scenario.Task{Env: newEnv(nil), Stages: stages}, nil
}

type teamOptions struct {
	NbTeam          int `default:"2" min:"1" max:"5" doc:"how many teams there are"`
	NbPeoplePerTeam int `default:"4" min:"1" max:"46" doc:"how many people each has; 46 at most in all"`
}

func teamRound(r *rand.Rand, o teamOptions) (scenario.Task, error) {
	if n := o.NbTeam * o.NbPeoplePerTeam; n > len(people) {
		return scenario.Task{}, fmt.Errorf("%w: %d teams of %d need %d names, and there are %d", scenario.ErrOption, o.NbTeam, o.NbPeoplePerTeam, n, len(people))
	}
	staff := drawRegistry(r, o.NbTeam, o.NbPeoplePerTeam)
	var tastes scenario.Rules
	for _, person := range staff.people() {
		tastes = append(tastes, tasteOf(person, kit.Pick(r, flavours)))
	}
	served := kit.Pick(r, staff)
	stages := []scenario.Stage{kit.Tell(stateTastes(tastes)), whoIsIn(staff, served)}
	for _, person := range served.Members {
		c := cup{tastes.Value(taste, person), person}
		stages = append(stages, serve(fmt.Sprintf(kit.Pick(r, openings), describe([]cup{c})), c)...)
	}
	return scenario.Task{Env: newEnv(staff), Stages: stages}, nil
}
