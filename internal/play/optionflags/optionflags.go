// Package optionflags reads a component's options from a command line, where they stand among the command's own flags.
package optionflags

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/describe"
	"github.com/scenarios/scenarios/scenario"
)

// Listing follows an error in a component's options with the list of them.
func Listing(err error, component play.Component) error {
	return fmt.Errorf("%w\n%s", err, strings.TrimSpace(describe.Options(component)))
}

// Mistyped returns the error for an unknown flag that is nearer to one of the command's own than to any of the options. Otherwise it returns nil.
func Mistyped(flags *pflag.FlagSet, name string, options []string) error {
	var known []string
	for _, option := range options {
		known = append(known, flagName(option))
	}
	flags.VisitAll(func(f *pflag.Flag) {
		if !f.Hidden {
			known = append(known, f.Name)
		}
	})
	nearest := suggest.Nearest(flagName(name), known)
	isOption := func(flag string) bool { return slices.Contains(options, Name(flag)) }
	if len(nearest) == 0 || slices.ContainsFunc(nearest, isOption) {
		return nil
	}
	return fmt.Errorf("unknown flag --%s: did you mean --%s?", flagName(name), strings.Join(nearest, " or --"))
}

// FirstMistyped is Mistyped for the options that Split has found. named says whether the command line names the component.
func FirstMistyped(flags *pflag.FlagSet, options scenario.Options, component play.Component, named bool) error {
	var known []string
	if named {
		known = component.Info().Options.Names()
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if err := Mistyped(flags, name, known); err != nil {
			return err
		}
	}
	return nil
}

func flagName(option string) string { return strings.ReplaceAll(option, "_", "-") }

// Name returns the name of the option that a flag sets.
func Name(flag string) string { return strings.ReplaceAll(flag, "-", "_") }

// ComponentIn returns the first argument that names a component and its index, or -1.
func ComponentIn(args []string) (play.Component, int) {
	for i, arg := range args {
		if c, err := play.Find(arg); err == nil {
			return c, i
		}
	}
	return play.Component{}, -1
}

// Split parts a command line into the command's own arguments and the options of the component, which is args[at].
// at is -1 if no argument names a component.
func Split(flags *pflag.FlagSet, args []string, at int, component play.Component) (own []string, options scenario.Options, err error) {
	options = scenario.Options{}
	var params scenario.Params
	if at >= 0 {
		params = component.Info().Options
	}
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			return append(own, args[i:]...), options, err
		}
		rest, isLong := strings.CutPrefix(args[i], "--")
		if !isLong {
			own = append(own, args[i])
			continue
		}
		name, value, hasValue := strings.Cut(rest, "=")
		if flag := flags.Lookup(name); flag != nil {
			own = append(own, args[i])
			if takesNext := !hasValue && flag.NoOptDefVal == ""; takesNext && i+1 < len(args) {
				i++
				own = append(own, args[i])
			}
			continue
		}

		name = Name(name)
		kind := "" // the option's type, if the component has the option
		if k := slices.Index(params.Names(), name); k >= 0 {
			kind = params[k].Type
		}
		valueFollows := i+1 < len(args) && i+1 != at && !isFlag(flags, args[i+1])
		switch {
		case hasValue:
		case valueFollows && (kind != "bool" || isTruthValue(args[i+1])):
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

func isTruthValue(arg string) bool {
	return strings.EqualFold(arg, "true") || strings.EqualFold(arg, "false")
}

// isFlag tells --name and -n from a value such as -1.
func isFlag(flags *pflag.FlagSet, arg string) bool {
	return strings.HasPrefix(arg, "--") || len(arg) > 1 && arg[0] == '-' && flags.ShorthandLookup(arg[1:2]) != nil
}

// Merge returns base with more laid over it, or nil if both are empty.
func Merge(base, more scenario.Options) scenario.Options {
	if len(base)+len(more) == 0 {
		return nil
	}
	merged := scenario.Options{}
	maps.Copy(merged, base)
	maps.Copy(merged, more)
	return merged
}
