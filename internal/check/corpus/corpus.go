// Package corpus holds scenarios on which to measure the soundness checks: broken ones, each with a sound twin,
// and some that are odd but sound.
//
// A model wrote and labelled them, those of [All] without reading the checks, with the public packages alone, as an outside author would.
// Do not reword a scenario to suit a check. Change one only if its label is wrong.
package corpus

import (
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
)

// Case is one scenario of the corpus.
type Case struct {
	Name string
	// Kind is the kind of fault, or "" for a scenario that is odd but sound.
	Kind string
	// About is one sentence on the fault, or on what makes the scenario odd.
	About string
	// Provider builds the scenario with its fault or without it. It has one component, named Task.
	// A scenario that is only odd is the same either way.
	Provider func(broken bool) scenario.Provider
}

// All returns the broken scenarios, grouped by kind, and then the odd ones.
func All() []Case {
	return slices.Concat(
		orderFaults(), boundFaults(), demandFaults(), sensingFaults(), progressFaults(), shortcutFaults(), wordFaults(),
		ruleFaults(), classicFaults(), oddWords(), oddChoices(), oddTasks(),
	)
}

// preset is the case whose component is a preset.
func preset(name, kind, about string, build func(r *rand.Rand, broken bool) scenario.Task) Case {
	provider := func(broken bool) scenario.Provider {
		task := func(r *rand.Rand, _ scenario.NoOptions) (scenario.Task, error) {
			return build(r, broken), nil
		}
		return scenario.Provider{ID: name, Description: "A scenario of the corpus.", Presets: []scenario.Preset{scenario.NewPreset("Task", "The task.", task)}}
	}
	return Case{Name: name, Kind: kind, About: about, Provider: provider}
}

// definition is the case whose component samples chains of requests in one environment.
func definition(name, kind, about string, env scenario.Env, requests func(broken bool) []scenario.Request) Case {
	provider := func(broken bool) scenario.Provider {
		task := scenario.NewDefinition("Task", "The task.", func(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
			return env, scenario.State{}, nil
		}, requests(broken)...)
		return scenario.Provider{ID: name, Description: "A scenario of the corpus.", Definitions: []scenario.Definition{task}}
	}
	return Case{Name: name, Kind: kind, About: about, Provider: provider}
}

// odd is the case of a preset that has no fault.
func odd(name, about string, build func(r *rand.Rand) scenario.Task) Case {
	return preset(name, "", about, func(r *rand.Rand, _ bool) scenario.Task { return build(r) })
}
