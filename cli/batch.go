package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/number"
	"github.com/scenarios/scenarios/internal/check"
	"github.com/scenarios/scenarios/internal/check/mass"
	"github.com/scenarios/scenarios/internal/train/export"
	"github.com/scenarios/scenarios/internal/train/host"
)

const maxWorkers = 1024

// batchFlags are the flags of the commands that run in workers.
type batchFlags struct {
	workers int
	timeout time.Duration
	shard   batch.Shard
}

// add declares --workers, --timeout and --shard.
func (b *batchFlags) add(flags *pflag.FlagSet) {
	b.addWorkers(flags)
	flags.Var(&b.shard, "shard", "do share I of N, from 1, and print a partial report for the merge command")
}

func (b *batchFlags) addWorkers(flags *pflag.FlagSet) {
	flags.Var(bounded(1, maxWorkers, func(n int) { b.workers = n }), "workers", "worker processes (default: one for each CPU)")
	flags.Func("timeout", fmt.Sprintf("the `time` after which one task is taken to hang (default %v)", batch.DefaultTimeout), func(text string) (err error) {
		b.timeout, err = number.Timeout(text)
		return err
	})
}

func (b *batchFlags) sharded() bool { return b.shard.Of > 0 }

// options returns the options for a run, with a progress bar on a terminal. Call done before printing the report.
func (b *batchFlags) options(cmd *cobra.Command) (o batch.Options, done func()) {
	o = batch.Options{Workers: b.workers, Timeout: b.timeout, Stderr: cmd.ErrOrStderr()}
	if !term.IsTerminal(int(os.Stderr.Fd())) || os.Getenv("NO_COLOR") != "" {
		return o, func() {}
	}
	const wait = 300 * time.Millisecond // a short run shows no bar
	var bar *progressbar.ProgressBar
	start := time.Now()
	o.Progress = func(n, total int) {
		if bar == nil && time.Since(start) > wait {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
		}
		if bar != nil {
			_ = bar.Set(n)
		}
	}
	return o, func() {
		if bar != nil {
			_ = bar.Clear()
		}
	}
}

// workerCommand is how the other commands start their workers.
func workerCommand() *cobra.Command {
	cmd := &cobra.Command{Use: batch.WorkerCommand, Hidden: true}
	for name, serve := range map[string]func() error{
		mass.Kind.Name:   mass.Kind.Serve,
		check.Kind.Name:  check.Kind.Serve,
		export.Kind.Name: export.Kind.Serve,
		host.WorkerKind:  host.Serve,
	} {
		cmd.AddCommand(&cobra.Command{Use: name, RunE: func(*cobra.Command, []string) error { return serve() }})
	}
	return cmd
}
