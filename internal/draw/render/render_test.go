package render_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scenarios/scenarios/internal/draw/render"
)

type vec = render.Vec

type block struct {
	pose render.Pose
	size vec
}

// hit is the slab test. It returns the depth at which a ray of depth 1 enters the block, or +Inf.
func (b block) hit(eye, ray vec) float64 {
	enter, leave := math.Inf(-1), math.Inf(1)
	for i, axis := range []vec{b.pose.X, b.pose.Y, b.pose.Z} {
		half := []float64{b.size.X, b.size.Y, b.size.Z}[i] / 2
		from, speed := eye.Sub(b.pose.Origin).Dot(axis), ray.Dot(axis)
		t0, t1 := (-half-from)/speed, (half-from)/speed
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	if enter > leave || enter <= 0 {
		return math.Inf(1)
	}
	return enter
}

func sceneOf(blocks []block) *render.Scene {
	scene := &render.Scene{}
	for i, b := range blocks {
		scene.Items = append(scene.Items, render.Item{Mesh: render.Box(b.size), Pose: b.pose, ID: render.ID(i + 1), Color: color.RGBA{uint8(20 * i), 90, 200, 255}})
	}
	return scene
}

func TestDepthAndIDsAgreeWithRayCasts(t *testing.T) {
	const width, height = 96, 70
	var r render.Renderer
	seen := map[render.ID]int{}
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 1))
		between := func(lo, hi float64) float64 { return lo + (hi-lo)*rng.Float64() }
		var blocks []block
		for range 8 {
			at := vec{X: between(-0.6, 0.6), Y: between(-0.6, 0.6), Z: between(0, 0.3)}
			blocks = append(blocks, block{render.At(at, between(0, 7)), vec{X: between(0.02, 2), Y: between(0.02, 0.3), Z: between(0.02, 0.3)}})
		}
		// The camera stands among the blocks, so some of them cross the near plane.
		camera := render.Camera{Eye: vec{X: between(-1, 1), Y: between(-1, 1), Z: between(0.1, 0.8)}, Target: vec{Z: 0.1}, FOV: between(0.6, 1.8)}
		scene := sceneOf(blocks)
		scene.Flat = &render.FlatColors{Ground: color.RGBA{110, 110, 110, 255}, Sky: color.RGBA{235, 235, 235, 255}}
		quality := render.Quality(seed % 2)
		picture := r.Render(scene, camera, width, height, quality)
		pose, focal, offset := camera.Pose(), camera.Focal(width), 0.5/float64(1+quality)
		for i, got := range picture.IDs {
			u, v := i%width, i/width
			ray := pose.Point(vec{X: (float64(u) + offset - width/2) / focal, Y: (float64(v) + offset - height/2) / focal, Z: 1}).Sub(camera.Eye)
			depth, id, paint := math.Inf(1), render.Sky, scene.Flat.Sky
			if ray.Z < 0 {
				depth, id, paint = -camera.Eye.Z/ray.Z, render.Ground, scene.Flat.Ground
			}
			for j, b := range blocks {
				if d := b.hit(camera.Eye, ray); d < depth {
					depth, id, paint = d, scene.Items[j].ID, scene.Items[j].Color
				}
			}
			if id == render.Sky {
				depth = 0
			}
			if got != id || math.Abs(float64(picture.Depth[i])-depth) > 1e-6*max(1, depth) {
				t.Fatalf("seed %d pixel %d,%d: id %d at depth %v, but the ray meets %d at %v", seed, u, v, got, picture.Depth[i], id, depth)
			}
			if c := picture.Color.RGBAAt(u, v); quality == render.Draft && c != paint {
				t.Fatalf("seed %d pixel %d,%d: colour %v, want %v", seed, u, v, c, paint)
			}
			seen[id]++
		}
	}
	if len(seen) != 10 {
		t.Errorf("the scenes should show sky, ground and all eight blocks: %v", seen)
	}
}

func TestLookingStraightDownLeavesNoCracks(t *testing.T) {
	// The diagonals of the top face pass exactly through pixel centres.
	scene := sceneOf([]block{{render.At(vec{Z: 0.25}, 0), vec{X: 4, Y: 4, Z: 0.5}}})
	picture := new(render.Renderer).Render(scene, render.Camera{Eye: vec{Z: 1}, FOV: math.Pi / 2}, 65, 65, render.Draft)
	for i, id := range picture.IDs {
		if id != 1 || math.Abs(float64(picture.Depth[i])-0.5) > 1e-6 {
			t.Fatalf("pixel %d shows %d at %v", i, id, picture.Depth[i])
		}
	}
}

func TestShadowFallsAwayFromTheSunAndNowhereElse(t *testing.T) {
	table := block{render.At(vec{Z: 0.05}, 0), vec{X: 2, Y: 2, Z: 0.1}}
	cube := block{render.At(vec{Z: 0.6}, 0), vec{X: 0.1, Y: 0.1, Z: 0.1}}
	picture := new(render.Renderer).Render(sceneOf([]block{table, cube}), render.Camera{Eye: vec{Z: 2}, FOV: 0.8}, 200, 200, render.Smooth)
	blue := func(p vec) uint8 {
		x, y, _ := picture.Project(p)
		return picture.Color.RGBAAt(int(x), int(y)).B
	}
	lit := blue(vec{X: 0.5, Y: 0.5, Z: 0.1})
	if shaded := blue(vec{X: -0.35, Y: -0.134, Z: 0.1}); shaded > lit-20 {
		t.Errorf("the shadow has brightness %d and the table %d", shaded, lit)
	}
	for x := -0.7; x < 0.7; x += 0.01 {
		if got := blue(vec{X: x, Y: 0.4, Z: 0.1}); got != lit {
			t.Fatalf("the table shades itself at x=%.2f: %d, not %d", x, got, lit)
		}
	}
}

func TestSmoothBlendsEdges(t *testing.T) {
	scene := sceneOf([]block{{render.At(vec{Z: 0.1}, 0.3), vec{X: 0.3, Y: 0.3, Z: 0.2}}})
	scene.Flat = &render.FlatColors{}
	for quality, blended := range map[render.Quality]bool{render.Draft: false, render.Smooth: true} {
		pix := new(render.Renderer).Render(scene, render.Camera{Eye: vec{Z: 1}, FOV: 1}, 40, 40, quality).Color.Pix
		shades := map[uint8]bool{}
		for i := 2; i < len(pix); i += 4 {
			shades[pix[i]] = true
		}
		if len(shades) > 2 != blended {
			t.Errorf("quality %d has %d shades", quality, len(shades))
		}
	}
}
