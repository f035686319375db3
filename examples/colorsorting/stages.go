package colorsorting

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// phase is a part of an order in which the moves may come in any sequence. Each of its stages wants one more of them.
type phase struct {
	*setting
	from, to tally
	// strict marks the colours for which any other move loses: because the user listed their moves, or because it is not their turn.
	strict [2]bool
}

// order returns the stages of the phases, one after another. look says whether the agent has to detect the cubes first.
func order(instruction string, look bool, phases ...phase) []scenario.Stage {
	var stages []scenario.Stage
	for i := range phases {
		stages = append(stages, phases[i].stages()...)
	}
	stages[0].Instruction = instruction
	stages[len(stages)-1].Report = true
	if first := &stages[0]; look {
		work := first.Solution
		first.TargetCalls++
		first.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
			if !kit.Succeeded(v, listCubes.Name) {
				return scenario.Do(scenario.Call{Tool: listCubes.Name})
			}
			return work.Next(v)
		})
	}
	return stages
}

func (ph *phase) stages() []scenario.Stage {
	moves := ph.from.movesTo(ph.to)
	var roles scenario.Roles
	for _, m := range moves {
		roles.Subjects = append(kit.Without(roles.Subjects, ph.cubes[m.color]...), ph.cubes[m.color]...)
		roles.Places = append(kit.Without(roles.Places, ph.places[m.to]), ph.places[m.to])
	}
	roles.Guards = kit.Without(slices.Concat(ph.cubes[0], ph.cubes[1], ph.places[:]), slices.Concat(roles.Subjects, roles.Places)...)
	faults := []scenario.Fault{kit.OneShotFailure(takeNamed.Name)}
	if ph.byName { // an agent that takes by colour cannot choose another cube
		faults = append(faults, kit.BlockedGrasp(ph.useful, takeNamed.Name), kit.MaskedObject(ph.useful, takeNamed.Name))
	}
	stages := make([]scenario.Stage, len(moves))
	for i := range stages {
		stillToMove := len(moves) - i - 1
		moved := scenario.NewGoal("Moved "+strconv.Itoa(i+1), roles, func(v scenario.View) scenario.Verdict { return ph.judge(v, stillToMove) })
		stages[i] = scenario.Stage{
			Name:        "SortByColorStage",
			Goals:       []scenario.Goal{moved},
			TargetCalls: 2,
			MaxCalls:    4,
			Faults:      faults,
			Solution:    scenario.Solve(ph.next),
		}
	}
	return stages
}

// count reads the world. A cube in the gripper is nowhere.
func (b *setting) count(v scenario.View) (t tally) {
	for c, cubes := range b.cubes {
		for p, place := range b.places {
			t[c][p] = kit.Count(v, cubes, place)
		}
	}
	return t
}

// judge is met once no more than spare cubes are missing from where the phase wants them.
func (ph *phase) judge(v scenario.View, spare int) scenario.Verdict {
	now := ph.count(v)
	missing := 0
	var wants []string
	for c, color := range ph.colors {
		for p, place := range ph.places {
			if lack := ph.to[c][p] - now[c][p]; lack > 0 {
				missing += lack
				wants = append(wants, place+" lacks "+cubesOf(lack, color))
			}
		}
	}
	switch {
	case missing == 0:
		return scenario.Met("the cubes are in place")
	case missing <= spare:
		return scenario.Met("one more cube is in place, and " + kit.List(wants))
	}
	// A right move would have passed the stage by now, so any whole move in the log is a wrong one.
	// Each take and each put is logged with its place.
	source := ""
	for _, entry := range v.StageLog {
		if place := entry.Items[0]; entry.Tool != put.Name {
			source = place
		} else if source != "" && place != source && ph.strict[ph.colorOf(entry.Value)] {
			return scenario.Failed(fmt.Sprintf("moving %s from %s to %s was not due", entry.Value, source, place))
		}
	}
	return scenario.Pending(kit.List(wants))
}

// useful returns the cubes that lie where their colour has too many.
func (ph *phase) useful(v scenario.View) []string {
	now := ph.count(v)
	var cubes []string
	for c := range ph.colors {
		for _, cube := range ph.cubes[c] {
			if p := ph.placeOf(v, cube); p >= 0 && now[c][p] > ph.to[c][p] {
				cubes = append(cubes, cube)
			}
		}
	}
	return cubes
}

func (b *setting) placeOf(v scenario.View, cube string) int {
	return slices.IndexFunc(b.places[:], func(place string) bool { return v.World.At(cube, place) })
}

func (b *setting) colorOf(cube string) int {
	return slices.IndexFunc(b.cubes[:], func(cubes []string) bool { return slices.Contains(cubes, cube) })
}

func (ph *phase) next(v scenario.View) (scenario.Step, bool) {
	if held := v.Holding(); held != "" {
		return ph.putDown(v, ph.colorOf(held))
	}
	cubes := kit.Available(v, ph.useful(v))
	switch {
	case len(cubes) == 0:
		return scenario.Step{}, false
	case ph.byName:
		return scenario.Do(takeNamed.Call(nameArgs{cubes[0]}))
	}
	return scenario.Do(takeColor.Call(colorArgs{ph.colors[ph.colorOf(cubes[0])], ph.places[ph.placeOf(v, cubes[0])]}))
}

// putDown chooses a place that lacks the colour. A cube that was taken by mistake goes back where it came from.
func (ph *phase) putDown(v scenario.View, c int) (scenario.Step, bool) {
	now := ph.count(v)[c]
	best := -1
	for p, goal := range ph.to[c] {
		if now[p] < goal && (best < 0 || now[p] < ph.from[c][p]) {
			best = p
		}
	}
	if best < 0 {
		return scenario.Step{}, false
	}
	return scenario.Do(put.Call(putArgs{ph.places[best]}))
}
