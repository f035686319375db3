// Package check finds broken scenarios: it plays presets and sampled tasks, and mutants of their solutions, and reports each cause once.
package check

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/suggest"
)

// Check is one kind of unsoundness, and the test for it.
type Check struct {
	Name, Doc string
	// each runs on every seed, and deep on the seeds that get mutants. Either may be nil.
	each, deep func(*trial)
}

// The names of the checks.
const (
	lint        = "lint"
	spawn       = "spawn"
	solvable    = "solvable"
	freeWin     = "free-win"
	falsePass   = "false-pass"
	budget      = "budget"
	recovery    = "recovery"
	determinism = "determinism"
	variety     = "variety"
	wording     = "wording"
	vocabulary  = "vocabulary"
)

// All returns the checks, in the order of the report.
func All() []Check {
	return []Check{
		{lint, "invalid stages, unknown or unusable names, panics, empty chains, requests that are never eligible, sensors that change things", lintNames, lintSensors},
		{spawn, "bodies that overlap, float or move at reset or after a transition; a stage that starts failed", checkSpawn, nil},
		{solvable, "a solution that loses or exceeds the budget; with no solution, a stage that no calls can pass", checkSolvable, nil},
		{freeWin, "a stage that is won on entry, by a useless call, or by an answer that says nothing or everything", checkEntry, checkUselessCalls},
		{falsePass, "a solution that still wins with a call dropped, cut short, out of order or given a wrong value; a win that does not last", checkLeftovers, checkMutants},
		{budget, "a target count of calls that differs from what the solution needs", checkBudget, nil},
		{recovery, "an injected fault that leaves no way to pass", nil, checkRecovery},
		{determinism, "one Case giving two results: leaked state, a global random source, a weight that changes the state", checkRebuild, checkReplays},
		{variety, "a definition, or a preset that draws from its stream, with only one distinct task", noteVariety, nil},
		{wording, "a goal about something that the agent was never told of, or that the words contradict", checkWording, nil},
		{vocabulary, "a real name shown, or a task no longer solvable, under --randomized", nil, checkVocabulary},
	}
}

// Names returns the names of the checks.
func Names() []string {
	var names []string
	for _, c := range All() {
		names = append(names, c.Name)
	}
	return names
}

const (
	// DefaultCount is enough seeds to meet, with 95% confidence, a fault that strikes one seed in a hundred.
	DefaultCount = 300
	// deepSeeds is how many of the first seeds get mutants, forced faults and replays.
	deepSeeds = 30
	// deepExtras is how many more seeds get them for each kind of stage that those missed.
	deepExtras = 3
	// deepForms is the most seeds that get them only for a form of stage that those missed.
	deepForms = 8
)

// Settings decide a run's report.
type Settings struct {
	Seed      int64    `json:"seed"`
	Count     int      `json:"count"`
	MaxStages int      `json:"max_stages"`
	Checks    []string `json:"checks"`
	Thorough  bool     `json:"thorough"`
	// Options go to the one component that is checked.
	Options map[string]string `json:"options,omitempty"`
	// Broken holds the errors of providers that cannot be loaded, by id.
	Broken map[string]string `json:"broken,omitempty"`
}

// Select returns the checks in only, or all if it is empty, less those in skip.
func Select(only, skip []string) ([]string, error) {
	for _, name := range slices.Concat(only, skip) {
		if !slices.Contains(Names(), name) {
			return nil, errors.New(suggest.Unknown("check", name, Names()))
		}
	}
	names := slices.DeleteFunc(Names(), func(name string) bool {
		return len(only) > 0 && !slices.Contains(only, name) || slices.Contains(skip, name)
	})
	if len(names) == 0 {
		return nil, fmt.Errorf("no check is left to run")
	}
	return names, nil
}

func (s *Settings) runs(check string) bool { return slices.Contains(s.Checks, check) }
