package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/report"
	"github.com/scenarios/scenarios/internal/check"
	"github.com/scenarios/scenarios/internal/check/mass"
	"github.com/scenarios/scenarios/internal/train/export"
)

func mergeCommand() *cobra.Command {
	var (
		workers batchFlags
		output  findingFlags
	)
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the shards of check, test-requests or export into the whole report",
		Long: `Join the partial reports that --shard I/N printed. The report and the exit code are those of the run without --shard.
Shards that are missing, repeated, or of another run or binary are refused.`,
		Example: `  scenarios test-requests my_buttons.Definition mass --count 1000000 --shard 1/2 > 1.json
  scenarios test-requests my_buttons.Definition mass --count 1000000 --shard 2/2 > 2.json
  scenarios merge 1.json 2.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			shards, err := batch.ReadShards(paths)
			if err != nil {
				return err
			}
			switch shards.Kind {
			case mass.Kind.Name, export.Kind.Name:
				if output.format() != report.Text && output.format() != report.JSON {
					return fmt.Errorf("the report of test-requests or export is text or json, not %s", output.format())
				}
				if shards.Kind == export.Kind.Name {
					return mergeExport(cmd, shards, &workers, output.format() == report.JSON)
				}
				return mergeMass(cmd, shards, &workers, massForm{asJSON: output.format() == report.JSON, strict: output.strict})
			case check.Kind.Name:
				o, done := workers.options(cmd)
				run, err := check.Kind.MergeShards(cmd.Context(), shards, o)
				done()
				if err != nil {
					return err
				}
				return output.print(cmd, run)
			default:
				return fmt.Errorf("%s is a shard of %.20q, which this program cannot merge", paths[0], shards.Kind)
			}
		},
	}
	workers.addWorkers(cmd.Flags())
	output.add(cmd)
	return cmd
}
