package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/base/number"
	"github.com/scenarios/scenarios/internal/base/report"
)

func explainCommand() *cobra.Command {
	var (
		o          agent.ExplainOptions
		configPath string
		asJSON     bool
	)
	cmd := &cobra.Command{
		Use:   "explain DIR",
		Short: "Show a failed attempt of test-agent, and ask its agent why",
		Long: `Show the transcript of the attempt in DIR, then resume its conversation: one question for each failed expectation, and the case's own.
DIR may also be a run with one failed attempt. The runner is the one stored there, so a command runner's program is run again.`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) != 1 {
				return errors.New("name one folder: test-agent prints it after `explain:` under each failure")
			}
			o.Config, err = loadConfig(configPath, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			text := cmd.OutOrStdout()
			if asJSON {
				text = io.Discard
			}
			explanation, err := agent.Explain(cmd.Context(), text, args[0], o)
			if err != nil || !asJSON {
				return err
			}
			return report.Report{JSON: explanation}.Write(cmd.OutOrStdout(), report.JSON)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.Rerun, "rerun", false, "ask again, replacing the stored answers")
	flags.BoolVar(&o.NoAsk, "no-ask", false, "show the attempt, and ask nothing")
	flags.Func("timeout", "the `time` for each answer, such as 90s", func(text string) (err error) {
		o.Timeout, err = number.Timeout(text)
		return err
	})
	flags.BoolVar(&o.AllowExternal, "allow-external-runners", false, "ask under CODEX_SANDBOX_NETWORK_DISABLED=1")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	flags.StringVar(&configPath, "config", "", "the config `file` (default ./config.yaml, if there is one)")
	return cmd
}
