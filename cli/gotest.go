package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/project/gotest"
	"github.com/scenarios/scenarios/scenario"
)

func goTestCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "test [ID...] [-- go test flags]",
		Short: "Run the Go tests of providers or skills",
		Long: `Run go test on the packages of the named providers or skills, or of all providers. Run it inside their module.
A named one must have tests. The summary names the build tags whose tests were left out.`,
		Example: "  scenarios test\n  scenarios test pick-by-sight -- -race -tags model",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := play.Compiled("the command test, which runs Go tests,"); err != nil {
				return err
			}
			ids := args
			flags := []string(nil)
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				ids = args[:dash]
				flags = args[dash:]
			}
			targets, err := gotest.Find(scenario.Registered(), ids)
			if err != nil {
				return err
			}
			log := cmd.OutOrStdout()
			write := gotest.Summary.WriteText
			if asJSON {
				log = cmd.ErrOrStderr()
				write = gotest.Summary.WriteJSON
			}
			results, err := gotest.Run(cmd.Context(), targets, flags, log)
			if err != nil {
				return err
			}
			summary := gotest.Summarize(results, len(ids) > 0)
			if err := write(summary, cmd.OutOrStdout()); err != nil || summary.OK {
				return err
			}
			return blame.ErrReported
		},
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w: flags for go test come after --, as in: test -- -race", err)
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON, and go test's output on stderr")
	return cmd
}
