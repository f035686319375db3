package sim

import (
	"errors"
	"fmt"
	"math"
)

// follow plays one row of an arm step, planning its next leg when it needs one.
func (m *mover) follow(w *World, s *Step, first bool) bool {
	if first {
		m.legs, m.leg, m.rows, m.row = w.legs(&w.arms[m.arm], s, m.legs[:0]), 0, m.rows[:0], 0
	}
	for m.row == len(m.rows) {
		if m.leg == len(m.legs) {
			return false
		}
		if m.job.Err = m.plan(w, m.legs[m.leg]); m.job.Err != nil {
			return false
		}
		m.leg, m.row = m.leg+1, 0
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
		m.rows, m.waypoints = append(m.rows[:0], rows...), m.waypoints+1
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

// sweep moves the arm to q, or as far as it gets, and names what stopped it.
func (m *mover) sweep(w *World, q *Joints) (obstacle string) {
	a := &w.arms[m.arm]
	end := forward(a.base, q)
	if w.clearWay(m.arm, end) {
		w.pose(a, q, end)
		return ""
	}
	_, radius := w.bounds(a)
	travel := end.pos().Sub(a.tcp.pos()).Len() + radius*(math.Abs(end.c-a.tcp.c)+math.Abs(end.s-a.tcp.s))
	start, pieces := a.q, int(travel/sweepStep)+1
	try := func(t float64) string {
		at, tcp := *q, end
		if t < 1 {
			for j := range at {
				at[j] = start[j] + t*(q[j]-start[j])
			}
			tcp = forward(a.base, &at)
		}
		blocker := w.blocker(m.arm, tcp, a.opening, m)
		if blocker == "" {
			w.pose(a, &at, tcp)
		}
		return blocker
	}
	for k := range pieces {
		free, stuck := float64(k)/float64(pieces), float64(k+1)/float64(pieces)
		if obstacle = try(stuck); obstacle == "" {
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
	a.q, a.tcp = *q, tcp
	if a.held != none {
		w.bodies[a.held].frame = tcp.mul(a.grip)
		w.wakeAbove(a.held)
	}
}
