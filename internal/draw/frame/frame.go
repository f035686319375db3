// Package frame is one moment of a world, as it is drawn.
package frame

import (
	"image/color"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenarios/scenarios/sim"
)

// Frame is a moment of the simulator, or of a world that brings its own shapes.
type Frame struct {
	// Snapshot has the bodies by name and place. In a world with its own shapes, a box stands in for each.
	sim.Snapshot
	// Shapes is nil for the simulator, whose bodies are drawn from their looks.
	Shapes *Shapes
}

// Shapes is all that is drawn of a world other than the simulator. It never changes once it is made.
type Shapes struct {
	Parts  []Part
	Bodies []Body
	Arms   []sim.RobotState
}

// Body is what the box that stands in for a body cannot tell.
type Body struct {
	Name        string
	Pose        sim.Pose // of its own origin, which is what the provider's tools and goals read
	Tilt        float64  // of its z axis, in radians
	Joints      []Joint
	JointValues []float64
}

// Joint is a joint that slides, in metres, or turns, in radians.
type Joint struct {
	Name   string    `json:"name"`
	Slides bool      `json:"slides"`
	Limits []float64 `json:"limits"` // the least and the most, or none
}

// Part is one rigid piece of a body, in any orientation.
type Part struct {
	Body string // "" for the room, which cannot be picked
	Mesh *Mesh
	Pose mgl64.Mat4
}

// Mesh is triangles of one colour, in the frame of their part.
type Mesh struct {
	Vertices  []sim.Vec
	Triangles [][3]int
	Color     color.RGBA
}

// Freeze returns a frame that no longer follows the world.
func (f Frame) Freeze() Frame {
	if f.Shapes != nil {
		return f
	}
	return Frame{Snapshot: f.Snapshot.Freeze()}
}

// Shaped returns a body of a world that brings its own shapes.
func (f Frame) Shaped(name string) (Body, bool) {
	if f.Shapes == nil || name == "" {
		return Body{}, false
	}
	for _, body := range f.Shapes.Bodies {
		if body.Name == name {
			return body, true
		}
	}
	return Body{}, false
}

// Robots yields every robot, in the scene's order.
func (f Frame) Robots() iter.Seq[sim.RobotState] {
	if f.Shapes != nil {
		return slices.Values(f.Shapes.Arms)
	}
	return f.Snapshot.Robots()
}

// Robot returns the robot with this name.
func (f Frame) Robot(name string) (sim.RobotState, bool) {
	for robot := range f.Robots() {
		if robot.Name == name {
			return robot, true
		}
	}
	return sim.RobotState{}, false
}
