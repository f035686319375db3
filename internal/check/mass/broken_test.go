package mass_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"sync"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func press(id string) scenario.Stage {
	return scenario.Stage{Name: "Press", Instruction: "Press " + id + ".", Goals: []scenario.Goal{kit.Pressed(id)},
		TargetCalls: 1, ResetAtEnd: true, Solution: scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: id}))}
}

// request asks for a button, with a change made to its stage.
func request(name string, weight func(*scenario.State) float64, change func(*scenario.State, *scenario.Stage)) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[int]{
		Weight: weight,
		Sample: func(_ *scenario.State, r *rand.Rand) int { return r.IntN(5) },
		Stages: func(s *scenario.State, n int) []scenario.Stage {
			stage := press(fmt.Sprint("sw", n))
			if change != nil {
				change(s, &stage)
			}
			return []scenario.Stage{stage}
		},
	})
}

func weighs(w float64) func(*scenario.State) float64 {
	return func(*scenario.State) float64 { return w }
}

var (
	cached = sync.OnceValue(func() scenario.Stage { return press("sw0") })
	plain  = request("Plain", nil, nil)
	rule   = scenario.NewRequest("GiveRule", scenario.RequestFuncs[int]{
		Stages: func(*scenario.State, int) []scenario.Stage {
			return []scenario.Stage{{Name: "Rule", Instruction: "Be\ngentle.\x1b[2J", Answer: scenario.Acknowledge()}}
		},
		Apply: func(s *scenario.State, _ int) { s.Rules.Give(scenario.Rule{Kind: "manner", Value: "gentle"}) },
	})
)

type options struct {
	Greeting string `default:"hello"`
}

func start(_ *rand.Rand, o options) (scenario.Env, scenario.State, error) {
	if o.Greeting == "" {
		return scenario.Env{}, scenario.State{}, fmt.Errorf("%w greeting: it is empty", scenario.ErrOption)
	}
	return kit.ButtonPanel(), scenario.State{}, nil
}

func spin(*scenario.State, *scenario.Stage) {
	for i := 0; i >= 0; i %= 2 {
		i++
	}
}

func recurse(s *scenario.State, stage *scenario.Stage) {
	if stage != nil {
		recurse(s, stage)
	}
}

func afterRule(s *scenario.State, _ *scenario.Stage) {
	if len(s.Rules) > 0 {
		panic("no rules here")
	}
}

func init() {
	define := func(name string, requests ...scenario.Request) scenario.Definition {
		return scenario.NewDefinition(name, "", start, requests...)
	}
	with := func(name string, weight float64, change func(*scenario.State, *scenario.Stage)) scenario.Definition {
		return define(name, plain, request("Odd", weighs(weight), change))
	}
	scenario.Register(scenario.Provider{ID: "broken", Definitions: []scenario.Definition{
		define("Sound", plain, rule, request("Never", weighs(0), nil)),
		define("Panics", plain, rule, request("Odd", weighs(0.2), afterRule)),
		define("Empty", request("Never", weighs(0), nil)),
		define("Endless", scenario.NewRequest("Nothing", scenario.RequestFuncs[int]{Stages: func(*scenario.State, int) []scenario.Stage { return nil }})),
		with("Negative", -1, nil),
		with("NaN", math.NaN(), nil),
		with("Infinite", math.Inf(1), nil),
		with("Hangs", 0.01, spin),
		with("Overflows", 0.0001, recurse),
		with("Exits", 0.01, func(*scenario.State, *scenario.Stage) { os.Exit(7) }),
		with("Prints", 1, func(*scenario.State, *scenario.Stage) { fmt.Println("debugging") }),
		with("Invalid", 0.1, func(_ *scenario.State, s *scenario.Stage) { *s = cached(); s.TargetCalls = 0 }),
		with("Unsolved", 0.1, func(_ *scenario.State, s *scenario.Stage) { s.Solution = press("sw0").Solution }),
		with("NoSolution", 1, func(_ *scenario.State, s *scenario.Stage) { s.Solution = scenario.Solution{} }),
		with("Faulty", 1, func(_ *scenario.State, s *scenario.Stage) {
			s.Faults = []scenario.Fault{{Name: "Slip", Times: 1, Message: "the finger slipped"}}
		}),
	}})
}
