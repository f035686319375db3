package kit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

const (
	fingerRoom = 0.012 // how much wider than a body the fingers open
	gripDepth  = 0.018 // how far below a body's top it is held, at the most
	liftHeight = 0.08
)

// grip is how a hand holds a body: the height of the tool centre point over the body's bottom, the hand's turn from the body's, and the gap.
type grip struct{ height, turn, width float64 }

// findGrip chooses across which sides to hold a body, so that the hand has room.
func findGrip(v scenario.View, name string) (sim.BodyState, grip, error) {
	b, err := checkTakeable(v, name)
	if err != nil {
		return b, grip{}, err
	}
	height := max(b.Size[2]/2, b.Size[2]-gripDepth, sim.Fingertip+0.001)
	if !v.World.Reaches(v.Robot, b.Pos.Add(sim.Vec{0, 0, height})) {
		return b, grip{}, errors.New(name + " is out of reach for " + v.Robot)
	}
	grips := []grip{{height, 0, b.Size[1]}, {height, math.Pi / 2, b.Size[0]}}
	if b.Shape == sim.Cylinder || b.Shape == sim.Sphere {
		grips = []grip{{height, 0, b.Size[0]}, {height, math.Pi / 2, b.Size[0]}, {height, math.Pi / 4, b.Size[0]}, {height, -math.Pi / 4, b.Size[0]}}
	}
	err = errors.New(name + " is too wide for the gripper")
	for _, g := range grips {
		if g.width >= sim.MaxOpening {
			continue
		}
		hand := sim.Pose{Pos: b.Pos.Add(sim.Vec{0, 0, height}), Yaw: b.Yaw + g.turn}
		// A robot's hand may be gone by the time that this one comes.
		obstacle := v.World.Obstacle(v.Robot, hand, min(g.width+fingerRoom, sim.MaxOpening))
		if _, isRobot := v.World.Robot(obstacle); obstacle == "" || isRobot {
			return b, g, nil
		}
		err = errors.New("the hand has no room at " + name + ": " + obstacle + " is in the way")
	}
	return b, grip{}, err
}

func (g grip) take(b sim.BodyState) sim.Motion {
	return sim.Motion{sim.Open(g.width + fingerRoom), sim.MoveTo(b.Pos.Add(sim.Vec{0, 0, g.height})).Facing(b.Yaw + g.turn), sim.Close(), sim.Lift(liftHeight)}
}

// put lowers the body until it or the hand touches, and lets go. In a narrow container it falls the rest of the way.
func (g grip) put(at sim.Pose) sim.Motion {
	return sim.Motion{sim.MoveTo(at.Pos.Add(sim.Vec{0, 0, g.height + 0.001})).Facing(at.Yaw + g.turn).UntilTouch(), sim.Open(g.width + fingerRoom), sim.Lift(liftHeight), sim.Wait()}
}

// Take is the plan that grasps a body and lifts it. It refuses with a full gripper, and a body that is out of reach or hemmed in.
// In a [sim.Scene.Spatial] scene it also takes a body by its rim or Grips, and from under a roof.
func Take(v scenario.View, body string) (scenario.Plan, error) {
	if v.World.Spatial() {
		return takeInSpace(v, body)
	}
	b, g, err := findGrip(v, body)
	if err != nil {
		return scenario.Plan{}, err
	}
	return scenario.Plan{Motion: g.take(b), Target: body, Moves: []string{body}, Reserves: []string{body}, Verify: verifyTaken(body)}, nil
}

func verifyTaken(body string) func(scenario.View) scenario.Result {
	return func(v scenario.View) scenario.Result {
		if v.Holding() != body {
			return scenario.Failure("the grasp missed " + body)
		}
		return scenario.Success(body + " is in the gripper").Logging(body)
	}
}

func verifyAt(body, place string) func(scenario.View) scenario.Result {
	return func(v scenario.View) scenario.Result {
		if !v.World.At(body, place) {
			return scenario.Failure(Whereabouts(v, body, place))
		}
		return scenario.Success(Whereabouts(v, body, place)).Logging(body, place)
	}
}

// Put is the plan that sets the held body down on a free cell of a place, and logs the body with the place.
// With the zero Grid it sets it down on the middle of the place, on top of whatever is there.
// In a [sim.Scene.Spatial] scene it comes in as [Insert] does, and the zero Grid stands for any clear spot.
func Put(v scenario.View, place string, grid Grid) (scenario.Plan, error) {
	robot, _ := v.World.Robot(v.Robot)
	b, ok := v.World.Body(robot.Holding)
	if !ok {
		return scenario.Plan{}, errors.New("the gripper is empty")
	}
	if v.World.Spatial() {
		plan, err := insertOnGrid(v, b.Name, place, grid)
		plan.Target = ""
		return plan, err
	}
	return release(v, nil, b, grip{robot.Hand.Pos[2] - b.Pos[2], robot.Hand.Yaw - b.Yaw, robot.Opening}, place, grid)
}

// Carry is [Take] and [Put] in one plan.
func Carry(v scenario.View, body, place string, grid Grid) (scenario.Plan, error) {
	if v.World.Spatial() {
		return insertOnGrid(v, body, place, grid)
	}
	b, g, err := findGrip(v, body)
	if err != nil {
		return scenario.Plan{}, err
	}
	plan, err := release(v, g.take(b), b, g, place, grid)
	plan.Target = body
	return plan, err
}

func release(v scenario.View, before sim.Motion, b sim.BodyState, g grip, place string, grid Grid) (scenario.Plan, error) {
	cell, err := findCell(v, b, g, place, grid)
	if err != nil {
		return scenario.Plan{}, err
	}
	motion := slices.Concat(before, g.put(cell.Pose))
	return scenario.Plan{Motion: motion, Moves: []string{b.Name}, Reserves: []string{b.Name, cell.Name}, Verify: verifyAt(b.Name, place)}, nil
}

func insertOnGrid(v scenario.View, body, place string, grid Grid) (scenario.Plan, error) {
	if grid == (Grid{}) {
		return Insert(v, body, place)
	}
	// The list is not nil even when it is empty, so that a full place is refused as such.
	return insert(v, body, place, append([]Cell{}, grid.Free(v, place, body)...))
}

func findCell(v scenario.View, b sim.BodyState, g grip, place string, grid Grid) (Cell, error) {
	if _, ok := v.World.Body(place); !ok || place == b.Name {
		return Cell{}, fmt.Errorf("there is no place named %s", place)
	}
	cells := grid.Free(v, place, b.Name)
	if grid == (Grid{}) {
		cells = grid.cells(v, place)
	}
	if len(cells) == 0 {
		return Cell{}, errors.New(place + " is full")
	}
	for _, cell := range cells {
		if v.World.Reaches(v.Robot, cell.Pos.Add(sim.Vec{0, 0, g.height + 0.001})) {
			return cell, nil
		}
	}
	return Cell{}, errors.New(place + " is out of reach for " + v.Robot)
}
