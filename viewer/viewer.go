// Package viewer shows a run in a window. It plays recorded frames, and never steps the world.
package viewer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/scenarios/scenarios/internal/draw/screen"
	"github.com/scenarios/scenarios/internal/record"
)

// Available returns why no window can open, or nil if one probably can.
func Available() error {
	// Without this check Ebiten would draw over a Linux console.
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("DISPLAY is not set")
	}
	return nil
}

// Show opens the window and plays the timeline as it grows, until the user closes the window or ctx is done.
// It calls opened once the window is up. It must be called on the main goroutine, and only once in a process.
func Show(ctx context.Context, title string, timeline *record.Timeline, opened func()) error {
	if err := Available(); err != nil {
		return err
	}
	width := 1280
	height := 800
	if monitor := ebiten.Monitor(); monitor != nil {
		w, h := monitor.Size()
		width = max(min(width, w*9/10), screen.MinWidth)
		height = max(min(height, h*9/10), screen.MinHeight)
	}
	ebiten.SetWindowTitle(title)
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowSizeLimits(screen.MinWidth, screen.MinHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	w := &window{done: ctx.Done(), screen: screen.New(timeline), updated: time.Now(), opened: sync.OnceFunc(opened)}
	// The keyboard stays with the prompt.
	if err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		return fmt.Errorf("the display would not open one (%w)", err)
	}
	return nil
}

// window joins a screen to Ebiten.
type window struct {
	opened  func()
	done    <-chan struct{}
	screen  *screen.Screen
	scale   float64 // device pixels to a unit
	updated time.Time
	input   input
	drawnOn *ebiten.Image
}

func (w *window) Update() error {
	w.opened()
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	if closeKey() {
		return ebiten.Termination
	}
	// A stall must not swallow the motion that it delayed.
	const longestStep = 150 * time.Millisecond
	now := time.Now()
	w.screen.Advance(min(now.Sub(w.updated), longestStep))
	w.updated = now
	w.input.send(w.screen, w.scale, now)
	return nil
}

func (w *window) Draw(target *ebiten.Image) {
	if target != w.drawnOn { // Ebiten has made a new, blank one
		w.drawnOn = target
		w.screen.Invalidate()
	}
	if picture := w.screen.Draw(); picture != nil && picture.Rect.Size() == target.Bounds().Size() {
		target.WritePixels(picture.Pix)
	}
}

func (w *window) Layout(width, height int) (int, int) {
	w.scale = 1
	if ebiten.Monitor() != nil {
		w.scale = ebiten.Monitor().DeviceScaleFactor()
	}
	size := w.screen.Resize(width, height, w.scale)
	return size.X, size.Y
}
