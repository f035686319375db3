// Package interrupt turns the signals that ask a program to stop into the end of a context, so that it can clean up.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// hangupGrace is how long the program may take to clean up after its terminal has gone.
const hangupGrace = 10 * time.Second

type handlerKey struct{}

type handler struct {
	signals    chan os.Signal
	endProgram context.CancelFunc

	mu       sync.Mutex
	endScope context.CancelFunc // nil unless a Scope is open
	ending   bool               // the program's context has been ended
}

// Listen returns the program's context, which ends at Ctrl-C, SIGTERM or SIGHUP.
//
// An author's function may never return, so there is always a harder way out. A second Ctrl-C or SIGTERM kills the process.
// After SIGHUP nobody is there to send one, so giveUp is called if the program still runs ten seconds later.
func Listen(giveUp func()) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	h := &handler{signals: make(chan os.Signal, 1), endProgram: cancel}
	h.listen()
	go func() {
		for received := range h.signals {
			h.handle(received)
		}
	}()
	// Under nohup the signal is ignored, and must stay so.
	if !signal.Ignored(syscall.SIGHUP) {
		// This channel is never stopped, because a closing terminal may send the signal twice.
		hangups := make(chan os.Signal, 1)
		signal.Notify(hangups, syscall.SIGHUP)
		go func() {
			h.handle(<-hangups)
			time.AfterFunc(hangupGrace, giveUp)
		}()
	}
	return context.WithValue(ctx, handlerKey{}, h)
}

func (h *handler) listen() { signal.Notify(h.signals, os.Interrupt, syscall.SIGTERM) }

func (h *handler) handle(received os.Signal) {
	h.mu.Lock()
	defer h.mu.Unlock()
	signal.Stop(h.signals)
	if h.endScope != nil {
		h.endScope()
	}
	if h.endScope == nil || received != os.Interrupt {
		h.ending = true
		h.endProgram()
	}
}

// Scope returns the context for one piece of work that the user may stop without ending the program.
// Until done is called, Ctrl-C ends this context alone. Scopes do not nest.
func Scope(parent context.Context) (ctx context.Context, done func()) {
	ctx, cancel := context.WithCancel(parent)
	h, ok := parent.Value(handlerKey{}).(*handler)
	if !ok {
		return ctx, cancel
	}
	h.setScope(cancel)
	return ctx, func() {
		h.setScope(nil)
		cancel()
	}
}

func (h *handler) setScope(end context.CancelFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.endScope = end
	if end == nil && h.ending {
		signal.Stop(h.signals)
	} else {
		h.listen()
	}
}
