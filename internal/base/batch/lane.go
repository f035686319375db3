package batch

import (
	"cmp"
	"slices"
	"time"
)

const (
	// A chunk of tasks is sized to take about this long, and to print no more than this.
	chunkTime  = 100 * time.Millisecond
	chunkBytes = 512 << 10
	// A worker that announces each task before it runs it shows which task crashed, but is slower.
	// announceUpTo is the largest chunk that is always run so. A larger one that crashes is run again, with announcements.
	announceUpTo = 32
)

// chunk is a range of tasks. It includes from, and not to.
type chunk struct {
	from, to int
	// suspect is a crash somewhere in the chunk, which is now being run again to find the task.
	suspect *Incident
}

func (c chunk) announced() bool { return c.suspect != nil || c.to-c.from <= announceUpTo }

// piece is a finished chunk, or one task's incident, that waits for the tasks before it.
type piece[T any] struct {
	to       int
	tally    *T
	printed  []byte
	incident *Incident
	size     int // in bytes
}

// lane hands out one part's tasks.
type lane[T any] struct {
	next, end     int              // the tasks not yet handed out
	merged        int              // the first task that is not in the outcome
	size          int              // of the next chunk
	toRerun       []chunk          // chunks whose worker died
	pieces        map[int]piece[T] // by first task
	incidentTasks []int            // the tasks with incidents
	finishing     bool             // its tally has been sent to be finished
}

// take returns the next chunk. Those to run again come first. If fresh is false, it starts no new one.
func (l *lane[T]) take(workers int, fresh bool) (chunk, bool) {
	for len(l.toRerun) > 0 {
		c := l.toRerun[0]
		l.toRerun = l.toRerun[1:]
		if c.from < min(c.to, l.end) {
			return c, true
		}
	}
	if !fresh || l.next >= l.end {
		return chunk{}, false
	}
	// Near the end, chunks shrink to an even share for each worker, but not below an eighth of their size.
	share := (l.end - l.next + workers - 1) / workers
	c := chunk{from: l.next, to: l.next + min(l.size, max(share, l.size/8), l.end-l.next)}
	l.next = c.to
	return c, true
}

// resize sizes the next chunks by what one took.
func (l *lane[T]) resize(c chunk, took time.Duration, printed int) {
	growth := min(16, float64(chunkTime)/float64(took+1), chunkBytes/float64(printed+1))
	l.size = max(1, int(float64(c.to-c.from)*growth))
}

// noteIncident notes an incident in a chunk. The chunk's tally died with its worker, so its other tasks are run again.
func (l *lane[T]) noteIncident(c chunk, in *Incident) {
	if !c.announced() && in.Kind == Crash {
		c.suspect = in
		l.toRerun = append(l.toRerun, c)
	} else {
		l.pieces[in.Task] = piece[T]{to: in.Task + 1, incident: in}
		l.toRerun = append(l.toRerun, chunk{from: c.from, to: in.Task}, chunk{from: in.Task + 1, to: c.to})
		l.incidentTasks = append(l.incidentTasks, in.Task)
		if len(l.incidentTasks) >= MaxIncidents {
			// The part ends at its last allowed incident in the order of the tasks, whichever worker reported first.
			slices.Sort(l.incidentTasks)
			l.end = min(l.end, l.incidentTasks[MaxIncidents-1]+1)
		}
	}
	slices.SortFunc(l.toRerun, func(a, b chunk) int { return cmp.Compare(a.from, b.from) })
}
