package kit

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/internal/draw/rgbd"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Camera is a pinhole that looks from Eye at Target, with the world's z up.
type Camera struct {
	Name          string
	Eye, Target   sim.Vec // both zero means from (0, -0.7, 0.9) at (0, 0, 0.1)
	Width, Height int     // zero means 160 and 120
	FOV           float64 // horizontal, in radians; zero means 60 degrees
}

// Observation is the Data of a result of [Observe]. It names no body.
type Observation struct {
	Cameras []Frame `json:"cameras"`
	Arms    []Arm   `json:"arms"`
}

// Frame is one camera's pictures, in row order, and its calibration. The camera's axes are x right, y down and z forward.
type Frame struct {
	Name   string    `json:"name"`
	Width  int       `json:"width"`
	Height int       `json:"height"`
	RGB    []uint8   `json:"rgb"`   // three bytes a pixel
	Depth  []float32 `json:"depth"` // along z through the pixel's centre, in metres; 0 for the sky
	// Intrinsics is the pinhole matrix by rows: {fx, 0, cx}, {0, fy, cy}, {0, 0, 1}.
	Intrinsics [3][3]float64 `json:"intrinsics"`
	// Position and Rotation, a quaternion w, x, y, z, take the camera's frame to the world's.
	Position sim.Vec    `json:"position"`
	Rotation [4]float64 `json:"rotation"`
}

// Arm is what a robot senses of itself.
type Arm struct {
	Robot           string     `json:"robot"`
	Joints          sim.Joints `json:"joints"`
	GripperFraction float64    `json:"gripper_fraction"` // 0 shut, 1 open
	// Position and Rotation, a quaternion w, x, y, z, are those of the point between the fingertips.
	Position sim.Vec    `json:"position"`
	Rotation [4]float64 `json:"rotation"`
}

// Color returns the colour of the pixel in column u of row v.
func (f *Frame) Color(u, v int) color.RGBA {
	rgb := f.RGB[3*(v*f.Width+u):]
	return color.RGBA{rgb[0], rgb[1], rgb[2], 255}
}

// Point returns the point of the world that the pixel in column u of row v shows, or false for the sky.
func (f *Frame) Point(u, v int) (sim.Vec, bool) {
	depth := float64(f.Depth[v*f.Width+u])
	k := &f.Intrinsics
	q := f.Rotation
	ray := sim.Vec{(float64(u) + 0.5 - k[0][2]) / k[0][0], (float64(v) + 0.5 - k[1][2]) / k[1][1], 1}
	return f.Position.Add(mgl64.Quat{W: q[0], V: sim.Vec{q[1], q[2], q[3]}}.Rotate(ray.Mul(depth))), depth > 0
}

// Observe makes the tool observe(), whose result holds an [Observation] from the cameras, or from the zero Camera if there are none.
// The pictures are the viewer's, with light and shadow. A body that a fault masks is left out.
func Observe(cameras ...Camera) scenario.ToolOf[scenario.NoArgs] {
	cameras = slices.Clone(cameras)
	if len(cameras) == 0 {
		cameras = []Camera{{}}
	}
	return scenario.NewSensor("observe", "Take colour and depth pictures, with their calibration.", func(v scenario.View, _ scenario.NoArgs) (scenario.Result, error) {
		const pixel = 0.004 // coarse meshes for the arm and for small round things
		scene := render.World(v.World, pixel)
		scene.Items = slices.DeleteFunc(scene.Items, func(item render.Item) bool { return slices.Contains(v.Hidden, scene.Name(item.ID)) })
		var seen Observation
		var taken []string
		for i, camera := range cameras {
			camera.Name = cmp.Or(camera.Name, fmt.Sprint("camera_", i))
			frame, _, err := rgbd.Capture(scene, rgbd.Camera(camera))
			if err != nil {
				return scenario.Result{}, fmt.Errorf("%s: %w", camera.Name, err)
			}
			seen.Cameras = append(seen.Cameras, Frame(frame))
			taken = append(taken, fmt.Sprintf("%s (%dx%d)", frame.Name, frame.Width, frame.Height))
		}
		for r := range v.World.Robots() {
			sin, cos := math.Sincos(r.Hand.Yaw / 2)
			rotation := [4]float64{0, cos, sin, 0} // A hand that cannot tilt points down.
			if v.World.Spatial() {
				q := r.HandRotation()
				rotation = [4]float64{q.W, q.V[0], q.V[1], q.V[2]}
			}
			seen.Arms = append(seen.Arms, Arm{r.Name, r.Joints, r.Opening / sim.MaxOpening, r.Hand.Pos, rotation})
		}
		return scenario.Result{OK: true, Message: "colour and depth from " + strings.Join(taken, ", "), Data: seen}, nil
	})
}
