package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/train/host"
	"github.com/scenarios/scenarios/internal/train/serve"
	"github.com/scenarios/scenarios/scenario"
)

func serveCommand() *cobra.Command {
	var (
		f      episodeFlags
		limits serve.Options
	)
	cmd := &cobra.Command{
		Use:   "serve ID.Name [options]",
		Short: "Serve a component's tasks to a trainer, as an OpenEnv server",
		Long: fmt.Sprintf(`Serve episodes over a WebSocket at /ws, one at a time on each connection. The first line of output is the address.
A reset takes seed and task, and otherwise goes on to the next task. The rewards of an episode add up to the share of its stages that were passed.
A message may be up to %d MiB. Any address but loopback needs a token in %s.`, serve.MaxMessage>>20, serve.TokenVariable),
		Example: `  scenarios serve laundry.MainDefinition
  scenarios serve press_button.Definition --addr 127.0.0.1:0 --randomized --no-faults`,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&limits.Address, "addr", "127.0.0.1:8000", "the `host:port` to listen on; port 0 takes any that is free")
	f.addCase(flags)
	f.addWorkers(flags)
	flags.Lookup("workers").Usage = fmt.Sprintf("worker processes (default: one for each CPU, up to %d)", host.DefaultMostWorkers)
	flags.Lookup("timeout").Usage = strings.Replace(flags.Lookup("timeout").Usage, "one task", "one reset or step", 1)
	flags.Var(bounded(1, 1_000_000, func(n int) { limits.MaxConnections = n }), "max-connections", fmt.Sprintf("the most open connections (default %d)", serve.MaxConnections))
	flags.DurationVar(&limits.Idle, "idle", serve.MaxIdle, "the `time` after which a connection that sends no message is closed")
	withOptions(cmd, func(cmd *cobra.Command, args []string, options scenario.Options) error {
		if limits.Idle <= 0 {
			return fmt.Errorf("--idle must be a time above 0, such as 10m, not %v", limits.Idle)
		}
		hosting, err := f.hosting(cmd, args, options)
		if err != nil {
			return err
		}
		pool := host.NewPool(cmd.Context(), hosting)
		defer pool.Close()
		limits.Token = strings.TrimSpace(os.Getenv(serve.TokenVariable))
		server, err := serve.Listen(pool, limits)
		if err != nil {
			return err
		}
		defer server.Close()
		if err := pool.Try(); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), server.URL())
		return server.Run(cmd.Context(), cmd.ErrOrStderr())
	})
	return cmd
}
