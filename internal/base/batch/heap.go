package batch

import (
	"runtime"
	"runtime/metrics"
)

const (
	// leastGarbage is how many bytes of garbage a worker lets gather before it collects.
	leastGarbage = 9 << 20
	// collectEvery is how many tasks pass between looks at the heap.
	collectEvery = 32
)

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// collector collects garbage between tasks. On one thread the runtime's own cycles are drawn out over many tasks,
// which then run with write barriers and leave garbage that counts as live. Those cycles remain for tasks that allocate much.
type collector struct{ live uint64 }

func (c *collector) before(task int) {
	if task%collectEvery == collectEvery-1 && heapBytes() > c.live+max(c.live, leastGarbage) {
		runtime.GC()
		c.live = heapBytes()
	}
}
