// Package exit ties errors to the process's exit codes.
package exit

import (
	"context"
	"errors"
)

// The exit codes of every command.
const (
	OK          = 0
	Failed      = 1 // the scenario or agent failed
	Usage       = 2 // the command, config or a file is wrong
	Unreachable = 3 // an agent or model could not be reached
	Interrupted = 130
)

// ErrReported ends a command with Failed and no further message: its report already says why.
var ErrReported = With(Failed, errors.New("failed"))

type coded struct {
	error
	code int
}

func (c *coded) Unwrap() error { return c.error }

// With gives err an exit code. It returns nil for nil.
func With(code int, err error) error {
	if err == nil {
		return nil
	}
	return &coded{err, code}
}

// Code returns the exit code for err: Usage unless With gave it another or the run was interrupted.
func Code(err error) int {
	var c *coded
	switch {
	case err == nil:
		return OK
	case errors.Is(err, context.Canceled):
		return Interrupted
	case errors.As(err, &c):
		return c.code
	}
	return Usage
}
