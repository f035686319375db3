package render

import (
	"image/color"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenarios/scenarios/sim"
)

// VecOf converts one of the simulator's points.
func VecOf(v sim.Vec) Vec { return Vec{v[0], v[1], v[2]} }

func poseOf(m mgl64.Mat4) Pose {
	return Pose{Vec{m[12], m[13], m[14]}, Vec{m[0], m[1], m[2]}, Vec{m[4], m[5], m[6]}, Vec{m[8], m[9], m[10]}}
}

// Name returns the body or robot that has an id in a scene made by World, or "".
func (s *Scene) Name(id ID) string {
	if id < 1 || int(id) > len(s.names) {
		return ""
	}
	return s.names[id-1]
}

func (s *Scene) newID(name string) ID {
	s.names = append(s.names, name)
	return ID(len(s.names))
}

// World returns the scene of a moment of the simulator, on a table or floor that has the id Ground.
// Pixel is about how many metres one pixel will cover: small things get fewer triangles. With 0 none does.
func World(w sim.Snapshot, pixel float64) *Scene {
	s := &Scene{}
	for b := range w.Bodies() {
		s.addBody(b, pixel)
	}
	coarse := pixel > 0.003
	for r := range w.Robots() {
		id := s.newID(r.Name)
		links := r.Joints.Links(r.Base)
		var frames [pandaFinger]Pose
		for i := range pandaHand {
			frames[i] = poseOf(links[i])
		}
		frames[pandaHand] = poseOf(links[len(links)-1])
		s.addPanda(frames, r.Opening, id, coarse)
		if height := r.Base.Pos[2]; r.Mobile || height > 0.01 {
			stand := model{form: pedestal, size: Vec{Z: height}, coarse: coarse}
			if r.Mobile {
				stand.form = cart
			}
			s.Items = append(s.Items, Item{Mesh: stand.mesh(), Pose: frames[0], ID: id})
		}
	}
	s.addFurniture(w)
	return s
}

func (s *Scene) addBody(b sim.BodyState, pixel float64) {
	m := model{shape: b.Shape, look: b.Look, size: VecOf(b.Size)}
	if b.Shape == sim.Cylinder || b.Shape == sim.Sphere || b.Shape == sim.Bowl {
		m.size.Y = m.size.X
	}
	m.coarse = m.size.Len() < 30*pixel
	item := Item{Pose: At(VecOf(b.Center()), b.Yaw), Color: b.Color, ID: s.newID(b.Name)}
	if !b.Upright() {
		item.Pose = poseOf(b.Rotation().Mat4())
		item.Pose.Origin = VecOf(b.Center())
	}
	look := lookOf(b.Look)
	if look.lengthwise && m.size.Y > m.size.X {
		m.size.X, m.size.Y = m.size.Y, m.size.X
		item.Pose = item.Pose.then(At(Vec{}, math.Pi/2))
	}
	if item.Color == (color.RGBA{}) {
		item.Color = color.RGBA{uint8(look.color >> 16), uint8(look.color >> 8), uint8(look.color), 255}
	}
	if b.Shape == sim.Zone {
		// A zone is a mat. Smaller ones lie a hair higher, so that one inside another shows.
		item.Pose.Origin.Z = b.Pos[2] + 0.0004/(1+m.size.X*m.size.Y)
		item.furniture = true
	}
	if b.Look == sim.LookBurner && b.Props["heat"] == "on" {
		item.Color = color.RGBA{255, 84, 28, 255}
	}
	item.Mesh = m.mesh()
	s.Items = append(s.Items, item)
	for _, grip := range b.Grips {
		handle := model{size: VecOf(grip.Size), coarse: m.coarse}
		item.Mesh = handle.mesh()
		item.Pose = At(VecOf(b.Point(grip.Pos.Add(sim.Vec{0, 0, grip.Size[2] / 2}))), b.Yaw)
		s.Items = append(s.Items, item)
	}
}

// footprint returns the part of the plane z = 0 that the scene uses, wherever its bodies are scattered or put down.
func footprint(w sim.Snapshot) bounds {
	box := emptyBounds()
	around := func(p sim.Vec, rx, ry float64) {
		box.add(Vec{p[0] - rx, p[1] - ry, 0})
		box.add(Vec{p[0] + rx, p[1] + ry, 0})
	}
	for b := range w.Bodies() {
		sin, cos := math.Sincos(b.Body.Yaw)
		sin = math.Abs(sin)
		cos = math.Abs(cos)
		rx := (cos*b.Size[0] + sin*b.Size[1]) / 2
		ry := (sin*b.Size[0] + cos*b.Size[1]) / 2
		if b.HeldBy == "" {
			around(b.Pos, rx, ry)
		}
		if b.Parent != "" {
			continue
		}
		rx, ry = rx+b.Scatter.Jitter[0], ry+b.Scatter.Jitter[1]
		for _, spot := range b.Scatter.Spots {
			around(spot, rx, ry)
		}
		if len(b.Scatter.Spots) == 0 {
			around(b.Body.Pos, rx, ry)
		}
	}
	for _, r := range w.Scene().Robots {
		around(r.Base.Pos, 0.16, 0.16)
	}
	if box.empty() {
		around(sim.Vec{}, 0.3, 0.3)
	}
	return box
}

// addFurniture draws the simulator's endless plane as a table, or a floor, that is large enough.
func (s *Scene) addFurniture(w sim.Snapshot) {
	box := footprint(w)
	m := model{form: workbench}
	margin := 0.12
	s.GroundZ = -tableHeight
	if w.Scene().Floor {
		m.form = flooring
		margin = 0.6
		s.GroundZ = -floorThickness
	}
	out := func(v float64) float64 { return math.Ceil((v+margin)*10-1e-6) / 10 }
	box = bounds{Vec{-out(-box.lo.X), -out(-box.lo.Y), 0}, Vec{out(box.hi.X), out(box.hi.Y), 0}}
	m.size = box.size()
	if m.form == workbench {
		s.patches = append(s.patches, box)
	}
	s.Items = append(s.Items, Item{Mesh: m.mesh(), Pose: At(box.centre(), 0), ID: Ground, furniture: true})
}

// form is what a model is of.
type form int

const (
	body form = iota
	workbench
	flooring
	cart
	pedestal
)

// model is all that decides a mesh.
type model struct {
	form   form
	shape  sim.Shape
	look   sim.Look
	size   Vec
	coarse bool
}

// maxMeshes bounds the cache, which is emptied when it is full.
const maxMeshes = 2 * sim.MaxBodies

var meshes struct {
	sync.Mutex
	built map[model]*Mesh
}

func (m model) mesh() *Mesh {
	meshes.Lock()
	defer meshes.Unlock()
	if mesh := meshes.built[m]; mesh != nil {
		return mesh
	}
	if meshes.built == nil || len(meshes.built) >= maxMeshes {
		meshes.built = map[model]*Mesh{}
	}
	b := newBuilder(m.coarse)
	switch m.form {
	case body:
		b.body(m)
	case workbench:
		b.workbench(m.size)
	case flooring:
		b.flooring(m.size)
	case cart:
		b.cart(m.size.Z)
	case pedestal:
		b.slab(grey, Vec{-0.035, 0, -m.size.Z / 2}, Vec{0.25, 0.18, m.size.Z - 0.001}, 0.04, 0)
	}
	meshes.built[m] = b.mesh
	return b.mesh
}
