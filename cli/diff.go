package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/train/diff"
)

func diffCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Say how many tasks changed between two exports, and in what",
		Long: `Compare two files of export, or two of test-requests --out, task by task. Each changed task is counted under its first difference.
The exit code is 1 if a task changed or is in one file alone.`,
		Example: `  scenarios test-requests my_buttons.Definition mass --count 1000 --out after.jsonl
  scenarios diff before.jsonl after.jsonl`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) != 2 {
				return fmt.Errorf("name two files to compare, not %d, as in: diff before.jsonl after.jsonl", len(paths))
			}
			report, err := diff.Files(cmd.Context(), paths[0], paths[1])
			if err != nil {
				return err
			}
			if asJSON {
				err = writeJSON(cmd.OutOrStdout(), report)
			} else {
				err = report.WriteText(cmd.OutOrStdout())
			}
			if err == nil && report.Differs() {
				return blame.ErrReported
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
