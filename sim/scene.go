package sim

import (
	"errors"
	"fmt"
	"image/color"
	"math"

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

// The shapes. A Cylinder or Sphere has Size[0] as its diameter.
const (
	Box Shape = iota
	Cylinder
	Sphere
	Container // a box with no top, whose floor and walls are Wall thick
	Zone      // a named region that nothing touches
)

// Wall is the thickness of a Container's floor and walls.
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
	// and a body on a mobile robot travels with it.
	Parent  string
	Joint   Joint
	Scatter Scatter
	Props   map[string]string // custom state, such as "condition": "damaged"
	Color   color.RGBA
	Look    Look // how it is drawn; contact uses Shape alone
	Scenery bool // part of the set: the viewer gives it no name label
}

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
)

// Joint lets a body be pushed between limits. The body's Pos and Yaw are its pose at joint value 0.
// It passes through fixed bodies, as a button sinks into its housing, and is stopped by free ones.
type Joint struct {
	Kind            JointKind
	Axis            Vec // a unit vector in the body's frame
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
	case b.Parent != "" && (!known || parent >= 0 && (s.Bodies[parent].Free() || s.Bodies[parent].Joint.Kind != NoJoint)):
		return fmt.Errorf("its Parent %q must be a robot or an earlier fixed body", b.Parent)
	case j.Kind != NoJoint && (j.Start < j.Min || j.Start > j.Max || j.Min == j.Max):
		return errors.New("its joint needs Min < Max, with Start between them")
	case j.Kind == Prismatic && math.Abs(j.Axis.Len()-1) > 1e-6:
		return errors.New("its joint's Axis must have length 1")
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
