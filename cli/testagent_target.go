package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

// definitionEpisodes is how many tasks of a definition are played unless --count says otherwise.
const definitionEpisodes = 10

// agentTarget holds the flags that turn a preset or definition into episodes.
type agentTarget struct {
	*caseFlags
	count int
}

func (t *agentTarget) addFlags(all *pflag.FlagSet) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.SortFlags = false
	own.Var(bounded(1, suite.MaxCases, func(n int) { t.count = n }), "count",
		fmt.Sprintf("episodes to play, from --task on (default 1 of a preset, %d of a definition)", definitionEpisodes))
	t.caseFlags = addCaseFlags(own)
	own.VisitAll(func(f *pflag.Flag) {
		if f.Name != "nb-env" && f.Name != "answers" { // an agent has one environment, and always answers
			all.AddFlag(f)
		}
	})
}

// load reads the target as a file or folder if it is one, or is written like one, and otherwise as a component.
func (t *agentTarget) load(cmd *cobra.Command, target string, options scenario.Options, prefix string) (*suite.Suite, error) {
	_, missing := os.Stat(target)
	if missing == nil || strings.ContainsAny(target, `/\`) || slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(target)) {
		if err := t.unused(cmd.Flags(), options); err != nil {
			return nil, err
		}
		return t.loadSuite(target, prefix)
	}
	component, err := play.Find(target)
	if err != nil {
		return nil, fmt.Errorf("%s is no file, folder, preset or definition: %w", target, err)
	}
	first, err := t.resolve(target, options, nil)
	if t.count == 0 && component.Definition != nil {
		t.count = definitionEpisodes
	}
	return suite.OfComponent(first, max(1, t.count), prefix), err
}

// loadSuite reads a file of cases. --judge and --unsure win over what its episodes say.
func (t *agentTarget) loadSuite(path, prefix string) (*suite.Suite, error) {
	if err := t.given.Policy().Check(); err != nil {
		return nil, err
	}
	s, err := suite.Load(path, prefix)
	if err != nil {
		return nil, err
	}
	for _, c := range s.Cases {
		if c.Episode != nil {
			c.Episode.Judge = cmp.Or(t.given.Judge, c.Episode.Judge)
			c.Episode.Unsure = cmp.Or(t.given.Unsure, c.Episode.Unsure)
		}
	}
	return s, nil
}

// unused refuses the flags and options that mean nothing for a file of cases.
func (t *agentTarget) unused(all *pflag.FlagSet, options scenario.Options) (err error) {
	var known []string
	all.VisitAll(func(f *pflag.Flag) {
		known = append(known, "--"+f.Name)
		if f.Changed && t.set.Lookup(f.Name) != nil && f.Name != "judge" && f.Name != "unsure" {
			err = fmt.Errorf("--%s is for a preset or definition: in a suite, each case has its own", f.Name)
		}
	})
	if names := slices.Sorted(maps.Keys(options)); len(names) > 0 {
		flag := "--" + strings.ReplaceAll(names[0], "_", "-")
		if near := suggest.Nearest(flag, known); len(near) > 0 {
			return fmt.Errorf("unknown flag %s: did you mean %s?", flag, near[0])
		}
		return fmt.Errorf("unknown flag %s (see test-agent --help)", flag)
	}
	return err
}
