package render

import (
	"cmp"
	"math"
	"slices"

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
		if b.Look == sim.LookTiles { // A room's wall is a backdrop, and may run out of the picture.
			continue
		}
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
		return Orbit{Yaw: front, Pitch: 0.6}.fit(points, aspect)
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

// frontOf returns a direction from which to look into the scene's shelves and cupboards, if they open toward one on the whole.
// It lies to one side, so that a robot which faces them does not hide them.
func frontOf(w sim.Snapshot) (yaw float64, ok bool) {
	const aside = 0.25
	var sum Vec
	var openings []Vec
	for b := range w.Bodies() {
		if b.Shape == sim.Cubby {
			opening := At(Vec{}, b.Yaw).X.Scale(-1)
			sum = sum.Add(opening)
			openings = append(openings, opening)
		}
	}
	if sum.Len() < 0.1 {
		return 0, false
	}
	// Of the two sides, it takes the one from which the most averted cupboard is seen better.
	averted := slices.MinFunc(openings, func(a, b Vec) int { return cmp.Compare(a.Dot(sum), b.Dot(sum)) })
	return math.Atan2(sum.Y, sum.X) + math.Copysign(aside, sum.cross(averted).Z), true
}
