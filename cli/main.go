// Package cli is the scenarios command. A binary of your own imports its providers and calls Main:
//
//	package main
//
//	import (
//		"github.com/scenarios/scenarios/cli"
//
//		_ "example.com/mine/provider"
//	)
//
//	func main() { cli.Main() }
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/blame"
)

// Main runs the command line over the registered providers, and exits. Call it from main: the viewer needs the main goroutine.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the process even if an author's function never returns.
	context.AfterFunc(ctx, stop)
	err := rootCommand().ExecuteContext(ctx)
	cause := blame.Of(err)
	if err != nil && cause != blame.Interruption && !errors.Is(err, blame.ErrReported) {
		fmt.Fprintln(os.Stderr, "scenarios:", err)
	}
	os.Exit(exitCodes[cause])
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "scenarios",
		Short:         "Test robot scenarios before an agent is trained or judged on them",
		Version:       moduleVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetVersionTemplate("scenarios {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(commands()...)
	return root
}

const modulePath = "github.com/scenarios/scenarios"

// moduleVersion is this module's version in the running binary, or "(devel)".
func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == modulePath && m.Replace == nil && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
