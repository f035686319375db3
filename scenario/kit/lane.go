package kit

import (
	"fmt"
	"math"

	"github.com/scenarios/scenarios/sim"
)

// checkLane refuses to slide a body between two points if it would surely run into another.
// It takes each body to be no larger than its solid core, so a lane that it lets pass must still be rehearsed.
func checkLane(world sim.Snapshot, b sim.BodyState, from, to sim.Vec) error {
	const stride, slack = 0.01, 0.002
	radius := coreRadius(b.Body)
	steps := int(to.Sub(from).Len()/stride) + 1
	for other := range world.Bodies() {
		top := other.Pos[2] + other.Floor()
		level := other.Pos[2] < from[2]+b.Floor()-slack && top > from[2]+slack
		if !level || other.Name == b.Name || other.Shape == sim.Zone || !other.Upright() || world.At(other.Name, b.Name) {
			continue
		}
		deepest := 0.0
		for i := range steps + 1 {
			point := from.Add(to.Sub(from).Mul(float64(i) / float64(steps)))
			deepest = max(deepest, radius-distanceToCore(other, point))
		}
		if deepest > slack {
			return fmt.Errorf("%s is in the way, by %s", other.Name, sim.Length(deepest))
		}
	}
	return nil
}

// coreRadius returns the radius of an upright cylinder that a body fills near its bottom. A bowl or a ball is narrow there.
func coreRadius(b *sim.Body) float64 {
	switch b.Shape {
	case sim.Bowl, sim.Sphere:
		return b.Size[0] / 4
	case sim.Cylinder:
		return b.Size[0] / 2
	}
	return min(b.Size[0], b.Size[1]) / 2
}

// distanceToCore returns the level distance from a point to a body's core, which is negative inside it.
func distanceToCore(b sim.BodyState, point sim.Vec) float64 {
	at := local(b.Pose(), point)
	if isRound(b.Body) {
		return at.Vec2().Len() - coreRadius(b.Body)
	}
	x := math.Abs(at[0]) - b.Size[0]/2
	y := math.Abs(at[1]) - b.Size[1]/2
	return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0)
}
