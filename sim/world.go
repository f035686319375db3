package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// World is a scene in motion. It is plain data: Clone gives one that evolves exactly as its original.
type World struct {
	*layout
	bodies   []bodyState
	arms     []armState
	props    []prop // changes to the scene's Props; replaced, never written, so clones share it
	awake    bool   // some body may fall or spring back at the next tick
	stirring bool   // some body did at the last one

	placed  []placement // nil while the world is flat; see space.go
	changes uint32      // counts what has moved in a spatial world, so that a guard knows when its gaps are stale
}

// layout is what never changes, shared by a world and its clones.
type layout struct {
	scene  Scene
	index  map[string]int
	extent []extent
	mounts []mount

	forms     []form // built when one of the clones first needs them
	formsOnce sync.Once
}

// mount is how a body is attached.
type mount struct {
	parent int   // a body, or none
	part   int   // the nearest body with a joint among itself and its parents, or none
	rest   frame // where it was placed, in its parent's frame and with its joint at 0
}

// extent is what the bounding test and the stepper need of a body, kept small to scan fast.
type extent struct {
	radius, height float64
	mount          int // the robot that it is fixed to, or none
	free, solid    bool
}

const (
	none    = -1
	onTable = -2
)

type bodyState struct {
	frame
	joint, speed    float64
	support, holder int16
	falling         bool
}

type armState struct {
	q         Joints
	base, tcp frame
	grip      frame // the held body, seen from tcp
	opening   float64
	held      int // a free body, a handle, or none
	swivel    v3  // the level axis, in the hand's frame, about which a held body swivels
}

// fingerAxis is the direction in which the fingers part, in the hand's frame.
var fingerAxis = v3{y: 1}

type prop struct {
	body       int
	key, value string
}

// NewWorld builds the scene, with r deciding where scattered bodies lie. With a nil r each takes its first clear spot.
// Nothing is moved to make it sound: a body given in mid-air starts falling, and bodies given inside each other stay so.
func NewWorld(scene Scene, r *rand.Rand) (*World, error) {
	index, err := scene.index()
	if err != nil {
		return nil, err
	}
	n := len(scene.Bodies)
	w := &World{
		layout: &layout{scene: scene, index: index, extent: make([]extent, n), mounts: make([]mount, n)},
		bodies: make([]bodyState, n),
		arms:   make([]armState, len(scene.Robots)),
	}
	for i, robot := range scene.Robots {
		base := frameOf(robot.Base)
		w.arms[i] = armState{q: ready, base: base, tcp: forward(base, &ready), opening: MaxOpening, held: none, swivel: fingerAxis}
	}
	for i := range scene.Bodies {
		w.attach(i)
	}
	if scene.Spatial() {
		w.enterSpace()
	}
	if err := w.place(r); err != nil {
		return nil, err
	}
	w.findSupports()
	return w, nil
}

// attach notes what never changes about body i.
func (w *World) attach(i int) {
	b := &w.scene.Bodies[i]
	e := extent{math.Hypot(b.Size[0], b.Size[1]) / 2, b.Size[2], none, b.Free(), b.Shape != Zone}
	m := mount{parent: none, part: none}
	if parent := w.index[b.Parent]; parent < 0 {
		e.mount = -1 - parent
	} else if b.Parent != "" {
		e.mount = w.extent[parent].mount
		m = mount{parent: parent, part: w.mounts[parent].part}
	}
	if b.Joint.Kind != NoJoint {
		m.part = i
	}
	w.extent[i] = e
	w.mounts[i] = m
	w.bodies[i] = bodyState{support: none, holder: none}
}

// Clone returns an independent copy.
func (w *World) Clone() *World {
	c := *w
	c.bodies = slices.Clone(w.bodies)
	c.arms = slices.Clone(w.arms)
	c.placed = slices.Clone(w.placed)
	return &c
}

// Snapshot returns a read-only view that follows the world as it changes. Take it from a Clone to keep a moment.
func (w *World) Snapshot() Snapshot { return Snapshot{w} }

func (w *World) body(name string) (int, error) {
	if i, ok := w.index[name]; ok && i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("there is no body %q", name)
}

func (w *World) arm(name string) (int, bool) {
	i := w.index[name]
	return -1 - i, i < 0
}

// Move puts a free body at a pose at once, out of any hand. It falls from there if nothing is under it.
// An arm whose hand is in the way goes back to its ready pose.
func (w *World) Move(name string, to Pose) error {
	i, err := w.body(name)
	if err != nil {
		return err
	}
	if !w.extent[i].free || !finite(to.Pos.Len()+to.Yaw) {
		return fmt.Errorf("%s cannot be moved to %.3f: only a free body can, and to a finite pose", name, to.Pos)
	}
	if h := w.bodies[i].holder; h != none {
		w.letGo(int(h))
	}
	w.bodies[i] = bodyState{support: none, holder: none}
	w.setFrame(i, frameOf(to))
	for j := range w.bodies {
		if int(w.bodies[j].support) == i {
			w.bodies[j].support = none // It stays behind, and may be what the body now lies on.
		}
	}
	w.makeWayFor(i)
	w.findSupports()
	return nil
}

// makeWayFor folds each arm whose hand, or what it holds, lies in body i.
func (w *World) makeWayFor(i int) {
	if w.spatial() {
		w.makeWayInSpace(i)
		return
	}
	var body solid
	var l load
	w.solidOf(i, &body)
	for k := range w.arms {
		a := &w.arms[k]
		w.loadAt(a, a.tcp, a.opening, &l)
		if l.hits(&body) {
			w.pose(a, &ready, forward(a.base, &ready))
		}
	}
}

func (w *World) makeWayInSpace(i int) {
	var moved group
	w.gather(&moved, i)
	for arm := range w.arms {
		if held := w.arms[arm].held; held != none && moved.has(held) {
			w.letGo(arm)
		}
		var g guard
		var c contact
		g.reset(w, arm)
		if g.blockedAt(w, &g.q, &c) && c.obstacle >= 0 && moved.has(int(c.obstacle)) {
			if g.part.root != none {
				w.letGo(arm)
			}
			g.jump(w, &ready)
			w.follow(&g)
		}
	}
}

// SetJoint puts a body's joint at a value at once. What lies on the body rides along.
func (w *World) SetJoint(name string, value float64) error {
	i, err := w.body(name)
	if err != nil {
		return err
	}
	if j := w.scene.Bodies[i].Joint; j.Kind == NoJoint || value < j.Min || value > j.Max || !finite(value) {
		return fmt.Errorf("%s has no joint that reaches %g", name, value)
	}
	w.setJoint(i, value)
	if w.spatial() {
		w.makeWayInSpace(i)
	}
	w.findSupports()
	return nil
}

// SetProp changes one of a body's Props.
func (w *World) SetProp(name, key, value string) error {
	i, err := w.body(name)
	if err != nil {
		return err
	}
	w.props = slices.DeleteFunc(slices.Clone(w.props), func(p prop) bool { return p.body == i && p.key == key })
	w.props = append(w.props, prop{i, key, value})
	return nil
}
