package batch

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"strings"
	"sync/atomic"
	"time"
)

// steps counts the signs of life of this process's work.
var steps atomic.Int64

// Alive restarts the time-out. A runner calls it between the steps of work that is long but bounded, such as shrinking.
func Alive() { steps.Add(1) }

// Watch returns once a busy worker has shown no sign of life for the time-out, or has taken too much memory.
// About once a second of work it calls beat with how long the worker has been stuck. The work must run inside a method named perform.
//
// It counts ticks and not time, so that a suspended process does not seem to have hung.
func Watch(timeout time.Duration, busy *atomic.Bool, beat func(stuck time.Duration)) *Incident {
	abandoned := make(chan Incident)
	serving.Store(&workerState{timeout, abandoned})
	tick := min(max(timeout/10, time.Millisecond), 100*time.Millisecond)
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var last int64
	var stuck, quiet time.Duration
	for {
		select {
		case incident := <-abandoned:
			return &incident
		case <-ticker.C:
		}
		if now := steps.Load(); now != last || !busy.Load() || waiting.Load() > 0 {
			last = now
			stuck = 0
		} else {
			stuck += tick
		}
		if stuck > 0 && heapBytes() > maxHeap {
			return stuckAt(Crash, fmt.Sprintf("it took more than %d GiB of memory", maxHeap>>30))
		}
		if stuck >= timeout {
			return stuckAt(Hang, fmt.Sprintf("it did not return within %v (--timeout)", timeout))
		}
		quiet += tick
		if quiet >= time.Second && busy.Load() {
			quiet = 0
			beat(stuck)
		}
	}
}

// stuckAt returns an incident that names the author's function which is running now.
func stuckAt(kind, detail string) *Incident {
	dump := make([]byte, 1<<20)
	dump = dump[:runtime.Stack(dump, true)]
	working := ""
	for goroutine := range strings.SplitSeq(string(dump), "\n\n") {
		if strings.Contains(goroutine, ").perform(") {
			working = goroutine
		}
	}
	return Incident{Kind: kind, Detail: detail}.at(working)
}

// heapBytes returns how much of the heap holds objects, live or not.
func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
