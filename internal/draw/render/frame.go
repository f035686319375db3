package render

import "github.com/scenarios/scenarios/internal/draw/frame"

// Frame returns the scene of a frame. Pixel is as for World.
func Frame(f frame.Frame, pixel float64) *Scene {
	return World(f.Snapshot, pixel)
}
