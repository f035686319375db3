//go:build unix

package interrupt_test

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/scenarios/scenarios/internal/base/interrupt"
)

// send signals this process, and waits for ctx to end.
func send(ctx context.Context, t *testing.T, s syscall.Signal) {
	t.Helper()
	if err := syscall.Kill(os.Getpid(), s); err != nil {
		t.Fatal(err)
	}
	<-ctx.Done()
}

func TestCtrlCEndsEachScopeAloneAndThenTheProgram(t *testing.T) {
	program := interrupt.Listen(func() {})
	for range 2 {
		work, done := interrupt.Scope(program)
		send(work, t, syscall.SIGINT)
		done()
		if program.Err() != nil {
			t.Fatal("Ctrl-C in a scope ended the program")
		}
	}
	send(program, t, syscall.SIGINT)
}

func TestOtherSignalsEndTheProgramFromAScope(t *testing.T) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // The tests may be running under nohup.
	for _, s := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		program := interrupt.Listen(func() {})
		work, done := interrupt.Scope(context.WithoutCancel(program))
		send(program, t, s)
		if work.Err() == nil {
			t.Errorf("%v left the scope running", s)
		}
		done()
	}
}
