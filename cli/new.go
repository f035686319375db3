package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/project/scaffold"
)

func newCommand() *cobra.Command {
	var o scaffold.Options
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Write a Go module with a provider of your own, or add a skill to one",
		Long: `Write a Go module with a provider (a scene, a tool, a preset and a definition), its own main, and tests.
The provider is named after DIR. No file is ever overwritten.

With --skill, also write a skill with its SKILL.md and test. If DIR, or else the working directory,
already holds such a module, only the skill is added.`,
		Example: "  scenarios new my_lab --source ~/src/scenarios\n  scenarios new my_lab --skill clear-table",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				o.Dir = args[0]
			}
			if o.Dir == "" && o.Skill == "" {
				return errors.New("name the folder to write, as in: scenarios new my_lab")
			}
			info, _ := debug.ReadBuildInfo()
			o.Dir, o.Release = cmp.Or(o.Dir, "."), scaffold.Release(info)
			written, err := scaffold.Write(cmd.Context(), o)
			for _, name := range written.Files {
				fmt.Fprintln(cmd.OutOrStdout(), "wrote", filepath.Join(o.Dir, name))
			}
			if err == nil && written.ID != "" {
				cmd.PrintErrf("\nIn %s, try:\n  go run . list\n  go run . test-tools %s.FirstTask\n  go run . check\n  go test ./...\n", o.Dir, written.ID)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&o.Source, "source", "", "build against the checkout at `PATH` (default: the one that holds the working directory, or else this binary's release)")
	cmd.Flags().StringVar(&o.Skill, "skill", "", "add a skill with this `NAME`, such as clear-table")
	return cmd
}
