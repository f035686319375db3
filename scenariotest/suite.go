package scenariotest

import (
	"errors"
	"fmt"
	"testing"
)

// clause is one promise of a contract. It returns an error rather than failing a test, so that it can itself be tested.
type clause[T any] struct {
	name  string
	check func(T) error
}

func (c clause[T]) run(subject T) (err error) {
	defer recoverInto(&err)
	return c.check(subject)
}

func recoverInto(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("panic: %v", r)
	}
}

func runClauses[T any](t *testing.T, subject T, clauses []clause[T]) {
	t.Helper()
	for _, c := range clauses {
		t.Run(c.name, func(t *testing.T) {
			if err := c.run(subject); err != nil {
				t.Error(err)
			}
		})
	}
}

// wantError returns nil if err is, or wraps, an E.
func wantError[E error](what string, err error) error {
	var want E
	if !isError[E](err) {
		return fmt.Errorf("%s: want a %T, got %s", what, want, describe(err))
	}
	return nil
}

func isError[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func describe(err error) string {
	if err == nil {
		return "no error"
	}
	return fmt.Sprintf("%q (%T)", err, err)
}
