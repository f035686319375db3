package coffee

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// brewed is decided at the press, by what the stage logged before it.
func brewed(flavour string) scenario.Goal {
	return scenario.NewGoal("Brewed", scenario.Roles{Subjects: []string{flavour}}, func(v scenario.View) scenario.Verdict {
		var loaded []string
		placed := false
		for _, entry := range v.StageLog {
			switch entry.Tool {
			case placeMug.Name:
				placed = true
			case loadCapsule.Name:
				loaded = append(loaded, entry.Value)
			case pressButton.Name:
				if !placed {
					return scenario.Failed("the coffee maker ran with no mug under the spout")
				}
				if !slices.Equal(loaded, []string{flavour}) {
					return scenario.Failed("the coffee maker ran on " + kit.List(loaded) + ", not on one " + flavour + " capsule")
				}
				return scenario.Met("the mug holds " + flavour + " coffee")
			}
		}
		if !placed {
			return scenario.Pending("the mug is not placed, and the coffee maker holds " + kit.List(loaded))
		}
		return scenario.Pending("the mug is placed, and the coffee maker holds " + kit.List(loaded) + " but has not run")
	})
}

var faults = []scenario.Fault{
	kit.OneShotFailure(placeMug.Name, pressButton.Name),
	{Name: "SlipperyCapsule", Tools: []string{loadCapsule.Name}, Chance: 0.2, Times: 1, Message: "the {target} capsule slipped from the fingers; try again"},
}

// brew is the stage of one coffee. The lookups are what the agent needs to find the flavour.
func brew(flavour string, lookups ...scenario.Call) scenario.Stage {
	calls := slices.Concat(lookups, []scenario.Call{
		placeMug.Call(scenario.NoArgs{}), loadCapsule.Call(capsuleArgs{flavour}), pressButton.Call(scenario.NoArgs{}),
	})
	return scenario.Stage{
		Name:        "MakeOneCoffee",
		Goals:       []scenario.Goal{brewed(flavour)},
		TargetCalls: len(calls),
		MaxCalls:    len(calls) + 1,
		ResetAtEnd:  true,
		Faults:      faults,
		Solution:    scenario.Calls(calls...),
	}
}

// A cup is one coffee of an order. If it is for a Person, the user names them and not the flavour.
type cup struct{ Flavour, Person string }

func describe(cups []cup) string {
	text := ""
	for i, c := range cups {
		if i > 0 {
			text += ", then "
		}
		if c.Person != "" {
			text += "a coffee for " + c.Person
		} else {
			text += "one " + c.Flavour + " coffee"
		}
	}
	return text
}

// serve makes the cups in turn, and reports after the last.
func serve(instruction string, cups ...cup) []scenario.Stage {
	stages := make([]scenario.Stage, len(cups))
	for i, c := range cups {
		stages[i] = brew(c.Flavour)
	}
	stages[0].Instruction = instruction
	stages[len(cups)-1].Report = true
	return stages
}

func whoIsIn(staff registry, t team) scenario.Stage {
	return kit.Question("Name the members of team "+t.Name+".", t.Members, staff.people(), staff.peopleFromTeam().Call(teamArgs{t.Name}))
}

// linked makes the stages one interaction.
func linked(stages []scenario.Stage) []scenario.Stage {
	for i := 1; i < len(stages); i++ {
		stages[i].Linked = stages[i].Instruction != ""
	}
	return stages
}
