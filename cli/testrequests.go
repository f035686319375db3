package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/shellword"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/check/mass"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/optionflags"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

type requestFlags struct {
	mass.Settings
	batchFlags
	count            int
	draws            []string
	out              string
	noFaults, asJSON bool
	strict, wordings bool
	keepRecords      bool // for the JSON of a trace
}

func testRequestsCommand() *cobra.Command {
	f := &requestFlags{count: 100}
	f.Case = play.NewCase("")
	f.Case.MaxStages = requests.DefaultMaxStages
	cmd := &cobra.Command{
		Use:   "test-requests DEFINITION trace|mass",
		Short: "Sample a definition's tasks, to read them or to find those that fail",
		Long: `Sample tasks from DEFINITION and validate their stages. trace shows how each chain came about; mass prints only the summary.
Any other --name value goes to the definition. The exit code is 1 if a task fails.`,
		Example: `  scenarios test-requests my_buttons.Definition trace --count 1
  scenarios test-requests my_buttons.Definition mass --count 1000 --execute --out tasks.jsonl`,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if _, at := optionflags.ComponentIn(args); at >= 0 && at == len(args)-1 {
				return []string{"trace", "mass"}, cobra.ShellCompDirectiveNoFileComp
			}
			return completeComponent(cmd, args, typed)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(bounded(1, mass.MaxCount, func(n int) { f.count = n }), "count", "how many tasks (default 100)")
	flags.Var(bounded(1, scenario.MaxStages, func(n int) { f.Case.MaxStages = n }), "max-stages", fmt.Sprintf("the most stages in a task (default %d)", requests.DefaultMaxStages))
	flags.Int64Var(&f.Case.Seed, "seed", 0, "with a task's number, it decides the task")
	flags.Var(bounded(0, mass.MaxCount, func(n int) { f.Case.Task = n }), "task", "the number of the first task (default 0)")
	flags.StringArrayVar(&f.Case.Setup, "setup", nil, "apply this `request` first, by index, name or part of a name; repeatable")
	flags.StringSliceVar(&f.draws, "draws", nil, "replay this `chain` in place of sampling one, as an error's command has it")
	flags.BoolVar(&f.Execute, "execute", false, "also play each task's solution in the simulator")
	flags.BoolVar(&f.noFaults, "no-faults", false, "with --execute, inject no faults")
	flags.BoolVar(&f.Case.Physics, "physics", false, "with --execute, play a Python provider on PhysX")
	flags.StringVar(&f.out, "out", "", "export the tasks to this `file`, one JSON object a line")
	flags.BoolVar(&f.strict, "strict", false, "exit 1 on warnings too, such as a chain with no stages")
	flags.BoolVar(&f.wordings, "wordings", false, "also list the distinct instructions, with names blanked; it takes a preset too")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	f.add(flags)
	withOptions(cmd, func(cmd *cobra.Command, args []string, options scenario.Options) error {
		if err := f.settle(args, options); err != nil {
			return err
		}
		if f.wordings && f.IsPreset() {
			return f.listPresetWordings(cmd)
		}
		return f.run(cmd)
	})
	return cmd
}

// settle completes the settings, and refuses bad ones before any work starts.
func (f *requestFlags) settle(args []string, options scenario.Options) error {
	if len(args) == 0 {
		return errors.New("name a definition and a mode, as in: test-requests my_buttons.Definition mass")
	}
	c := &f.Case
	c.Component = args[0]
	c.Options = optionflags.Merge(nil, options)
	c.Answers = f.Execute
	c.Faults = f.Execute && !f.noFaults
	if f.wordings && f.sharded() {
		return errors.New("--wordings does not go with --shard")
	}
	if err := f.Check(); err != nil && (!f.wordings || !f.IsPreset()) {
		return err
	}
	if len(args) != 2 {
		return fmt.Errorf("give one mode after %s: trace or mass", args[0])
	}
	trace := args[1] == "trace"
	if !trace && args[1] != "mass" {
		return errors.New(suggest.Unknown("mode", args[1], []string{"trace", "mass"}))
	}
	if trace && f.sharded() {
		return errors.New("--shard goes with mass, not trace")
	}
	f.Trace = trace && !f.asJSON
	f.Export = f.out != "" || trace && f.asJSON
	f.keepRecords = trace && f.asJSON
	if f.IsPreset() {
		return nil
	}
	return f.SetDraws(f.draws)
}

// listPresetWordings is all that a preset gets, since it has no requests to sum up.
func (f *requestFlags) listPresetWordings(cmd *cobra.Command) error {
	if f.Execute || f.out != "" || len(f.draws) > 0 {
		return fmt.Errorf("%s is a preset: it has wordings to list, but nothing to execute, export or replay here", f.Case.Component)
	}
	wordings, err := f.Wordings(cmd.Context(), f.count)
	if err != nil {
		return err
	}
	if f.asJSON {
		return writeJSON(cmd.OutOrStdout(), struct {
			Version  int            `json:"version"`
			Wordings *mass.Wordings `json:"wordings"`
		}{mass.Version, wordings})
	}
	return wordings.WriteText(cmd.OutOrStdout())
}

func (f *requestFlags) run(cmd *cobra.Command) error {
	ctx := cmd.Context()
	stdout := cmd.OutOrStdout()
	var (
		report *batch.Report[mass.Settings, mass.Tally, mass.Result]
		kept   bytes.Buffer
	)
	err := f.exporting(cmd, func(records io.Writer) (err error) {
		if f.keepRecords {
			records = io.MultiWriter(records, &kept)
		}
		o, done := f.options(cmd)
		defer done()
		o.Output = mass.Output{Trace: stdout, Records: records}
		if f.Trace {
			o.Progress = nil // the trace is its own sign of progress
		}
		if f.sharded() {
			return mass.Kind.RunShard(ctx, f.Job(f.count), o, f.shard, stdout)
		}
		if !f.asJSON {
			if err := f.WriteHeader(stdout, f.count); err != nil {
				return err
			}
		}
		report, err = mass.Kind.Run(ctx, f.Job(f.count), o)
		if err == nil && report.Interrupted {
			return context.Canceled
		}
		return err
	})
	if report == nil || err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	form := massForm{asJSON: f.asJSON, strict: f.strict, records: kept.Bytes()}
	// The wordings are read in this process, so not after a hang or a crash.
	if outcome := report.Outcomes[0]; f.wordings && !report.Interrupted && len(outcome.Incidents) == 0 && outcome.Tally.Successful > 0 {
		form.wordings, err = f.Wordings(ctx, f.count)
		if errors.Is(err, context.Canceled) {
			return err
		}
	}
	return printMass(cmd, report, form)
}

// exporting hands work the writer of the --out file, which is kept only if work succeeds.
func (f *requestFlags) exporting(cmd *cobra.Command, work func(io.Writer) error) error {
	if f.out == "" {
		return work(io.Discard)
	}
	// A closed pipe must come as an error, and not end the process with the file half written.
	closedPipe := make(chan os.Signal, 1)
	signal.Notify(closedPipe, syscall.SIGPIPE)
	defer signal.Stop(closedPipe)
	err := textfile.WriteFunc(f.out, work)
	if errors.Is(err, context.Canceled) {
		cmd.PrintErrf("%s is not written, since the run was interrupted\n", f.out)
	}
	return err
}

func mergeMass(cmd *cobra.Command, shards *batch.Shards, workers *batchFlags, form massForm) error {
	o, done := workers.options(cmd)
	report, err := mass.Kind.MergeShards(cmd.Context(), shards, o)
	done()
	if err == nil && !form.asJSON {
		err = report.Settings.WriteHeader(cmd.OutOrStdout(), report.Outcomes[0].Count)
	}
	if err != nil {
		return err
	}
	return printMass(cmd, report, form)
}

// massForm says how a summary is printed, and what is added to it.
type massForm struct {
	asJSON, strict bool
	records        []byte
	wordings       *mass.Wordings
}

func printMass(cmd *cobra.Command, report *batch.Report[mass.Settings, mass.Tally, mass.Result], form massForm) error {
	summary, err := mass.Summarise(report, shellword.Program())
	if err != nil {
		return err
	}
	summary.Wordings = form.wordings
	for line := range bytes.Lines(form.records) {
		summary.Tasks = append(summary.Tasks, line)
	}
	write := summary.WriteText
	if form.asJSON {
		write = summary.WriteJSON
	}
	switch err := write(cmd.OutOrStdout()); {
	case err != nil:
		return err
	case summary.Interrupted:
		return context.Canceled
	case summary.Errors > 0, form.strict && len(summary.Warnings) > 0:
		return blame.ErrReported
	}
	return nil
}
