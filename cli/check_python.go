package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/check"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/python"
)

// preparePython sets up what only a check of Python providers has.
func (f *checkFlags) preparePython(cmd *cobra.Command, components []play.Component) (err error) {
	py := python.InUse()
	if py == nil && f.solutions != "" {
		return errors.New("--solutions is for Python providers, which have none of their own: give --python too")
	}
	if py == nil {
		return nil
	}
	if !cmd.Flags().Changed("count") {
		f.settings.Count = check.PythonCount
	}
	if f.solutions != "" {
		f.settings.Solutions, err = check.ReadSolutions(f.solutions, components, cmd.ErrOrStderr())
		if err != nil {
			return err
		}
	}
	return py.StartOther()
}
