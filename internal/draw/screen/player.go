package screen

import (
	"slices"
	"time"

	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/sim"
)

// frameTime is how long a recorded frame lasts at normal speed: one tick of the simulator.
const frameTime = time.Duration(sim.Tick * float64(time.Second))

// restFrames is how many frames' time playback lingers on a call's outcome before the next call.
const restFrames = 10

// player is a position on a timeline.
type player struct {
	marks   record.Marks
	frame   int
	elapsed time.Duration // of the present frame
	paused  bool
	speed   float64
	flagged bool // it has already gone to the failing step
}

func (p *player) first() int { return p.marks[0].First }
func (p *player) last() int  { return p.marks[len(p.marks)-1].Last }

func (p *player) mark() *record.Mark { return p.marks[p.marks.Find(p.frame)] }

func (p *player) playing() bool { return !p.paused && p.frame < p.last() }

// follow takes in the timeline as it is now, and reports whether it has changed.
// A new call starts to play, unless earlier ones are still playing. If a script has failed, the player goes to that step and stays there.
func (p *player) follow(marks record.Marks) bool {
	if len(marks) == 0 {
		return false
	}
	sameMarks := len(p.marks) == len(marks) && p.marks[len(marks)-1] == marks[len(marks)-1]
	if sameMarks && p.flagged == (failing(marks) >= 0) {
		return false
	}
	if len(p.marks) > 0 && !p.playing() && !p.flagged && marks[len(marks)-1].Last > p.last() {
		p.frame = p.last() + 1
		p.elapsed = 0
		p.paused = false
	}
	p.marks = marks
	if i := failing(marks); i >= 0 && !p.flagged {
		p.flagged = true
		p.seek(marks[i].Last)
	}
	p.frame = min(max(p.frame, p.first()), p.last())
	return true
}

// failing returns the index of the mark at which a script failed, or -1.
func failing(marks record.Marks) int {
	return slices.IndexFunc(marks, func(m *record.Mark) bool { return m.Problem != "" })
}

// advance plays for a time, and reports whether the frame has changed.
func (p *player) advance(d time.Duration) bool {
	before := p.frame
	for p.elapsed += time.Duration(float64(d) * p.speed); p.playing(); p.frame++ {
		lasts := frameTime
		if p.frame == p.mark().Last {
			lasts *= restFrames
		}
		if p.elapsed < lasts {
			return p.frame != before
		}
		p.elapsed -= lasts
	}
	p.elapsed = 0
	return p.frame != before
}

// seek pauses at a frame.
func (p *player) seek(frame int) {
	p.frame = min(max(frame, p.first()), p.last())
	p.elapsed = 0
	p.paused = true
}

// toggle pauses or plays. At the end it plays the last call again.
func (p *player) toggle() {
	p.paused = p.playing()
	if p.frame == p.last() {
		p.frame = p.mark().First
	}
}

// skip goes to the outcome of the next call, or of the one before.
func (p *player) skip(forward bool) {
	if forward {
		p.seek(p.marks[p.marks.Find(p.frame+1)].Last)
	} else {
		p.seek(p.mark().First - 1)
	}
}

// The slowest and fastest playback.
const minSpeed, maxSpeed = 0.25, 8

func (p *player) scaleSpeed(by float64) { p.speed = min(max(p.speed*by, minSpeed), maxSpeed) }
