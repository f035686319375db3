package render

import (
	"math"

	"github.com/scenarios/scenarios/sim"
)

// OverviewFrom returns the orbit that shows the whole scene from a direction, in radians.
func OverviewFrom(w sim.Snapshot, aspect, yaw, pitch float64) Orbit {
	return Orbit{Yaw: yaw, Pitch: pitch}.fit(framedPoints(w), aspect)
}

// framedPoints returns the corners of boxes around every body and robot, which an overview must show.
func framedPoints(w sim.Snapshot) []Vec {
	var points []Vec
	add := func(base sim.Pose, lo, hi Vec) {
		pose := At(VecOf(base.Pos), base.Yaw)
		box := bounds{lo, hi}
		for _, c := range box.corners() {
			points = append(points, pose.Point(c))
		}
	}
	for b := range w.Bodies() {
		half := Vec{b.Size[0]/2 + 0.03, b.Size[1]/2 + 0.03, 0}
		add(b.Pose(), half.Scale(-1), half.Add(Vec{Z: b.Size[2]}))
	}
	for r := range w.Robots() {
		add(r.Base, Vec{-0.16, -0.1, 0}, Vec{0.3, 0.1, 0.72})
	}
	if len(points) == 0 {
		add(sim.Pose{}, Vec{-0.4, -0.4, 0}, Vec{0.4, 0.4, 0})
	}
	return points
}

// Overview returns the orbit that shows all of a world, in a picture whose width is aspect times its height.
func Overview(w sim.Snapshot, aspect float64) Orbit {
	points := framedPoints(w)
	if front, ok := frontOf(w); ok {
		// The view is from one side, so that a robot which faces the furniture does not hide it.
		return Orbit{Yaw: front + 0.62, Pitch: 0.56}.fit(points, aspect)
	}
	// Of a few three-quarter views, a later one wins only if it shows the scene clearly larger.
	var best Orbit
	for i, yaw := range [...]float64{-0.75, -0.4, -1.0} {
		view := Orbit{Yaw: yaw, Pitch: 0.52}
		if w.Scene().Floor {
			view.Pitch = 0.7
		}
		view = view.fit(points, aspect)
		if i == 0 || view.Distance < 0.93*best.Distance {
			best = view
		}
	}
	return best
}

// frontOf returns the direction toward which the scene's shelves and cupboards open, on the whole, if there is one.
func frontOf(w sim.Snapshot) (yaw float64, ok bool) {
	var sum Vec
	for b := range w.Bodies() {
		if b.Shape == sim.Cubby {
			sum = sum.Sub(At(Vec{}, b.Yaw).X)
		}
	}
	return math.Atan2(sum.Y, sum.X), sum.Len() > 0.1
}
