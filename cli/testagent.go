package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/agent/snapshot"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/number"
	"github.com/scenarios/scenarios/internal/base/report"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/scenario"
)

type agentFlags struct {
	agent.Options
	target                 agentTarget
	choice                 agent.Choice
	cases, tags            []string
	config, prefix         string
	embedder, modelDir     string
	reporter               report.Format
	asJSON, record, update bool
	typed                  []string // the command line, without any key
}

func testAgentCommand() *cobra.Command {
	f := &agentFlags{}
	cmd := &cobra.Command{
		Use:   "test-agent TARGET [options]",
		Short: "Run agents on a scenario, a suite of cases or a skill, and catch regressions",
		Long: `Run agents on TARGET: a preset or definition, a suite file, or a skill folder with tests.json or evals/evals.json.
The exit code is 1 if a gating runner fails a case or no case passes, and 3 if a runner or model cannot be reached.`,
		Example: `  scenarios test-agent my_buttons.Definition --count 20 --runner oracle,idle
  scenarios test-agent my_buttons.FirstTask --endpoint http://localhost:11434/v1 --model qwen3:8b
  scenarios test-agent laundry.Definition --count 200 --backend local --twins --artifacts runs/a --resume --reporter html > a.html
  scenarios test-agent skills/my-skill --command 'python run.py {skill_dir}' --record
  scenarios test-agent suite.yaml --tag fixture-smoke --repeat 3 --reporter junit`,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			names, _ := completeComponent(cmd, args, typed)
			return names, cobra.ShellCompDirectiveDefault // files are targets too
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.target.addFlags(flags)
	f.runnerFlags(flags)
	f.runFlags(flags)
	f.snapshotFlags(flags)
	flags.Var(&f.reporter, "reporter", "text, json, junit, github-actions, html or markdown")
	flags.BoolVar(&f.asJSON, "json", false, "the same as --reporter json")
	flags.StringVar(&f.config, "config", "", "the config `file` (default ./config.yaml, if there is one)")
	withOptions(cmd, f.run)
	_ = cmd.RegisterFlagCompletionFunc("runner", cobra.FixedCompletions(runner.Types(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("reporter", cobra.FixedCompletions(report.Formats(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *agentFlags) runnerFlags(flags *pflag.FlagSet) {
	c := &f.choice
	flags.StringSliceVar(&c.Names, "runner", nil, "`names` of the suite's runners, or oracle, idle, openai, magma, command (default: the suite's, else oracle)")
	flags.StringVar(&c.Backend, "backend", "", "openai: the `name` of one of the config's backends")
	flags.StringVar(&c.Endpoint, "endpoint", "", "openai or magma: the server's `URL`")
	flags.StringVar(&c.KeyEnv, "api-key-env", "", "openai: the `variable` that holds the endpoint's key")
	addModelFlags(flags, c)
	flags.StringVar(&c.Command, "command", "", "command: the `program` and its arguments; {skill_dir} is the skill's folder")
	flags.BoolVar(&f.AllowExternal, "allow-external-runners", false, "run outside runners under CODEX_SANDBOX_NETWORK_DISABLED=1")
}

func (f *agentFlags) runFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.cases, "case", nil, "run the case with this `id`; repeatable")
	flags.StringSliceVar(&f.tags, "tag", nil, "run the cases with any of these `tags`")
	flags.Var(bounded(1, suite.MaxRepeat, func(n int) { f.Override.Repeat = n }), "repeat", "run each case this many times, and report k of n")
	flags.Var(bounded(0, 1, func(v float64) { f.Override.PassRate = &v }), "pass-rate", "the share of repetitions that must pass (default 1)")
	flags.Var(bounded(0, 1, func(v float64) { f.MinPassRate = &v }), "min-pass-rate", "pass if each gating runner's overall pass rate is at least this share, though some cases fail")
	flags.BoolVar(&f.Twins, "twins", false, "also play each task with no faults, and give the success among those whose twin passed")
	flags.Var(bounded(0, suite.MaxRepeat, func(n int) { f.Retries = n }), "repeat-failure", "more tries for each repetition that fails")
	flags.Var(bounded(1, 1000, func(n int) { f.Parallel = n }), "max-parallel", "cases run at once (default: the number of CPUs)")
	flags.Func("timeout", fmt.Sprintf("the `time` for each conversation, such as 90s (default %v)", agent.DefaultTimeout), func(text string) (err error) {
		f.Override.Timeout, err = number.Timeout(text)
		return err
	})
	flags.StringVar(&f.Artifacts, "artifacts", "", "the `folder` for transcripts and replays, or '' for none (default: a new one in "+agent.DefaultArtifacts+")")
	flags.BoolVar(&f.Resume, "resume", false, "go on with the run in --artifacts, repeating only what did not end")
}

func (f *agentFlags) snapshotFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&f.record, "record", false, "write the baseline of every case that meets its expectations")
	flags.BoolVar(&f.update, "update", false, "write only the baselines that are missing or fail")
	flags.BoolVar(&f.Override.NoSnapshot, "no-snapshots", false, "leave baselines out of this run")
	flags.StringVar(&f.Baselines, "baselines", "", "the `folder` of baselines (default: baselines/ beside the cases)")
	flags.StringVar(&f.prefix, "id-prefix", "", "the `name` that replaces the skill's in labels and baselines")
	flags.Var(bounded(0, 1, func(v float64) { f.Override.Threshold = &v }), "threshold", fmt.Sprintf("the lowest similarity that passes (default %v)", snapshot.DefaultThreshold))
	flags.Var(bounded(1, suite.MaxSamples, func(n int) { f.Override.Samples = n }), "samples", "answers whose centroid is compared (default 1)")
	flags.Func("extract", "keep only this `pattern`'s first group in baselines", func(text string) (err error) {
		f.Override.Extract, err = regexp.Compile(text)
		return err
	})
	flags.StringVar(&f.embedder, "embedder", "", "compare with the embeddings of this `backend`, and not all-MiniLM-L6-v2")
	flags.StringVar(&f.modelDir, "model-dir", "", "a `folder` with all-MiniLM-L6-v2's files, in place of a download")
}

func (f *agentFlags) run(cmd *cobra.Command, args []string, options scenario.Options) error {
	if len(args) != 1 {
		return errors.New("name one target: a preset or definition, a suite file or a skill folder (see test-agent --help)")
	}
	if f.record && f.update || (f.record || f.update) && f.Override.NoSnapshot {
		return errors.New("give only one of --record, --update and --no-snapshots")
	}
	if f.Resume && f.Artifacts == "" {
		return errors.New("--resume needs the run's folder: add --artifacts with what the run printed after `artifacts:`")
	}
	s, err := f.target.load(cmd, args[0], options, f.prefix)
	if err != nil {
		return err
	}
	cases, err := s.Select(f.cases, f.tags)
	if err != nil {
		return err
	}
	if f.Twins && !slices.ContainsFunc(cases, func(c suite.Case) bool { return c.Episode != nil && c.Episode.Faults }) {
		return errors.New("--twins needs episodes that are played with faults, and this run has none")
	}
	run, err := f.prepare(cmd, s, len(cases))
	if err != nil {
		return err
	}
	for _, warning := range s.Warnings {
		cmd.PrintErrln("warning:", textfile.Lines(warning))
	}
	summary, runErr := run.All(cmd.Context(), cases)
	if summary == nil {
		if !cmd.Flags().Changed("artifacts") {
			_ = os.Remove(run.Artifacts) // made for this run, and empty
		}
		return runErr
	}
	if f.asJSON {
		f.reporter = report.JSON
	}
	if err := summary.Report().Write(cmd.OutOrStdout(), f.reporter); err != nil {
		return errors.Join(runErr, err)
	}
	return cmp.Or(runErr, summary.Err())
}

func (f *agentFlags) prepare(cmd *cobra.Command, s *suite.Suite, cases int) (run *agent.Run, err error) {
	cfg, err := loadConfig(f.config, cmd.ErrOrStderr())
	if err != nil {
		return nil, err
	}
	runners, runnerErr := f.choice.Runners(s.Runners, cfg)
	var judgeErr, embedderErr error
	f.Judge, judgeErr = agent.NewJudge(cfg)
	f.Embedder, embedderErr = agent.NewEmbedder(f.embedder, f.modelDir, cfg)
	if err := errors.Join(runnerErr, judgeErr, embedderErr); err != nil {
		return nil, err
	}
	if f.record {
		f.Mode = agent.Record
	} else if f.update {
		f.Mode = agent.Update
	}
	f.Rerun = f.rerun
	f.Config = cfg
	f.typed = runner.HideKeys(os.Args[1:], cfg, []string{f.choice.KeyEnv})
	if term.IsTerminal(int(os.Stderr.Fd())) && slices.ContainsFunc(runners, func(r agent.Runner) bool { return r.Spec.Outside() }) {
		done := 0
		f.OnResult = func(res agent.Result) {
			done++
			cmd.PrintErrln(textfile.OneLine(fmt.Sprintf("[%d/%d] %s on %s: %s", done, cases*len(runners), res.Case, res.Runner, res.Status)))
		}
	}
	run, err = agent.Prepare(cmd.Context(), s, runners, f.Options)
	if err == nil && !cmd.Flags().Changed("artifacts") {
		run.Artifacts, err = agent.NewArtifactsDir()
	}
	return run, err
}

// rerun narrows this run's arguments to one case, and to one runner unless a flag is there for another.
func (f *agentFlags) rerun(label, name string) []string {
	// The words that start the program already name the interpreter.
	args := append(withoutFlags(f.typed, "--case", "--tag", "--reporter", "--artifacts", "--min-pass-rate", "--python"), "--case", label)
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--resume" || strings.HasPrefix(arg, "--resume=") })
	if c := f.choice; c.Command+c.Endpoint != "" || c.SetsModel() || c.MaxRetry != nil {
		return args
	}
	return append(withoutFlags(args, "--runner"), "--runner", name)
}

// withoutFlags returns args without the named flags, each of which takes a value.
func withoutFlags(args []string, names ...string) (rest []string) {
	for i := 0; i < len(args); i++ {
		name, _, joined := strings.Cut(args[i], "=")
		if !slices.Contains(names, name) {
			rest = append(rest, args[i])
		} else if !joined {
			i++
		}
	}
	return rest
}
