package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/batch"
	"github.com/scenarios/scenarios/internal/mass"
)

func mergeCommand() *cobra.Command {
	var (
		workers batchFlags
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the shards of check or test-requests into the whole report",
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
			case mass.Kind.Name:
				return mergeMass(cmd, shards, &workers, asJSON)
			default:
				return fmt.Errorf("%s is a shard of %.20q, which this program cannot merge", paths[0], shards.Kind)
			}
		},
	}
	workers.addWorkers(cmd.Flags())
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
