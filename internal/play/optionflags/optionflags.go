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

// FlagMeant returns a line that names the command's own flag, if an unknown option is a slip for one.
func FlagMeant(flags *pflag.FlagSet, options scenario.Options, component play.Component) string {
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
func Split(flags *pflag.FlagSet, args []string, at int, component play.Component) (own []string, options scenario.Options, err error) {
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
		name = Name(name)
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
