package scenario

import (
	"errors"
	"fmt"

	"github.com/scenarios/scenarios/sim"
)

// Edit is a change that is made at once, with no motion: by a tool's Result, or on entry to a stage.
type Edit struct {
	kind             editKind
	name, key, value string
	pose             sim.Pose
	joint            float64
}

type editKind uint8

const (
	editAdd editKind = iota + 1
	editRemove
	editMove
	editRestore
	editJoint
	editProp
)

// AddValue lists a value in an attribute, for the rest of the episode.
func AddValue(attribute, value string) Edit { return Edit{kind: editAdd, key: attribute, value: value} }

// RemoveValue takes a value out of an attribute.
func RemoveValue(attribute, value string) Edit {
	return Edit{kind: editRemove, key: attribute, value: value}
}

// MoveBody puts a free body at a pose.
func MoveBody(body string, to sim.Pose) Edit { return Edit{kind: editMove, name: body, pose: to} }

// RestoreBody puts a free or jointed body back as it was at reset.
func RestoreBody(body string) Edit { return Edit{kind: editRestore, name: body} }

// SetJoint puts a body's joint at a value.
func SetJoint(body string, value float64) Edit {
	return Edit{kind: editJoint, name: body, joint: value}
}

// SetProp changes one of a body's Props.
func SetProp(body, key, value string) Edit {
	return Edit{kind: editProp, name: body, key: key, value: value}
}

// Entry returns what an attribute edit writes in the log. For any other edit it returns false.
// For the commands.
func (e Edit) Entry() (Entry, bool) {
	return Entry{Attribute: e.key, Value: e.value, Removed: e.kind == editRemove}, e.kind == editAdd || e.kind == editRemove
}

// Apply makes the edit, as the executor does. reset is the world as it was at reset.
// For the commands.
func (e Edit) Apply(w *sim.World, attributes Attributes, reset sim.Snapshot) error {
	switch e.kind {
	case editAdd, editRemove:
		if _, ok := attributes[e.key]; !ok {
			return fmt.Errorf("there is no attribute %q", e.key)
		}
		if e.kind == editAdd {
			attributes.Add(e.key, e.value)
		} else {
			attributes.Remove(e.key, e.value)
		}
		return nil
	case editMove:
		return w.Move(e.name, e.pose)
	case editRestore:
		b, ok := reset.Body(e.name)
		if ok && b.Joint.Kind != sim.NoJoint {
			return w.SetJoint(e.name, b.JointValue)
		}
		return w.Move(e.name, b.Pose())
	case editJoint:
		return w.SetJoint(e.name, e.joint)
	case editProp:
		return w.SetProp(e.name, e.key, e.value)
	}
	return errors.New("the edit is empty")
}
