// Package headstart starts the first worker of test-requests while this process is still starting.
//
// Most of a short run is the window library's initialisation, which the worker has to repeat. This package imports syscall alone,
// so Go initialises it before that library and the two processes pay at the same time. Nothing but speed depends on that order.
package headstart

import (
	"sync/atomic"
	"syscall"
)

// Worker is a child process, and this process's ends of the pipes to its standard input, output and error.
type Worker struct {
	PID   int
	Pipes [3]uintptr
}

const (
	command = "test-requests"
	verb    = "worker"
	kind    = "mass"
)

var waiting atomic.Pointer[Worker]

// Take hands over, once, the worker that was started with these arguments. It returns nil if there is none.
// A worker that nobody takes ends when this process does.
func Take(first, second string) *Worker {
	if first != verb || second != kind {
		return nil
	}
	return waiting.Swap(nil)
}

// Environ is every worker's environment: one thread and, unless the user has chosen, fewer collections of its small heap.
func Environ() []string {
	const threads = "GOMAXPROCS="
	env := []string{threads + "1"}
	if _, set := syscall.Getenv("GOGC"); !set {
		env = append(env, "GOGC=400")
	}
	for _, pair := range syscall.Environ() {
		if len(pair) < len(threads) || pair[:len(threads)] != threads {
			env = append(env, pair)
		}
	}
	return env
}
