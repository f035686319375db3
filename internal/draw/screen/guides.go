package screen

import (
	"math"
	"slices"

	"github.com/scenarios/scenarios/internal/draw/canvas"
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/sim"
)

// stroke draws a line through the world, leaving out what solid things hide.
func (t *tile) stroke(c canvas.Canvas, from, to sim.Vec, width float64, paint canvas.Color) {
	x0, y0, ahead0 := t.project(from)
	x1, y1, ahead1 := t.project(to)
	if !ahead0 || !ahead1 {
		return
	}
	pieces := int(min(math.Hypot(x1-x0, y1-y0)/3, 600)) + 1
	for i := range pieces {
		at := func(k float64) sim.Vec { return from.Add(to.Sub(from).Mul((float64(i) + k) / float64(pieces))) }
		x1, y1, _ = t.project(at(1))
		if !t.picture.Hides(render.VecOf(at(0.5)), 0.005*t.shot.orbit.Distance) {
			c.Line(x0, y0, x1, y1, width, paint)
		}
		x0, y0 = x1, y1
	}
}

// rim returns a closed line around a body, at a height above its bottom.
func rim(b sim.BodyState, margin, height float64) []sim.Vec {
	hx := b.Size[0]/2 + margin
	hy := b.Size[1]/2 + margin
	radius := margin + 0.004
	if b.Shape == sim.Cylinder || b.Shape == sim.Sphere {
		hy = hx
		radius = hx
	}
	var line []sim.Vec
	for quarter, sign := range [4][2]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		for step := range 6 {
			sin, cos := math.Sincos(math.Pi / 2 * (float64(quarter) + float64(step)/5))
			line = append(line, b.Pose().Apply(sim.Vec{sign[0]*(hx-radius) + radius*cos, sign[1]*(hy-radius) + radius*sin, height}))
		}
	}
	return append(line, line[0])
}

// drawRegions outlines where each goal is to be met, in the colour of its verdict: its places, or else its subjects.
func (t *tile) drawRegions(c canvas.Canvas, goals []record.Goal) {
	for _, verdict := range [...]record.Verdict{record.Met, record.Pending, record.Failed} {
		for _, goal := range goals {
			if goal.Verdict != verdict {
				continue
			}
			names := goal.Places
			if len(names) == 0 {
				names = goal.Subjects
			}
			if verdict == record.Failed {
				names = slices.Concat(names, goal.Guards)
			}
			for _, name := range names {
				if singlesOut(goal, name) {
					t.drawRegion(c, name, colorOf(verdict))
				}
			}
		}
	}
}

func (t *tile) drawRegion(c canvas.Canvas, name string, paint canvas.Color) {
	b, ok := t.shot.world.Body(name)
	if !ok {
		return
	}
	height := b.Size[2]
	if b.Shape == sim.Zone || b.Free() {
		height = 0.001
	}
	if b.Shape == sim.Cubby { // Things go on its floor, and not on its roof.
		height = b.Floor()
	}
	line := rim(b, 0.01, height)
	width := min(max(t.box.W/300, 1.2), 2.4)
	// A dark edge keeps the line clear of whatever colour it crosses.
	for pass, paint := range [2]canvas.Color{faded(panelColor, 0.3), paint} {
		for i := 1; i < len(line); i++ {
			t.stroke(c, line[i-1], line[i], width+1.6*float64(1-pass), paint)
		}
	}
}

// drawPaths draws the way that each hand takes through a call: a line for what is to come, and dots for what is done.
func (t *tile) drawPaths(c canvas.Canvas, frames []frame.Frame, now int) {
	width := min(max(t.box.W/400, 1), 2)
	paint := canvas.Color{R: 0x1e, G: 0x90, B: 0xff, A: 255}
	for robot := range frames[0].Robots() {
		from := robot.Hand.Pos
		// The last frame is left out: a stage may have put the scene back by then.
		for i := 1; i < len(frames)-1; i++ {
			next, _ := frames[i].Robot(robot.Name)
			to := next.Hand.Pos
			if to.Sub(from).Len() < 0.004 {
				continue
			}
			if i > now {
				t.stroke(c, from, to, width, paint)
			} else {
				t.stroke(c, to, to, 1.3*width, faded(paint, 0.7))
			}
			from = to
		}
	}
}

// drawOutline draws a line around all that is seen of a body or robot.
func (t *tile) drawOutline(c canvas.Canvas, name string) {
	id := render.ID(1)
	for t.scene.Name(id) != name && t.scene.Name(id) != "" {
		id++
	}
	p := t.picture
	width := t.picture.Color.Rect.Dx()
	density := t.density()
	for i, seen := range p.IDs {
		if seen != id {
			continue
		}
		if x, y := i%width, i/width; p.IDAt(x-1, y) != id || p.IDAt(x+1, y) != id || p.IDAt(x, y-1) != id || p.IDAt(x, y+1) != id {
			c.Disc(t.box.X+(float64(x)+0.5)/density, t.box.Y+(float64(y)+0.5)/density, 1.1, blue)
		}
	}
}
