package screen

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/draw/canvas"
	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/sim"
)

// label is a name, and the part of the screen that its owner covers.
type label struct {
	name  string
	owner rect
	rank  rank
	color canvas.Color
	spot  int  // which of its spots it tries first, and then which it took
	box   rect // where it is drawn, once placed
}

// rank says which labels are placed first, when there is no room for all.
type rank int

const (
	rankPicked rank = iota
	rankGoal
	rankPlace
	rankOther
)

const (
	labelHeight = 18
	// smallOwner is the size under which a label would hide a body, not just lie on it.
	smallOwner = 70
)

// extent returns the part of the screen that a box of the world covers.
func (t *tile) extent(base sim.Pose, size sim.Vec) (rect, bool) {
	left := math.Inf(1)
	top := math.Inf(1)
	right := math.Inf(-1)
	bottom := math.Inf(-1)
	// The middles of the sides fit a body more closely than its corners do.
	for _, k := range [...]sim.Vec{{.5, 0, 0}, {-.5, 0, 0}, {0, .5, 0}, {0, -.5, 0}, {.5, 0, 1}, {-.5, 0, 1}, {0, .5, 1}, {0, -.5, 1}} {
		x, y, ahead := t.project(base.Apply(sim.Vec{k[0] * size[0], k[1] * size[1], k[2] * size[2]}))
		if !ahead {
			return rect{}, false
		}
		left = min(left, x)
		top = min(top, y)
		right = max(right, x)
		bottom = max(bottom, y)
	}
	box := rect{X: left, Y: top, W: right - left, H: bottom - top}
	return box, box.Overlaps(t.box)
}

// hidden reports whether something stands in front of a free body, whose label would then seem to name that.
func (t *tile) hidden(b sim.BodyState) bool {
	return b.Free() && t.picture.Hides(render.VecOf(b.Top()), b.Size.Len())
}

// singlesOut reports whether a goal draws attention to a body: one of its places, or one of a few subjects.
// A guard, or one of many subjects, counts only if the goal's reason names it.
func singlesOut(g record.Goal, name string) bool {
	const few = 3
	if slices.Contains(g.Places, name) || len(g.Subjects) <= few && slices.Contains(g.Subjects, name) {
		return true
	}
	return g.Reads(name) && slices.Contains(strings.FieldsFunc(g.Reason, func(r rune) bool { return strings.ContainsRune(" ,;:()", r) }), name)
}

// labels returns what could be named in the tile, most wanted first.
func (t *tile) labels(goals []record.Goal, picked string) []label {
	var labels []label
	for b := range t.shot.world.Bodies() {
		l := label{name: b.Name, spot: t.spots[b.Name], rank: rankOther, color: inkColor}
		if !b.Free() {
			l.rank = rankPlace
		}
		for _, g := range goals {
			// Of several goals that single the body out, the one that stands worst gives the colour.
			standsWorse := g.Verdict != record.Met && l.color != red
			if singlesOut(g, b.Name) && (l.rank != rankGoal || standsWorse) {
				l.rank = rankGoal
				l.color = colorOf(g.Verdict)
			}
		}
		if b.Name == picked {
			l.rank = rankPicked
			l.color = blue
		}
		size := b.Size
		seen := false
		if b.Shape == sim.Zone {
			size[2] = 0
		}
		l.owner, seen = t.extent(b.Pose(), size)
		if seen && (l.rank <= rankGoal || !b.Scenery && !t.hidden(b)) {
			labels = append(labels, l)
		}
	}
	if len(t.shot.world.Scene().Robots) > 1 {
		for r := range t.shot.world.Robots() {
			if owner, seen := t.extent(r.Base, sim.Vec{0.2, 0.2, 0.1}); seen {
				labels = append(labels, label{name: r.Name, spot: t.spots[r.Name], owner: owner, rank: rankPlace, color: inkColor})
			}
		}
	}
	slices.SortStableFunc(labels, func(a, b label) int { return cmp.Compare(a.rank, b.rank) })
	return labels
}

// place gives each label a box near its owner that is clear of the others and of small bodies. One that finds none is left out.
func place(labels []label, width func(string) float64, within rect, taken []rect, most int) []label {
	for _, l := range labels {
		if max(l.owner.W, l.owner.H) < smallOwner {
			taken = append(taken, l.owner)
		}
	}
	free := func(box rect) bool {
		return within.Has(box.X, box.Y) && within.Has(box.Right(), box.Bottom()) && !slices.ContainsFunc(taken, box.Inset(-1).Overlaps)
	}
	var placed []label
	for _, l := range labels[:min(len(labels), most)] {
		boxes := spots(l, width(l.name))
		if l.spot >= len(boxes) || !free(boxes[l.spot]) {
			l.spot = slices.IndexFunc(boxes, free)
		}
		if l.spot >= 0 {
			l.box = boxes[l.spot]
			placed = append(placed, l)
			taken = append(taken, l.box)
		}
	}
	return placed
}

// spots returns the boxes that a label may take, nearest first. The labels of goals and places may go further away than others.
func spots(l label, width float64) []rect {
	gaps := []float64{8, 18}
	if l.rank <= rankPlace {
		gaps = append(gaps, 32)
	}
	var boxes []rect
	for _, gap := range gaps {
		for _, side := range [...][2]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {-.8, .8}, {.8, -.8}, {.8, .8}, {-.8, -.8}} {
			x := l.owner.X + (l.owner.W-width)/2 + side[0]*((l.owner.W+width)/2+gap)
			y := l.owner.Y + (l.owner.H-labelHeight)/2 + side[1]*((l.owner.H+labelHeight)/2+gap)
			boxes = append(boxes, rect{X: x, Y: y, W: width, H: labelHeight})
		}
	}
	return boxes
}

func (t *tile) drawLabels(c canvas.Canvas, goals []record.Goal, picked string, taken []rect) {
	const areaEach, longest = 15000, 180
	if t.box.W < 260 {
		return
	}
	for r := range t.shot.world.Robots() {
		if fingers, seen := t.extent(r.Hand, sim.Vec{0.03, 0.06, 0.05}); seen {
			taken = append(taken, fingers)
		}
	}
	width := func(name string) float64 { return min(c.Width(smallText, name), longest) + 10 }
	placed := place(t.labels(goals, picked), width, t.box.Inset(3), taken, int(t.box.W*t.box.H/areaEach))
	for _, l := range placed {
		t.spots[l.name] = l.spot
		// The leader runs from the label's nearest edge to the owner's.
		x, y := l.owner.X+l.owner.W/2, l.owner.Y+l.owner.H/2
		x0 := min(max(x, l.box.X+4), l.box.Right()-4)
		y0 := min(max(y, l.box.Y), l.box.Bottom())
		k := min(1, 0.42/math.Hypot((x0-x)/(l.owner.W+1), (y0-y)/(l.owner.H+1)))
		c.Line(x0, y0, x+(x0-x)*k, y+(y0-y)*k, 2.4, faded(inkColor, 0.35))
		c.Line(x0, y0, x+(x0-x)*k, y+(y0-y)*k, 1, faded(panelColor, 0.85))
	}
	for _, l := range placed {
		opacity := 0.68
		if l.rank <= rankGoal {
			opacity = 0.92
		}
		c.Round(l.box, 4, faded(panelColor, opacity))
		c.Text(l.box.X+5, l.box.Y, smallText.In(l.color), c.Elide(smallText, l.name, longest))
	}
}
