package sim

import (
	"errors"
	"fmt"
	"slices"
)

// Rehearsal is how a motion would go. A tool uses it to choose among grasps and ways in, and to refuse with a reason.
type Rehearsal struct {
	// Motion is the motion with the ways that were found for it, so that running it from the same state needs no second search.
	Motion Motion
	After  Snapshot // the world at its end, if Err is nil; a further motion can be rehearsed from there
	Moved  []string // as in a Job

	Err      error   // why it would stop short
	Steps    int     // how many steps it would complete
	Obstacle string  // what is in the way, or "" if the trouble is not contact
	Miss     float64 // by how much it fails: how deep a contact would be, or how far from its goal a step would stop; 1 if there is no telling
}

// Rehearse plays a motion on a copy of the world, with the other robots standing still.
// In a [Scene.Spatial] scene, a jointed body gives way to the hand only if pushes names it, and is otherwise an obstacle.
func (s Snapshot) Rehearse(robot string, motion Motion, pushes ...string) Rehearsal {
	r := Rehearsal{Motion: slices.Clone(motion)}
	arm, ok := s.w.arm(robot)
	if !ok {
		r.Err = fmt.Errorf("there is no robot %q", robot)
		return r
	}
	r.Err = s.w.checkSteps(arm, motion)
	if r.Err != nil {
		return r
	}
	w := s.w.Clone()
	if motion.needsSpace() {
		w.enterSpace()
	}
	if !w.spatial() {
		r.Err = w.checkReach(arm, motion)
	}
	for r.Steps < len(motion) && r.Err == nil {
		try := w.rehearsePart(arm, r.Motion[r.Steps:], pushes)
		if try.course != nil {
			r.Motion[r.Steps] = r.Motion[r.Steps].along(try.course)
		}
		for _, name := range try.job.Moved {
			if !slices.Contains(r.Moved, name) {
				r.Moved = append(r.Moved, name)
			}
		}
		r.Steps += try.steps
		r.Err = try.job.Err
		w = try.after
	}
	if r.Err == nil {
		r.After = w.Snapshot()
		return r
	}
	r.Miss = missOf(r.Err)
	if why, ok := errors.AsType[*stop](r.Err); ok {
		r.Obstacle = why.obstacle
	}
	return r
}

// rehearsePart plays the steps up to the next that travels. It may change w.
func (w *World) rehearsePart(arm int, rest Motion, pushes []string) attempt {
	a := &w.arms[arm]
	if holdsHandle := a.held != none && !w.carries(a); w.spatial() && rest[0].travels() && !holdsHandle {
		p := newPassage(w, arm, rest)
		p.rehearsing = true
		p.pushes = pushes
		return p.search()
	}
	try := attempt{after: w, job: Job{Robot: w.scene.Robots[arm].Name, Motion: rest[:passageLength(rest)]}}
	m := newMover(w, &try.job, arm)
	defer m.release()
	m.rehearsing = true
	m.pushes = pushes
	try.steps = m.runAlone(w)
	return try
}

// runAlone runs the job to its end, and returns how many steps it completed.
func (m *mover) runAlone(w *World) int {
	running := []*mover{m}
	for busy := true; busy; {
		busy = w.tick(running)
	}
	if m.job.Err != nil {
		return m.failedStep
	}
	return len(m.job.Motion)
}

// mayPush reports whether a jointed body gives way to this mover's hand.
func (m *mover) mayPush(w *World, part int) bool {
	return !m.rehearsing || slices.Contains(m.pushes, w.scene.Bodies[part].Name)
}
