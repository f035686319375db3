package sim

import (
	"fmt"
	"slices"
	"sync"
)

// Job is one robot's part in a Run. Jobs that share a Group take turns, in order; the others move together.
type Job struct {
	Robot  string
	Motion Motion
	Group  string

	// Run fills in the rest.
	Err         error    // why the motion stopped short
	Moved       []string // the bodies that it pushed, grasped or let go, and those that lay on them
	LastContact int      // how many steps it took to make its last push, grasp or release; 0 for none
}

// RunOptions are the extras of a Run. The zero value uses the built-in planner, unwatched.
type RunOptions struct {
	Planner Planner
	// Watch is called after every tick. The snapshot follows the world, so [Snapshot.Freeze] it to keep it.
	Watch func(Snapshot)
}

// mover is a Job in progress.
type mover struct {
	job       *Job
	arm       int
	step      int // the step under way
	done      bool
	started   bool
	planner   Planner
	waypoints int

	legs     []leg
	leg, row int
	rows     []row

	grasping    int // the body that the closing fingers will hold
	ticks, tick int
	from        Pose
	riders      []rider
	failedStep  int

	*spatialMover // unused in a flat world
	rehearsing    bool
	pushes        []string // in a rehearsal, the jointed bodies that may give way
}

// spatialMover is what a mover needs only in a spatial world.
type spatialMover struct {
	guard  guard
	course course
	pushed group // the bodies that the hand is pushing or grasping
	pinch  pinch
	trusts bool // the course needs no test for contact
}

// Movers are pooled for their buffers, so that a tick allocates nothing.
var movers = sync.Pool{New: func() any { return new(mover) }}

func newMover(w *World, job *Job, arm int) *mover {
	m, _ := movers.Get().(*mover)
	*m = mover{job: job, arm: arm, legs: m.legs[:0], rows: m.rows[:0], riders: m.riders[:0], spatialMover: m.spatialMover}
	if w.spatial() && m.spatialMover == nil {
		m.spatialMover = new(spatialMover)
	}
	return m
}

func (m *mover) release() {
	m.job = nil
	m.planner = nil
	movers.Put(m)
}

// Run moves the robots until every job has ended. A job that is blocked stops where it is; one with a target out of reach never starts.
func (w *World) Run(jobs []Job, opts RunOptions) {
	var room [4]*mover
	running := room[:0]
	for i := range jobs {
		if jobs[i].Motion.needsSpace() {
			w.enterSpace()
		}
	}
	for i := range jobs {
		job := &jobs[i]
		arm, ok := w.arm(job.Robot)
		switch {
		case !ok:
			job.Err = fmt.Errorf("there is no robot %q", job.Robot)
		case slices.ContainsFunc(running, func(m *mover) bool { return m.arm == arm }):
			job.Err = fmt.Errorf("%s already has a job", job.Robot)
		default:
			job.Err = w.checkSteps(arm, job.Motion)
		}
		if job.Err == nil {
			job.Err = w.checkReach(arm, job.Motion)
		}
		job.Moved = nil
		job.LastContact = 0
		if job.Err == nil && len(job.Motion) > 0 {
			m := newMover(w, job, arm)
			m.planner = opts.Planner
			running = append(running, m)
		}
	}
	for w.tick(running) {
		if opts.Watch != nil {
			opts.Watch(w.Snapshot())
		}
	}
	for _, m := range running {
		m.release()
	}
}

// tick advances every job whose turn it is, then gravity. It returns false, and no time passes, once all have ended.
func (w *World) tick(running []*mover) (busy bool) {
	for i, m := range running {
		waits := m.job.Group != "" && slices.ContainsFunc(running[:i], func(o *mover) bool { return !o.done && o.job.Group == m.job.Group })
		if !m.done && !waits {
			m.done = !m.advance(w)
		}
		busy = busy || !m.done
	}
	if busy {
		w.stirring = w.gravityTick()
	}
	return busy
}

// advance spends one tick on the motion, or returns false if it has nothing left to do.
func (m *mover) advance(w *World) bool {
	for m.step < len(m.job.Motion) && m.job.Err == nil {
		first := !m.started
		m.started = true
		if first {
			m.tick = 0
		}
		m.failedStep = m.step
		if m.act(w, &m.job.Motion[m.step], first) {
			return true
		}
		m.step++
		m.started = false
	}
	return false
}

// act spends one tick on a step, or returns false if the step is over.
func (m *mover) act(w *World, s *Step, first bool) bool {
	switch {
	case s.kind == stepWait:
		m.tick++
		return w.awake && m.tick < longestWait && (first || w.stirring)
	case s.kind == stepDrive:
		return m.drive(w, s.to, first)
	case s.kind == stepOpen && w.spatial():
		return m.openInSpace(w, s.amount, first)
	case s.kind == stepOpen:
		return m.open(w, s.amount, first)
	case s.kind == stepClose && w.spatial():
		return m.closeInSpace(w, first)
	case s.kind == stepClose:
		return m.close(w, first)
	case w.spatial():
		return m.followInSpace(w, s, first)
	}
	return m.follow(w, s, first)
}

// note records that the job disturbed body i.
func (m *mover) note(w *World, i int) {
	m.job.LastContact = m.step + 1
	if name := w.scene.Bodies[i].Name; !slices.Contains(m.job.Moved, name) {
		m.job.Moved = append(m.job.Moved, name)
	}
}

// touched notes that the job disturbed body i of a flat world, and so all that lies on it. Those may fall, unless they ride along.
func (m *mover) touched(w *World, i int) {
	m.note(w, i)
	for j := range w.bodies {
		if w.movesLevel(i) && w.rides(j, i) {
			m.note(w, j)
		} else if int(w.bodies[j].support) == i {
			w.wake(j)
			m.touched(w, j)
		}
	}
}

// blocked ends the job, naming the obstacle.
func (m *mover) blocked(w *World, obstacle string) {
	what := "the hand of " + m.job.Robot
	if held := w.arms[m.arm].held; held != none {
		what += ", holding " + w.scene.Bodies[held].Name + ","
	}
	m.job.Err = fmt.Errorf("%s was stopped by %s", what, obstacle)
}
