package sim

import (
	"fmt"
	"math/rand/v2"
)

const (
	placementTries = 200
	placementGap   = 0.02 // room for a finger between free bodies
)

// place poses every body. Those with a pose of their own go first, so that scattered ones avoid them wherever they are listed.
// In a spatial world the scattered fixtures, with their doors, come next, and the scattered free bodies last.
func (w *World) place(r *rand.Rand) error {
	const ownPose, fixtures, rest = 0, 1, 2
	placed := make([]bool, len(w.bodies))
	for round := range rest + 1 {
		for i := range w.bodies {
			b := &w.scene.Bodies[i]
			parent := w.mounts[i].parent
			waits := b.Scatter.varies() || parent != none && !placed[parent]
			if placed[i] || round == ownPose && waits || round == fixtures && (!w.spatial() || w.extent[i].free) {
				continue
			}
			if err := w.scatter(i, placed, r); err != nil {
				return err
			}
			placed[i] = true
			if b.Joint.Kind != NoJoint {
				w.setJoint(i, b.Joint.Start)
			}
		}
	}
	return nil
}

func (w *World) scatter(i int, placed []bool, r *rand.Rand) error {
	b := &w.scene.Bodies[i]
	// The conversion keeps a fused multiply-add from changing a placement between platforms.
	spread := func(most float64) float64 { return float64(most * (r.Float64() - 0.5) * 2) }
	obstacle := none
	for try := range placementTries {
		pose := Pose{b.Pos, b.Yaw}
		if spots := b.Scatter.Spots; len(spots) > 0 && r == nil {
			pose.Pos = spots[try%len(spots)]
		} else if len(spots) > 0 {
			pose.Pos = spots[r.IntN(len(spots))]
		}
		if r != nil && b.Scatter.varies() {
			pose.Pos[0] += spread(b.Scatter.Jitter[0])
			pose.Pos[1] += spread(b.Scatter.Jitter[1])
			pose.Yaw += spread(b.Scatter.Spin)
		}
		w.mounts[i].rest = frameOf(pose)
		if w.spatial() {
			w.remount(i)
		} else {
			w.bodies[i].frame = w.origin(i).mul(w.mounts[i].rest)
		}
		if !b.Scatter.varies() || !w.extent[i].solid {
			return nil
		}
		obstacle = w.crowding(i, placed)
		if obstacle == none {
			return nil
		}
	}
	return fmt.Errorf("%s did not fit in %d tries (%s was last in its way): give its Scatter more room", b.Name, placementTries, w.scene.Bodies[obstacle].Name)
}

// crowding returns a placed body that leaves body i no room.
func (w *World) crowding(i int, placed []bool) int {
	if w.spatial() {
		return w.crowdingInSpace(i, placed)
	}
	var mine, theirs solid
	me := &w.bodies[i]
	w.solidOf(i, &mine)
	for j, ok := range placed {
		if !ok || !w.near(j, me.x, me.y, w.extent[i].radius+placementGap, me.z, me.z+w.extent[i].height) {
			continue
		}
		w.solidOf(j, &theirs)
		if mine.hits(&theirs, touch) || w.extent[j].free && theirs.n == 1 && mine.parts[0].shades(&theirs.parts[0], -placementGap) {
			return j
		}
	}
	return none
}

func (w *World) crowdingInSpace(i int, placed []bool) int {
	for j, ok := range placed {
		if !ok || !w.extent[j].solid || !w.placed[i].bounds.within(&w.placed[j].bounds, placementGap) {
			continue
		}
		// Free bodies that stand side by side leave room for a finger between them.
		mine := &w.bodies[i]
		theirs := &w.bodies[j]
		sideBySide := mine.z < theirs.z+w.scene.Bodies[j].Floor()-touch && theirs.z < mine.z+w.extent[i].height-touch
		for k := range w.forms[i].parts {
			part := w.forms[i].parts[k].in(&w.placed[i].at)
			p := probe{gap: placementGap}
			p.body(w, &part, j, &w.placed[j].at)
			if p.touching() || w.extent[j].free && sideBySide && p.gap < placementGap {
				return j
			}
		}
	}
	return none
}
