package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/internal/train/host"
	"github.com/scenarios/scenarios/scenario"
)

// episodeFlags are the flags that export, serve and mcp share. They give the Case that test-agent would play.
type episodeFlags struct {
	*caseFlags
	batchFlags
	config string
}

func (f *episodeFlags) addCase(all *pflag.FlagSet) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.SortFlags = false
	f.caseFlags = addCaseFlags(own)
	own.VisitAll(func(flag *pflag.Flag) {
		if flag.Name != "nb-env" && flag.Name != "answers" { // an agent has one environment, and always answers
			all.AddFlag(flag)
		}
	})
	all.StringVar(&f.config, "config", "", "the config `file` that names a model judge (default ./config.yaml, if there is one)")
}

// settle returns the Case of the first episode, and the model judge, which is nil if the config names none.
func (f *episodeFlags) settle(cmd *cobra.Command, args []string, options scenario.Options) (c play.Case, model func(system, question string) (string, error), err error) {
	if len(args) == 0 {
		return c, nil, fmt.Errorf("name a preset or definition, as in: %s my_buttons.Definition; scenarios list shows the ids", cmd.Name())
	}
	if _, err := play.FindFor(args[0], options); err != nil {
		return c, nil, err
	}
	if len(args) > 1 {
		return c, nil, fmt.Errorf("name one preset or definition, not %s", strings.Join(args, " and "))
	}
	c, err = f.resolve(args[0], options, nil)
	if err != nil {
		return c, nil, err
	}
	c.Envs = 1
	c.Answers = true
	cfg, err := loadConfig(f.config, cmd.ErrOrStderr())
	if err != nil {
		return c, nil, err
	}
	judged := play.Game{Case: c, Panel: new(judge.Panel)}
	err = judged.UseVerifier(cmd.Context(), cfg)
	return c, judged.Panel.Model, err
}

// hosting returns the options for the workers that hold the episodes.
func (f *episodeFlags) hosting(cmd *cobra.Command, args []string, options scenario.Options) (host.Options, error) {
	c, model, err := f.settle(cmd, args, options)
	return host.Options{Case: c, Model: model, Workers: f.workers, Timeout: f.timeout, Stderr: cmd.ErrOrStderr()}, err
}
