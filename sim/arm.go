package sim

import (
	"errors"
	"fmt"
	"math"
)

// row is an arm's angles at one tick, and where they put the hand.
type row struct {
	q   Joints
	tcp frame
}

// toward returns the row a part t of the way to another. Within one tick the hand strays from a straight line by a fraction of a millimetre.
func (r row) toward(to *row, t float64) row {
	if t >= 1 {
		return *to
	}
	for j := range r.q {
		r.q[j] += t * (to.q[j] - r.q[j])
	}
	f, g := &r.tcp, &to.tcp
	c, s := f.c+t*(g.c-f.c), f.s+t*(g.s-f.s)
	n := math.Sqrt(c*c + s*s)
	r.tcp = frame{f.x + t*(g.x-f.x), f.y + t*(g.y-f.y), f.z + t*(g.z-f.z), c / n, s / n}
	return r
}

// follow plays one row of an arm step, planning its next leg when it needs one.
func (m *mover) follow(w *World, s *Step, first bool) bool {
	if first {
		m.legs = w.legs(&w.arms[m.arm], s, m.legs[:0])
		m.rows = m.rows[:0]
		m.leg = 0
		m.row = 0
	}
	for m.row == len(m.rows) {
		if m.leg == len(m.legs) {
			return false
		}
		m.job.Err = m.plan(w, m.legs[m.leg])
		if m.job.Err != nil {
			return false
		}
		m.leg++
		m.row = 0
	}
	obstacle := m.sweep(w, &m.rows[m.row])
	m.row++
	if obstacle != "" {
		m.row = len(m.rows)
		if !s.touch || m.leg < len(m.legs) {
			m.blocked(w, obstacle)
		}
	}
	return true
}

func (m *mover) plan(w *World, l leg) error {
	a := &w.arms[m.arm]
	if m.planner != nil {
		rows, err := m.planner.ask(a, Waypoint{m.job.Robot, m.waypoints, a.base.pose(), a.q, l.to.drawnIn().pose(a.base)})
		m.rows = m.rows[:0]
		m.waypoints++
		for i := range rows {
			m.rows = append(m.rows, row{rows[i], forward(a.base, &rows[i])})
		}
		if !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	var ok bool
	if m.rows, ok = planLeg(a, l, m.rows); !ok {
		return fmt.Errorf("the way to the target is out of reach for %s", m.job.Robot)
	}
	return nil
}

// sweep moves the arm to a row, or as far as it gets, and names what stopped it.
// One test of all the room that the move could take clears most ticks; the rest are tested a few millimetres at a time.
func (m *mover) sweep(w *World, to *row) (obstacle string) {
	a := &w.arms[m.arm]
	from := row{a.q, a.tcp}
	_, radius := w.bounds(a)
	rise := to.tcp.z - from.tcp.z
	sideways := math.Abs(to.tcp.x-from.tcp.x) + math.Abs(to.tcp.y-from.tcp.y) + radius*(math.Abs(to.tcp.c-from.tcp.c)+math.Abs(to.tcp.s-from.tcp.s))
	if w.clearWay(m.arm, to.tcp) || w.roomFor(m.arm, to.tcp, sideways, rise) {
		w.pose(a, &to.q, to.tcp)
		return ""
	}
	strides := int((sideways+math.Abs(rise))/sweepStep) + 1
	try := func(t float64) string {
		at := from.toward(to, t)
		blocker := w.blocker(m.arm, at.tcp, a.opening, m)
		if blocker == "" {
			w.pose(a, &at.q, at.tcp)
		}
		return blocker
	}
	for k := range strides {
		free := float64(k) / float64(strides)
		stuck := float64(k+1) / float64(strides)
		obstacle = try(stuck)
		if obstacle == "" {
			continue
		}
		for range 5 {
			if mid := (free + stuck) / 2; try(mid) == "" {
				free = mid
			} else {
				stuck = mid
			}
		}
		break
	}
	return obstacle
}

func (w *World) pose(a *armState, q *Joints, tcp frame) {
	a.q = *q
	a.tcp = tcp
	if a.held != none {
		w.bodies[a.held].frame = tcp.mul(a.grip)
		w.wakeAbove(a.held)
	}
}
