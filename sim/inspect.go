package sim

import (
	"iter"
	"math"
	"slices"
)

// inSpace returns the world itself if it is spatial, and otherwise a spatial copy.
func (w *World) inSpace() *World {
	if !w.spatial() {
		w = w.Clone()
		w.enterSpace()
	}
	return w
}

// Intrusion is a part of an arm that lies in something.
type Intrusion struct {
	Robot    string
	Part     string // such as "elbow", "wrist" or "hand"
	Obstacle string // a body, TableName or a robot, which may be the same one
	Depth    float64
}

// Intrusions yields each part of an arm, from shoulder to palm, that lies more than depth in something.
// It looks at the links whether or not the scene has FullContact, so it shows what a scene without that lets pass.
func (s Snapshot) Intrusions(depth float64) iter.Seq[Intrusion] {
	return func(yield func(Intrusion) bool) {
		w := s.w
		figures := w.figures()
		for arm := range figures {
			for k := 1; k <= piecePalm; k++ {
				for other, deep := range w.pieceOverlaps(figures, arm, k) {
					if deep > depth && !yield(Intrusion{w.scene.Robots[arm].Name, pieceNames[k], w.nameOf(other), deep}) {
						return
					}
				}
			}
		}
	}
}

// LinksInBodies yields those of [Snapshot.Intrusions] in which a part above the hand lies in a body. It is several times cheaper.
func (s Snapshot) LinksInBodies(depth float64) iter.Seq[Intrusion] {
	return func(yield func(Intrusion) bool) {
		w := s.w
		var solids figure
		for arm := range w.arms {
			solids.set(&w.arms[arm], &w.arms[arm].q)
			for k := 1; k < piecePalm; k++ {
				piece := &solids.pieces[k]
				box := piece.bounds()
				for i, deep := range w.bodiesAround(piece, &box) {
					if deep > depth && !yield(Intrusion{w.scene.Robots[arm].Name, pieceNames[k], w.nameOf(obstacle(i)), deep}) {
						return
					}
				}
			}
		}
	}
}

// figures returns the solids of every arm.
func (w *World) figures() []figure {
	figures := make([]figure, len(w.arms))
	for arm := range figures {
		figures[arm].set(&w.arms[arm], &w.arms[arm].q)
	}
	return figures
}

// mayMeet reports whether body i is near enough to a box to be worth an exact test.
func (w *World) mayMeet(i int, box *bounds) bool {
	if w.spatial() {
		return box.within(&w.placed[i].bounds, 0)
	}
	return w.near(i, box.centre.x, box.centre.y, box.half.x+box.half.y, box.centre.z-box.half.z, box.centre.z+box.half.z)
}

// pieceOverlaps yields all that piece k of an arm lies in, and how deep.
func (w *World) pieceOverlaps(figures []figure, arm, k int) iter.Seq2[obstacle, float64] {
	return func(yield func(obstacle, float64) bool) {
		piece := &figures[arm].pieces[k]
		box := piece.bounds()
		if box.centre.z < box.half.z && piece.lowest() < 0 && !yield(onTable, -piece.lowest()) {
			return
		}
		for i, deep := range w.bodiesAround(piece, &box) {
			isGrip := k >= pieceFinger && i == w.arms[arm].held
			if !isGrip && !yield(obstacle(i), deep) {
				return
			}
		}
		for other := range figures {
			theirs := figures[other].pieces[:]
			switch {
			case other == arm && k < pieceForearm:
				continue
			case other == arm:
				theirs = theirs[:pieceShoulder+1]
			}
			for j := range theirs {
				if piece.hits(&theirs[j]) && !yield(armObstacle(other), piece.depth(&theirs[j])) {
					return
				}
			}
		}
	}
}

// bodiesAround yields each body that a solid lies in, and how deep. The box is the solid's bounds.
func (w *World) bodiesAround(c *convex, box *bounds) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i := range w.bodies {
			if !w.mayMeet(i, box) {
				continue
			}
			if deep := w.depthIn(c, i); deep > 0 && !yield(i, deep) {
				return
			}
		}
	}
}

// depthIn returns how deep a solid lies in body i.
func (w *World) depthIn(c *convex, i int) (deepest float64) {
	if !w.extent[i].solid {
		return 0
	}
	w.buildForms()
	at := rigidOf(w.bodies[i].frame)
	if w.spatial() {
		at = w.placed[i].at
	}
	for k := range w.forms[i].parts {
		if part := w.forms[i].parts[k].in(&at); c.hits(&part) {
			deepest = max(deepest, c.depth(&part))
		}
	}
	return deepest
}

// overlapsInSpace is [Snapshot.Overlaps] for a spatial world.
func (w *World) overlapsInSpace(depth float64, yield func(string, string) bool) {
	for i := range w.bodies {
		name := w.scene.Bodies[i].Name
		if w.extent[i].free && w.bodies[i].z < -depth && !yield(name, TableName) {
			return
		}
		for j := range w.bodies {
			// Each pair that could both move is reported once.
			if !w.mustAvoid(i, j) || j < i && w.mustAvoid(j, i) || !w.placed[i].bounds.within(&w.placed[j].bounds, 0) {
				continue
			}
			liesIn := func(part convex) bool {
				part = part.in(&w.placed[i].at)
				return w.depthIn(&part, j) > depth
			}
			if slices.ContainsFunc(w.forms[i].parts, liesIn) && !yield(name, w.scene.Bodies[j].Name) {
				return
			}
		}
	}
	figures := w.figures()
	for arm := range figures {
		var reported []obstacle
		for k := w.firstMovingPiece(); k < pieces; k++ {
			for other, deep := range w.pieceOverlaps(figures, arm, k) {
				if deep <= depth || slices.Contains(reported, other) || other < onTable && !w.scene.FullContact {
					continue
				}
				reported = append(reported, other)
				if !yield(w.nameOf(other), w.scene.Robots[arm].Name) {
					return
				}
			}
		}
	}
}

// mustAvoid reports whether body i can move, and may not pass through body j when it does.
func (w *World) mustAvoid(i, j int) bool {
	if i == j || !w.extent[i].solid {
		return false
	}
	part := w.mounts[i].part
	return w.extent[i].free || part != none && !w.descends(j, part) && !w.descends(part, j) && !w.passesThrough(part, j)
}

// ShutIn returns the door, drawer or lid that shuts a body in, or "" if there is a way out.
// A body is shut in when, seen from its middle, every direction ends on the table or on a body that is not free, and one of those has a joint.
func (s Snapshot) ShutIn(body string) string {
	const rays, length, girth = 96, 1.0, 0.008 // A ray is too thick to pass through a crack.
	i, ok := s.find(body)
	if !ok || !slices.ContainsFunc(s.w.mounts, func(m mount) bool { return m.part != none }) {
		return ""
	}
	w := s.w.inSpace()
	centre := w.placed[i].bounds.centre
	seen := make([]int, len(w.bodies)) // how many rays meet each jointed part
	for k := range rays {
		// The directions lie on a spiral that covers the sphere evenly.
		height := 1 - (2*float64(k)+1)/rays
		sin, cos := math.Sincos(float64(k) * math.Pi * (3 - math.Sqrt(5)))
		along := v3{cos, sin, 0}.scale(math.Sqrt(1 - height*height)).add(v3{z: height})
		across := v3{-sin, cos, 0}
		const start = 2 * girth
		at := rigid{centre.add(along.scale(start + length/2)), across, along.cross(across), along}
		ray := convex{at: at, half: v3{girth, girth, length / 2}}
		box := ray.bounds()
		stopped := ray.lowest() < 0
		for j := range w.bodies {
			if w.extent[j].free || !w.extent[j].solid || !box.within(&w.placed[j].bounds, 0) {
				continue
			}
			p := contactProbe()
			p.body(w, &ray, j, &w.placed[j].at)
			stopped = stopped || p.touching()
			if part := w.mounts[j].part; p.touching() && part != none {
				seen[part]++
			}
		}
		if !stopped {
			return ""
		}
	}
	most := slices.Max(seen)
	if most == 0 {
		return ""
	}
	return w.scene.Bodies[slices.Index(seen, most)].Name
}
