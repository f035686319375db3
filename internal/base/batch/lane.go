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
	// announceUpTo is the largest chunk whose tasks are announced from the start. A larger one that crashes is run again.
	announceUpTo = 32
)

// chunk is the tasks from up to to.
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
	next, end int // the tasks not yet handed out
	merged    int // the first task that is not in the outcome
	size      int // of the next chunk
	again     []chunk
	pieces    map[int]piece[T] // by first task
	troubled  []int            // the tasks with incidents
	finishing bool
}

// take returns the next chunk. With fresh unset it gives only one that has to be run again.
func (l *lane[T]) take(workers int, fresh bool) (chunk, bool) {
	for len(l.again) > 0 {
		c := l.again[0]
		if l.again = l.again[1:]; c.from < min(c.to, l.end) {
			return c, true
		}
	}
	if !fresh || l.next >= l.end {
		return chunk{}, false
	}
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

// trouble notes an incident in a chunk. The chunk's tally died with its worker, so its other tasks are run again.
func (l *lane[T]) trouble(c chunk, in *Incident) {
	if !c.announced() && in.Kind == Crash {
		c.suspect = in
		l.again = append(l.again, c)
	} else {
		l.pieces[in.Task] = piece[T]{to: in.Task + 1, incident: in}
		l.again = append(l.again, chunk{from: c.from, to: in.Task}, chunk{from: in.Task + 1, to: c.to})
		if l.troubled = append(l.troubled, in.Task); len(l.troubled) >= MaxIncidents {
			slices.Sort(l.troubled)
			l.end = min(l.end, l.troubled[MaxIncidents-1]+1)
		}
	}
	slices.SortFunc(l.again, func(a, b chunk) int { return cmp.Compare(a.from, b.from) })
}
