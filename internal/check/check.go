// Package check drives "scenarios check": it runs the analyzers of package rules on many seeds, and reports each cause once, with its smallest case.
//
// It names no rule. What a rule needs, what explains it and how it is counted all come from the rule's own value; see package analysis.
package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/rules"
	"github.com/scenarios/scenarios/internal/play"
)

const (
	// DefaultCount is enough seeds to meet, with 95% confidence, a fault that strikes one seed in a hundred.
	DefaultCount = 300
	// deepSeeds is how many of the first seeds get the costly rules.
	deepSeeds = 30
	// deepExtras is how many more seeds get them for each kind of stage that those missed.
	deepExtras = 3
	// deepForms is the most seeds that get them only for a form of stage that those missed.
	deepForms = 8
	// searchCalls is how many calls one search for a way may make; with Thorough, ten times as many.
	searchCalls = 2000
)

// Settings decide a run's report.
type Settings struct {
	Seed      int64    `json:"seed"`
	Count     int      `json:"count"`
	MaxStages int      `json:"max_stages"`
	Checks    []string `json:"checks"` // as Select returns them
	Thorough  bool     `json:"thorough"`
	// Options go to the one component that is checked.
	Options map[string]string `json:"options,omitempty"`
	// Solutions are ways through Python stages that the user has supplied.
	Solutions Solutions `json:"solutions,omitempty"`
	// Broken holds the errors of providers that cannot be loaded, by id.
	Broken map[string]string `json:"broken,omitempty"`
}

var (
	analyzers = rules.Analyzers()
	allRules  = rules.All()
)

// All returns the checks, in the order of the report.
func All() []*analysis.Check { return rules.Checks() }

// Names returns the names of the checks.
func Names() []string {
	var names []string
	for _, c := range All() {
		names = append(names, c.Name)
	}
	return names
}

// Rules returns the rules of a check.
func Rules(check string) []*analysis.Rule {
	return slices.DeleteFunc(slices.Clone(allRules), func(rule *analysis.Rule) bool { return rule.Check.Name != check })
}

// ruleNamed returns the rule that "check/id" means, or nil.
func ruleNamed(name string) *analysis.Rule {
	if i := slices.IndexFunc(allRules, func(rule *analysis.Rule) bool { return rule.String() == name }); i >= 0 {
		return allRules[i]
	}
	return nil
}

// Select returns what is in only, or everything if that is empty, less what is in skip. Both take checks, and rules as "check/id".
// A check that is left whole is returned by its name, and any other as its rules.
func Select(only, skip []string) ([]string, error) {
	for _, name := range slices.Concat(only, skip) {
		if err := known(name); err != nil {
			return nil, err
		}
	}
	var selected []string
	for _, check := range Names() {
		var chosen []string
		for _, rule := range Rules(check) {
			if (len(only) == 0 || lists(only, rule)) && !lists(skip, rule) {
				chosen = append(chosen, rule.String())
			}
		}
		if len(chosen) == len(Rules(check)) {
			chosen = []string{check}
		}
		selected = append(selected, chosen...)
	}
	if len(selected) == 0 {
		return nil, errors.New("no check is left to run")
	}
	return selected, nil
}

// known returns an error unless the name is a check's or a rule's.
func known(name string) error {
	check, _, isRule := strings.Cut(name, "/")
	if !slices.Contains(Names(), check) {
		return errors.New(suggest.Unknown("check", check, Names()))
	}
	if !isRule || ruleNamed(name) != nil {
		return nil
	}
	var names []string
	for _, rule := range Rules(check) {
		names = append(names, rule.String())
	}
	return errors.New(suggest.Unknown("rule", name, names))
}

// lists reports whether the names have a rule, or its check.
func lists(names []string, rule *analysis.Rule) bool {
	return slices.Contains(names, rule.Check.Name) || slices.Contains(names, rule.String())
}

// checksIn returns the checks of which the selection has at least one rule.
func checksIn(selected []string) []string {
	return slices.DeleteFunc(Names(), func(check string) bool {
		return !slices.ContainsFunc(Rules(check), func(rule *analysis.Rule) bool { return lists(selected, rule) })
	})
}

func (s *Settings) caseOf(component string, task int) play.Case {
	c := play.NewCase(component)
	c.Seed = s.Seed
	c.Task = task
	c.MaxStages = s.MaxStages
	c.Options = s.Options
	c.Answers = true
	return c
}

func (s *Settings) searchCalls() int {
	if s.Thorough {
		return 10 * searchCalls
	}
	return searchCalls
}
