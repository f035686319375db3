package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/scenarios/scenarios/internal/exit"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/internal/screen"
	"github.com/scenarios/scenarios/internal/script"
	"github.com/scenarios/scenarios/internal/textfile"
	"github.com/scenarios/scenarios/viewer"
)

// watchFlags say who sees a run of test-tools: a window, a GIF, both or neither.
type watchFlags struct {
	view, headless bool
	gif, gifSize   string
}

func addWatchFlags(flags *pflag.FlagSet) *watchFlags {
	f := &watchFlags{}
	flags.BoolVar(&f.view, "view", false, "open the window for a script or a pipe too, and keep it open at the end")
	flags.BoolVar(&f.headless, "headless", false, "open no window")
	flags.StringVar(&f.gif, "record", "", "write the run to this GIF `file`; it needs no display")
	flags.StringVar(&f.gifSize, "record-size", "960x600", "the GIF's `size`")
	return f
}

// watch calls drive, which feeds the session its lines, and shows the run as the flags ask. It needs the main goroutine.
func (f *watchFlags) watch(ctx context.Context, session *script.Session, scripted bool, drive func() error) error {
	if f.view && f.headless {
		return errors.New("--view opens the window and --headless forbids it: give one of them")
	}
	if f.gif != "" {
		size, err := f.checkGIF()
		if err != nil {
			return err
		}
		session.Timeline, drive = &record.Timeline{}, f.recording(session, size, drive)
	}
	prompted := !scripted && term.IsTerminal(int(os.Stdin.Fd()))
	if !f.view && (f.headless || !prompted) {
		return drive()
	}
	if err := viewer.Available(); err != nil {
		noWindow(session.Notices, err)
		return drive()
	}
	if session.Timeline == nil {
		session.Timeline = &record.Timeline{}
	}
	return besideWindow(ctx, session, !prompted, drive)
}

func noWindow(notices io.Writer, cause error) {
	fmt.Fprintf(notices, "notice: no window, because %v; screenshot FILE.png and --record FILE.gif work without one\n", cause)
}

// checkGIF finds what would stop the GIF from being written, before a run is spent on it.
func (f *watchFlags) checkGIF() (image.Point, error) {
	size, err := screen.ParseSize(f.gifSize)
	if err != nil {
		return size, fmt.Errorf("--record-size: %w", err)
	}
	if !strings.EqualFold(filepath.Ext(f.gif), ".gif") {
		return size, fmt.Errorf("--record writes a GIF, so %s must end in .gif", f.gif)
	}
	writable := errors.New("writable")
	if err := textfile.WriteFunc(f.gif, func(io.Writer) error { return writable }); !errors.Is(err, writable) {
		return size, err
	}
	return size, nil
}

// recording returns drive followed by the writing of the GIF. A run that fails is the one most worth seeing,
// so only a mistake in the command or the script leaves the file as it was.
func (f *watchFlags) recording(session *script.Session, size image.Point, drive func() error) func() error {
	return func() error {
		err := drive()
		if session.Game() == nil || exit.Code(err) == exit.Usage {
			return err
		}
		if failed := screen.WriteGIF(f.gif, session.Timeline, size); failed != nil {
			return errors.Join(err, failed)
		}
		fmt.Fprintln(session.Notices, "recorded", f.gif)
		return err
	}
}

// besideWindow runs drive on a goroutine of its own, and the window on this one. Closing the window leaves drive running.
// With stay, the window outlives a run that passed or failed.
func besideWindow(ctx context.Context, session *script.Session, stay bool, drive func() error) error {
	window, closeWindow := context.WithCancel(ctx)
	defer closeWindow()
	// The run waits at its start for the window, so that a wrong command opens none and a notice comes before the prompt.
	started, opened, ended := make(chan string), make(chan error, 2), make(chan error, 1)
	first := sync.OnceFunc(func() {
		started <- session.Game().Case.Component
		if err := <-opened; err != nil {
			noWindow(session.Notices, err)
		}
	})
	session.After = func(*script.Session, *script.Output) { first() }
	go func() {
		err := drive()
		if code := exit.Code(err); !stay || code != exit.OK && code != exit.Failed || session.Game() == nil {
			closeWindow()
		} else if window.Err() == nil {
			if err != nil {
				fmt.Fprintln(session.Notices, "scenarios:", err)
				err = exit.ErrReported
			}
			fmt.Fprintln(session.Notices, "The window stays open: close it, or press Ctrl-C here.")
		}
		ended <- err
	}()
	select {
	case err := <-ended:
		return err
	case title := <-started:
		err := viewer.Show(window, title+" - scenarios", session.Timeline, func() { opened <- nil })
		closeWindow()
		opened <- err
	}
	return <-ended
}
