package colorsorting

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// leg is a part of an order in which the moves may come in any sequence. Each of its stages wants one more of them.
type leg struct {
	*bench
	from, to tally
	// strict marks the colours that may make no other move: the user spelt theirs out, or it is not their turn.
	strict [2]bool
}

// order returns the stages of the legs, one after another. look says whether the agent has to detect the cubes first.
func order(instruction string, look bool, legs ...leg) []scenario.Stage {
	var stages []scenario.Stage
	for i := range legs {
		stages = append(stages, legs[i].stages()...)
	}
	stages[0].Instruction, stages[len(stages)-1].Report = instruction, true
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

func (l *leg) stages() []scenario.Stage {
	moves := l.from.movesTo(l.to)
	var roles scenario.Roles
	for _, m := range moves {
		roles.Subjects = append(kit.Without(roles.Subjects, l.cubes[m.color]...), l.cubes[m.color]...)
		roles.Places = append(kit.Without(roles.Places, l.places[m.to]), l.places[m.to])
	}
	roles.Guards = kit.Without(slices.Concat(l.cubes[0], l.cubes[1], l.places[:]), slices.Concat(roles.Subjects, roles.Places)...)
	faults := []scenario.Fault{kit.OneShotFailure(takeNamed.Name)}
	if l.byName { // an agent that takes by colour cannot choose another cube
		faults = append(faults, kit.BlockedGrasp(l.useful, takeNamed.Name), kit.MaskedObject(l.useful, takeNamed.Name))
	}
	stages := make([]scenario.Stage, len(moves))
	for i := range stages {
		stages[i] = scenario.Stage{
			Name:        "SortByColorStage",
			Goals:       []scenario.Goal{scenario.NewGoal("Moved "+strconv.Itoa(i+1), roles, func(v scenario.View) scenario.Verdict { return l.judge(v, len(moves)-i-1) })},
			TargetCalls: 2,
			MaxCalls:    4,
			Faults:      faults,
			Solution:    scenario.Solve(l.next),
		}
	}
	return stages
}

// count reads the world. A cube in the gripper is nowhere.
func (b *bench) count(v scenario.View) (t tally) {
	for c, cubes := range b.cubes {
		for p, place := range b.places {
			t[c][p] = kit.Count(v, cubes, place)
		}
	}
	return t
}

// judge is met once no more than spare cubes are missing from where the leg wants them.
func (l *leg) judge(v scenario.View, spare int) scenario.Verdict {
	now, missing := l.count(v), 0
	var wants []string
	for c, color := range l.colors {
		for p, place := range l.places {
			if lack := l.to[c][p] - now[c][p]; lack > 0 {
				missing, wants = missing+lack, append(wants, place+" lacks "+cubesOf(lack, color))
			}
		}
	}
	switch {
	case missing == 0:
		return scenario.Met("the cubes are in place")
	case missing <= spare:
		return scenario.Met("one more cube is in place, and " + kit.List(wants))
	}
	// A right move would have passed the stage. Each take and each put is logged with its place.
	source := ""
	for _, entry := range v.StageLog {
		if place := entry.Items[0]; entry.Tool != put.Name {
			source = place
		} else if source != "" && place != source && l.strict[l.colorOf(entry.Value)] {
			return scenario.Failed(fmt.Sprintf("moving %s from %s to %s was not due", entry.Value, source, place))
		}
	}
	return scenario.Pending(kit.List(wants))
}

// useful returns the cubes that lie where their colour has too many.
func (l *leg) useful(v scenario.View) []string {
	now := l.count(v)
	var cubes []string
	for c := range l.colors {
		for _, cube := range l.cubes[c] {
			if p := l.placeOf(v, cube); p >= 0 && now[c][p] > l.to[c][p] {
				cubes = append(cubes, cube)
			}
		}
	}
	return cubes
}

func (b *bench) placeOf(v scenario.View, cube string) int {
	return slices.IndexFunc(b.places[:], func(place string) bool { return v.World.At(cube, place) })
}

func (b *bench) colorOf(cube string) int {
	return slices.IndexFunc(b.cubes[:], func(cubes []string) bool { return slices.Contains(cubes, cube) })
}

func (l *leg) next(v scenario.View) (scenario.Step, bool) {
	if held := v.Holding(); held != "" {
		return l.putDown(v, l.colorOf(held))
	}
	cubes := kit.Available(v, l.useful(v))
	switch {
	case len(cubes) == 0:
		return scenario.Step{}, false
	case l.byName:
		return scenario.Do(takeNamed.Call(nameArgs{cubes[0]}))
	}
	return scenario.Do(takeColor.Call(colorArgs{l.colors[l.colorOf(cubes[0])], l.places[l.placeOf(v, cubes[0])]}))
}

// putDown chooses a place that lacks the colour. A cube that was taken by mistake goes back where it came from.
func (l *leg) putDown(v scenario.View, c int) (scenario.Step, bool) {
	now, best := l.count(v)[c], -1
	for p, goal := range l.to[c] {
		if now[p] < goal && (best < 0 || now[p] < l.from[c][p]) {
			best = p
		}
	}
	if best < 0 {
		return scenario.Step{}, false
	}
	return scenario.Do(put.Call(putArgs{l.places[best]}))
}
