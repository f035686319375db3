package render

import "github.com/scenarios/scenarios/sim"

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
