package python

import (
	"errors"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/sim"
)

const (
	// mostOutlines is how many scenes are remembered.
	mostOutlines = 16
	// roomSize is the width, in metres, from which a fixed body is part of the room: it is drawn, but has no label and is not framed.
	roomSize = 1.1
	// thinnest is the least size of a box that stands in for a body.
	thinnest = 0.001
)

// pose is x, y, z and a quaternion that begins with w.
type pose [7]float64

func (p pose) matrix() mgl64.Mat4 {
	turn := mgl64.Quat{W: p[3], V: sim.Vec{p[4], p[5], p[6]}}
	return mgl64.Translate3D(p[0], p[1], p[2]).Mul4(turn.Normalize().Mat4())
}

// upright returns the position, and the turn about the vertical.
func (p pose) upright() sim.Pose {
	m := p.matrix()
	return sim.Pose{Pos: sim.Vec{p[0], p[1], p[2]}, Yaw: math.Atan2(m[1], m[0])}
}

// tilt returns how far the z axis leans from the vertical.
func (p pose) tilt() float64 { return math.Acos(mgl64.Clamp(p.matrix().At(2, 2), -1, 1)) }

// poses is where everything is at one moment.
type poses struct {
	Scene  int                  `json:"scene"`
	Links  []pose               `json:"links"`  // of each body in turn
	Joints map[string][]float64 `json:"joints"` // by body
	Arms   []struct {
		Base    pose      `json:"base"`
		Hand    pose      `json:"hand"`
		Joints  []float64 `json:"joints"` // a Panda's seven, and its two fingers
		Holding string    `json:"holding"`
	} `json:"arms"`
}

// seen is a state's poses, and the boxes that stand in for its bodies.
type seen struct {
	poses
	world sim.Snapshot
}

// sceneKey names a scene. Each worker numbers its own from 1.
type sceneKey struct{ worker, scene int }

// outline is the bodies of a scene, and their meshes once something has been drawn.
type outline struct {
	bodies []struct {
		Name   string        `json:"name"`
		Free   bool          `json:"free"`
		Links  []*[2]sim.Vec `json:"links"` // the lowest and highest corner of each, or nil for one with no shape
		Joints []frame.Joint `json:"joints"`
	}
	loading sync.Mutex
	meshes  [][]*frame.Mesh // by link
}

var errSceneChanged = errors.New("the provider's scene changed while it was being drawn")

func (b *backend) outlineOf(p poses) (*outline, error) {
	c := b.setting.catalogue
	key := sceneKey{b.state.client.worker(), p.Scene}
	c.mu.Lock()
	o := c.outlines[key]
	c.mu.Unlock()
	if o != nil {
		return o, nil
	}
	o = new(outline)
	if err := inspectInto(b, "outline", &o.bodies); err != nil {
		return nil, err
	}
	links := 0
	for _, body := range o.bodies {
		links += len(body.Links)
	}
	if links != len(p.Links) {
		return nil, errSceneChanged
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.outlines) >= mostOutlines {
		clear(c.outlines)
	}
	c.outlines[key] = o
	return o, nil
}

func inspectInto[T any](b *backend, op string, into *T) (err error) {
	*into, err = inspect[T](b, op, nil)
	return err
}

// loadMeshes asks for the triangles of an outline's links, the first time that they are needed.
func (b *backend) loadMeshes(o *outline) error {
	o.loading.Lock()
	defer o.loading.Unlock()
	if o.meshes != nil {
		return nil
	}
	var links [][]struct {
		Vertices  []sim.Vec `json:"vertices"`
		Triangles [][3]int  `json:"triangles"`
		Color     [3]uint8  `json:"color"`
	}
	if err := inspectInto(b, "shapes", &links); err != nil {
		return err
	}
	o.meshes = make([][]*frame.Mesh, len(links))
	for i, link := range links {
		for _, m := range link {
			paint := color.RGBA{m.Color[0], m.Color[1], m.Color[2], 255}
			o.meshes[i] = append(o.meshes[i], &frame.Mesh{Vertices: m.Vertices, Triangles: m.Triangles, Color: paint})
		}
	}
	return nil
}

// look returns the present state's poses, which it asks for only once.
func (b *backend) look() (*seen, error) {
	if b.state.seen != nil {
		return b.state.seen, nil
	}
	p, err := inspect[poses](b, "picture", nil)
	if err != nil {
		return nil, err
	}
	o, err := b.outlineOf(p)
	if err != nil {
		return nil, err
	}
	b.state.seen = &seen{p, b.boxes(o, p)}
	return b.state.seen, nil
}

// standIn returns the present bodies as boxes. If Python cannot be asked there are none, and the next step reports why.
func (b *backend) standIn() sim.Snapshot {
	s, err := b.look()
	if err != nil {
		return b.boxes(new(outline), poses{})
	}
	return s.world
}

// boxes returns a world in which an upright box stands in for each body, so that it has a name and a place.
func (b *backend) boxes(o *outline, p poses) sim.Snapshot {
	scene := sim.Scene{Robots: slices.Clone(b.task.Env.Scene.Robots)}
	for i := range min(len(scene.Robots), len(p.Arms)) {
		scene.Robots[i].Base = p.Arms[i].Base.upright()
	}
	// An actor and an articulation may share a name. The second is drawn with no label of its own.
	taken := map[string]bool{"": true}
	for _, robot := range scene.Robots {
		taken[robot.Name] = true
	}
	links := p.Links
	for _, body := range o.bodies {
		low, high, ok := boundsOf(body.Links, links)
		size := high.Sub(low)
		if ok && !taken[body.Name] && (body.Free || max(size[0], size[1]) < roomSize) {
			taken[body.Name] = true
			scene.Bodies = append(scene.Bodies, sim.Body{Name: body.Name, Fixed: !body.Free,
				Pos:  sim.Vec{(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]},
				Size: sim.Vec{max(size[0], thinnest), max(size[1], thinnest), max(size[2], thinnest)}})
		}
		links = links[len(body.Links):]
	}
	world, err := sim.NewWorld(scene, nil)
	if err != nil {
		// There are more bodies than the simulator takes. They are still drawn, with no labels.
		world, _ = sim.NewWorld(sim.Scene{}, nil)
	}
	return world.Snapshot()
}

// boundsOf returns the upright box around a body's links. It reports false for a body with no shape.
func boundsOf(links []*[2]sim.Vec, at []pose) (low, high sim.Vec, ok bool) {
	for i, box := range links {
		if box == nil {
			continue
		}
		m := at[i].matrix()
		for corner := range 8 {
			local := sim.Vec{box[corner&1][0], box[corner>>1&1][1], box[corner>>2][2]}
			point := mgl64.TransformCoordinate(local, m)
			if !ok {
				low = point
				high = point
				ok = true
			}
			for axis := range 3 {
				low[axis] = min(low[axis], point[axis])
				high[axis] = max(high[axis], point[axis])
			}
		}
	}
	return low, high, ok
}

func (b *backend) Picture() (frame.Frame, error) {
	s, err := b.look()
	if err != nil {
		return frame.Frame{Snapshot: b.standIn()}, err
	}
	return b.frameOf(s.poses)
}

// frameOf returns what there is to draw at one moment.
func (b *backend) frameOf(p poses) (frame.Frame, error) {
	o, err := b.outlineOf(p)
	if err == nil {
		err = b.loadMeshes(o)
	}
	if err == nil && len(o.meshes) != len(p.Links) {
		err = errSceneChanged
	}
	if err != nil {
		return frame.Frame{Snapshot: b.standIn()}, err
	}
	f := frame.Frame{Snapshot: b.boxes(o, p), Shapes: new(frame.Shapes)}
	link := 0
	for _, body := range o.bodies {
		name := body.Name
		if _, boxed := f.Body(name); !boxed && !body.Free {
			name = ""
		}
		f.Shapes.Bodies = append(f.Shapes.Bodies, frame.Body{Name: name, Pose: p.Links[link].upright(), Tilt: p.Links[link].tilt(),
			Joints: body.Joints, JointValues: p.Joints[body.Name]})
		for range body.Links {
			for _, mesh := range o.meshes[link] {
				f.Shapes.Parts = append(f.Shapes.Parts, frame.Part{Body: name, Mesh: mesh, Pose: p.Links[link].matrix()})
			}
			link++
		}
	}
	robots := b.task.Env.Scene.Robots
	for i, arm := range p.Arms[:min(len(p.Arms), len(robots))] {
		drawn := sim.RobotState{Name: robots[i].Name, Base: arm.Base.upright(), Hand: arm.Hand.upright(), Holding: arm.Holding}
		for _, finger := range arm.Joints[copy(drawn.Joints[:], arm.Joints):] {
			drawn.Opening += finger
		}
		f.Shapes.Arms = append(f.Shapes.Arms, drawn)
	}
	return f, nil
}
