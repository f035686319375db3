package kit

import (
	"cmp"
	"image/color"
	"math"
	"strconv"

	"github.com/scenarios/scenarios/sim"
)

// Fixture says where a piece of furniture stands. Only At is needed.
//
// Each function that takes one returns the bodies of that furniture, to be added to a scene that has FullContact.
// A door or drawer is shut when its joint is at 0.
type Fixture struct {
	At   sim.Vec // the middle of the front's bottom edge
	Yaw  float64 // the direction from the front to the back
	Size sim.Vec // depth, width and height; each that is zero takes the usual value
	// Parent is the robot or body in whose frame At and Yaw are given, if not the world's.
	Parent string
	// Scatter moves the whole fixture. Its Spots stand for At.
	Scatter sim.Scatter
	Color   color.RGBA

	Stand       bool // it has a cupboard under it, down to height 0
	Open        bool // its door or drawers start open
	RightHinged bool // a side-hinged door has its hinge on the right, as seen from the front
}

const (
	panelThickness = 0.012
	barThickness   = 0.012
	barStandoff    = 0.052 // from a panel's face to the middle of its bar: room for a finger at any tilt
	crack          = 0.002
)

var (
	steel    = color.RGBA{185, 190, 198, 255}
	charcoal = color.RGBA{52, 56, 63, 255}
	oak      = color.RGBA{205, 164, 112, 255}
	sage     = color.RGBA{118, 152, 140, 255}
	stone    = color.RGBA{238, 236, 230, 255}
)

// frame returns the fixture's main body, and its stand. It fills in f's size and colour from the usual ones.
func (f *Fixture) frame(name, label string, shape sim.Shape, usual sim.Vec, usualColor color.RGBA) []sim.Body {
	for i := range usual {
		f.Size[i] = cmp.Or(f.Size[i], usual[i])
	}
	f.Color = cmp.Or(f.Color, usualColor)
	middle := func(front sim.Vec) sim.Vec {
		return sim.Pose{Pos: front, Yaw: f.Yaw}.Apply(sim.Vec{f.Size[0] / 2, 0, 0})
	}
	main := sim.Body{
		Name: name, Labels: []string{label}, Shape: shape, Size: f.Size, Color: f.Color,
		Fixed: true, Parent: f.Parent, Pos: middle(f.At), Yaw: f.Yaw,
		Scatter: sim.Scatter{Jitter: f.Scatter.Jitter, Spin: f.Scatter.Spin},
	}
	for _, spot := range f.Scatter.Spots {
		main.Scatter.Spots = append(main.Scatter.Spots, middle(spot))
	}
	if !f.Stand || f.At[2] <= 0 {
		return []sim.Body{main}
	}
	stand := part(name, "stand", sim.Vec{f.Size[0], f.Size[1], f.At[2]}, sim.Vec{0, 0, -f.At[2]}, sage)
	stand.Look = sim.LookCupboard
	return []sim.Body{main, stand}
}

// part returns a piece of scenery that is fixed to a body and named after it.
func part(parent, suffix string, size, at sim.Vec, c color.RGBA) sim.Body {
	return sim.Body{Name: parent + "_" + suffix, Parent: parent, Scenery: true, Size: size, Pos: at, Color: c}
}

// top returns the slab on a fixture's roof, which is the place for "on top of it".
func (f *Fixture) top(name string, c color.RGBA) sim.Body {
	return part(name, "top", sim.Vec{f.Size[0], f.Size[1], panelThickness}, sim.Vec{0, 0, f.Size[2]}, c)
}

// bar returns a handle on two posts. middle is the point of the parent's face that it stands before, and along is the axis of its length.
func bar(parent string, middle sim.Vec, along int, length float64) []sim.Body {
	size := sim.Vec{barThickness, barThickness, barThickness}
	size[along] = length
	handle := part(parent, "handle", size, middle.Sub(sim.Vec{barStandoff, 0, size[2] / 2}), steel)
	handle.Handle = true
	handle.Look = sim.LookBar
	bodies := []sim.Body{handle}
	for i, suffix := range []string{"post_1", "post_2"} {
		const thickness = 0.008
		size := sim.Vec{barStandoff - barThickness/2, thickness, thickness}
		at := middle.Sub(sim.Vec{size[0] / 2, 0, thickness / 2})
		at[along] += float64(2*i-1) * (length - thickness) / 2
		post := part(parent, suffix, size, at, steel)
		post.Look = sim.LookBar
		bodies = append(bodies, post)
	}
	return bodies
}

func (f *Fixture) joint(kind sim.JointKind, axis, pivot sim.Vec, open float64) sim.Joint {
	j := sim.Joint{Kind: kind, Axis: axis, Pivot: pivot, Max: open}
	if f.Open {
		j.Start = open
	}
	return j
}

// Drawer returns a drawer of this name in a case of its own, which has "_case" added to the name. It is usually 0.26 by 0.28 by 0.13 m.
func Drawer(name string, f Fixture) []sim.Body { return Chest(name+"_case", f, name) }

// Chest returns a chest with the named drawers, from the bottom up. Its roof is the place name+"_top".
func Chest(name string, f Fixture, drawers ...string) []sim.Body {
	count := float64(max(len(drawers), 1))
	bodies := f.frame(name, "chest", sim.Cubby, sim.Vec{0.26, 0.28, 0.03 + 0.1*count}, sage)
	bodies[0].Scenery = len(drawers) == 1
	bodies = append(bodies, f.top(name, stone))
	depth := f.Size[0]
	width := f.Size[1]
	each := (f.Size[2] - 2*sim.Wall) / count
	for i, drawer := range drawers {
		size := sim.Vec{depth - sim.Wall - crack, width - 2*(sim.Wall+crack), 0.6 * each}
		face := -size[0]/2 - panelThickness
		front := part(drawer, "front", sim.Vec{panelThickness, width - crack, each - crack}, sim.Vec{face + panelThickness/2, 0, 0}, f.Color)
		front.Look = sim.LookPanel
		bodies = append(bodies, sim.Body{
			Name: drawer, Labels: []string{"drawer"}, Parent: name, Shape: sim.Container, Color: oak,
			Size: size, Pos: sim.Vec{(size[0] - depth) / 2, 0, sim.Wall + crack/2 + float64(i)*each},
			Joint: f.joint(sim.Prismatic, sim.Vec{-1, 0, 0}, sim.Vec{}, 0.75*depth),
		}, front)
		bodies = append(bodies, bar(drawer, sim.Vec{face, 0, 0.75 * each}, 1, min(0.14, 0.6*width))...)
	}
	return bodies
}

// door returns the panel that covers the fixture's front, with no joint yet.
func (f *Fixture) door(name string, look sim.Look) sim.Body {
	size := sim.Vec{panelThickness, f.Size[1] - 2*crack, f.Size[2] - 2*crack}
	door := part(name, "door", size, sim.Vec{-(f.Size[0]+panelThickness)/2 - crack/2, 0, crack}, f.Color)
	door.Look = look
	return door
}

// sideDoor returns a door that swings about one of its upright edges, with a bar by the other.
func (f *Fixture) sideDoor(name string, look sim.Look) []sim.Body {
	const widest = 1.6
	door := f.door(name, look)
	side := 1.0
	if f.RightHinged {
		side = -1
	}
	edge := side * (door.Size[1] - panelThickness) / 2
	door.Joint = f.joint(sim.Hinge, sim.Vec{0, 0, -side}, sim.Vec{0, edge, 0}, widest)
	return append([]sim.Body{door}, bar(door.Name, sim.Vec{-panelThickness / 2, -edge + side*0.008, door.Size[2] / 2}, 2, 0.8*door.Size[2])...)
}

// Cabinet returns a cupboard of this name, with a side-hinged door, name+"_door". Its roof is the place name+"_top".
// It is usually 0.24 by 0.30 by 0.26 m.
func Cabinet(name string, f Fixture) []sim.Body {
	bodies := f.frame(name, "cabinet", sim.Cubby, sim.Vec{0.24, 0.3, 0.26}, sage)
	bodies = append(bodies, f.top(name, stone))
	return append(bodies, f.sideDoor(name, sim.LookPanel)...)
}

// Microwave is like [Cabinet], with a window, and the button name+"_start" on its roof. It is usually 0.26 by 0.34 by 0.24 m.
func Microwave(name string, f Fixture) []sim.Body {
	bodies := f.frame(name, "microwave", sim.Cubby, sim.Vec{0.26, 0.34, 0.24}, stone)
	housing, start := Button(name+"_start", sim.Vec{0.03 - f.Size[0]/2, 0, f.Size[2] + panelThickness}, color.RGBA{60, 190, 110, 255})
	housing.Parent = name
	bodies = append(bodies, f.top(name, f.Color), housing, start)
	return append(bodies, f.sideDoor(name, sim.LookWindow)...)
}

// Oven returns an oven of this name, whose door, name+"_door", folds down. Its roof is the place name+"_top".
// It is usually 0.28 by 0.34 by 0.26 m. Set it 0.1 m or more above the table, since the handle ends up under the open door.
func Oven(name string, f Fixture) []sim.Body {
	const widest = math.Pi / 2
	bodies := f.frame(name, "oven", sim.Cubby, sim.Vec{0.28, 0.34, 0.26}, steel)
	door := f.door(name, sim.LookWindow)
	// A low oven's door stops before its handle meets the table.
	room := (f.At[2] - barStandoff - 3*barThickness) / (door.Size[2] + 0.03)
	open := widest
	if f.Parent == "" {
		open = min(widest, math.Acos(min(max(-room, -1), 0.6)))
	}
	// On the table, the door turns about its outer edge, which would otherwise dip into it.
	var pivot sim.Vec
	if f.At[2] < panelThickness {
		pivot[0] = -panelThickness / 2
	}
	door.Joint = f.joint(sim.Hinge, sim.Vec{0, -1, 0}, pivot, open)
	bodies = append(bodies, f.top(name, charcoal), door)
	// The bar stands above the door's edge, so that the hand can reach it from above when the door lies open.
	const raised = 0.03
	handle := bar(door.Name, sim.Vec{-panelThickness / 2, 0, door.Size[2] - barThickness/2}, 1, 0.9*door.Size[1])
	for i, post := range handle[1:] {
		at := sim.Vec{handle[0].Pos[0], post.Pos[1], post.Pos[2]}
		riser := part(door.Name, "riser_"+strconv.Itoa(i+1), sim.Vec{barThickness, post.Size[1], raised}, at, steel)
		riser.Look = sim.LookBar
		bodies = append(bodies, riser)
	}
	handle[0].Pos[2] += raised
	return append(bodies, handle...)
}

// Shelf returns one open compartment of this name. It is usually 0.20 by 0.32 by 0.24 m.
func Shelf(name string, f Fixture) []sim.Body { return Shelves(f, name) }

// Shelves returns the named compartments, from the bottom up, which share the fixture's height. Each is usually 0.24 m high.
func Shelves(f Fixture, names ...string) []sim.Body {
	if len(names) == 0 {
		return nil
	}
	f.Size[2] /= float64(len(names))
	bodies := f.frame(names[0], "shelf", sim.Cubby, sim.Vec{0.2, 0.32, 0.24}, oak)
	for i, name := range names[1:] {
		bodies = append(bodies, sim.Body{
			Name: name, Labels: []string{"shelf"}, Parent: names[i], Shape: sim.Cubby, Color: f.Color,
			Size: f.Size, Pos: sim.Vec{0, 0, f.Size[2]},
		})
	}
	return bodies
}

// Knob returns an upright knob of this name, which turns anticlockwise from 0 to π, on a plate named name+"_plate".
// At is the middle of the plate's underside, and the knob is usually 0.04 m wide and 0.03 m high.
func Knob(name string, f Fixture) []sim.Body {
	const plateHeight = 0.003
	width := cmp.Or(f.Size[0], f.Size[1], 0.04)
	height := cmp.Or(f.Size[2], 0.03)
	plate := sim.Body{
		Name: name + "_plate", Scenery: true, Fixed: true, Shape: sim.Cylinder, Color: steel,
		Size: sim.Vec{width + 0.012, width + 0.012, plateHeight}, Parent: f.Parent, Pos: f.At, Yaw: f.Yaw, Scatter: f.Scatter,
	}
	return []sim.Body{plate, {
		Name: name, Labels: []string{"knob"}, Parent: plate.Name, Handle: true, Shape: sim.Cylinder, Look: sim.LookKnob, Color: f.Color,
		Size: sim.Vec{width, width, height}, Pos: sim.Vec{0, 0, plateHeight},
		Joint: sim.Joint{Kind: sim.Revolute, Max: math.Pi},
	}}
}

// Hob returns a burner of this name on a slab, name+"_top", with the [Knob] name+"_knob" at its front.
// The slab is usually 0.26 by 0.20 by 0.02 m. The burner is drawn glowing while its prop "heat" is "on".
func Hob(name string, f Fixture) []sim.Body {
	const knobRoom = 0.09
	slab := name + "_top"
	bodies := f.frame(slab, "worktop", sim.Box, sim.Vec{0.26, 0.2, 0.02}, charcoal)
	bodies[0].Scenery = true
	depth, width, height := f.Size.Elem()
	across := 0.9 * min(depth-knobRoom, width)
	bodies = append(bodies, sim.Body{
		Name: name, Labels: []string{"hob"}, Parent: slab, Shape: sim.Cylinder, Look: sim.LookBurner,
		Size: sim.Vec{across, across, 0.008}, Pos: sim.Vec{knobRoom / 2, 0, height},
	})
	return append(bodies, Knob(name+"_knob", Fixture{Parent: slab, At: sim.Vec{0.032 - depth/2, 0.032 - width/2, height}})...)
}
