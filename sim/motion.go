package sim

import "github.com/go-gl/mathgl/mgl64"

// Motion is what one robot does in one call: its steps, in order. The gripper points down unless a step tilts it.
type Motion []Step

// Step is one part of a Motion. A position is that of the point between the fingertips, [Fingertip] above their ends.
type Step struct {
	kind          stepKind
	to            Pose
	amount        float64
	facing, touch bool
	more          *stepOptions // nil for most steps; replaced, never written
}

// stepOptions are the parts of a step that only a spatial world can follow.
type stepOptions struct {
	pitch, roll float64
	rolled      bool
	rotation    mgl64.Quat
	exact       bool // rotation is set
	slip        float64
	pushing     string
	course      *course // the way that a rehearsal found
}

var noOptions stepOptions

func (s *Step) options() *stepOptions {
	if s.more == nil {
		return &noOptions
	}
	return s.more
}

// change gives the step its own copy of its options, and returns that.
func (s *Step) change() *stepOptions {
	s.more = new(*s.options())
	return s.more
}

func (s Step) along(c *course) Step {
	s.change().course = c
	return s
}

// travels reports whether the step takes the hand through free space, by whatever way the planner finds.
func (s *Step) travels() bool { return s.kind == stepMove || s.kind == stepHome }

func (m Motion) needsSpace() bool {
	for i := range m {
		if m[i].more != nil || m[i].kind == stepWork {
			return true
		}
	}
	return false
}

type stepKind uint8

const (
	stepWait stepKind = iota
	stepMove
	stepLine
	stepLift
	stepHome
	stepOpen
	stepClose
	stepDrive
	stepWork
)

// MoveTo lifts the hand clear of every body within reach, swings it about the base and descends straight to p.
// The hand's x axis ends pointing away from the base, unless [Step.Facing] says otherwise.
//
// In a [Scene.Spatial] scene, or once a hand has tilted, it backs out into the open, finds a way round what is in between,
// and comes in straight. It takes a posture of the arm with which the steps after it work too, up to the next MoveTo or Home.
func MoveTo(p Vec) Step { return Step{kind: stepMove, to: Pose{Pos: p}} }

// Facing makes a MoveTo end with the hand's x axis along yaw, or against it. The fingers part along the hand's y axis.
func (s Step) Facing(yaw float64) Step {
	s.to.Yaw = yaw
	s.facing = true
	return s
}

// Tilted makes a MoveTo end with the fingers raised by pitch from straight down, toward where it is Facing: π/2 is level.
// A held body stays upright and swivels between the fingers, as far as the palm leaves it room.
func (s Step) Tilted(pitch float64) Step {
	s.change().pitch = pitch
	return s
}

// Rolled makes a MoveTo end with the hand turned about its fingers. At 0 they part sideways, and at π/2 one is above the other.
// Without it the planner may choose between 0 and π.
func (s Step) Rolled(roll float64) Step {
	o := s.change()
	o.roll = roll
	o.rolled = true
	return s
}

// Oriented makes a MoveTo end with exactly this rotation of the hand in the world, in place of Facing, Tilted and Rolled.
// The hand's z axis runs along the fingers, which part along its y axis.
func (s Step) Oriented(rotation mgl64.Quat) Step {
	o := s.change()
	o.rotation = rotation
	o.exact = true
	return s
}

// Pushing lets a LineTo slide a free body ahead of the hand, with what lies on it. The body does not turn.
func (s Step) Pushing(body string) Step {
	s.change().pushing = body
	return s
}

// Work moves the joint of the held [Body.Handle] to a value, and the hand with it. It opens and shuts a drawer or door, or turns a knob.
func Work(value float64) Step { return Step{kind: stepWork, amount: value} }

// Swivelling lets the hand of a Work slip round a bar that lies along the hinge, by a share of the joint's turn.
// At 0 the hand turns with the door, and at 1 it keeps its orientation.
func (s Step) Swivelling(share float64) Step {
	s.change().slip = share
	return s
}

// UntilTouch makes the descent of a MoveTo, or a LineTo, end without an error where it first touches what does not give way.
func (s Step) UntilTouch() Step {
	s.touch = true
	return s
}

// LineTo moves the hand slowly in a straight line to p, without turning it. Use it to push.
func LineTo(p Vec) Step { return Step{kind: stepLine, to: Pose{Pos: p}} }

// Lift raises the hand by height.
func Lift(height float64) Step { return Step{kind: stepLift, amount: height} }

// Home returns the arm to its ready pose, out of other arms' way.
func Home() Step { return Step{kind: stepHome} }

// Open lets go of any held body and sets the gap between the fingers, up to MaxOpening. Fingers stop at what they meet.
func Open(gap float64) Step { return Step{kind: stepOpen, amount: min(max(gap, 0), MaxOpening)} }

// Close shuts the fingers. A free body between them is grasped, and so is a [Body.Handle].
func Close() Step { return Step{kind: stepClose} }

// Drive glides a mobile base to a pose, with all that it holds and carries. Only the arrival is tested for contact.
func Drive(to Pose) Step { return Step{kind: stepDrive, to: to} }

// Wait stands still until every body is at rest. End with it after letting go, or the call is judged in mid-fall.
func Wait() Step { return Step{kind: stepWait} }
