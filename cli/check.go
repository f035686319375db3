package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/report"
	"github.com/scenarios/scenarios/internal/base/shellword"
	"github.com/scenarios/scenarios/internal/check"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

const maxSeeds = 100_000_000

type checkFlags struct {
	batchFlags
	findingFlags
	settings   check.Settings
	only, skip []string
	list       bool
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [ID | ID.Name]...",
		Short: "Find broken scenarios: goals true at reset, wrong actions that win, unsolvable seeds",
		Long: `Play presets and sampled tasks over many seeds, with mutants of their solutions, and report each cause of unsoundness once,
with its smallest case. With no arguments it checks everything that is registered. Errors exit 1, and so do warnings with --strict.`,
		Example: `  scenarios check my_buttons
  scenarios check press_button.Definition --only solvable,budget --count 1000
  scenarios check --strict --reporter github-actions`,
	}
	f := &checkFlags{settings: check.Settings{Count: check.DefaultCount}}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(bounded(1, maxSeeds, func(n int) { f.settings.Count = n }), "count", fmt.Sprintf("seeds for each component (default %d)", check.DefaultCount))
	flags.Int64Var(&f.settings.Seed, "seed", 0, "the seed from which the tasks are numbered")
	flags.Var(bounded(1, scenario.MaxStages, func(n int) { f.settings.MaxStages = n }), "max-stages", fmt.Sprintf("the most stages in a definition's task (default %d)", requests.DefaultMaxStages))
	flags.StringSliceVar(&f.only, "only", nil, "run only these `checks`")
	flags.StringSliceVar(&f.skip, "skip", nil, "leave out these `checks`")
	flags.BoolVar(&f.list, "list", false, "list the checks")
	flags.BoolVar(&f.settings.Thorough, "thorough", false, "run mutants, forced faults and replays on every seed, not only the first 30")
	f.findingFlags.add(cmd)
	f.batchFlags.add(flags)
	for _, name := range []string{"only", "skip"} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(check.Names(), cobra.ShellCompDirectiveNoFileComp))
	}
	withOptions(cmd, f.run)
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, args []string, options scenario.Options) (err error) {
	if f.list {
		return f.listChecks(cmd)
	}
	if f.settings.Checks, err = check.Select(f.only, f.skip); err != nil {
		return err
	}
	components, err := f.components(args)
	if err != nil {
		return err
	}
	if len(options) > 0 {
		if len(components) != 1 {
			return errors.New("only one preset or definition at a time can be given options (see scenarios check --help)")
		}
		c := play.NewCase(components[0].Name())
		c.Options, f.settings.Options = options, options
		if _, err := components[0].Open(c); errors.Is(err, scenario.ErrOption) {
			return err
		}
	}
	job := check.Job(f.settings, components)
	o, done := f.options(cmd)
	if f.sharded() {
		defer done()
		return check.Kind.RunShard(cmd.Context(), job, o, f.shard, cmd.OutOrStdout())
	}
	run, err := check.Kind.Run(cmd.Context(), job, o)
	if done(); err != nil {
		return err
	}
	return f.print(cmd, run)
}

func (f *checkFlags) listChecks(cmd *cobra.Command) error {
	list := struct {
		Version int               `json:"version"`
		Checks  map[string]string `json:"checks"`
	}{1, map[string]string{}}
	for _, c := range check.All() {
		if list.Checks[c.Name] = c.Doc; f.format() != report.JSON {
			fmt.Fprintf(cmd.OutOrStdout(), "%-12s %s\n", c.Name, c.Doc)
		}
	}
	if f.format() == report.JSON {
		return writeJSON(cmd.OutOrStdout(), list)
	}
	return nil
}

// components returns what the arguments name, and notes the providers among them that are broken.
func (f *checkFlags) components(args []string) (components []play.Component, err error) {
	f.settings.Broken = map[string]string{}
	for _, r := range scenario.Registered() {
		named := slices.ContainsFunc(args, func(arg string) bool { return arg == r.ID || strings.HasPrefix(arg, r.ID+".") })
		if r.Err != nil && (named || len(args) == 0) {
			f.settings.Broken[r.ID] = r.Err.Error()
		} else if len(args) == 0 {
			components = append(components, play.Components(r.Provider)...)
		}
	}
	for _, arg := range args {
		id, _, dotted := strings.Cut(arg, ".")
		provider, err := scenario.Lookup(id)
		if errors.Is(err, scenario.ErrUnknown) {
			return nil, err
		} else if err != nil {
			continue
		}
		named := play.Components(provider)
		if dotted {
			c, err := play.FindIn(provider, arg)
			if err != nil {
				return nil, err
			}
			named = []play.Component{c}
		}
		for _, c := range named {
			if !slices.ContainsFunc(components, func(o play.Component) bool { return o.Name() == c.Name() }) {
				components = append(components, c)
			}
		}
	}
	if len(components)+len(f.settings.Broken) == 0 {
		return nil, errors.New("there is no preset or definition to check")
	}
	return components, nil
}

// findingFlags say how a check's findings are reported, by check or by merge.
type findingFlags struct {
	reporter       report.Format
	asJSON, strict bool
	artifacts      string
}

func (f *findingFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.strict, "strict", false, "exit 1 on a check's warnings too")
	flags.Var(&f.reporter, "reporter", "text, json, junit or github-actions")
	flags.BoolVar(&f.asJSON, "json", false, "the same as --reporter json")
	flags.StringVar(&f.artifacts, "artifacts", ".scenarios", "the `folder` for the scripts that show a check's findings; empty for none")
	_ = cmd.RegisterFlagCompletionFunc("reporter", cobra.FixedCompletions(report.Formats(), cobra.ShellCompDirectiveNoFileComp))
}

func (f *findingFlags) format() report.Format {
	if f.asJSON {
		return report.JSON
	}
	return cmp.Or(f.reporter, report.Text)
}

// print writes the report even if its scripts cannot be saved.
func (f *findingFlags) print(cmd *cobra.Command, run *batch.Report[check.Settings, check.Tally, check.Result]) error {
	r := check.NewReport(run)
	saveErr := r.Save(f.artifacts, shellword.Program())
	switch err := errors.Join(saveErr, r.Forms(f.strict).Write(cmd.OutOrStdout(), f.format())); {
	case err != nil:
		return err
	case r.Interrupted:
		return context.Canceled
	case r.Fails(f.strict):
		return blame.ErrReported
	}
	return nil
}
