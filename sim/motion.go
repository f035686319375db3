package sim

// Motion is what one robot does in one call: its steps, in order. The gripper always points down.
type Motion []Step

// Step is one part of a Motion. A position is that of the point between the fingertips, [Fingertip] above their ends.
type Step struct {
	kind          stepKind
	to            Pose
	amount        float64
	facing, touch bool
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
)

// MoveTo lifts the hand clear of every body within reach, swings it about the base and descends straight to p.
// The hand's x axis ends pointing away from the base, unless [Step.Facing] says otherwise.
func MoveTo(p Vec) Step { return Step{kind: stepMove, to: Pose{Pos: p}} }

// Facing makes a MoveTo end with the hand's x axis along yaw, or against it. The fingers part along the hand's y axis.
func (s Step) Facing(yaw float64) Step {
	s.to.Yaw, s.facing = yaw, true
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

// Close shuts the fingers. A free body between them is grasped.
func Close() Step { return Step{kind: stepClose} }

// Drive glides a mobile base to a pose, with all that it holds and carries. Only the arrival is tested for contact.
func Drive(to Pose) Step { return Step{kind: stepDrive, to: to} }

// Wait stands still until every body is at rest. End with it after letting go, or the call is judged in mid-fall.
func Wait() Step { return Step{kind: stepWait} }
