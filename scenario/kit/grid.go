package kit

import (
	"math"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Grid is the cells in which things are set down on a place, centred on it and turned with it. The zero Grid is one cell.
type Grid struct {
	Rows, Columns int // along the place's x and y
	Pitch         float64
}

// Around returns the cells about a point, row by row. Use them as a body's Scatter.Spots.
func (g Grid) Around(centre sim.Vec) []sim.Vec {
	rows := max(g.Rows, 1)
	columns := max(g.Columns, 1)
	cells := make([]sim.Vec, 0, rows*columns)
	for row := range rows {
		for column := range columns {
			cells = append(cells, centre.Add(sim.Vec{(float64(row) - float64(rows-1)/2) * g.Pitch, (float64(column) - float64(columns-1)/2) * g.Pitch, 0}))
		}
	}
	return cells
}

// Cell is a spot on a place.
type Cell struct {
	Name string // for Plan.Reserves
	sim.Pose
}

// cells returns the cells of a place that View.Reserved does not list, at the height of the surface that things rest on.
func (g Grid) cells(v scenario.View, place string) []Cell {
	p, ok := v.World.Body(place)
	if !ok {
		return nil
	}
	var cells []Cell
	for i, at := range g.Around(sim.Vec{0, 0, p.Floor()}) {
		if name := place + "#" + strconv.Itoa(i); !slices.Contains(v.Reserved, name) {
			cells = append(cells, Cell{name, sim.Pose{Pos: p.Pose().Apply(at), Yaw: p.Yaw}})
		}
	}
	return cells
}

// Free returns the cells of a place that have room for body: no other loose body is near, and no earlier call of the step has reserved them.
func (g Grid) Free(v scenario.View, place, body string) []Cell {
	b, ok := v.World.Body(body)
	if !ok {
		return nil
	}
	cells := g.cells(v, place)
	for other := range v.World.Bodies() {
		if !other.Free() || other.HeldBy != "" || other.Name == body || other.Name == place {
			continue
		}
		room := (max(b.Size[0], b.Size[1]) + max(other.Size[0], other.Size[1])) / 2
		if g.Pitch > 0 {
			room = min(room+0.01, 0.75*g.Pitch)
		}
		cells = slices.DeleteFunc(cells, func(c Cell) bool {
			dx, dy := c.Pos[0]-other.Pos[0], c.Pos[1]-other.Pos[1]
			return dx*dx+dy*dy < room*room && math.Abs(c.Pos[2]-other.Pos[2]) < b.Size[2]+other.Size[2]
		})
	}
	return cells
}

// Arrange returns the edits that put the bodies on free cells of a place at once, for a stage's OnEntry or a tool's result.
// Bodies that are there already stay, and those for which there is no room are left where they are.
func (g Grid) Arrange(v scenario.View, place string, bodies ...string) []scenario.Edit {
	var edits []scenario.Edit
	for _, body := range bodies {
		if cells := g.Free(v, place, body); len(cells) > 0 && !v.World.At(body, place) {
			edits = append(edits, scenario.MoveBody(body, cells[0].Pose))
			v.Reserved = append(slices.Clip(v.Reserved), cells[0].Name)
		}
	}
	return edits
}
