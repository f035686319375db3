package batch

import (
	"sync/atomic"
	"time"
)

// This file is for an author's code that runs in another process, which has a clock of its own and finds its own hangs and crashes.

// workerState is what a worker knows of its run.
type workerState struct {
	timeout   time.Duration
	abandoned chan<- Incident
}

var (
	serving atomic.Pointer[workerState] // nil outside a worker
	waiting atomic.Int64                // how many goroutines are waiting for another process
)

// Timeout returns how long an author's function may take: the run's --timeout in a worker, and otherwise the default.
func Timeout() time.Duration {
	if d := serving.Load(); d != nil {
		return d.timeout
	}
	return DefaultTimeout
}

// Waiting stops the worker's time-out until the function that it returns is called.
func Waiting() (done func()) {
	waiting.Add(1)
	return func() {
		Alive()
		waiting.Add(-1)
	}
}

// Abandon ends a worker's present task with an incident, and waits to be killed. Outside a worker it does nothing.
func Abandon(in Incident) {
	if d := serving.Load(); d != nil {
		d.abandoned <- in
		select {}
	}
}

// AlsoIdentify names the code outside this binary that a shard depends on. It is nil if there is none.
var AlsoIdentify func() (string, error)
