package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scenarios/scenarios/sim"
)

func worldOf(t *testing.T, scene sim.Scene) *sim.World {
	t.Helper()
	w, err := sim.NewWorld(scene, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// castRay meets a ray with every triangle, from either side (Möller and Trumbore), and returns the nearest.
func castRay(scene *Scene, eye, ray Vec) (depth float64, id ID) {
	depth = math.Inf(1)
	for _, item := range scene.Items {
		from := item.Pose.local(eye)
		along := item.Pose.local(eye.Add(ray)).Sub(from)
		for _, f := range item.Mesh.faces {
			a := item.Mesh.points[f.corner[0]]
			ab, ac, s := item.Mesh.points[f.corner[1]].Sub(a), item.Mesh.points[f.corner[2]].Sub(a), from.Sub(a)
			p, q := along.cross(ac), s.cross(ab)
			det := ab.Dot(p)
			if u, v, t := s.Dot(p)/det, along.Dot(q)/det, ac.Dot(q)/det; u >= 0 && v >= 0 && u+v <= 1 && t > 0 && t < depth {
				depth, id = t, item.ID
			}
		}
	}
	return depth, id
}

// A part that is inside out or has a hole would let the rasteriser, which skips back faces, see deeper than the ray.
func TestEveryLookAndThePandaAgreeWithRayCasts(t *testing.T) {
	scenes := map[string]sim.Scene{"panda": {Robots: []sim.Robot{{Name: "it", Mobile: true, Base: sim.Pose{Pos: sim.Vec{0, 0, 0.3}}}}}}
	size := sim.Vec{0.4, 0.3, 0.25}
	for name := range looks {
		scenes[string(name)] = sim.Scene{Bodies: []sim.Body{{Name: "it", Size: size, Look: name}}}
		scenes["open "+string(name)] = sim.Scene{Bodies: []sim.Body{{Name: "it", Shape: sim.Container, Size: size, Look: name}}}
	}
	for shape, name := range []string{"box", "cylinder", "sphere", "container", "zone", "cubby", "bowl"} {
		scenes[name] = sim.Scene{Bodies: []sim.Body{{Name: "it", Shape: sim.Shape(shape), Size: size, Look: "no such look"}}}
	}
	const side = 20
	var r Renderer
	for name, described := range scenes {
		world := worldOf(t, described).Snapshot()
		scene, camera := World(world, 0.1), Overview(world, 1).Camera(1)
		picture, hits := r.Render(scene, camera, side, side, Draft), 0
		for i, got := range picture.IDs {
			depth, id := castRay(scene, camera.Eye, picture.lens.ray(float64(i%side)+0.5, float64(i/side)+0.5))
			if id == Sky {
				continue
			}
			if got != id || math.Abs(float64(picture.Depth[i])-depth) > 1e-5 {
				t.Fatalf("%s, pixel %d: id %d at %v, but the ray meets %d at %v", name, i, got, picture.Depth[i], id, depth)
			}
			if scene.Name(id) == "it" {
				hits++
			}
		}
		if hits < 10 {
			t.Errorf("%s fills only %d pixels", name, hits)
		}
	}
}

func TestPlainShapesAreDrawnAtTheirSize(t *testing.T) {
	for shape, top := range map[sim.Shape]float64{sim.Box: 0.1, sim.Cylinder: 0.1, sim.Sphere: 0.1, sim.Container: sim.Wall} {
		world := worldOf(t, sim.Scene{Bodies: []sim.Body{{Name: "it", Shape: shape, Size: sim.Vec{0.1, 0.1, 0.1}, Pos: sim.Vec{0.3, -0.2, 0}}}})
		camera := Camera{Eye: Vec{0.3, -0.2, 1}, Target: Vec{0.3, -0.2, 0}, FOV: 0.001}
		if got := new(Renderer).Render(World(world.Snapshot(), 0), camera, 2, 2, Draft).Depth[0]; math.Abs(float64(got)-(1-top)) > 1e-4 {
			t.Errorf("shape %d is met at a height of %v, want %v", shape, 1-got, top)
		}
	}
}

func TestFingersPartByTheOpening(t *testing.T) {
	world := worldOf(t, sim.Scene{Robots: []sim.Robot{{Name: "panda"}}})
	for _, gap := range []float64{0.02, 0.07} {
		world.Run([]sim.Job{{Robot: "panda", Motion: sim.Motion{sim.MoveTo(sim.Vec{0.4, 0, 0.2}).Facing(0), sim.Open(gap)}}}, sim.RunOptions{})
		for _, side := range []float64{1, -1} {
			if depth, _ := castRay(World(world.Snapshot(), 0), Vec{0.4, 0.0001, 0.201}, Vec{Y: side}); math.Abs(depth-gap/2) > 5e-4 {
				t.Errorf("opened to %v, a pad is %v from the middle", gap, depth)
			}
		}
	}
}

func TestOverviewFramesAnyScene(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		reach, aspect := math.Pow(30, rng.Float64())/5, 0.5+2*rng.Float64()
		var scene sim.Scene
		for _, name := range []string{"a", "b", "c", "d"} {
			at := sim.Vec{5 + reach*rng.Float64(), reach * rng.Float64(), reach * rng.Float64() / 3}
			scene.Bodies = append(scene.Bodies, sim.Body{Name: name, Size: sim.Vec{0.02, 0.02, 0.02}, Pos: at, Fixed: true})
		}
		world := worldOf(t, scene).Snapshot()
		picture, spread := Picture{lens: Overview(world, aspect).Camera(aspect).lens(int(1000*aspect), 1000)}, 0.0
		for b := range world.Bodies() {
			x, y, depth := picture.Project(VecOf(b.Top()))
			off := max(math.Abs(x/aspect-500), math.Abs(y-500))
			if spread = max(spread, off); off > 500 || depth <= 0 {
				t.Errorf("seed %d: %s is out of the picture, at %.0f, %.0f", seed, b.Name, x, y)
			}
		}
		if spread < 200 {
			t.Errorf("seed %d: the scene keeps within %.0f pixels of the centre", seed, spread)
		}
	}
}
