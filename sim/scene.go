package sim

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point or a size: x, y, z.
type Vec = mgl64.Vec3

// Pose is a position and a turn about the vertical.
type Pose struct {
	Pos Vec
	Yaw float64
}

// Apply returns the point that lies at local in this pose's frame.
func (p Pose) Apply(local Vec) Vec {
	s, c := math.Sincos(p.Yaw)
	return Vec{p.Pos[0] + c*local[0] - s*local[1], p.Pos[1] + s*local[0] + c*local[1], p.Pos[2] + local[2]}
}

// Scene is the plain description of a world. It is shared between worlds, so never change one that is in use.
type Scene struct {
	Robots []Robot
	Bodies []Body
	Floor  bool // draw z = 0 as a room's floor and not as a table
	// FullContact makes the arms' links collide, as their hands always do: with bodies, the table, other arms and their own arm.
	FullContact bool
}

// Spatial reports whether the scene has FullContact, a Cubby, a Bowl, a Hinge, a Handle, Grips, or a child of a jointed body.
// In such a scene the planner goes round obstacles, and what lies on a held body is carried with it. A call costs milliseconds.
func (s Scene) Spatial() bool {
	if s.FullContact {
		return true
	}
	var jointed []string
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if b.Shape == Cubby || b.Shape == Bowl || b.Joint.Kind == Hinge || b.Handle || len(b.Grips) > 0 {
			return true
		}
		if b.Parent != "" && slices.Contains(jointed, b.Parent) {
			return true
		}
		if b.Joint.Kind != NoJoint {
			jointed = append(jointed, b.Name)
		}
	}
	return false
}

// Robot is a Franka Panda. With the gripper down it reaches from about 0.26 to 0.80 m from its base,
// on every bearing but the 14 degrees either side of straight behind.
type Robot struct {
	Name   string
	Base   Pose
	Mobile bool // it may [Drive]
}

// Shape is the form of a body.
type Shape uint8

// The shapes. A Cylinder, Sphere or Bowl has Size[0] as its diameter.
const (
	Box Shape = iota
	Cylinder
	Sphere
	Container // a box with no top, whose floor and walls are Wall thick
	Zone      // a named region that nothing touches
	Cubby     // a box with a roof that is open toward its -x, such as a shelf or an oven
	Bowl      // round and open at the top, on a foot a third as high; like bowls nest
)

// Wall is the thickness of the floor and walls of a Container or Cubby, and of a Bowl's wall.
const Wall = 0.006

// Body is one thing in a scene. It is free to be grasped and to fall unless it is Fixed, a Zone, or has a Joint or a Parent.
type Body struct {
	Name   string
	Labels []string // the words that describe it, such as "red" and "cube"
	Shape  Shape
	Size   Vec // full extents
	Pos    Vec // the centre of its bottom face
	Yaw    float64
	Fixed  bool
	// Parent is a robot, or an earlier body that is not free. Pos and Yaw are then in the parent's frame,
	// and the body goes where its parent goes: with a mobile robot, or with a door.
	Parent  string
	Joint   Joint
	Scatter Scatter
	Props   map[string]string // custom state, such as "condition": "damaged"
	Color   color.RGBA
	Look    Look // how it is drawn; contact uses Shape alone
	Scenery bool // part of the set: the viewer gives it no name label
	// Handle lets the fingers hold a body that has a Joint, or whose Parent has, so that [Work] can move the joint.
	Handle bool
	Grips  []Grip
}

// Grip is a box that is part of a free body and sticks out to be grasped, such as the handle of a pan.
type Grip struct {
	Pos  Vec // the centre of its bottom face, in the body's frame
	Size Vec
}

// Floor returns the height, above the body's bottom, at which a thing rests that is put in it, or on it if it is not hollow.
func (b *Body) Floor() float64 {
	switch b.Shape {
	case Zone:
		return 0
	case Container, Cubby:
		return Wall
	case Bowl:
		return b.Size[2] / 3
	}
	return b.Size[2]
}

// Hollow reports whether the body is a Container, a Cubby or a Bowl.
func (b *Body) Hollow() bool { return b.Shape == Container || b.Shape == Cubby || b.Shape == Bowl }

// Free reports whether the body can be grasped and can fall.
func (b *Body) Free() bool {
	return !b.Fixed && b.Shape != Zone && b.Joint.Kind == NoJoint && b.Parent == ""
}

// JointKind says how a joint moves.
type JointKind uint8

// The kinds of joint.
const (
	NoJoint   JointKind = iota
	Prismatic           // slides along Axis
	Revolute            // turns about the vertical through Pivot
	Hinge               // turns about Axis through Pivot, anticlockwise as seen from the tip of Axis
)

// Joint lets a body be pushed between limits. The body's Pos and Yaw are its pose at joint value 0.
// It passes through fixed bodies, as a button sinks into its housing, and is stopped by free ones. What lies on it rides along.
// In a [Scene.Spatial] scene, a body with a Parent passes only through its own fixture: its parents and its parent's other children.
type Joint struct {
	Kind            JointKind
	Axis            Vec // a unit vector in the body's frame; a Revolute joint has none
	Pivot           Vec // the hinge in the body's frame
	Min, Max, Start float64
	Sprung          bool // it returns to Start when let go; otherwise it stays where it was pushed
}

// Scatter gives each world its own placement of a body, clear of the others. The zero value leaves it at Pos.
type Scatter struct {
	Spots  []Vec   // positions to choose from in place of Pos
	Jitter Vec     // the most it is shifted either way in x and y
	Spin   float64 // the most it is turned either way
}

func (s *Scatter) varies() bool { return len(s.Spots) > 0 || s.Jitter != Vec{} || s.Spin != 0 }

// The largest scene.
const (
	MaxBodies = 2000
	MaxRobots = 32
)

// index validates the scene, and numbers its bodies from 0 and its robots from -1 down.
func (s *Scene) index() (map[string]int, error) {
	if len(s.Bodies) > MaxBodies || len(s.Robots) > MaxRobots {
		return nil, fmt.Errorf("the scene has %d bodies and %d robots; the limits are %d and %d", len(s.Bodies), len(s.Robots), MaxBodies, MaxRobots)
	}
	index := make(map[string]int, len(s.Bodies)+len(s.Robots))
	add := func(name string, i int) error {
		if _, taken := index[name]; taken || name == "" {
			return fmt.Errorf("every body and robot needs a name of its own, and %q is not one", name)
		}
		index[name] = i
		return nil
	}
	for i, r := range s.Robots {
		if !finite(r.Base.Pos.Len() + r.Base.Yaw) {
			return nil, fmt.Errorf("robot %s: its base is not finite", r.Name)
		}
		if err := add(r.Name, -1-i); err != nil {
			return nil, err
		}
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if err := s.checkBody(b, index); err != nil {
			return nil, fmt.Errorf("body %s: %w", b.Name, err)
		}
		if err := add(b.Name, i); err != nil {
			return nil, err
		}
	}
	return index, nil
}

func (s *Scene) checkBody(b *Body, earlier map[string]int) error {
	j := b.Joint
	parent, known := earlier[b.Parent]
	switch {
	case !finite(b.Pos.Len() + b.Yaw + b.Size.Len()):
		return errors.New("its pose or size is not finite")
	case min(b.Size[0], b.Size[1], b.Size[2]) <= 0:
		return errors.New("its Size must be positive in x, y and z")
	case b.Shape == Container && min(b.Size[0], b.Size[1]) <= 2*Wall:
		return errors.New("it is too narrow to be a container")
	case b.Shape == Cubby && min(b.Size[0], b.Size[1], b.Size[2]) <= 2*Wall, b.Shape == Bowl && b.Size[0] <= 4*Wall:
		return errors.New("it is too small to be hollow")
	case b.Parent != "" && (!known || parent >= 0 && s.Bodies[parent].Free()):
		return fmt.Errorf("its Parent %q must be a robot or an earlier fixed or jointed body", b.Parent)
	case b.Handle && (b.Shape == Zone || !s.movesOnAJoint(b, earlier)):
		return errors.New("a Handle must be solid, and it or a Parent must have a Joint; a free body takes Grips")
	case len(b.Grips) > 0 && !b.Free():
		return errors.New("only a free body can have Grips; a jointed one takes a Handle")
	case slices.ContainsFunc(b.Grips, func(g Grip) bool {
		return !(min(g.Size[0], g.Size[1], g.Size[2]) > 0) || !finite(g.Pos.Len()+g.Size.Len())
	}):
		return errors.New("each of its Grips needs a finite Pos and a positive Size")
	case j.Kind != NoJoint && (j.Start < j.Min || j.Start > j.Max || j.Min == j.Max):
		return errors.New("its joint needs Min < Max, with Start between them")
	case j.Kind == Hinge && !finite(j.Axis.Len()+j.Pivot.Len()):
		return errors.New("its joint's Axis or Pivot is not finite")
	case (j.Kind == Prismatic || j.Kind == Hinge) && math.Abs(j.Axis.Len()-1) > 1e-6:
		return errors.New("its joint's Axis must have length 1")
	}
	return nil
}

func (s *Scene) movesOnAJoint(b *Body, index map[string]int) bool {
	for b.Joint.Kind == NoJoint {
		parent, known := index[b.Parent]
		if !known || parent < 0 {
			return false
		}
		b = &s.Bodies[parent]
	}
	return true
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
