package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/describe"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/suggest"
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
	cmd.DisableFlagParsing, cmd.Args = true, cobra.ArbitraryArgs
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = completeComponent
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		component, at := componentIn(args)
		own, options, err := splitOptions(flags, args, at, component)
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
		for _, pair := range *explicit {
			name, value, ok := strings.Cut(pair, "=")
			if !ok {
				err = fmt.Errorf("%w: --opt %s is not name=value", scenario.ErrOption, pair)
			}
			options[optionName(name)] = value
		}
		if err == nil {
			err = run(cmd, flags.Args(), options)
		}
		if errors.Is(err, scenario.ErrOption) && at >= 0 {
			return fmt.Errorf("%w%s", listingOptions(err, component), flagMeant(flags, options, component))
		}
		return err
	}
}

// listingOptions follows an error in a component's options with the list of them.
func listingOptions(err error, component play.Component) error {
	return fmt.Errorf("%w\n%s", err, strings.TrimSpace(describe.Options(component)))
}

// flagMeant returns a line that names the command's own flag, if an unknown option is a slip for one.
func flagMeant(flags *pflag.FlagSet, options scenario.Options, component play.Component) string {
	var own []string
	flags.VisitAll(func(f *pflag.Flag) { own = append(own, f.Name) })
	known := component.Info().Options.Names()
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if near := suggest.Nearest(strings.ReplaceAll(name, "_", "-"), own); len(near) > 0 && len(suggest.Nearest(name, known)) == 0 {
			return "\nDid you mean the flag --" + strings.Join(near, " or --") + "?"
		}
	}
	return ""
}

func optionName(flag string) string { return strings.ReplaceAll(flag, "-", "_") }

// componentIn returns the first argument that names a component and its index, or -1.
func componentIn(args []string) (play.Component, int) {
	for i, arg := range args {
		if c, err := play.Find(arg); err == nil {
			return c, i
		}
	}
	return play.Component{}, -1
}

func splitOptions(flags *pflag.FlagSet, args []string, at int, component play.Component) (own []string, options scenario.Options, err error) {
	options = scenario.Options{}
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			return append(own, args[i:]...), options, err
		}
		name, value, joined := strings.Cut(strings.TrimPrefix(args[i], "--"), "=")
		if flag := flags.Lookup(name); !strings.HasPrefix(args[i], "--") || flag != nil {
			own = append(own, args[i])
			if strings.HasPrefix(args[i], "--") && !joined && flag.NoOptDefVal == "" && i+1 < len(args) {
				i++
				own = append(own, args[i])
			}
			continue
		}
		name = optionName(name)
		kind := ""
		if at >= 0 {
			if k := slices.Index(component.Info().Options.Names(), name); k >= 0 {
				kind = component.Info().Options[k].Type
			}
		}
		follows := i+1 < len(args) && i+1 != at && !isFlag(flags, args[i+1])
		switch {
		case joined:
		case follows && (kind != "bool" || slices.Contains([]string{"true", "false"}, strings.ToLower(args[i+1]))):
			i++
			value = args[i]
		case kind == "bool" || kind == "":
			value = "true"
		default:
			err = fmt.Errorf("%w %s: it needs a value", scenario.ErrOption, name)
		}
		options[name] = value
	}
	return own, options, err
}

// isFlag tells --name and -n from a value such as -1.
func isFlag(flags *pflag.FlagSet, arg string) bool {
	return strings.HasPrefix(arg, "--") || len(arg) > 1 && arg[0] == '-' && flags.ShorthandLookup(arg[1:2]) != nil
}

// completeComponent completes the name of a preset or definition, and after it its options and their values.
func completeComponent(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	component, at := componentIn(args)
	if at < 0 {
		for _, r := range scenario.Registered() {
			for _, c := range play.Components(r.Provider) {
				names = append(names, c.Name()+"\t"+c.Info().Description)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	for _, p := range component.Info().Options {
		flag := "--" + strings.ReplaceAll(p.Name, "_", "-")
		if optionName(args[len(args)-1]) == optionName(flag) {
			return p.Enum, cobra.ShellCompDirectiveNoFileComp
		}
		if strings.HasPrefix(typed, "-") {
			names = append(names, flag+"\t"+p.Doc)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// mergeOptions returns base with more laid over it, or nil if both are empty.
func mergeOptions(base, more scenario.Options) scenario.Options {
	if len(base)+len(more) == 0 {
		return nil
	}
	merged := scenario.Options{}
	maps.Copy(merged, base)
	maps.Copy(merged, more)
	return merged
}
