package colorsorting

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

const sortByColor = "Sort the cubes: each belongs in the tray of its own colour."

type cleanOptions struct {
	CubesPerColor int    `default:"3" min:"1" max:"6" doc:"how many cubes each colour has"`
	MaxMisplaced  int    `default:"6" min:"1" doc:"the most cubes that start out of place"`
	ToolMode      string `default:"instance" enum:"instance,color" doc:"whether cubes are detected and taken by name, or by colour"`
}

func cleanTable(r *rand.Rand, o cleanOptions) (scenario.Task, error) {
	return restore(r, sorted(o.CubesPerColor), o.MaxMisplaced, o.ToolMode, sortByColor+" Look first to see where they are."), nil
}

type crossOptions struct {
	CubesPerColor int `default:"3" min:"1" max:"5" doc:"how many cubes each colour has; one has up to two more"`
	MaxMisplaced  int `default:"2" min:"1" doc:"the most cubes that start out of place"`
}

func crossColor(r *rand.Rand, o crossOptions) (scenario.Task, error) {
	var goal tally
	goal[0][1] = o.CubesPerColor // The first colour goes in the second tray,
	goal[1][0] = o.CubesPerColor // and the second in the first.
	goal[1][table] = kit.Between(r, 0, 2)
	return restore(r, goal, o.MaxMisplaced, "color", "Cross the colours: each tray must hold only cubes of the other tray's colour, "+
		"and both trays the same number, as many as possible. Any cube that is left over belongs on the table."), nil
}

// restore is the task of bringing the cubes back to goal, once some have been moved.
func restore(r *rand.Rand, goal tally, misplaced int, toolMode, instruction string) scenario.Task {
	env, l := setUp(r, goal.disturbed(r, misplaced), toolMode)
	return scenario.Task{Env: env, Stages: order(instruction, true, phase{setting: l.setting, from: l.counts, to: goal})}
}
