package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/agent/compare"
	"github.com/scenarios/scenarios/internal/base/report"
)

func compareCommand() *cobra.Command {
	var (
		runners  []string
		reporter report.Format
		asJSON   bool
	)
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Say whether one run of test-agent is worse than another",
		Long: `Pair the cases of two artifacts folders of test-agent, and show those gained and lost, and the difference with its interval.
Cases whose task has changed are set aside. The exit code is 1 if B is significantly worse than A, and 2 if no case can be paired.`,
		Example: `  scenarios compare runs/before runs/after
  scenarios compare runs/both runs/both --runner small,large --reporter html > report.html`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name two folders: test-agent prints each after `artifacts:`")
			}
			comparison, err := compare.Folders(args[0], args[1], runners)
			if err != nil {
				return err
			}
			if asJSON {
				reporter = report.JSON
			}
			if err := comparison.Report().Write(cmd.OutOrStdout(), reporter); err != nil {
				return err
			}
			return comparison.Err()
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&runners, "runner", nil, "the runner to compare, or the `names` of A's and B's (default: those that both runs have)")
	flags.Var(&reporter, "reporter", "text, json, junit, github-actions, html or markdown")
	flags.BoolVar(&asJSON, "json", false, "the same as --reporter json")
	_ = cmd.RegisterFlagCompletionFunc("reporter", cobra.FixedCompletions(report.Formats(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}
