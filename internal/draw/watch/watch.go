// Package watch shows a run of the prompt or of a script: in a window, in a GIF, or both.
package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/interrupt"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/draw/screen"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/viewer"
)

// Options say who sees a run.
type Options struct {
	View     bool   // open the window for a script or a pipe too
	Headless bool   // open no window
	GIF      string // the file to record to, or ""
	GIFSize  string
}

// Run calls drive, which feeds the session its lines, and shows the run. It needs the main goroutine.
func (o Options) Run(ctx context.Context, session *script.Session, scripted bool, drive func() error) error {
	if o.View && o.Headless {
		return errors.New("--view opens the window and --headless forbids it: give one of them")
	}
	if o.GIF != "" {
		size, err := o.checkGIF()
		if err != nil {
			return err
		}
		session.Timeline = &record.Timeline{}
		drive = o.recording(ctx, session, size, drive)
	}
	prompted := !scripted && term.IsTerminal(int(os.Stdin.Fd()))
	if !o.View && (o.Headless || !prompted) {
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
func (o Options) checkGIF() (image.Point, error) {
	size, err := screen.ParseSize(o.GIFSize)
	if err != nil {
		return size, fmt.Errorf("--record-size: %w", err)
	}
	if !strings.EqualFold(filepath.Ext(o.GIF), ".gif") {
		return size, fmt.Errorf("--record writes a GIF, so %s must end in .gif", o.GIF)
	}
	// Starting to write, and then giving up, tries the folder and leaves the file as it was.
	writable := errors.New("writable")
	if err := textfile.WriteFunc(o.GIF, func(io.Writer) error { return writable }); !errors.Is(err, writable) {
		return size, err
	}
	return size, nil
}

// recording returns drive followed by the writing of the GIF. A run that fails is the one most worth seeing,
// so only a mistake in the command or the script leaves the file as it was.
func (o Options) recording(ctx context.Context, session *script.Session, size image.Point, drive func() error) func() error {
	return func() error {
		err := drive()
		if session.Game() == nil || blame.Of(err) == blame.Input {
			return err
		}
		// A run that was interrupted is recorded too. From here on, Ctrl-C stops only the drawing.
		drawing, done := interrupt.Scope(context.WithoutCancel(ctx))
		defer done()
		failed := screen.WriteGIF(drawing, o.GIF, session.Timeline, size)
		if blame.Of(failed) == blame.Interruption {
			fmt.Fprintln(session.Notices, "stopped:", o.GIF, "was not written")
			return cmp.Or(err, failed)
		}
		if failed != nil {
			return errors.Join(err, failed)
		}
		fmt.Fprintln(session.Notices, "recorded", o.GIF)
		return err
	}
}

// besideWindow runs drive on a goroutine of its own, and the window on this one. Closing the window leaves drive running.
// With stay, the window outlives a run that passed or failed.
func besideWindow(ctx context.Context, session *script.Session, stay bool, drive func() error) error {
	window, closeWindow := context.WithCancel(ctx)
	defer closeWindow()
	// The run waits at its start for the window, so that a wrong command opens none and a notice comes before the prompt.
	started := make(chan string)  // the window's title, once the session has started
	opened := make(chan error, 2) // nil once the window is up, or why it is not
	ended := make(chan error, 1)  // what drive returned
	first := sync.OnceFunc(func() {
		started <- session.Game().Case.Component
		if err := <-opened; err != nil {
			noWindow(session.Notices, err)
		}
	})
	session.After = func(*script.Session, *script.Output) { first() }
	go func() {
		err := drive()
		worthSeeing := session.Game() != nil && (err == nil || blame.IsFailure(err))
		if !stay || !worthSeeing {
			closeWindow()
		} else if window.Err() == nil {
			if err != nil {
				fmt.Fprintln(session.Notices, "scenarios:", textfile.Lines(err.Error()))
				err = blame.ErrReported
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
