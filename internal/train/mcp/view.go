package mcp

import (
	"context"
	"fmt"
	"io"

	"github.com/scenarios/scenarios/internal/draw/watch"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
)

// maxBehind is how many steps the window may lag behind the episode before a step waits for it.
const maxBehind = 1024

// View calls serve, and meanwhile shows the episode in a window. It needs the main goroutine.
//
// The window plays each step again in this process, once a worker has come through it, so a step that crashes never gets here.
func (s *Server) View(ctx context.Context, c play.Case, notices io.Writer, serve func() error) error {
	window, closeWindow := context.WithCancel(ctx)
	defer closeWindow()
	steps := make(chan []string, maxBehind)
	s.watch = func(lines []string) { steps <- lines }
	served := make(chan error, 1)
	// The client is served at once, and does not wait for the window.
	go func() {
		served <- serve()
		closeWindow()
	}()
	mirror := script.New(script.Options{Out: io.Discard, Notices: notices, Open: func(*play.Case) (*play.Game, error) {
		game, err := play.Open(c)
		if err == nil {
			game.Notices = nil // the worker has given them
		}
		return game, err
	}})
	_ = watch.Options{View: true}.Run(window, mirror, true, func() error {
		follow(window, mirror, steps)
		return nil // a window that fails is a notice, and the client plays on
	})
	return <-served
}

// follow plays the steps in the mirror until ctx ends. After an error it only takes them off the channel.
func follow(ctx context.Context, mirror *script.Session, steps <-chan []string) {
	works := func(err error) bool {
		if err != nil {
			fmt.Fprintln(mirror.Notices, "notice: the window stops here:", err)
		}
		return err == nil
	}
	following := works(mirror.Start(nil))
	for {
		select {
		case <-ctx.Done():
			return
		case lines := <-steps:
			for _, line := range lines {
				following = following && works(mirror.Exec(line))
			}
		}
	}
}
