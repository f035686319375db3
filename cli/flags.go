package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/base/number"
	"github.com/scenarios/scenarios/internal/play/optionflags"
)

var integerTypes = []string{"int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64"}

// readIntegersAsDecimal makes every integer flag of cmd and its subcommands read 010 as ten. The flag library would read it as octal.
func readIntegersAsDecimal(cmd *cobra.Command) {
	wrap := func(flag *pflag.Flag) {
		if slices.Contains(integerTypes, flag.Value.Type()) {
			flag.Value = decimalFlag{flag.Value}
		}
	}
	cmd.Flags().VisitAll(wrap)
	cmd.PersistentFlags().VisitAll(wrap)
	for _, sub := range cmd.Commands() {
		readIntegersAsDecimal(sub)
	}
}

type decimalFlag struct{ pflag.Value }

func (d decimalFlag) Set(text string) error {
	if d.Value.Set(number.Unpad(text)) != nil {
		return errors.New("expected a whole number that fits in an " + d.Type())
	}
	return nil
}

// explainFlagError points to the help, and answers an unknown flag with the nearest known one.
func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		if mistyped := optionflags.Mistyped(cmd.Flags(), unknown.GetSpecifiedName(), nil); mistyped != nil {
			err = mistyped
		}
	}
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}
