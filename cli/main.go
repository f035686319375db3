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
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/interrupt"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// Main runs the command line over the registered providers, and exits. Call it from main: the viewer needs the main goroutine.
func Main() {
	ctx := interrupt.Listen(func() { os.Exit(exitCodes[blame.Interruption]) })
	err := run(ctx, os.Args[1:])
	cause := blame.Of(err)
	if err != nil && cause != blame.Interruption && !errors.Is(err, blame.ErrReported) {
		fmt.Fprintln(os.Stderr, "scenarios:", textfile.Lines(err.Error()))
	}
	os.Exit(exitCodes[cause])
}

func run(ctx context.Context, args []string) error {
	args, interpreter, err := takePython(args)
	if err != nil {
		return err
	}
	stopPython, err := usePython(ctx, interpreter)
	if err != nil {
		return err
	}
	defer stopPython()
	root := rootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean the process's own arguments
	return root.ExecuteContext(ctx)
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
	root.SetFlagErrorFunc(explainFlagError)
	// This only shows the flag in the help, since takePython has read it already.
	root.PersistentFlags().String("python", "", "use the providers of the Python `interpreter` that has MAGMA installed (default $SCENARIOS_PYTHON)")
	root.AddCommand(commands()...)
	readIntegersAsDecimal(root)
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
