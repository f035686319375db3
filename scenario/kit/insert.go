package kit

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Insert is the plan that puts a body in or on a place, wherever there is room: from above, or from the side if the place has a roof.
// It first takes the body, unless that is in the gripper already. It logs the body with the place.
// A door or drawer must have been opened before.
func Insert(v scenario.View, body, place string) (scenario.Plan, error) {
	return insert(v, body, place, nil)
}

// insert puts the body on one of the cells, or anywhere on the place if cells is nil.
func insert(v scenario.View, body, place string, cells []Cell) (scenario.Plan, error) {
	from := begin(v)
	inHand := v.Holding() == body && body != ""
	b := from.body(body)
	var err error
	if !inHand {
		b, err = checkTakeable(v, body)
	} else if !b.Free() {
		err = errors.New(body + " is a handle, and cannot be put anywhere")
	}
	if err != nil {
		return scenario.Plan{}, err
	}
	if err := checkPlace(v, b, place, cells == nil); err != nil {
		return scenario.Plan{}, err
	}
	starts := slices.Values([]progress{from})
	var taking, putting trials
	if !inHand {
		if err := checkGraspable(from, b); err != nil {
			return scenario.Plan{}, err
		}
		starts = grasps(from, b, &taking)
	}
	taken := false
	for holding := range starts {
		taken = true
		putting.costly /= 2 // Each further grasp gets fewer tries.
		after, cell, ok := setDown(holding, body, place, cells, &putting)
		if ok {
			plan := after.plan(body, verifyAt(body, place))
			plan.Reserves = append(plan.Reserves, cmp.Or(cell, place))
			return plan, nil
		}
	}
	switch {
	case !taken:
		return scenario.Plan{}, taking.refusal(body + " cannot be taken")
	case putting.nearest.Err == nil:
		return scenario.Plan{}, fmt.Errorf("%s has no room for %s: it holds %s", place, body, List(Without(v.World.Contents(place), body)))
	}
	return scenario.Plan{}, putting.refusal(body + " cannot be put at " + place)
}

// checkPlace refuses a place that is shut, too small or too far.
func checkPlace(v scenario.View, b sim.BodyState, place string, whole bool) error {
	p, ok := v.World.Body(place)
	switch {
	case !ok || place == b.Name:
		return fmt.Errorf("there is no place named %s", place)
	case !p.Upright():
		return fmt.Errorf("%s is tipped, so nothing can stand on it", place)
	case v.World.At(place, b.Name):
		return fmt.Errorf("%s lies on %s", place, b.Name)
	case whole && slices.Contains(v.Reserved, place):
		return errors.New("another robot is using " + place)
	}
	if err := checkNotShut(v.World, p); err != nil {
		return err
	}
	if over := b.Size[2] - (p.Size[2] - 2*sim.Wall); p.Shape == sim.Cubby && over > 0 {
		return fmt.Errorf("%s is too tall for %s, by %s", b.Name, place, sim.Length(over))
	}
	narrowest := b.Size[0]
	if !isRound(b.Body) {
		narrowest = min(b.Size[0], b.Size[1])
	}
	if over := narrowest - (min(p.Size[0], p.Size[1]) - 2*sim.Wall); p.Shape == sim.Container && over > 0 {
		return fmt.Errorf("%s is too wide for %s, by %s", b.Name, place, sim.Length(over))
	}
	from := begin(v)
	nearSide := along(from.bearing(p.Pos), max(p.Size[0], p.Size[1])/2)
	return from.checkReach(place, p.Pos.Add(rise(p.Floor()+b.Size[2])).Sub(nearSide))
}

// putWay is one way to set the held body down.
type putWay struct {
	cell       Cell    // where the body ends, and its yaw
	yaw, pitch float64 // of the hand
	roll       float64
	lift       float64 // under a roof, how high above the floor the body goes in
	feel       bool    // the hand goes down until something touches, and the body falls the rest of the way
	cost       float64
}

// setDown finds a way to put the held body at a place and let go. It returns the name of the cell that it used.
func setDown(from progress, body, place string, cells []Cell, t *trials) (after progress, cell string, ok bool) {
	const above = 0.001
	arm := from.arm()
	b := from.body(body)
	p := from.body(place)
	hang := local(arm.Hand, b.Pos) // where the body is, seen from the hand
	centred := math.Hypot(hang[0], hang[1]) < 0.002
	cubby, roofed := cubbyAround(from.world, p.Pos.Add(rise(p.Floor()+above)))
	arrived := func(after progress) error {
		if !after.world.At(body, place) {
			return errors.New("it would end up on " + cmp.Or(after.body(body).Support, "the hand"))
		}
		return nil
	}
	for w := range putWays(from, b, p, cells, centred) {
		if t.exhausted() {
			break
		}
		at := w.cell.Pos.Sub(sim.Pose{Yaw: w.yaw + w.roll}.Apply(hang)).Add(rise(above))
		goTo := func(at sim.Vec) sim.Step {
			step := sim.MoveTo(at).Facing(w.yaw).Tilted(w.pitch)
			if centred {
				return step
			}
			return step.Rolled(w.roll)
		}
		release := sim.Open(arm.Opening + fingerRoom)
		near := offBody(b.Body, at, w.yaw, w.pitch, arm.Opening < narrowGap)
		motion := sim.Motion{goTo(at), release, sim.Wait(), sim.LineTo(near)}
		switch {
		case w.feel:
			motion = sim.Motion{goTo(at).UntilTouch(), release, sim.Wait(), sim.Lift(0.035), sim.Wait()}
		case roofed:
			lifted := at.Add(rise(w.lift))
			_, far := outline(b.Body, w.cell.Yaw-cubby.Yaw)
			out := outside(cubby, w.cell.Pos, far[0]+0.01).Sub(w.cell.Pos)
			motion = sim.Motion{
				goTo(lifted.Add(out)), sim.LineTo(lifted), sim.LineTo(at),
				release, sim.Wait(), sim.LineTo(near), sim.LineTo(outside(cubby, near, 0.01)),
			}
		}
		if after, ok := t.try(from, motion, arrived); ok {
			return after, w.cell.Name, true
		}
	}
	return from, "", false
}

// putWays yields the ways to set the held body b down at p, the likeliest first.
func putWays(from progress, b, p sim.BodyState, cells []Cell, centred bool) iter.Seq[putWay] {
	const mostWays = 900
	turn := b.Yaw - from.arm().Hand.Yaw // the body's yaw, seen from the hand
	bearing := from.bearing(p.Pos)
	cubby, roofed := cubbyAround(from.world, p.Pos.Add(rise(p.Floor()+0.001)))
	facing := bearing
	pitches := openPitches
	if roofed {
		facing = cubby.Yaw
		pitches = roofedPitches
	}
	var hands []putWay
	for rank, pitch := range pitches {
		if pitch == 0 && !roofed {
			// From above, the body is set square to the place if it can be.
			for eighth := range 8 {
				yaw := p.Yaw - turn + float64(eighth)*math.Pi/4
				if !centred || between(yaw, bearing) <= math.Pi/2 {
					hands = append(hands, putWay{yaw: yaw, cost: between(yaw, bearing)/2 + 2*float64(eighth%2)})
				}
			}
			continue
		}
		for _, aside := range asides {
			yaw := facing + aside
			// A hand that is turned a little from the arm's own bearing reaches more.
			w := putWay{yaw: yaw, pitch: pitch, cost: float64(rank) + 2*math.Abs(aside) + 0.3*between(yaw, bearing)}
			if !roofed {
				w.cost += 4
			}
			hands = append(hands, w)
			if !centred {
				w.roll = math.Pi
				hands = append(hands, w)
			}
		}
	}
	slices.SortStableFunc(hands, byCost)
	others := neighbours(from.world, b, p)
	// A hand's own cost is the least that any of its ways can have, so its spots are worked out only when its turn may have come.
	return func(yield func(putWay) bool) {
		var waiting []putWay
		for range mostWays {
			for len(hands) > 0 && (len(waiting) == 0 || hands[0].cost < waiting[0].cost) {
				yaw := hands[0].yaw + hands[0].roll + turn
				spots := cells
				if cells == nil {
					spots = spotsOn(b, p, yaw, others)
				}
				for _, way := range hands[0].onto(spots, yaw, roofed) {
					at, _ := slices.BinarySearchFunc(waiting, way, byCost)
					waiting = slices.Insert(waiting, at, way)
				}
				hands = hands[1:]
			}
			if len(waiting) == 0 || !yield(waiting[0]) {
				return
			}
			waiting = waiting[1:]
		}
	}
}

func byCost(a, b putWay) int { return cmp.Compare(a.cost, b.cost) }

// onto returns the ways that bring the body, turned to yaw, onto each of the spots with this hand.
func (w putWay) onto(spots []Cell, yaw float64, roofed bool) (ways []putWay) {
	const bestSpots = 3
	for rank, spot := range spots {
		way := w
		way.cell = Cell{spot.Name, sim.Pose{Pos: spot.Pos, Yaw: yaw}}
		way.cost += 0.7 * float64(rank)
		way.lift = clearances[0]
		ways = append(ways, way)
		switch {
		case rank >= bestSpots:
		case roofed:
			way.lift = clearances[1]
			way.cost += 2
			ways = append(ways, way)
		case w.pitch == 0:
			way.feel = true
			way.cost += 8
			ways = append(ways, way)
		}
	}
	return ways
}

// neighbours returns the loose bodies that stand about as high as the floor of p, but for b and what lies on it.
func neighbours(world sim.Snapshot, b, p sim.BodyState) (found []sim.BodyState) {
	floor := p.Pos[2] + p.Floor()
	for other := range world.Bodies() {
		level := other.Pos[2] < floor+b.Size[2] && other.Top()[2] > floor+0.001
		if other.Free() && level && other.Name != b.Name && other.Name != p.Name && other.HeldBy == "" && !world.At(other.Name, b.Name) {
			found = append(found, other)
		}
	}
	return found
}

// spotsOn returns clear spots on p for body b, turned to yaw, the best first.
func spotsOn(b, p sim.BodyState, yaw float64, others []sim.BodyState) []Cell {
	const steps, mostSpots, edgeRoom, handRoom = 4, 10, 0.005, 0.13
	// The body's origin may lie between least and most, in the place's frame.
	lo, hi := outline(b.Body, yaw-p.Yaw)
	half := p.Size.Mul(0.5)
	if p.Hollow() {
		half = half.Sub(sim.Vec{sim.Wall + edgeRoom, sim.Wall + edgeRoom, 0})
	} else {
		lo, hi = outline(&sim.Body{Shape: b.Shape, Size: b.Size}, yaw-p.Yaw) // A Grip may stick out over the edge.
	}
	if isRound(p.Body) {
		half = sim.Vec{half[0], half[0], 0}.Mul(math.Sqrt2 / 2)
	}
	var least, most sim.Vec
	for i := range 2 {
		least[i] = -half[i] - lo[i]
		most[i] = half[i] - hi[i]
		if least[i] > most[i] {
			least[i] = 0
			most[i] = 0
		}
	}
	// The front of a cubby or a drawer is easier to reach than its middle.
	best := least.Add(most).Mul(0.5)
	if p.Shape == sim.Cubby {
		best[0] = min(least[0]+0.02, best[0])
	} else if p.Joint.Kind == sim.Prismatic {
		out := p.Joint.Axis.Mul(math.Copysign(1, p.JointValue))
		best = best.Add(sim.Vec{out[0] * (most[0] - least[0]), out[1] * (most[1] - least[1]), 0}.Mul(0.35))
	}
	points := []sim.Vec{best}
	for i := range steps + 1 {
		for j := range steps + 1 {
			point := sim.Vec{least[0] + (most[0]-least[0])*float64(i)/steps, least[1] + (most[1]-least[1])*float64(j)/steps, 0}
			if !slices.ContainsFunc(points, func(other sim.Vec) bool { return other.Sub(point).Len() < 0.012 }) {
				points = append(points, point)
			}
		}
	}
	for _, other := range others {
		at := local(p.Pose(), other.Pos)
		otherLo, otherHi := outline(other.Body, other.Yaw-p.Yaw)
		points = slices.DeleteFunc(points, func(point sim.Vec) bool {
			d := point.Sub(at)
			apart := func(i int) bool { return d[i]+lo[i] > otherHi[i]+edgeRoom || d[i]+hi[i] < otherLo[i]-edgeRoom }
			return !apart(0) && !apart(1)
		})
	}
	// A spot that leaves the hand room beside the others is worth some way from the best.
	cost := func(point sim.Vec) float64 {
		sum := point.Sub(best).Len()
		for _, other := range others {
			sum += 2 * max(0, handRoom-point.Sub(local(p.Pose(), other.Pos)).Vec2().Len())
		}
		return sum
	}
	slices.SortStableFunc(points, func(a, b sim.Vec) int { return cmp.Compare(cost(a), cost(b)) })
	spots := make([]Cell, min(len(points), mostSpots))
	for i := range spots {
		spots[i].Pos = p.Pose().Apply(points[i].Add(rise(p.Floor())))
	}
	return spots
}
