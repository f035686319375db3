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
}

// Movers are pooled for their buffers, so that a tick allocates nothing.
var movers = sync.Pool{New: func() any { return new(mover) }}

// Run moves the robots until every job has ended. A job that is blocked stops where it is; one with a target out of reach never starts.
func (w *World) Run(jobs []Job, opts RunOptions) {
	var room [4]*mover
	running := room[:0]
	for i := range jobs {
		job := &jobs[i]
		arm, ok := w.arm(job.Robot)
		switch {
		case !ok:
			job.Err = fmt.Errorf("there is no robot %q", job.Robot)
		case slices.ContainsFunc(running, func(m *mover) bool { return m.arm == arm }):
			job.Err = fmt.Errorf("%s already has a job", job.Robot)
		default:
			job.Err = w.checkReach(arm, job.Motion)
		}
		job.Moved, job.LastContact = nil, 0
		if job.Err == nil && len(job.Motion) > 0 {
			m, _ := movers.Get().(*mover)
			*m = mover{job: job, arm: arm, planner: opts.Planner, legs: m.legs[:0], rows: m.rows[:0], riders: m.riders[:0]}
			running = append(running, m)
		}
	}
	for w.tick(running) {
		if opts.Watch != nil {
			opts.Watch(w.Snapshot())
		}
	}
	for _, m := range running {
		m.job, m.planner = nil, nil
		movers.Put(m)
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
	for ; m.step < len(m.job.Motion) && m.job.Err == nil; m.step, m.started = m.step+1, false {
		s, first := &m.job.Motion[m.step], !m.started
		if m.started = true; first {
			m.tick = 0
		}
		var acted bool
		switch s.kind {
		case stepWait:
			m.tick++
			acted = w.awake && m.tick < longestWait && (first || w.stirring)
		case stepOpen:
			acted = m.open(w, s.amount, first)
		case stepClose:
			acted = m.close(w, first)
		case stepDrive:
			acted = m.drive(w, s.to, first)
		default:
			acted = m.follow(w, s, first)
		}
		if acted {
			return true
		}
	}
	return false
}

// touched notes that the job disturbed body i, and so all that lies on it.
func (m *mover) touched(w *World, i int) {
	m.job.LastContact = m.step + 1
	if name := w.scene.Bodies[i].Name; !slices.Contains(m.job.Moved, name) {
		m.job.Moved = append(m.job.Moved, name)
	}
	for j := range w.bodies {
		if int(w.bodies[j].support) == i {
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
