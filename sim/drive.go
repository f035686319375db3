package sim

import (
	"fmt"
	"math"
	"slices"
)

const (
	driveSpeed   = 1.5
	turnSpeed    = 2.0
	baseDiameter = 0.5
	longestDrive = 400 // ticks, however far
)

// rider is a body that travels with a base, and its frame in the base's.
type rider struct {
	body int
	at   frame
}

// carrier returns the robot that body i is fixed to, lies on or is held by, or none.
func (w *World) carrier(i int) int {
	for w.bodies[i].support >= 0 {
		i = int(w.bodies[i].support)
	}
	return max(w.extent[i].mount, int(w.bodies[i].holder))
}

func (m *mover) drive(w *World, to Pose, first bool) bool {
	a := &w.arms[m.arm]
	if first {
		if a.held != none && !w.carries(a) {
			m.job.Err = fmt.Errorf("%s holds %s, and must let go of it first", m.job.Robot, w.scene.Bodies[a.held].Name)
			return false
		}
		m.from = a.base.pose()
		m.riders = m.riders[:0]
		for i := range w.bodies {
			if w.carrier(i) == m.arm {
				m.riders = append(m.riders, rider{i, a.base.local(w.bodies[i].frame)})
			}
		}
		seconds := max(to.Pos.Sub(m.from.Pos).Len()/driveSpeed, math.Abs(math.Remainder(to.Yaw-m.from.Yaw, 2*math.Pi))/turnSpeed)
		m.ticks = int(min(seconds/Tick, longestDrive)) + 1
	}
	if m.tick == m.ticks {
		return false
	}
	m.tick++
	if m.tick < m.ticks {
		t := float64(m.tick) / float64(m.ticks)
		t = gently(t)
		m.park(w, Pose{m.from.Pos.Add(to.Pos.Sub(m.from.Pos).Mul(t)), m.from.Yaw + t*math.Remainder(to.Yaw-m.from.Yaw, 2*math.Pi)})
		return true
	}
	m.park(w, to)
	if obstacle := m.arrival(w); obstacle != "" {
		m.park(w, m.from)
		m.job.Err = fmt.Errorf("%s cannot stand there: %s is in the way", m.job.Robot, obstacle)
	}
	return true
}

func (m *mover) park(w *World, at Pose) {
	a := &w.arms[m.arm]
	a.base = frameOf(at)
	a.tcp = forward(a.base, &a.q)
	for _, r := range m.riders {
		if w.spatial() && !w.extent[r.body].free {
			w.remount(r.body)
		} else {
			w.setFrame(r.body, a.base.mul(r.at))
		}
	}
	if w.spatial() {
		w.changes++
		m.guard.reset(w, m.arm)
		a.tcp = m.guard.now.carry
	}
}

// arrival names what the robot, or what it carries, lies in.
func (m *mover) arrival(w *World) string {
	a := &w.arms[m.arm]
	for i := range w.arms {
		if o := &w.arms[i].base; i != m.arm && math.Hypot(o.x-a.base.x, o.y-a.base.y) < baseDiameter {
			return w.scene.Robots[i].Name
		}
	}
	for _, r := range m.riders {
		if !w.extent[r.body].solid {
			continue
		}
		if w.spatial() {
			p := contactProbe()
			travelling := group{riders: m.riders}
			p.scanAs(w, r.body, &w.placed[r.body].at, &surroundings{arms: m.guard.others, noTable: true, group: &travelling, body: none, part: none})
			if p.touching() {
				return w.nameOf(p.obstacle)
			}
			continue
		}
		obstacle := w.obstruction(r.body, w.bodies[r.body].frame, m.arm)
		if obstacle != "" && !slices.ContainsFunc(m.riders, func(o rider) bool { return w.scene.Bodies[o.body].Name == obstacle }) {
			return obstacle
		}
	}
	if !w.spatial() {
		return w.blocker(m.arm, a.tcp, a.opening, nil)
	}
	var c contact
	if m.guard.blockedAt(w, &a.q, &c) {
		return w.nameOf(c.obstacle)
	}
	return ""
}
