package kit

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// workPlan takes a jointed part by a handle to the first of the values that it can. judge says whether it got there, and where it is.
func workPlan(v scenario.View, name string, part sim.BodyState, done string, values []float64, judge func(sim.BodyState) (bool, string)) (scenario.Plan, error) {
	from := begin(v)
	handles := handlesOf(v.World, part.Name)
	switch {
	case len(handles) == 0:
		return scenario.Plan{}, errors.New(part.Name + " has no handle")
	case slices.Contains(v.Reserved, part.Name):
		return scenario.Plan{}, errors.New("another robot has " + part.Name)
	case v.Holding() != "" && from.body(v.Holding()).Free():
		return scenario.Plan{}, errors.New("the gripper is full: it holds " + v.Holding())
	}
	if err := from.checkReach(handles[0].Name, handles[0].Center()); err != nil && len(handles) == 1 {
		return scenario.Plan{}, err
	}
	verify := func(v scenario.View) scenario.Result {
		now, _ := v.World.Body(part.Name)
		ok, where := judge(now)
		if !ok {
			return scenario.Failure(where)
		}
		return scenario.Success(where).Logging(name)
	}
	var first trials
	for i, value := range values {
		var t trials
		after, ok := work(from, part.Name, value, &t)
		// What one grasp cannot do, two may. That is no use if a loose body is in the way.
		if blocker := from.body(t.nearest.Obstacle); !ok && i == 0 && (blocker.Body == nil || !blocker.Free()) {
			after, ok = work(from, part.Name, (part.JointValue+value)/2, &trials{})
			if ok {
				after, ok = work(after, part.Name, value, &trials{})
			}
		}
		if ok {
			return after.plan(name, verify), nil
		}
		if i == 0 {
			first = t
		}
	}
	return scenario.Plan{}, first.refusal(part.Name + " cannot be " + done)
}

// handleHold is a way to hold a handle while its joint moves.
type handleHold struct {
	at       sim.Vec
	rotation mgl64.Quat
	gap      float64
	swivel   float64 // the share of the joint's turn by which the hand slips round the handle
	cost     float64
}

// work finds a way to grasp a handle of the part, take its joint to a value and let go.
func work(from progress, name string, value float64, t *trials) (progress, bool) {
	const backOff = 0.025
	part := from.body(name)
	var holds []handleHold
	for _, handle := range handlesOf(from.world, name) {
		if handle.Name == name && part.Joint.Kind != sim.Prismatic {
			holds = append(holds, knobHolds(from, part)...)
		} else {
			holds = append(holds, barHolds(from, part, handle)...)
		}
	}
	slices.SortStableFunc(holds, func(a, b handleHold) int { return cmp.Compare(a.cost, b.cost) })
	try := func(h handleHold) (progress, bool) {
		end, turned := h.after(part, value)
		motion := sim.Motion{
			sim.Open(h.gap), sim.MoveTo(h.at).Oriented(h.rotation), sim.Close(),
			sim.Work(value).Swivelling(h.swivel), sim.Open(h.gap + 0.004), sim.LineTo(end.Sub(turned.Rotate(sim.Vec{0, 0, backOff}))),
		}
		return t.try(from, motion, func(progress) error { return nil })
	}
	for _, h := range holds {
		// A look at the end pose alone rules out many holds, at a fraction of the cost.
		end, turned := h.after(part, value)
		if t.exhausted() || !from.world.ReachesPose(from.robot, end, turned) {
			continue
		}
		if after, ok := try(h); ok {
			return after, true
		}
	}
	if t.nearest.Err == nil && len(holds) > 0 {
		return try(holds[0]) // It will fail, and say by how much.
	}
	return from, false
}

// jointAxis returns the direction in the world along which a part slides, or about which it turns.
func jointAxis(part sim.BodyState) sim.Vec {
	if part.Joint.Kind == sim.Revolute {
		return part.Rotation().Rotate(rise(1))
	}
	return part.Rotation().Rotate(part.Joint.Axis)
}

// carried returns where a point of the part goes when the joint moves to a value.
func carried(part sim.BodyState, point sim.Vec, value float64) sim.Vec {
	by := value - part.JointValue
	if part.Joint.Kind == sim.Prismatic {
		return point.Add(jointAxis(part).Mul(by))
	}
	pivot := part.Point(part.Joint.Pivot)
	return pivot.Add(mgl64.QuatRotate(by, jointAxis(part)).Rotate(point.Sub(pivot)))
}

// after returns the hand's pose once the joint is at a value.
func (h handleHold) after(part sim.BodyState, value float64) (sim.Vec, mgl64.Quat) {
	if part.Joint.Kind == sim.Prismatic {
		return carried(part, h.at, value), h.rotation
	}
	return carried(part, h.at, value), mgl64.QuatRotate((value-part.JointValue)*(1-h.swivel), jointAxis(part)).Mul(h.rotation)
}

// handRotation returns the hand's rotation when its fingers point one way and part along another.
func handRotation(pointing, parting sim.Vec) mgl64.Quat {
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(parting.Cross(pointing), parting, pointing).Mat4())
}

// widthAlong returns a body's extent in a direction of the world.
func widthAlong(b sim.BodyState, direction sim.Vec) float64 {
	d := b.Rotation().Inverse().Rotate(direction)
	if isRound(b.Body) {
		return b.Size[0]*math.Hypot(d[0], d[1]) + b.Size[2]*math.Abs(d[2])
	}
	return b.Size[0]*math.Abs(d[0]) + b.Size[1]*math.Abs(d[1]) + b.Size[2]*math.Abs(d[2])
}

// knobHolds lists the holds on a knob: along its axis, from the side that faces up or toward the robot, at each twist of the hand.
// The hand may also lean, since a level hand is out of reach near the robot.
func knobHolds(from progress, knob sim.BodyState) (holds []handleHold) {
	const twists, deepest = 12, 0.012
	pointing := jointAxis(knob)
	if pointing.Dot(along(from.bearing(knob.Pos), 1).Sub(rise(2))) < 0 {
		pointing = pointing.Mul(-1)
	}
	length := widthAlong(knob, pointing)
	at := knob.Center().Add(pointing.Mul(min(deepest, length-lowestHold) - length/2))
	side := knob.Rotation().Rotate(sim.Vec{0, 1, 0})
	if math.Abs(side.Dot(pointing)) > 0.9 {
		side = knob.Rotation().Rotate(sim.Vec{1, 0, 0})
	}
	side = side.Sub(pointing.Mul(side.Dot(pointing))).Normalize()
	for twist := range twists {
		parting := mgl64.QuatRotate(2*math.Pi*float64(twist)/twists, pointing).Rotate(side)
		if width := widthAlong(knob, parting); width <= widestHeld {
			gap := min(width+fingerRoom, sim.MaxOpening)
			// The wrist has the most room either way when the fingers part toward the robot's right.
			cost := 100*width + parting.Dot(along(from.bearing(knob.Pos)+math.Pi/2, 1))
			for _, lean := range []float64{0, 25, -25, 45, -45} {
				leaning := mgl64.QuatRotate(lean*degree, parting).Rotate(pointing)
				holds = append(holds, handleHold{at: at, rotation: handRotation(leaning, parting), gap: gap, cost: cost + math.Abs(lean)/5})
			}
		}
	}
	return holds
}

// barHolds lists the holds on a handle. Each is laid out as it would be with the part shut, and then brought to where the part is now.
// So what opens a door is tried as early when it comes to shutting it.
func barHolds(from progress, part, handle sim.BodyState) (holds []handleHold) {
	longest := 0
	for i, size := range handle.Size {
		if size > handle.Size[longest] {
			longest = i
		}
	}
	var unit sim.Vec
	unit[longest] = 1
	bar := handle.Rotation().Rotate(unit)
	upright := math.Abs(bar[2]) > 0.9
	axis := jointAxis(part)
	shut := shutValue(part.Joint)
	atShut := carried(part, handle.Center(), shut)
	inward := atShut.Sub(carried(part, handle.Center(), shut+(openValue(part.Joint)-shut)/100)).Normalize()
	facing := yawOf(inward)
	pitches := []float64{60, 45, 75, 30, 90, 15, 0}
	if math.Abs(inward[2]) > 0.7 { // It is a lid.
		facing = from.bearing(atShut)
		pitches = []float64{0, 30, 60, 90}
	}
	swivels := []float64{0}
	shifts := []float64{0, 0.3, -0.3}
	hinged := part.Joint.Kind != sim.Prismatic
	switch {
	case hinged && math.Abs(bar.Dot(axis)) > 0.9999 && upright:
		swivels = []float64{0.7, 1, 0.4, 0}
	case hinged && math.Abs(bar.Dot(axis)) > 0.9999:
		swivels = []float64{1.35, 1, 1.6, 0.75, 0.4, 0}
	}
	if upright {
		bar = rise(1)
		shifts = []float64{0.28, 0}
	}
	for pitchRank, pitch := range pitches {
		for _, aside := range asides {
			for swivelRank, swivel := range swivels {
				pointing := fingers(facing+aside, pitch*degree)
				if hinged {
					pointing = mgl64.QuatRotate((part.JointValue-shut)*(1-swivel), axis).Rotate(pointing)
				}
				parting := bar.Cross(pointing)
				if parting.Len() < 0.3 {
					continue
				}
				parting = parting.Normalize()
				width := widthAlong(handle, parting)
				if width > widestHeld {
					continue
				}
				gap := min(width+fingerRoom, sim.MaxOpening)
				for shiftRank, shift := range shifts {
					at := handle.Center().Add(bar.Mul(shift * handle.Size[longest]))
					cost := float64(pitchRank+swivelRank+3*shiftRank) + 2*math.Abs(aside)
					for _, side := range []sim.Vec{parting, parting.Mul(-1)} {
						// The wrist is easiest when the fingers part toward the robot's right.
						twist := 0.5 * side.Dot(along(from.bearing(atShut)+math.Pi/2, 1))
						holds = append(holds, handleHold{at: at, rotation: handRotation(pointing, side), gap: gap, swivel: swivel, cost: cost + twist})
					}
				}
			}
		}
	}
	return holds
}
