package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/textfile"
	"github.com/scenarios/scenarios/scenario"
)

// agentTarget holds the flags that turn a preset or definition into episodes.
type agentTarget struct {
	flags      *pflag.FlagSet
	first      play.Case
	count      int
	vocabulary string
}

func (t *agentTarget) addFlags(all *pflag.FlagSet) {
	t.first, t.flags = play.NewCase(""), pflag.NewFlagSet("", pflag.ContinueOnError)
	c, flags := &t.first, t.flags
	c.Options, flags.SortFlags = scenario.Options{}, false
	flags.Var(bounded(1, suite.MaxCases, func(n int) { t.count = n }), "count", "episodes to play (default 1 of a preset, 10 of a definition)")
	flags.Int64Var(&c.Seed, "seed", 0, "the seed of tasks, placement and faults")
	flags.IntVar(&c.Task, "task", 0, "the first task's number")
	flags.Var(bounded(1, scenario.MaxStages, func(n int) { c.MaxStages = n }), "max-stages", "the longest sampled task")
	flags.StringArrayVar(&c.Setup, "setup", nil, "a `request` that starts every sampled task; repeatable")
	flags.BoolVar(&c.Faults, "faults", false, "inject the stages' faults")
	flags.BoolVar(&c.Randomized, "randomized", false, "rename tools and objects from the vocabulary file")
	flags.StringVar(&t.vocabulary, "vocabulary", "", "a vocabulary `file`, in place of the provider's; implies --randomized")
	flags.BoolVar(&c.Skills, "skills", false, "offer the provider's skills as tools")
	flags.Func("opt", "an option of the preset or definition, as `name=value`; repeatable", func(text string) error {
		name, value, _ := strings.Cut(text, "=")
		c.Options[name] = value
		return nil
	})
	all.AddFlagSet(flags)
}

// load reads the target as a file or folder if it is one, or is written like one, and otherwise as a component.
func (t *agentTarget) load(target, prefix string) (s *suite.Suite, err error) {
	_, missing := os.Stat(target)
	if missing == nil || strings.ContainsAny(target, `/\`) || slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(target)) {
		t.flags.VisitAll(func(f *pflag.Flag) {
			if f.Changed {
				err = fmt.Errorf("--%s is for a preset or definition: in a suite, each case has its own", f.Name)
			}
		})
		if err != nil {
			return nil, err
		}
		return suite.Load(target, prefix)
	}
	component, err := play.Find(target)
	if err != nil {
		return nil, fmt.Errorf("%s is no file, folder, preset or definition: %w", target, err)
	}
	if t.vocabulary != "" {
		text, err := textfile.Read(t.vocabulary)
		if err != nil {
			return nil, err
		}
		t.first.Vocabulary, t.first.Randomized = string(text), true
	}
	if t.count == 0 && component.Definition != nil {
		t.count = 10
	}
	t.first.Component = component.Name()
	return suite.OfComponent(t.first, max(1, t.count), prefix), nil
}
