package explore

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Aspect is the way in which a thing has changed.
type Aspect int

// The aspects.
const (
	Place     Aspect = iota // what a body rests on, the zone that it is in, or the hand that holds it
	Pose                    // where it lies or how it is turned, in the same place
	Joint                   // its joint's value
	Prop                    // one of its Props
	Attribute               // whether an attribute lists it
)

// A body has moved if it is further off than these.
const (
	leastShift = 0.015 // metres
	leastTurn  = 0.1   // radians
	leastJoint = 0.002
)

// Change is one thing that some calls have done to the world.
type Change struct {
	Name   string // the body, or the attribute's value
	Aspect Aspect
	Key    string // the prop or the attribute
	// From and To are the places, or the prop's values. For an attribute they are "listed" or "".
	From, To string
	was, now sim.BodyState
}

// Changes returns what differs between two states of one scene.
func Changes(before, after scenario.View) []Change {
	var changes []Change
	for was := range before.World.Bodies() {
		now, ok := after.World.Body(was.Name)
		if !ok {
			continue
		}
		c := Change{Name: was.Name, was: was, now: now}
		if was.Joint.Kind != sim.NoJoint && math.Abs(was.JointValue-now.JointValue) > leastJoint {
			c.Aspect = Joint
			changes = append(changes, c)
		}
		if was.Free() && (was.Support != now.Support || was.HeldBy != now.HeldBy || moved(was, now)) {
			c.Aspect = Place
			c.From = placeOf(before, was)
			c.To = placeOf(after, now)
			if c.From == c.To {
				c.Aspect = Pose
			}
			if c.Aspect == Place || !rides(before, after, was) {
				changes = append(changes, c)
			}
		}
		if len(now.Props) > 0 {
			changes = append(changes, propChanges(before, after, now)...)
		}
	}
	return append(changes, attributeChanges(before.Attributes, after.Attributes)...)
}

func moved(was, now sim.BodyState) bool {
	return was.Pos.Sub(now.Pos).Len() > leastShift || math.Abs(math.Remainder(was.Yaw-now.Yaw, 2*math.Pi)) > leastTurn
}

// rides reports whether a body has only gone along with the hand or the body that carries it.
func rides(before, after scenario.View, b sim.BodyState) bool {
	was, ok := before.World.Body(b.Support)
	now, _ := after.World.Body(b.Support)
	return b.HeldBy != "" || ok && moved(was, now)
}

func placeOf(v scenario.View, b sim.BodyState) string {
	if b.HeldBy != "" {
		return "the hand of " + b.HeldBy
	}
	if b.Support == sim.TableName {
		for zone := range v.World.Bodies() {
			if zone.Shape == sim.Zone && v.World.At(b.Name, zone.Name) {
				return zone.Name
			}
		}
	}
	return b.Support
}

func propChanges(before, after scenario.View, b sim.BodyState) []Change {
	var changes []Change
	for _, key := range slices.Sorted(maps.Keys(b.Props)) {
		from := before.World.Prop(b.Name, key)
		to := after.World.Prop(b.Name, key)
		if from != to {
			changes = append(changes, Change{Name: b.Name, Aspect: Prop, Key: key, From: from, To: to})
		}
	}
	return changes
}

const listed = "listed"

func attributeChanges(before, after scenario.Attributes) []Change {
	if maps.EqualFunc(before, after, slices.Equal) {
		return nil
	}
	var changes []Change
	for _, key := range after.Keys() {
		for _, value := range slices.Concat(before[key], after[key]) {
			if !before.Has(key, value) {
				changes = append(changes, Change{Name: value, Aspect: Attribute, Key: key, To: listed})
			} else if !after.Has(key, value) {
				changes = append(changes, Change{Name: value, Aspect: Attribute, Key: key, From: listed})
			}
		}
	}
	return changes
}

// Holds reports whether the thing is, in v, as the change left it.
func (c Change) Holds(v scenario.View) bool { return c.is(v, c.To, c.now) }

// Undone reports whether the thing is, in v, as it was before the change.
func (c Change) Undone(v scenario.View) bool { return c.is(v, c.From, c.was) }

func (c Change) is(v scenario.View, value string, state sim.BodyState) bool {
	b, ok := v.World.Body(c.Name)
	switch c.Aspect {
	case Place:
		return ok && placeOf(v, b) == value
	case Pose:
		return ok && !moved(state, b)
	case Joint:
		return math.Abs(state.JointValue-b.JointValue) <= leastJoint
	case Prop:
		return v.World.Prop(c.Name, c.Key) == value
	}
	return v.Attributes.Has(c.Key, c.Name) == (value == listed)
}

// Same reports whether two lists of changes from one state come to the same world. The cell that a body takes in its place does not count.
func Same(changes []Change, other []Change, otherEnd scenario.View) bool {
	return len(changes) == len(other) && !slices.ContainsFunc(changes, func(c Change) bool { return !c.Holds(otherEnd) })
}

// Touches reports whether one of the changes is to one of the names.
func Touches(changes []Change, names ...string) bool {
	return slices.ContainsFunc(changes, func(c Change) bool { return slices.Contains(names, c.Name) })
}

// String says how the change leaves the thing.
func (c Change) String() string {
	switch c.Aspect {
	case Place:
		return c.Name + " at " + c.To
	case Pose:
		return c.Name + " moved"
	case Joint:
		return fmt.Sprintf("the joint of %s at %.3f", c.Name, c.now.JointValue)
	case Prop:
		return fmt.Sprintf("the %s of %s at %q", c.Key, c.Name, c.To)
	}
	if c.To == listed {
		return c.Name + " in " + c.Key
	}
	return c.Name + " out of " + c.Key
}
