// Package record keeps what a run looked like: the frames of each call, on a timeline of bounded length.
package record

import (
	"slices"
	"sort"
	"sync"

	"github.com/scenarios/scenarios/internal/draw/frame"
)

const (
	// MaxTracks is the most environments that one mark shows.
	MaxTracks = 16
	// MaxFrames bounds a timeline, counting the frames of every environment. Past it the oldest marks are dropped.
	MaxFrames = 20000
	// bodiesPerFrame makes the bound one of memory: a frame counts once for each so many bodies, or part of them.
	bodiesPerFrame = 50
)

// Track is one environment's part in a mark.
type Track struct {
	Env           int
	SkipsText     bool // the run skips the stages that wait for words
	Before, After *Status
	Result        string // what the call returned
	OK            bool

	frames   []frame.Frame
	ticks    int
	passed   *Status // shown for the lingerFrames before the last
	halvings uint    // only one tick in 2^halvings is kept
}

// weight is what a frame counts for against MaxFrames.
func weight(w frame.Frame) int { return 1 + max(len(w.Scene().Bodies)-1, 0)/bodiesPerFrame }

// Add records one tick. A call too long for its share of the timeline is thinned, and so plays faster.
func (t *Track) Add(w frame.Frame) {
	keep := t.ticks%(1<<t.halvings) == 0
	t.ticks++
	if !keep {
		return
	}
	t.frames = append(t.frames, w.Freeze())
	weightAtEnd := (len(t.frames) + lingerFrames + 1) * weight(w)
	if weightAtEnd > MaxFrames/MaxTracks && len(t.frames) > 1 {
		t.halve()
	}
}

// halve drops every second frame, and keeps half as many ticks from now on.
func (t *Track) halve() {
	kept := (len(t.frames) + 1) / 2
	for i := range kept {
		t.frames[i] = t.frames[2*i]
	}
	t.frames = slices.Delete(t.frames, kept, len(t.frames))
	t.halvings++
}

// lingerFrames is how long a stage stays in sight once it is passed.
const lingerFrames = 12

// linger holds the latest frame, with the status of the stage that it passed.
func (t *Track) linger(passed *Status) {
	latest := t.frames[len(t.frames)-1:]
	t.frames = append(t.frames, slices.Repeat(latest, lingerFrames)...)
	t.passed = passed
}

// End records the last frame, which is shown with the status after the call. Every track needs one.
func (t *Track) End(w frame.Frame, after *Status) {
	t.frames = append(t.frames, w.Freeze())
	t.After = after
}

// Frames returns the track's worlds, in order.
func (t *Track) Frames() []frame.Frame { return t.frames }

// At returns what the environment shows i frames into its mark, and whether its call is still running.
func (t *Track) At(i int) (w frame.Frame, status *Status, running bool) {
	switch last := len(t.frames) - 1; {
	case i >= last:
		return t.frames[last], t.After, false
	case t.passed != nil && i >= last-lingerFrames:
		return t.frames[i], t.passed, false
	}
	return t.frames[i], t.Before, true
}

// Mark is one call, or another command that changed what there is to see.
type Mark struct {
	Label   string
	Tracks  []*Track
	Lead    int    // the environment to show first
	Problem string // why a script failed here, or ""

	First, Last int // its frames on the timeline; Timeline.Add sets them
}

func (m *Mark) weight() (sum int) {
	for _, t := range m.Tracks {
		sum += len(t.frames) * weight(t.frames[0])
	}
	return sum
}

// Marks are a timeline's marks at one moment, oldest first. They never change.
type Marks []*Mark

// Find returns the index of the mark that holds a frame, or of the nearest one.
func (ms Marks) Find(number int) int {
	return sort.Search(len(ms)-1, func(i int) bool { return ms[i].Last >= number })
}

// Timeline is written by the prompt and read by the window. Neither waits for the other. The zero value is empty.
type Timeline struct {
	mu      sync.Mutex
	marks   Marks
	weight  int
	flagged bool
}

// Add appends a mark, whose tracks must have ended. A full timeline drops its oldest marks to make room.
// It never drops a flagged mark: it drops the new one instead.
func (t *Timeline) Add(m Mark) {
	t.mu.Lock()
	defer t.mu.Unlock()
	m.First = 0
	if len(t.marks) > 0 {
		m.First = t.marks[len(t.marks)-1].Last + 1
	}
	m.Last = m.First
	for _, track := range m.Tracks {
		m.Last = max(m.Last, m.First+len(track.frames)-1)
	}
	dropped := 0
	weight := t.weight + m.weight()
	for ; weight > MaxFrames && dropped < len(t.marks); dropped++ {
		if t.marks[dropped].Problem != "" {
			return
		}
		weight -= t.marks[dropped].weight()
	}
	if dropped > 0 { // a copy, so that the dropped frames are freed and readers keep theirs
		t.marks = slices.Clone(t.marks[dropped:])
	}
	t.marks = append(t.marks, &m)
	t.weight = weight
}

// Flag notes that a script failed after the newest mark. Only the first failure is kept.
func (t *Timeline) Flag(problem string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if last := len(t.marks) - 1; last >= 0 && !t.flagged {
		m := *t.marks[last]
		m.Problem = problem
		t.marks = append(t.marks[:last:last], &m) // a new list, since readers hold the old one
		t.flagged = true
	}
}

// Marks returns the marks so far.
func (t *Timeline) Marks() Marks {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clip(t.marks)
}
