package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/play"
)

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the registered scenarios",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			list := struct {
				Version   int      `json:"version"`
				Scenarios []string `json:"scenarios"`
				Broken    []string `json:"broken"`
			}{1, []string{}, []string{}}
			providers, err := play.List()
			if err != nil {
				return err
			}
			for _, r := range providers {
				if r.Err != nil {
					list.Broken = append(list.Broken, r.Err.Error())
					fmt.Fprintln(cmd.ErrOrStderr(), "warning:", r.Err)
				} else {
					list.Scenarios = append(list.Scenarios, r.ID)
				}
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), list)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(list.Scenarios, "\n"))
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func writeJSON[T any](w io.Writer, value T) error { return jsonout.Indented(w, value) }
