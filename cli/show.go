package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/play/describe"
	"github.com/scenarios/scenarios/scenario"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show ID | ID.Name [options]",
		Short: "Show a scenario's components as JSON, or describe one of them",
	}
	asJSON := cmd.Flags().Bool("json", false, "describe the component as JSON")
	withOptions(cmd, func(cmd *cobra.Command, args []string, options scenario.Options) error {
		if len(args) != 1 {
			return errors.New("name one scenario, or one component as ID.Name; scenarios list shows the ids")
		}
		if !strings.Contains(args[0], ".") {
			manifest, err := describe.Scenario(args[0])
			if err != nil {
				return err
			}
			if len(options) > 0 {
				return errors.New("only a preset or definition takes options (see scenarios show --help)")
			}
			return writeJSON(cmd.OutOrStdout(), manifest)
		}
		page, err := describe.Named(args[0], options)
		if err != nil {
			return err
		}
		if *asJSON {
			return writeJSON(cmd.OutOrStdout(), page)
		}
		return page.Write(cmd.OutOrStdout())
	})
	return cmd
}
