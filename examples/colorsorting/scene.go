package colorsorting

import (
	_ "embed"
	"encoding/json"
	"image/color"
	"math/rand/v2"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

//go:embed vocabulary.yaml
var vocabulary string

const (
	colorsKey = "known_tray_color"
	cubeSide  = 0.036
)

var (
	allColors = []string{"green", "yellow", "black", "white", "blue", "red"}
	paints    = map[string]color.RGBA{
		"green": {38, 160, 84, 255}, "yellow": {244, 196, 24, 255}, "black": {36, 36, 42, 255},
		"white": {246, 246, 242, 255}, "blue": {48, 112, 228, 255}, "red": {216, 52, 46, 255},
	}
	wood    = color.RGBA{176, 132, 84, 255} // so that the table's area is not taken for a third tray
	centres = [places]sim.Vec{{-0.2, -0.38, 0}, {-0.2, 0.38, 0}, {-0.1, 0, 0}}
	// grid has a cell for every cube of the largest task, so that no place is ever full.
	grid = kit.Grid{Rows: 3, Columns: 4, Pitch: 0.075}
)

// setting is what stays the same through a task: its names and its tools.
type setting struct {
	colors [2]string
	places [places]string
	cubes  [2][]string
	byName bool // tool_mode is instance
}

// layout is where the cubes are.
type layout struct {
	*setting
	counts tally
}

// MarshalJSON gives the counts by name, for traces.
func (l layout) MarshalJSON() ([]byte, error) {
	counts := map[string]map[string]int{}
	for p, place := range l.places {
		counts[place] = map[string]int{l.colors[0]: l.counts[0][p], l.colors[1]: l.counts[1][p]}
	}
	return json.Marshal(counts)
}

// setUp draws two colours, and returns the scene that has these counts.
func setUp(r *rand.Rand, counts tally, toolMode string) (scenario.Env, layout) {
	b := &setting{colors: [2]string(kit.PickN(r, allColors, 2)), byName: toolMode == "instance"}
	b.places = [places]string{b.colors[0] + "_tray", b.colors[1] + "_tray", "table"}
	env := scenario.Env{
		Name:       "PartialSixCubesTwoBoxesOnTable",
		Tools:      []scenario.Tool{countCubes.Tool, takeColor.Tool, put.Tool},
		Attributes: scenario.Attributes{colorsKey: b.colors[:]},
		Vocabulary: vocabulary,
		Names:      scenario.Attributes{colorsKey: allColors},
	}
	if b.byName {
		env.Tools = []scenario.Tool{listCubes.Tool, takeNamed.Tool, put.Tool}
	}
	env.Scene.Robots = []sim.Robot{{Name: "panda", Base: sim.Pose{Pos: sim.Vec{-0.615, 0, 0}}}}
	env.Scene.Bodies = []sim.Body{b.tray(0), b.tray(1),
		{Name: b.places[table], Labels: []string{placeLabel}, Shape: sim.Zone, Size: sim.Vec{0.25, 0.325, 0.06}, Pos: centres[table], Color: wood}}
	for c := range b.colors {
		env.Scene.Bodies = append(env.Scene.Bodies, b.addCubes(r, c, counts[c])...)
	}
	return env, layout{b, counts}
}

func (b *setting) tray(c int) sim.Body {
	// A tray is a greyer shade than its cubes, or they would not show in it.
	paint := paints[b.colors[c]]
	fade := func(channel uint8) uint8 { return channel/2 + 80 }
	return sim.Body{
		Name: b.places[c], Labels: []string{b.colors[c], "tray", placeLabel}, Shape: sim.Container, Fixed: true,
		Size: sim.Vec{0.27, 0.345, 0.022}, Pos: centres[c], Color: color.RGBA{fade(paint.R), fade(paint.G), fade(paint.B), 255},
	}
}

func (b *setting) addCubes(r *rand.Rand, c int, counts [places]int) []sim.Body {
	var cubes []sim.Body
	for p, n := range counts {
		floor := centres[p]
		if p != table {
			floor[2] = sim.Wall
		}
		cube := sim.Body{
			Labels: []string{b.colors[c], cubeLabel}, Size: sim.Vec{cubeSide, cubeSide, cubeSide}, Pos: floor, Color: paints[b.colors[c]],
			Scatter: sim.Scatter{Spots: grid.Around(floor), Jitter: sim.Vec{0.002, 0.002}, Spin: 0.12},
		}
		for range n {
			cubes = append(cubes, cube)
		}
	}
	// A cube's number must not give away its place.
	cubes = kit.PickN(r, cubes, len(cubes))
	for i := range cubes {
		cubes[i].Name = b.colors[c] + "_cube_" + strconv.Itoa(i+1)
		b.cubes[c] = append(b.cubes[c], cubes[i].Name)
	}
	return cubes
}
