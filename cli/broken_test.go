package cli_test

import (
	"math/rand/v2"
	"os"

	"github.com/scenarios/scenarios/cli"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// flawed asks for buttons, and makes a change to the stages of a request of the given weight.
func flawed(name string, weight float64, change func(*scenario.Stage)) scenario.Definition {
	request := func(name string, weight float64, change func(*scenario.Stage)) scenario.Request {
		return scenario.NewRequest(name, scenario.RequestFuncs[string]{
			Weight: func(*scenario.State) float64 { return weight },
			Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, s.Attributes["objects"]) },
			Stages: func(_ *scenario.State, id string) []scenario.Stage {
				s := scenario.Stage{Name: "Press", Instruction: "Press " + id + ".", Goals: []scenario.Goal{kit.Pressed(id)},
					TargetCalls: 1, ResetAtEnd: true, Solution: scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: id}))}
				change(&s)
				return []scenario.Stage{s}
			},
		})
	}
	return scenario.NewDefinition(name, "", func(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
		return kit.ButtonPanel(), scenario.State{}, nil
	}, request("Plain", 1, func(*scenario.Stage) {}), request("Odd", weight, change))
}

func judgedBy(judge func(scenario.View) scenario.Verdict) func(*scenario.Stage) {
	return func(s *scenario.Stage) { s.Goals = []scenario.Goal{scenario.NewGoal("Odd", scenario.Roles{}, judge)} }
}

func anyPress(v scenario.View) scenario.Verdict {
	if len(v.StageLog) == 0 {
		return scenario.Pending("nothing is pressed")
	}
	return scenario.Met("something is pressed")
}

func spin(v scenario.View) scenario.Verdict {
	for i := len(v.StageLog); i > 0; {
		i = i%2 + 1
	}
	return anyPress(v)
}

func quit(v scenario.View) scenario.Verdict {
	if len(v.StageLog) > 0 {
		os.Exit(7)
	}
	return anyPress(v)
}

// quitOnAMutant is sound for as long as the right button is pressed.
func quitOnAMutant(s *scenario.Stage) {
	right := s.Goals[0]
	s.Goals = []scenario.Goal{scenario.NewGoal("Odd", right.Roles, func(v scenario.View) scenario.Verdict {
		if verdict := right.Judge(v); verdict.Reward > 0 {
			return verdict
		}
		return quit(v)
	})}
}

// brokenMain is the command with providers that are broken, which would fail the scripts that list or check everything.
func brokenMain() {
	scenario.Register(scenario.Provider{ID: "flawed", Definitions: []scenario.Definition{
		flawed("Sound", 1, func(*scenario.Stage) {}),
		flawed("Lax", 0.002, judgedBy(anyPress)),
		flawed("Vague", 1, func(s *scenario.Stage) {
			s.Instruction, s.Goals, s.Solution = "Do it.", []scenario.Goal{kit.Pressed("sw0")}, scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: "sw0"}))
		}),
		flawed("Markup", 0.1, judgedBy(func(scenario.View) scenario.Verdict { return scenario.Met("<b>&]]> 100%\n::error::forged") })),
	}})
	scenario.Register(scenario.Provider{ID: "wild", Definitions: []scenario.Definition{
		flawed("Hangs", 0.01, judgedBy(spin)), flawed("Exits", 0.01, judgedBy(quit)), flawed("ExitsLate", 0.002, quitOnAMutant),
	}})
	scenario.Register(scenario.Provider{ID: "twice", Definitions: []scenario.Definition{flawed("Same", 1, nil), flawed("Same", 1, nil)}})
	cli.Main()
}
