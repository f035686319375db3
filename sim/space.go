package sim

import "math"

// A world is flat or spatial. In a flat one every solid is an upright prism and the hand points down, which is many times faster:
// see prism.go, contact.go and plan.go. A spatial one lets hands and jointed parts take any orientation.
// A world is spatial from the start if its scene needs that, and otherwise from the first motion that does.

// form is the solids of a body, in its own frame.
type form struct {
	envelope convex // one solid around all the parts
	parts    []convex
}

// placement is where a body is in a spatial world.
type placement struct {
	at     rigid
	bounds bounds
}

func (w *World) spatial() bool { return w.placed != nil }

// enterSpace makes the world spatial.
func (w *World) enterSpace() {
	if w.spatial() {
		return
	}
	w.buildForms()
	w.placed = make([]placement, len(w.bodies))
	for i := range w.bodies {
		w.setFrame(i, w.bodies[i].frame)
	}
}

// buildForms works out the bodies' solids, once for a world and all its clones.
func (l *layout) buildForms() {
	l.formsOnce.Do(func() {
		l.forms = make([]form, len(l.scene.Bodies))
		for i := range l.forms {
			l.forms[i] = formOf(&l.scene.Bodies[i])
		}
	})
}

// bowlSides is how many flat pieces stand for the wall of a Bowl.
const bowlSides = 12

func formOf(b *Body) form {
	f := form{envelope: block(offset(0, 0, 0), b.Size, b.Shape == Cylinder || b.Shape == Sphere || b.Shape == Bowl)}
	add := func(x, y, z float64, size Vec) { f.parts = append(f.parts, block(offset(x, y, z), size, false)) }
	depth, width, height := b.Size.Elem()
	switch b.Shape {
	case Container, Cubby:
		add(0, 0, 0, Vec{depth, width, Wall})
		add((depth-Wall)/2, 0, 0, Vec{Wall, width, height})
		add(0, (width-Wall)/2, 0, Vec{depth, Wall, height})
		add(0, (Wall-width)/2, 0, Vec{depth, Wall, height})
		if b.Shape == Container {
			add((Wall-depth)/2, 0, 0, Vec{Wall, width, height})
		} else {
			add(0, 0, height-Wall, Vec{depth, width, Wall})
		}
	case Bowl:
		// The foot fits within the wall of a like bowl, so that the two nest.
		sin, cos := math.Sincos(math.Pi / bowlSides)
		middle := depth/2*cos - Wall/2
		floor := b.Floor()
		f.parts = append(f.parts, block(offset(0, 0, 0), Vec{2*middle - Wall - 0.004, 0, floor}, true))
		for side := range bowlSides {
			at := frameOf(Pose{Yaw: 2 * math.Pi * float64(side) / bowlSides}).mul(offset(middle, 0, floor))
			f.parts = append(f.parts, block(at, Vec{Wall, depth * sin, height - floor}, false))
		}
	default:
		f.parts = append(f.parts, f.envelope)
	}
	if len(b.Grips) > 0 {
		for _, grip := range b.Grips {
			add(grip.Pos[0], grip.Pos[1], grip.Pos[2], grip.Size)
		}
		f.envelope = boxAround(f.parts)
	}
	return f
}

func boxAround(parts []convex) convex {
	var corners []v3
	for i := range parts {
		b := parts[i].bounds()
		corners = append(corners, b.centre.sub(b.half), b.centre.add(b.half))
	}
	box := hullOf(corners)
	box.points = nil
	return box
}

// setFrame puts an upright body at f.
func (w *World) setFrame(i int, f frame) {
	w.bodies[i].frame = f
	if w.spatial() {
		w.setPlacement(i, rigidOf(f))
	}
}

func (w *World) setPlacement(i int, at rigid) {
	envelope := w.forms[i].envelope.in(&at)
	w.placed[i] = placement{at, envelope.bounds()}
	w.changes++
}

// origin returns the frame in which the Pos and Yaw of body i are given.
func (w *World) origin(i int) frame {
	switch parent := w.mounts[i].parent; {
	case parent != none:
		return w.bodies[parent].frame
	case w.extent[i].mount != none:
		return w.arms[w.extent[i].mount].base
	}
	return offset(0, 0, 0)
}

// remount poses body i, which is not free, from its parent's pose and its own joint.
func (w *World) remount(i int) {
	mount := &w.mounts[i]
	origin := rigidOf(w.origin(i))
	if mount.parent != none {
		origin = w.placed[mount.parent].at
	}
	rest := rigidOf(mount.rest)
	at := origin.mul(&rest)
	at = w.scene.Bodies[i].Joint.carry(&at, &at, w.bodies[i].joint)
	w.bodies[i].frame = at.frame()
	w.setPlacement(i, at)
}

// axis returns the direction that the joint slides along or turns about, in its body's frame.
func (j *Joint) axis() v3 {
	if j.Kind == Revolute {
		return up
	}
	return v3Of(j.Axis)
}

// carry returns where a pose that is rigid with the jointed body goes, when the joint moves by an amount. body is the body's pose.
func (j *Joint) carry(body, pose *rigid, amount float64) rigid {
	switch j.Kind {
	case NoJoint:
		return *pose
	case Prismatic:
		return pose.shifted(body.direction(j.axis()).scale(amount))
	}
	return pose.turned(body.point(v3Of(j.Pivot)), body.direction(j.axis()), amount)
}

// descends reports whether body i is ancestor, or has it among its Parents.
func (w *World) descends(i, ancestor int) bool {
	for i > ancestor { // A parent comes before its children.
		i = w.mounts[i].parent
	}
	return i == ancestor
}

// restsOn returns the lowest body of the pile that body i lies in, which may be i itself. It stops early at the body until.
func (w *World) restsOn(i, until int) int {
	for i != until && w.bodies[i].support >= 0 {
		i = int(w.bodies[i].support)
	}
	return i
}

// group is bodies that move as one: a root, the bodies that are mounted on it, and the free ones that ride on either.
type group struct {
	root    int
	mounted []int   // It holds the root too, if that is not free.
	riders  []rider // It holds the root too, if that is free. Their frames are given in the root's.
	radius  float64 // No point of the group is farther from the root's origin.
}

// gather fills g with all that moves with body root. Nothing rides on a part whose joint tips it.
func (w *World) gather(g *group, root int) {
	*g = group{root: root, mounted: g.mounted[:0], riders: g.riders[:0]}
	joint := &w.scene.Bodies[root].Joint
	origin := &w.placed[root].at
	staysLevel := joint.Kind == NoJoint || joint.Kind == Prismatic || math.Abs(origin.direction(joint.axis()).z) > 1-1e-9
	for i := range w.bodies {
		switch {
		case !w.extent[i].free && w.descends(i, root):
			g.mounted = append(g.mounted, i)
		case i == root:
			g.riders = append(g.riders, rider{i, offset(0, 0, 0)})
		case w.extent[i].free && staysLevel && w.descends(w.restsOn(i, root), root):
			g.riders = append(g.riders, rider{i, w.bodies[root].local(w.bodies[i].frame)})
		default:
			continue
		}
		b := &w.placed[i].bounds
		g.radius = max(g.radius, b.centre.sub(origin.p).length()+b.half.length())
	}
}

func (g *group) has(i int) bool {
	for _, r := range g.riders {
		if r.body == i {
			return true
		}
	}
	for _, body := range g.mounted {
		if body == i {
			return true
		}
	}
	return false
}

// moveGroup puts the free root of a group at f, and its riders with it.
func (w *World) moveGroup(g *group, f frame) {
	for _, r := range g.riders {
		w.setFrame(r.body, f.mul(r.at))
	}
}

// workGroup sets the joint of a group's root, and brings the rest along.
func (w *World) workGroup(g *group, value float64) {
	w.bodies[g.root].joint = value
	for _, i := range g.mounted {
		w.remount(i)
	}
	w.moveGroup(g, w.bodies[g.root].frame)
	w.awake = w.awake || w.scene.Bodies[g.root].Joint.Sprung
	for i := range w.bodies {
		if support := int(w.bodies[i].support); support >= 0 && g.has(support) && !g.has(i) {
			w.wake(i) // It lay on a part that has tipped.
		}
	}
}

// travel returns the most that a point of a group moves when its root's joint moves by an amount.
func (w *World) travel(g *group, amount float64) float64 {
	joint := &w.scene.Bodies[g.root].Joint
	if joint.Kind == Prismatic {
		return math.Abs(amount)
	}
	return math.Abs(amount) * (g.radius + joint.Pivot.Len())
}

// passesThrough reports whether the jointed body part ignores body i, as a button does its housing and a drawer its case.
// It ignores what does not move on its own fixture: its Parents and their other children. With no Parent, it ignores all that cannot move.
func (w *World) passesThrough(part, i int) bool {
	parent := w.mounts[part].parent
	switch {
	case w.extent[i].free:
		return false
	case parent == none:
		return w.mounts[i].part == none
	}
	return w.descends(part, i) || w.descends(i, parent) && w.mounts[i].part == w.mounts[parent].part
}
