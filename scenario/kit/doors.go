package kit

import (
	"errors"
	"fmt"
	"math"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// A door or drawer is shut within these of joint value 0, and open from this part of its travel.
const (
	shutLength = 0.005
	shutAngle  = 0.02
	openEnough = 2.0 / 3
)

// movingPart returns the body with this name if it has a joint, and otherwise its door: its largest jointed child that is no button.
func movingPart(world sim.Snapshot, name string) (sim.BodyState, error) {
	whole, ok := world.Body(name)
	switch {
	case !ok:
		return whole, errors.New("there is nothing named " + name)
	case whole.Joint.Kind != sim.NoJoint:
		return whole, nil
	}
	var found sim.BodyState
	largest := 0.0
	for b := range world.Bodies() {
		if b.Parent != name || b.Joint.Kind == sim.NoJoint || b.Handle || b.Size.Len() <= largest {
			continue
		}
		if b.Size.Len() > whole.Size.Len()/2 || len(handlesOf(world, b.Name)) > 0 {
			found = b
			largest = b.Size.Len()
		}
	}
	if largest == 0 {
		return whole, errors.New(name + " has no door, drawer or knob")
	}
	return found, nil
}

// handlesOf returns the handles that move a jointed body.
func handlesOf(world sim.Snapshot, part string) (handles []sim.BodyState) {
	for b := range world.Bodies() {
		if !b.Handle {
			continue
		}
		owner := b
		for owner.Joint.Kind == sim.NoJoint {
			owner, _ = world.Body(owner.Parent)
		}
		if owner.Name == part {
			handles = append(handles, b)
		}
	}
	return handles
}

// shutValue and openValue return the ends of a joint's range that are nearest to 0, and farthest from it.
func shutValue(j sim.Joint) float64 { return min(max(0, j.Min), j.Max) }

func openValue(j sim.Joint) float64 {
	if -j.Min > j.Max {
		return j.Min
	}
	return j.Max
}

// slack returns how near to a value a joint must be to count as there.
func slack(j sim.Joint) float64 {
	if j.Kind == sim.Prismatic {
		return shutLength
	}
	return shutAngle
}

func isShut(part sim.BodyState) bool {
	return math.Abs(part.JointValue-shutValue(part.Joint)) < slack(part.Joint)
}

func isOpen(part sim.BodyState) bool {
	shut := shutValue(part.Joint)
	return (part.JointValue-shut)/(openValue(part.Joint)-shut) >= openEnough
}

// amount writes a distance along a joint.
func amount(j sim.Joint, value float64) string {
	if j.Kind == sim.Prismatic {
		return sim.Length(math.Abs(value))
	}
	return fmt.Sprintf("%.0f degrees", value/degree+0)
}

// howOpen says in one sentence how far open a door or drawer is.
func howOpen(part sim.BodyState) string {
	if isShut(part) {
		return part.Name + " is shut"
	}
	shut := shutValue(part.Joint)
	now := math.Abs(part.JointValue - shut)
	most := math.Abs(openValue(part.Joint) - shut)
	if most-now < slack(part.Joint) {
		return part.Name + " is wide open"
	}
	return part.Name + " is open by " + amount(part.Joint, now) + ", of " + amount(part.Joint, most)
}

// checkNotShut refuses a place that is a shut drawer in its case, or is hollow and has a shut door or lid.
func checkNotShut(world sim.Snapshot, place sim.BodyState) error {
	parent, hasParent := world.Body(place.Parent)
	isDrawer := place.Joint.Kind == sim.Prismatic && place.Hollow() && hasParent && parent.Shape == sim.Cubby
	hasDoor := place.Hollow() && place.Joint.Kind == sim.NoJoint
	if !isDrawer && !hasDoor {
		return nil
	}
	if part, err := movingPart(world, place.Name); err == nil && isShut(part) {
		return errors.New(howOpen(part))
	}
	return nil
}

// IsOpen reports whether a drawer or door is open by two thirds of its travel or more.
// Here and in the plans and goals for doors, a fixture's name stands for its door.
func IsOpen(v scenario.View, name string) bool {
	part, err := movingPart(v.World, name)
	return err == nil && isOpen(part)
}

// IsShut reports whether a drawer is within 5 mm of shut, or a door within about a degree.
func IsShut(v scenario.View, name string) bool {
	part, err := movingPart(v.World, name)
	return err == nil && isShut(part)
}

// Opened is met while [IsOpen] holds.
func Opened(name string) scenario.Goal { return doorGoal("Opened", name, isOpen) }

// Closed is met while [IsShut] holds.
func Closed(name string) scenario.Goal { return doorGoal("Closed", name, isShut) }

func doorGoal(goal, name string, met func(sim.BodyState) bool) scenario.Goal {
	return scenario.NewGoal(goal, scenario.Roles{Subjects: []string{name}}, func(v scenario.View) scenario.Verdict {
		part, err := movingPart(v.World, name)
		if err != nil {
			return scenario.Failed(err.Error())
		}
		return verdict(met(part), howOpen(part))
	})
}

// Open is the plan that pulls a drawer or door open by its handle, and logs the name.
// It opens it all the way if it can, and otherwise as far as [IsOpen] needs.
func Open(v scenario.View, name string) (scenario.Plan, error) {
	part, err := movingPart(v.World, name)
	if err != nil {
		return scenario.Plan{}, err
	}
	shut := shutValue(part.Joint)
	open := openValue(part.Joint)
	var values []float64
	for _, share := range []float64{1, 0.85, 0.7} {
		if value := shut + share*(open-shut); math.Abs(value-shut) > math.Abs(part.JointValue-shut)+slack(part.Joint) {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return scenario.Plan{}, errors.New(part.Name + " is open already")
	}
	return workPlan(v, name, part, "opened", values, func(now sim.BodyState) (bool, string) { return isOpen(now), howOpen(now) })
}

// Shut is the plan that shuts a drawer or door by its handle, and logs the name.
func Shut(v scenario.View, name string) (scenario.Plan, error) {
	part, err := movingPart(v.World, name)
	if err != nil {
		return scenario.Plan{}, err
	}
	if isShut(part) {
		return scenario.Plan{}, errors.New(part.Name + " is shut already")
	}
	values := []float64{shutValue(part.Joint)}
	return workPlan(v, name, part, "shut", values, func(now sim.BodyState) (bool, string) { return isShut(now), howOpen(now) })
}

// Turn is the plan that turns a knob to an angle, in radians, and logs the name. It can also take any door or drawer to a joint value.
// The name of a [Hob] stands for its knob.
func Turn(v scenario.View, name string, value float64) (scenario.Plan, error) {
	part, err := movingPart(v.World, name)
	if _, isHob := v.World.Body(name + "_knob"); isHob && err != nil {
		part, err = movingPart(v.World, name+"_knob")
	}
	if err != nil {
		return scenario.Plan{}, err
	}
	j := part.Joint
	if inRange := value >= j.Min && value <= j.Max; !inRange {
		return scenario.Plan{}, fmt.Errorf("%s goes from %s to %s, and not to %s", part.Name, amount(j, j.Min), amount(j, j.Max), amount(j, value))
	}
	there := func(now sim.BodyState) (bool, string) {
		return math.Abs(now.JointValue-value) < slack(j), now.Name + " is at " + amount(j, now.JointValue)
	}
	if already, where := there(part); already {
		return scenario.Plan{}, errors.New(where + " already")
	}
	return workPlan(v, name, part, "turned", []float64{value}, there)
}
