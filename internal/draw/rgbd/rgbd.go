// Package rgbd takes calibrated colour and depth pictures, for the observe tool and for tests alike.
package rgbd

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/sim"
)

const maxSide = 4096

// Camera converts from kit.Camera, which documents it.
type Camera struct {
	Name          string
	Eye, Target   sim.Vec
	Width, Height int
	FOV           float64
}

// Frame converts to kit.Frame, which documents it.
type Frame struct {
	Name          string
	Width, Height int
	RGB           []uint8
	Depth         []float32
	Intrinsics    [3][3]float64
	Position      sim.Vec
	Rotation      [4]float64
}

var renderers = sync.Pool{New: func() any { return new(render.Renderer) }}

// Capture returns the frame, and what each pixel shows.
func Capture(scene *render.Scene, c Camera) (Frame, []render.ID, error) {
	if c.Eye == (sim.Vec{}) && c.Target == (sim.Vec{}) {
		c.Eye = sim.Vec{0, -0.7, 0.9}
		c.Target = sim.Vec{0, 0, 0.1}
	}
	width := cmp.Or(c.Width, 160)
	height := cmp.Or(c.Height, 120)
	camera := render.Camera{Eye: render.VecOf(c.Eye), Target: render.VecOf(c.Target), FOV: cmp.Or(c.FOV, math.Pi/3)}
	switch distance := c.Eye.Sub(c.Target).Len(); {
	case min(width, height) < 1 || max(width, height) > maxSide:
		return Frame{}, nil, fmt.Errorf("a camera's sides are from 1 to %d pixels, not %d by %d", maxSide, width, height)
	case !(camera.FOV > 0 && camera.FOV < math.Pi):
		return Frame{}, nil, fmt.Errorf("a camera's FOV is in radians, between 0 and pi, not %g", camera.FOV)
	case !(distance > 0) || math.IsInf(distance, 0):
		return Frame{}, nil, errors.New("a camera's Eye and Target must be two different points")
	}
	renderer := renderers.Get().(*render.Renderer)
	defer renderers.Put(renderer)
	picture := renderer.Render(scene, camera, width, height, render.Draft)

	focal := camera.Focal(width)
	pose := camera.Pose()
	column := func(v render.Vec) sim.Vec { return sim.Vec{v.X, v.Y, v.Z} }
	turn := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(column(pose.X), column(pose.Y), column(pose.Z)).Mat4())
	frame := Frame{
		Name: c.Name, Width: width, Height: height, RGB: make([]uint8, 0, 3*width*height), Depth: slices.Clone(picture.Depth),
		Intrinsics: [3][3]float64{{focal, 0, float64(width) / 2}, {0, focal, float64(height) / 2}, {0, 0, 1}},
		Position:   c.Eye, Rotation: [4]float64{turn.W, turn.X(), turn.Y(), turn.Z()},
	}
	for pixel := range slices.Chunk(picture.Color.Pix, 4) {
		frame.RGB = append(frame.RGB, pixel[0], pixel[1], pixel[2])
	}
	return frame, slices.Clone(picture.IDs), nil
}
