package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/project/scaffold"
)

// What to try after new. Each takes the folder and the provider's id.
const (
	goNextSteps = `
In %s, try:
  go run . list
  go run . test-tools %s.FirstTask
  go run . check
  go test ./...
`
	pythonNextSteps = `
In %s, with the Python 3.12 that has or should get MAGMA, try:
  python -m pip install -e .
  scenarios --python python test-tools %[2]s.FirstTask
  scenarios --python python check %[2]s
`
)

func newCommand() *cobra.Command {
	var o scaffold.Options
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a provider of your own, in Go or Python, or add a skill to one",
		Long: `Write a Go module with a provider (a scene, a tool, a preset and a definition), its own main, tests,
a .gitignore and a GitHub workflow. With --python, write a Python package for MAGMA in its place.
The provider is named after DIR. No file is ever overwritten.

With --skill, also write a skill with its SKILL.md and test. If DIR, or else the working directory,
already holds such a module, only the skill is added.`,
		Example: "  scenarios new my_lab --source ~/src/scenarios\n  scenarios new my_lab --skill clear-table\n  scenarios new my_lab --python",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 && o.Python {
				return errors.New("after new, --python takes no path: write scenarios new my_lab --python")
			}
			if len(args) > 1 {
				return fmt.Errorf("name one folder, not %s", strings.Join(args, " and "))
			}
			if o.Python && o.Source != "" {
				cmd.PrintErrln("warning: --source is for a Go module, and does nothing with --python")
			}
			if len(args) == 1 {
				o.Dir = args[0]
			}
			if o.Dir == "" && o.Skill == "" {
				return errors.New("name the folder to write, as in: scenarios new my_lab")
			}
			info, _ := debug.ReadBuildInfo()
			o.Dir = cmp.Or(o.Dir, ".")
			o.Release = scaffold.Release(info)
			written, err := scaffold.Write(cmd.Context(), o)
			for _, name := range written.Files {
				fmt.Fprintln(cmd.OutOrStdout(), "wrote", filepath.Join(o.Dir, name))
			}
			for _, name := range written.Kept {
				cmd.PrintErrln("notice: kept your", filepath.Join(o.Dir, name))
			}
			switch {
			case err != nil || written.ID == "":
			case o.Python:
				cmd.PrintErrf(pythonNextSteps, o.Dir, written.ID)
			default:
				cmd.PrintErrf(goNextSteps, o.Dir, written.ID)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&o.Source, "source", "", "build against the checkout at `PATH` (default: the one that holds the working directory, or else this binary's release)")
	cmd.Flags().BoolVar(&o.Python, "python", false, "write a Python provider for MAGMA, not a Go module")
	cmd.Flags().StringVar(&o.Skill, "skill", "", "add a skill with this `NAME`, such as clear-table")
	return cmd
}
