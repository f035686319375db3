package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/describe"
	"github.com/scenarios/scenarios/internal/play/optionflags"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/scenario"
)

// withOptions makes cmd hand each flag that it does not know to the preset or definition among its arguments.
// run gets the remaining arguments, and the options by their snake-case names. An error in the options is followed by the list of them.
func withOptions(cmd *cobra.Command, run func(cmd *cobra.Command, args []string, options scenario.Options) error) {
	flags := cmd.Flags()
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
	})
	explicit := flags.StringArray("opt", nil, "an option of the preset or definition, as `name=value`; --name value is short for it")
	cmd.DisableFlagParsing = true
	cmd.Args = cobra.ArbitraryArgs
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = completeComponent
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		component, at := optionflags.ComponentIn(args)
		own, options, err := optionflags.Split(flags, args, at, component)
		if err := flags.Parse(own); err != nil {
			return cmd.FlagErrorFunc()(cmd, err)
		}
		if help, _ := flags.GetBool("help"); help {
			if err := cmd.Help(); err != nil || at < 0 {
				return err
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), "\n"+describe.Options(component))
			return err
		}
		mistyped := optionflags.FirstMistyped(flags, options, component, at >= 0)
		if mistyped != nil && at >= 0 {
			return fmt.Errorf("%w (see %s --help)", mistyped, cmd.CommandPath())
		}
		for _, pair := range *explicit {
			name, value, ok := strings.Cut(pair, "=")
			if !ok {
				err = fmt.Errorf("%w: --opt %s is not name=value", scenario.ErrOption, pair)
			}
			options[optionflags.Name(name)] = value
		}
		if err == nil {
			err = run(cmd, flags.Args(), options)
		}
		if errors.Is(err, scenario.ErrOption) && at >= 0 {
			return optionflags.Listing(err, component)
		}
		// With no component on the command line, a script may name one that has the option. So this is only a hint.
		if mistyped != nil && blame.Of(err) == blame.Input {
			return fmt.Errorf("%w\n%w", err, mistyped)
		}
		return err
	}
}

// completeComponent completes the name of a preset or definition, and after it its options and their values.
func completeComponent(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	component, at := optionflags.ComponentIn(args)
	if at < 0 {
		if python.InUse() != nil {
			return pythonComponents(), cobra.ShellCompDirectiveNoFileComp
		}
		for _, r := range scenario.Registered() {
			for _, c := range play.Components(r.Provider) {
				names = append(names, c.Name()+"\t"+c.Info().Description)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	for _, p := range component.Info().Options {
		flag := "--" + strings.ReplaceAll(p.Name, "_", "-")
		if optionflags.Name(args[len(args)-1]) == optionflags.Name(flag) {
			return p.Enum, cobra.ShellCompDirectiveNoFileComp
		}
		if strings.HasPrefix(typed, "-") {
			names = append(names, flag+"\t"+p.Doc)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
