package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/train/host"
	"github.com/scenarios/scenarios/internal/train/mcp"
	"github.com/scenarios/scenarios/scenario"
)

func mcpCommand() *cobra.Command {
	var (
		f    episodeFlags
		view bool
	)
	cmd := &cobra.Command{
		Use:   "mcp ID.Name [options]",
		Short: "Offer one task's tools to an MCP client, on standard input and output",
		Long: `Play one task as a server of the Model Context Protocol. Beside the task's tools there are say, for words to the user,
and status, which gives the instruction, and at the end success and the cause. Have your MCP client start this command.`,
		Example: `  scenarios mcp my_buttons.FirstTask --button sw2
  scenarios mcp laundry.MainDefinition --seed 3 --task 7 --view`,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.addCase(flags)
	flags.BoolVar(&view, "view", false, "watch in a window while the client plays")
	flags.DurationVar(&f.timeout, "timeout", batch.DefaultTimeout, "the `time` after which one step is taken to hang")
	withOptions(cmd, func(cmd *cobra.Command, args []string, options scenario.Options) error {
		if f.timeout <= 0 {
			return fmt.Errorf("--timeout must be a time above 0, such as 30s, not %v", f.timeout)
		}
		// Standard output is the protocol's alone, even if an author's code prints.
		protocol := os.Stdout
		os.Stdout = os.Stderr
		hosting, err := f.hosting(cmd, args, options)
		if err != nil {
			return err
		}
		hosting.Script = view
		pool := host.NewPool(cmd.Context(), hosting)
		defer pool.Close()
		server, err := mcp.New(pool, moduleVersion())
		if err != nil {
			return err
		}
		defer func() { cmd.PrintErrf("%s: %s\n", hosting.Case.Component, server.Outcome()) }()
		run := func() error { return server.Run(cmd.Context(), os.Stdin, protocol) }
		if view {
			return server.View(cmd.Context(), hosting.Case, cmd.ErrOrStderr(), run)
		}
		return run()
	})
	return cmd
}
