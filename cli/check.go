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
	solutions  string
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
	flags.Var(bounded(1, maxSeeds, func(n int) { f.settings.Count = n }), "count", fmt.Sprintf("seeds for each component (default %d; with --python %d)", check.DefaultCount, check.PythonCount))
	flags.Int64Var(&f.settings.Seed, "seed", 0, "the seed from which the tasks are numbered")
	flags.Var(bounded(1, scenario.MaxStages, func(n int) { f.settings.MaxStages = n }), "max-stages", fmt.Sprintf("the most stages in a definition's task (default %d)", requests.DefaultMaxStages))
	flags.StringSliceVar(&f.only, "only", nil, "run only these `checks`, or rules as check/rule")
	flags.StringSliceVar(&f.skip, "skip", nil, "leave out these `checks`, or rules as check/rule")
	flags.BoolVar(&f.list, "list", false, "list the checks and their rules")
	flags.BoolVar(&f.settings.Thorough, "thorough", false, "run mutants, forced faults and replays on every seed, not only the first 30")
	flags.StringVar(&f.solutions, "solutions", "", "take ways through Python stages from the saved scripts and attempts under this `folder`")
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
		c.Options = options
		f.settings.Options = options
		if _, err := components[0].Open(c); errors.Is(err, scenario.ErrOption) {
			return err
		}
	}
	if err := f.preparePython(cmd, components); err != nil {
		return err
	}
	job := check.Job(f.settings, components)
	o, done := f.options(cmd)
	if f.sharded() {
		defer done()
		return check.Kind.RunShard(cmd.Context(), job, o, f.shard, cmd.OutOrStdout())
	}
	run, err := check.Kind.Run(cmd.Context(), job, o)
	done()
	if err != nil {
		return err
	}
	return f.print(cmd, run)
}

func (f *checkFlags) listChecks(cmd *cobra.Command) error {
	switch f.format() {
	case report.JSON:
		return writeJSON(cmd.OutOrStdout(), check.NewListing())
	case report.Markdown:
		return check.NewListing().WriteTable(cmd.OutOrStdout())
	}
	return check.NewListing().WriteText(cmd.OutOrStdout())
}

// recheck returns what runs a script's "expect no CHECK/RULE".
func recheck(ctx context.Context) func(play.Case, string, int) (string, error) {
	return func(c play.Case, rule string, seeds int) (string, error) {
		component, err := play.FindFor(c.Component, c.Options)
		if err != nil {
			return "", err
		}
		return check.Recheck(component, c, rule, seeds, check.InAWorker(ctx))
	}
}

// components returns what the arguments name, and notes the providers among them that are broken.
func (f *checkFlags) components(args []string) (components []play.Component, err error) {
	f.settings.Broken = map[string]string{}
	providers, err := play.List()
	if err != nil {
		return nil, err
	}
	everything := len(args) == 0
	for _, listed := range providers {
		named := slices.ContainsFunc(args, func(arg string) bool { return arg == listed.ID || strings.HasPrefix(arg, listed.ID+".") })
		if listed.Err != nil && (named || everything) {
			f.settings.Broken[listed.ID] = listed.Err.Error()
		} else if everything {
			args = append(args, listed.ID)
		}
	}
	for _, arg := range args {
		id, _, dotted := strings.Cut(arg, ".")
		provider, err := play.Lookup(id)
		if errors.Is(err, scenario.ErrUnknown) {
			return nil, err
		} else if err != nil {
			f.settings.Broken[id] = cmp.Or(f.settings.Broken[id], err.Error())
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
	flags.BoolVar(&f.strict, "strict", false, "exit 1 on warnings too")
	flags.Var(&f.reporter, "reporter", "text, json, junit, github-actions, html or markdown")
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
