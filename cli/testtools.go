package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/interrupt"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/draw/watch"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/optionflags"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/repl"
	"github.com/scenarios/scenarios/scenario"
)

type toolsFlags struct {
	*caseFlags
	watch          watch.Options
	config, script string
	asJSON         bool
}

func testToolsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test-tools ID.Name [options]",
		Short: "Call a task's tools at a prompt or from a script, and see how each call is judged",
		Long: `Play a preset, or one sampled task of a definition. Type help at the prompt for the commands.
A script, or piped input, exits 1 on a failed expect or a panic, and 2 on a line that does not parse.`,
		Example: `  scenarios test-tools my_buttons.FirstTask --nb-env 1 --button sw2
  scenarios test-tools press_button.Definition --seed 3 --task 7 --answers
  scenarios test-tools --script run.txt --view`,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f := &toolsFlags{caseFlags: addCaseFlags(flags)}
	flags.BoolVar(&f.watch.View, "view", false, "open the window for a script or a pipe too, and keep it open at the end")
	flags.BoolVar(&f.watch.Headless, "headless", false, "open no window")
	flags.StringVar(&f.watch.GIF, "record", "", "write the run to this GIF `file`; it needs no display")
	flags.StringVar(&f.watch.GIFSize, "record-size", "960x600", "the GIF's `size`")
	flags.StringVar(&f.script, "script", "", "run the lines of this `file`, in place of the prompt")
	flags.BoolVar(&f.given.AllowChange, "allow-change", false, "play a script even if its task has changed since it was saved")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object for each command")
	flags.StringVar(&f.config, "config", "", "the config `file` (default ./config.yaml, if there is one)")
	withOptions(cmd, f.run)
	return cmd
}

func (f *toolsFlags) run(cmd *cobra.Command, args []string, options scenario.Options) error {
	if len(args) > 1 {
		return fmt.Errorf("name one preset or definition, not %s", strings.Join(args, " and "))
	}
	component := strings.Join(args, "")
	cfg, err := loadConfig(f.config, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if cfg.SimBackend == "gpu" {
		fmt.Fprintln(cmd.ErrOrStderr(), "notice: benchmark.sim_backend is gpu, but this simulator always uses the CPU")
	}
	session := script.New(script.Options{Out: cmd.OutOrStdout(), Notices: cmd.ErrOrStderr(), JSON: f.asJSON, Context: cmd.Context(),
		Recheck: recheck(cmd.Context()),
		Open: func(header *play.Case) (*play.Game, error) {
			c, err := f.resolve(component, options, header)
			if err != nil {
				return nil, err
			}
			game, err := openPlanned(cmd.Context(), c, header != nil, cfg.PlannerAddress, cmd.ErrOrStderr())
			if component == "" && errors.Is(err, scenario.ErrOption) { // only the script names it, so withOptions cannot
				if saved, unknown := play.Find(c.Component); unknown == nil {
					err = optionflags.Listing(err, saved)
				}
			}
			if err != nil {
				return nil, err
			}
			if !c.Answers && (c.Judge != "" || c.Unsure != "") {
				game.Notices = append(game.Notices, "--judge and --unsure do nothing without --answers")
			}
			// A script may hold the model's verdicts, so it needs a model only at an answer that has none.
			if err := game.UseVerifier(cmd.Context(), cfg); err != nil && header == nil && f.script == "" {
				return nil, err
			}
			return game, nil
		}})
	return f.watch.Run(cmd.Context(), session, f.script != "", func() error { return f.drive(cmd.Context(), session, component != "") })
}

func loadConfig(path string, notices io.Writer) (config.Config, error) {
	cfg, warnings, err := config.Load(path)
	for _, warning := range warnings {
		fmt.Fprintln(notices, "warning:", warning)
	}
	return cfg, err
}

// drive feeds the session its lines: from the script, the terminal or a pipe.
func (f *toolsFlags) drive(ctx context.Context, session *script.Session, named bool) error {
	if f.script != "" {
		text, err := textfile.Read(f.script)
		if err != nil {
			return err
		}
		return session.RunText(f.script, string(text))
	}
	interactive := term.IsTerminal(int(os.Stdin.Fd()))
	if named || interactive {
		if err := session.Start(nil); err != nil {
			return err
		}
	}
	if !interactive {
		return session.RunStream("<stdin>", interruptible(ctx, os.Stdin))
	}
	fmt.Fprintln(session.Notices, "Type a call, or help. Tab completes.")
	return repl.Prompt{Complete: session.Complete, Exec: func(line string) (bool, error) {
		// Ctrl-C stops the command that is running, and the prompt goes on.
		command, done := interrupt.Scope(ctx)
		defer done()
		err := session.ExecContext(command, line)
		if blame.Of(err) == blame.Interruption && ctx.Err() == nil {
			fmt.Fprintln(session.Notices, "stopped: the command was interrupted, and has changed nothing")
			return false, nil
		}
		return errors.Is(err, script.ErrQuit), err
	}}.Run(ctx)
}

// interruptible returns a reader that gives up when ctx is done, since a read from a pipe would wait through Ctrl-C.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, r)
		writer.CloseWithError(err)
	}()
	return reader
}
