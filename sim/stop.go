package sim

import "fmt"

// stop is the error of a motion that could not go on in a spatial world.
type stop struct {
	text     string
	obstacle string  // empty if it was a matter of reach
	miss     float64 // by how much, in metres
	posture  bool    // another posture of the arm might have done better
}

// unknownMiss is the miss of a failure that has no size. It is larger than any that has one.
const unknownMiss = 1

func (s *stop) Error() string { return s.text }

// Length writes a length in metres as messages do: in millimetres below 2 cm, and otherwise in centimetres.
func Length(metres float64) string {
	if metres < 0.0195 {
		return fmt.Sprintf("%.0f mm", max(metres*1000, 1))
	}
	return fmt.Sprintf("%.0f cm", metres*100)
}

// names returns what met something, and what it met.
func (c *contact) names(w *World, arm int) (subject, object string) {
	robot := w.scene.Robots[arm].Name
	object = w.nameOf(c.obstacle)
	if c.withItself {
		object = "the arm itself"
	}
	switch c.slot {
	case slotPart:
		return w.scene.Bodies[c.body].Name, object
	case slotLoad:
		return w.scene.Bodies[c.body].Name + ", carried by " + robot + ",", object
	}
	return "the " + pieceNames[c.slot] + " of " + robot, object
}

func (c *contact) dependsOnPosture() bool { return c.withItself || c.slot <= pieceFlange }

// stopped is the error for a contact that ended a step while it still had a distance to go.
func (c *contact) stopped(w *World, arm int, short float64) *stop {
	subject, object := c.names(w, arm)
	text := subject + " was stopped by " + object + ", " + Length(short) + " short of its goal"
	return &stop{text, object, short, c.dependsOnPosture()}
}

// foreseen is the error for a contact at a pose that the arm has not gone to.
func (c *contact) foreseen(w *World, arm int) *stop {
	subject, object := c.names(w, arm)
	depth := c.depth()
	return &stop{subject + " would lie " + Length(depth) + " deep in " + object, object, depth, c.dependsOnPosture()}
}

// outOfReach is the error for a pose of the hand that no posture gives.
func (w *World) outOfReach(arm int, at frame, hand *rigid) *stop {
	base := rigidOf(at)
	text := "the target is out of reach for " + w.scene.Robots[arm].Name
	beyond := flangeOf(hand).p.sub(base.point(v3{z: shoulderHeight})).length() - upperLength - foreLength - wristOffset
	if beyond > 0 {
		return &stop{text: text + ", by " + Length(beyond), miss: beyond}
	}
	distance := Length(hand.p.sub(base.p).flat().length())
	return &stop{text: text + ": no posture within its joints' limits turns the hand so, " + distance + " from its base", miss: unknownMiss}
}
