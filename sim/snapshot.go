package sim

import (
	"iter"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Snapshot is a read-only view of a World.
type Snapshot struct{ w *World }

// BodyState is a body as it is now. Its Pos and Yaw hide those of the scene's Body, and its Props are the present ones.
type BodyState struct {
	*Body
	Pos        Vec // the centre of its bottom face, in the world
	Yaw        float64
	JointValue float64
	HeldBy     string // a robot, or ""
	Support    string // the body that it rests on, TableName, or ""
	Falling    bool

	tilted mgl64.Quat // its whole rotation if a Hinge has tipped it, and otherwise zero
}

// Center returns the middle of the body.
func (b BodyState) Center() Vec { return b.above(b.Size[2] / 2) }

// Top returns the centre of its top face.
func (b BodyState) Top() Vec { return b.above(b.Size[2]) }

func (b *BodyState) above(height float64) Vec {
	if b.Upright() {
		return b.Pos.Add(Vec{0, 0, height})
	}
	return b.Point(Vec{0, 0, height})
}

// Upright reports whether the body is not tipped. Only a Hinge tips a body, and its children with it.
func (b BodyState) Upright() bool { return b.tilted == mgl64.Quat{} }

// Rotation returns the body's orientation in the world: its Yaw, and any tilt.
func (b BodyState) Rotation() mgl64.Quat {
	if b.Upright() {
		return mgl64.QuatRotate(b.Yaw, Vec{0, 0, 1})
	}
	return b.tilted
}

// Point returns the point of the world that lies at local in the body's frame, whose origin is Pos.
func (b BodyState) Point(local Vec) Vec { return b.Pos.Add(b.Rotation().Rotate(local)) }

// Pose returns its position and yaw.
func (b BodyState) Pose() Pose { return Pose{b.Pos, b.Yaw} }

// RobotState is a robot as it is now.
type RobotState struct {
	Name    string
	Mobile  bool
	Base    Pose
	Joints  Joints
	Hand    Pose // the point between the fingertips, and the way that the hand faces
	Opening float64
	Holding string // a body, or ""
}

// HandRotation returns the hand's whole orientation in the world, as [Step.Oriented] takes it.
func (r RobotState) HandRotation() mgl64.Quat {
	hand := skeletonOf(frameOf(r.Base), &r.Joints).hand
	return mgl64.Mat4ToQuat(hand.matrix())
}

// Freeze returns a snapshot that no longer follows the world.
func (s Snapshot) Freeze() Snapshot { return s.w.Clone().Snapshot() }

// Scene returns the description that the world was built from.
func (s Snapshot) Scene() Scene { return s.w.scene }

// Spatial reports whether the scene is [Scene.Spatial], or has become so through a step that tilts, works or pushes.
func (s Snapshot) Spatial() bool { return s.w.spatial() }

// Body returns the body with this name.
func (s Snapshot) Body(name string) (BodyState, bool) {
	i, ok := s.find(name)
	if !ok {
		return BodyState{}, false
	}
	return s.bodyAt(i), true
}

func (s Snapshot) find(name string) (int, bool) {
	i, ok := s.w.index[name]
	return i, ok && i >= 0
}

func (s Snapshot) bodyAt(i int) BodyState {
	b := &s.w.bodies[i]
	scene := &s.w.scene
	pose := b.pose()
	state := BodyState{Body: &scene.Bodies[i], Pos: pose.Pos, Yaw: pose.Yaw, JointValue: b.joint, Falling: b.falling}
	if len(s.w.props) > 0 {
		state.Body = s.w.withPresentProps(i)
	}
	if s.w.spatial() && !s.w.placed[i].at.upright() {
		state.tilted = mgl64.Mat4ToQuat(s.w.placed[i].at.matrix())
	}
	switch {
	case b.holder != none:
		state.HeldBy = scene.Robots[b.holder].Name
	case b.support == onTable:
		state.Support = TableName
	case b.support != none:
		state.Support = scene.Bodies[b.support].Name
	}
	return state
}

// withPresentProps returns the description of body i, or a copy of it if SetProp has changed its Props.
func (w *World) withPresentProps(i int) *Body {
	original := &w.scene.Bodies[i]
	present := original
	for _, p := range w.props {
		if p.body != i {
			continue
		}
		if present == original {
			present = new(*original)
			present.Props = map[string]string{}
			maps.Copy(present.Props, original.Props)
		}
		present.Props[p.key] = p.value
	}
	return present
}

// Bodies yields every body, in the scene's order.
func (s Snapshot) Bodies() iter.Seq[BodyState] {
	return func(yield func(BodyState) bool) {
		for i := range s.w.bodies {
			if !yield(s.bodyAt(i)) {
				return
			}
		}
	}
}

// Labelled returns the names of the bodies that have all the labels.
func (s Snapshot) Labelled(labels ...string) []string {
	var names []string
	for i := range s.w.scene.Bodies {
		b := &s.w.scene.Bodies[i]
		if !slices.ContainsFunc(labels, func(l string) bool { return !slices.Contains(b.Labels, l) }) {
			names = append(names, b.Name)
		}
	}
	return names
}

// Prop returns the present value of one of a body's Props, or "".
func (s Snapshot) Prop(body, key string) string {
	i, ok := s.find(body)
	if !ok {
		return ""
	}
	for _, p := range s.w.props {
		if p.body == i && p.key == key {
			return p.value
		}
	}
	return s.w.scene.Bodies[i].Props[key]
}

// Robot returns the robot with this name.
func (s Snapshot) Robot(name string) (RobotState, bool) {
	i, ok := s.w.arm(name)
	if !ok {
		return RobotState{}, false
	}
	a := &s.w.arms[i]
	state := RobotState{name, s.w.scene.Robots[i].Mobile, a.base.pose(), a.q, a.tcp.pose(), a.opening, ""}
	if a.held != none {
		state.Holding = s.w.scene.Bodies[a.held].Name
	}
	return state, true
}

// Robots yields every robot, in the scene's order.
func (s Snapshot) Robots() iter.Seq[RobotState] {
	return func(yield func(RobotState) bool) {
		for _, r := range s.w.scene.Robots {
			if state, _ := s.Robot(r.Name); !yield(state) {
				return
			}
		}
	}
}

// At reports whether body is released and at rest in place: inside it if it is a Zone, and otherwise on it, or in a pile that is.
// A body that is perched on the rim or roof of a hollow body is not at it.
func (s Snapshot) At(body, place string) bool {
	i, isBody := s.find(body)
	p, isPlace := s.find(place)
	return isBody && isPlace && s.w.at(i, p)
}

func (w *World) at(i, p int) bool {
	b := &w.bodies[i]
	if i == p || b.holder != none || b.falling {
		return false
	}
	if !w.extent[p].solid {
		region := hull(&w.scene.Bodies[p], w.bodies[p].frame)
		return region.covers(b.x, b.y) && b.z >= region.z-restingSlack && b.z <= region.top
	}
	for ; w.bodies[i].support >= 0; i = int(w.bodies[i].support) {
		if int(w.bodies[i].support) == p {
			return !w.scene.Bodies[p].Hollow() || w.bodies[i].z < w.bodies[p].z+w.extent[p].height-restingSlack
		}
	}
	return false
}

// Contents returns the free bodies that are At place.
func (s Snapshot) Contents(place string) []string {
	var names []string
	p, isPlace := s.find(place)
	for i := range s.w.bodies {
		if isPlace && s.w.extent[i].free && s.w.at(i, p) {
			names = append(names, s.w.scene.Bodies[i].Name)
		}
	}
	return names
}

// Reaches reports whether the robot can bring its hand, pointing down, to p from where its base stands.
func (s Snapshot) Reaches(robot string, p Vec) bool {
	i, ok := s.w.arm(robot)
	if ok {
		_, ok = inverse(polarOf(s.w.arms[i].base, p))
	}
	return ok
}

// ReachesPose reports whether some posture of the robot gives its hand this position and rotation, whatever is in the way.
// It is a quick test, which may miss a pose at the very limit of the joints.
func (s Snapshot) ReachesPose(robot string, p Vec, rotation mgl64.Quat) bool {
	i, ok := s.w.arm(robot)
	if !ok {
		return false
	}
	hand := rotated(v3Of(p), rotation)
	return len(likelyPostures(s.w.arms[i].base, &hand, 1, false)) > 0
}

// Obstacle names what the robot's hand, or what it holds, would lie in at this pose and opening. It returns "" if there is room.
func (s Snapshot) Obstacle(robot string, hand Pose, opening float64) string {
	i, ok := s.w.arm(robot)
	if !ok {
		return ""
	}
	if !s.w.spatial() {
		return s.w.blocker(i, frameOf(hand), opening, nil)
	}
	w := s.w.Clone()
	w.arms[i].opening = opening
	var g guard
	var c contact
	g.reset(w, i)
	step := MoveTo(hand.Pos).Facing(hand.Yaw)
	if g.handRoom(w, w.targets(&w.arms[i], w.arms[i].base, &step)[0], touch, &c) > 0 {
		return ""
	}
	return w.nameOf(c.obstacle)
}

// Overlaps yields each free body with whatever it lies more than depth in: another body, a robot's hand or TableName.
// In a [Scene.Spatial] scene it also yields jointed parts that lie in what they cannot pass through, and all that an arm lies in.
func (s Snapshot) Overlaps(depth float64) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		w := s.w
		if w.spatial() {
			w.overlapsInSpace(depth, yield)
			return
		}
		var mine, theirs solid
		for i := range w.bodies {
			b := &w.bodies[i]
			e := &w.extent[i]
			name := w.scene.Bodies[i].Name
			if !e.free {
				continue
			}
			if b.z < -depth && !yield(name, TableName) {
				return
			}
			w.solidOf(i, &mine)
			for j := range w.bodies {
				if j <= i && w.extent[j].free || !w.near(j, b.x, b.y, e.radius, b.z, b.z+e.height) {
					continue
				}
				w.solidOf(j, &theirs)
				if mine.hits(&theirs, depth) && !yield(name, w.scene.Bodies[j].Name) {
					return
				}
			}
			for k := range w.arms {
				theirs.setHand(w.arms[k].tcp, w.arms[k].opening)
				if mine.hits(&theirs, depth) && !yield(name, w.scene.Robots[k].Name) {
					return
				}
			}
		}
	}
}
