package kit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Push is the plan that slides a body to the middle of a mark, which is a Zone, with closed fingers. It logs the body with the mark.
// It pushes in one straight line if it can, and otherwise in two. What lies on the body goes with it.
func Push(v scenario.View, body, mark string) (scenario.Plan, error) {
	from := begin(v)
	b, isBody := v.World.Body(body)
	m, isMark := v.World.Body(mark)
	switch {
	case !isBody || !b.Free():
		return scenario.Plan{}, fmt.Errorf("there is nothing named %s to push", body)
	case !isMark || m.Shape != sim.Zone:
		return scenario.Plan{}, fmt.Errorf("there is no mark named %s to push it to", mark)
	case v.Holding() != "":
		return scenario.Plan{}, errors.New("the gripper is full: it holds " + v.Holding())
	case b.HeldBy != "" || slices.Contains(v.Reserved, body):
		return scenario.Plan{}, errors.New("another robot has " + body)
	case m.Pos[2] > b.Pos[2]+0.001:
		return scenario.Plan{}, fmt.Errorf("%s lies %s higher than %s, which cannot be pushed up", mark, sim.Length(m.Pos[2]-b.Pos[2]), body)
	}
	goal := sim.Vec{m.Pos[0], m.Pos[1], b.Pos[2]}
	way := goal.Sub(b.Pos)
	if way.Len() < pushedEnough && v.World.At(body, mark) {
		return scenario.Plan{}, fmt.Errorf("%s is at %s already", body, mark)
	}
	if err := errors.Join(from.checkReach(body, b.Pos), from.checkReach(mark, goal)); err != nil {
		return scenario.Plan{}, err
	}
	what := body + " cannot be pushed to " + mark
	refusal := checkLane(v.World, b, b.Pos, goal)
	if refusal != nil {
		refusal = fmt.Errorf("%s: %w", what, refusal)
	} else {
		var direct trials
		if after, ok := slide(from, body, goal, &direct); ok {
			return after.plan(body, verifyAt(body, mark)), nil
		}
		refusal = direct.refusal(what)
	}
	if after, ok := slideRound(from, b, goal); ok {
		return after.plan(body, verifyAt(body, mark)), nil
	}
	return scenario.Plan{}, refusal
}

// slideRound finds a way to push a body to a goal in two straight lines.
func slideRound(from progress, b sim.BodyState, goal sim.Vec) (progress, bool) {
	way := goal.Sub(b.Pos)
	var t trials
	for _, turn := range []float64{30, -30, 50, -50, 65, -65} {
		corner := b.Pos.Add(along(yawOf(way)+turn*degree, way.Len()/2/math.Cos(turn*degree)))
		if checkLane(from.world, b, b.Pos, corner) != nil || checkLane(from.world, b, corner, goal) != nil {
			continue
		}
		t.costly /= 2 // Each further corner gets fewer tries.
		after, ok := slide(from, b.Name, corner, &t)
		if ok {
			after, ok = slide(after, b.Name, goal, &t)
		}
		if ok {
			return after, true
		}
	}
	return from, false
}

// pushedEnough is how near to its goal a pushed body must come.
const pushedEnough = 0.004

// slide finds a way to push a body in a straight line to a goal.
func slide(from progress, body string, goal sim.Vec, t *trials) (progress, bool) {
	const runUp, fingerHalf, backOff = 0.035, 0.009, 0.012
	b := from.body(body)
	yaw := yawOf(goal.Sub(b.Pos))
	lo, _ := outline(b.Body, b.Yaw-yaw)
	// The fingers go low on a flat body, and high on a tall one, so that the palm passes over it.
	height := rise(max(lowestHold, b.Size[2]-0.03, min(b.Floor(), b.Size[2]/3)+sim.Fingertip/2))
	start := b.Pos.Add(along(yaw, lo[0]-runUp)).Add(height)
	for _, hand := range []struct{ turn, pitch float64 }{{0, 0}, {90, 0}, {0, 35}, {45, 35}, {-45, 35}, {0, 60}, {90, 35}, {-90, 35}, {180, 35}} {
		lift := rise(0.004 * math.Sin(hand.pitch*degree)) // A tilted fingertip's corner hangs lower.
		end := goal.Add(along(yaw, lo[0]-fingerHalf)).Add(height)
		// Which part of the hand touches is hard to foretell, so a second try makes up for the first one's miss.
		for range 2 {
			var miss sim.Vec
			arrived := func(after progress) error {
				miss = goal.Sub(after.body(body).Pos)
				miss[2] = 0
				if miss.Len() > pushedEnough {
					return errors.New("it would stop " + sim.Length(miss.Len()) + " from there")
				}
				return nil
			}
			motion := sim.Motion{
				sim.Open(0), sim.MoveTo(start.Add(lift)).Facing(yaw + hand.turn*degree).Tilted(hand.pitch * degree),
				sim.LineTo(end.Add(lift)).Pushing(body), sim.LineTo(end.Add(lift).Sub(along(yaw, backOff))), sim.Wait(),
			}
			if after, ok := t.try(from, motion, arrived); ok {
				return after, true
			}
			if t.latestSteps >= 2 { // A push that fails on the way has cost many times what other failures do.
				t.costly += mostCostly / 4
			}
			if t.exhausted() {
				return from, false
			}
			if miss == (sim.Vec{}) {
				break
			}
			end = end.Add(miss)
		}
	}
	return from, false
}

// PushButton is the plan that presses a button along its joint, whichever way that faces, and logs its name.
// Unlike the motion of [Press], it tilts the hand where it must, and refuses with a reason.
func PushButton(v scenario.View, button string) (scenario.Plan, error) {
	const hover = 0.025
	from := begin(v)
	b, ok := v.World.Body(button)
	switch {
	case !ok || b.Joint.Kind != sim.Prismatic:
		return scenario.Plan{}, errors.New("there is no button named " + button)
	case v.Holding() != "":
		return scenario.Plan{}, errors.New("the gripper is full: it holds " + v.Holding())
	}
	travel := openValue(b.Joint)
	inward := jointAxis(b).Mul(math.Copysign(1, travel))
	face := carried(b, b.Center(), 0).Sub(inward.Mul(widthAlong(b, inward) / 2))
	facing := from.bearing(b.Pos)
	pitches := openPitches[:3]
	if math.Abs(inward[2]) < 0.7 {
		facing = yawOf(inward)
		pitches = []float64{70 * degree, 90 * degree, 50 * degree}
	}
	if err := from.checkReach(button, face); err != nil {
		return scenario.Plan{}, err
	}
	var t trials
	for _, pitch := range pitches {
		for _, aside := range asides {
			touching := face.Sub(inward.Mul(sim.Fingertip))
			before := touching.Sub(inward.Mul(hover))
			motion := sim.Motion{
				sim.Open(0), sim.MoveTo(before).Facing(facing + aside).Tilted(pitch),
				sim.LineTo(touching.Add(inward.Mul(0.85 * math.Abs(travel)))).UntilTouch(), sim.LineTo(before),
			}
			pressed := func(after progress) error {
				if now := after.body(button); !b.Joint.Sprung && now.JointValue/travel <= 0.5 || b.Joint.Sprung && len(after.moved) == 0 {
					return errors.New("the fingers would not push it far enough")
				}
				return nil
			}
			if after, ok := t.try(from, motion, pressed, button); ok {
				return after.plan(button, func(v scenario.View) scenario.Result {
					if now, _ := v.World.Body(button); !b.Joint.Sprung && now.JointValue/travel <= 0.5 {
						return scenario.Failure(button + " did not go down")
					}
					return scenario.Success(button + " was pressed").Logging(button)
				}), nil
			}
		}
	}
	return scenario.Plan{}, t.refusal(button + " cannot be pressed")
}
