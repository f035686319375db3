package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/jsonout"
	"github.com/scenarios/scenarios/internal/base/shellword"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/train/export"
	"github.com/scenarios/scenarios/internal/train/host"
	"github.com/scenarios/scenarios/scenario"
)

type exportFlags struct {
	episodeFlags
	settings      export.Settings
	count         int
	out, rejected string
	asJSON        bool
}

func exportCommand() *cobra.Command {
	f := &exportFlags{count: 100}
	cmd := &cobra.Command{
		Use:   "export ID.Name --count N --out FILE [options]",
		Short: "Write the dialogues of solved tasks, to train a model on",
		Long: `Play each task's solution, with recovery from faults, and write a dialogue a line, exactly as test-agent would hold it.
Tasks that were not solved are left out and counted. The exit code is 1 if the scenario's code broke, or if no task was solved.`,
		Example: `  scenarios export laundry.MainDefinition --count 10000 --out laundry.jsonl
  scenarios export press_button.Definition --count 1000 -r --out sft.jsonl --rejected pairs.jsonl`,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(bounded(1, export.MaxCount, func(n int) { f.count = n }), "count", "how many tasks, from --task on (default 100)")
	flags.StringVar(&f.out, "out", "", "the `file` for the dialogues, one JSON object a line")
	flags.StringVar(&f.settings.Format, "format", export.TRL, "the `form` of calls: trl, or openai, which has their arguments as a string")
	flags.StringVar(&f.rejected, "rejected", "", "also write to this `file` pairs of a right turn and a wrong one that loses")
	flags.BoolVar(&f.settings.Images, "images", false, "include the cameras' pictures, as for a model that takes images")
	f.addCase(flags)
	flags.BoolVar(&f.asJSON, "json", false, "print the summary as JSON")
	f.add(flags)
	withOptions(cmd, func(cmd *cobra.Command, args []string, options scenario.Options) error {
		if err := f.prepare(cmd, args, options); err != nil {
			return err
		}
		return f.run(cmd)
	})
	return cmd
}

// prepare completes the settings, and refuses bad ones before any file is touched.
func (f *exportFlags) prepare(cmd *cobra.Command, args []string, options scenario.Options) error {
	hosting, err := f.hosting(cmd, args, options)
	if err != nil {
		return err
	}
	s := &f.settings
	s.Format = strings.ToLower(s.Format)
	formats := []string{export.TRL, export.OpenAI}
	switch {
	case !slices.Contains(formats, s.Format):
		return errors.New(suggest.Unknown("format", s.Format, formats))
	case f.out == "" || f.out == "-":
		return errors.New("name the file to write with --out FILE")
	case f.rejected != "" && sameFile(f.out, f.rejected):
		return fmt.Errorf("--out and --rejected both name %s", f.out)
	case hosting.Case.Task > export.MaxCount:
		return fmt.Errorf("--task must be at most %d", export.MaxCount)
	}
	s.Case = hosting.Case
	s.Pairs = f.rejected != ""
	s.Judged = hosting.Model != nil
	s.Config = f.config
	// The run itself reports an author's fault, so this trial shows only the notices.
	hosting.Quiet = true
	pool := host.NewPool(cmd.Context(), hosting)
	defer pool.Close()
	return pool.Try()
}

func sameFile(a, b string) bool {
	absoluteA, _ := filepath.Abs(a)
	absoluteB, _ := filepath.Abs(b)
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return absoluteA == absoluteB || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (f *exportFlags) run(cmd *cobra.Command) error {
	var report *export.Report
	err := f.writing(func(output export.Output) (err error) {
		o, done := f.options(cmd)
		defer done()
		o.Output = output
		if f.sharded() {
			return export.Kind.RunShard(cmd.Context(), f.settings.Job(f.count), o, f.shard, cmd.OutOrStdout())
		}
		report, err = export.Kind.Run(cmd.Context(), f.settings.Job(f.count), o)
		if err == nil && report.Interrupted {
			return context.Canceled
		}
		return err
	})
	if errors.Is(err, context.Canceled) {
		cmd.PrintErrf("%s is not written, since the run was interrupted\n", f.out)
	}
	if err != nil || f.sharded() {
		return err
	}
	return printExport(cmd, report, f.asJSON)
}

// writing hands work the writers of the files, which are kept only if it succeeds.
func (f *exportFlags) writing(work func(export.Output) error) error {
	return textfile.WriteFunc(f.out, func(rows io.Writer) error {
		if f.rejected == "" {
			return work(export.Output{Rows: rows, Pairs: io.Discard})
		}
		return textfile.WriteFunc(f.rejected, func(pairs io.Writer) error {
			return work(export.Output{Rows: rows, Pairs: pairs})
		})
	})
}

func mergeExport(cmd *cobra.Command, shards *batch.Shards, workers *batchFlags, asJSON bool) error {
	o, done := workers.options(cmd)
	report, err := export.Kind.MergeShards(cmd.Context(), shards, o)
	done()
	if err != nil {
		return err
	}
	return printExport(cmd, report, asJSON)
}

func printExport(cmd *cobra.Command, report *export.Report, asJSON bool) (err error) {
	summary := export.Summarise(report, shellword.Program())
	if asJSON {
		err = jsonout.Indented(cmd.OutOrStdout(), summary)
	} else {
		err = summary.WriteText(cmd.OutOrStdout())
	}
	if err != nil {
		return err
	}
	return summary.Err()
}
