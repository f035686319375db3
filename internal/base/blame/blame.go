// Package blame says whose fault an error is. The command line turns that into an exit code.
package blame

import (
	"context"
	"errors"
)

// Cause is what an error is put down to.
type Cause string

// The causes.
const (
	Nothing      Cause = "nothing"      // there is no error
	Failure      Cause = "failure"      // the scenario or the agent under test failed
	Input        Cause = "input"        // the command, the config or a file is wrong
	Connection   Cause = "connection"   // an agent or a model could not be reached
	Interruption Cause = "interruption" // the user stopped the run
)

// Error is an error with its cause.
type Error struct {
	Cause Cause
	Err   error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// ErrReported is a failure that needs no message, because a report has already said why.
var ErrReported = Failed(errors.New("failed"))

// Failed puts err down to the scenario or the agent. It returns nil for nil.
func Failed(err error) error { return because(Failure, err) }

// Unreachable puts err down to a server or program that could not be reached. It returns nil for nil.
func Unreachable(err error) error { return because(Connection, err) }

func because(cause Cause, err error) error {
	if err == nil {
		return nil
	}
	return &Error{cause, err}
}

// Of returns the cause of err. An error that nothing has marked is put down to the input.
func Of(err error) Cause {
	if err == nil {
		return Nothing
	}
	if errors.Is(err, context.Canceled) {
		return Interruption
	}
	if marked, ok := errors.AsType[*Error](err); ok {
		return marked.Cause
	}
	return Input
}

// IsFailure reports whether err is put down to the scenario or the agent.
func IsFailure(err error) bool { return Of(err) == Failure }

// IsUnreachable reports whether err is put down to a server or program that could not be reached.
func IsUnreachable(err error) bool { return Of(err) == Connection }
