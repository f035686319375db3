package pressbutton

import (
	"sync"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func pressCall(button int) scenario.Call {
	return kit.PressButton.Call(kit.PressArgs{ID: names[button]})
}

// presses holds each button's stage. Tasks share their goals, faults and solutions, which nothing changes.
var presses = sync.OnceValue(func() *[count]scenario.Stage {
	var stages [count]scenario.Stage
	for button, name := range names {
		stages[button] = scenario.Stage{
			Name:        "PressButton",
			Goals:       []scenario.Goal{kit.Pressed(name), kit.Logged(kit.PressButton.Name, name)},
			TargetCalls: 1,
			MaxCalls:    1,
			ResetAtEnd:  true, // a button latches, and the next stage may want it again
			Faults:      []scenario.Fault{kit.OneShotFailure()},
			Solution:    scenario.Calls(pressCall(button)),
		}
	}
	return &stages
})

// inOrder appends a stage for each press. Any other button loses.
func inOrder(stages []scenario.Stage, instruction string, buttons ...string) []scenario.Stage {
	for _, name := range buttons {
		stages = append(stages, presses()[named(name).first()])
	}
	stages[len(stages)-len(buttons)].Instruction, stages[len(stages)-1].Report = instruction, true
	return stages
}

// group is buttons to press once each, in any order that the rules allow. They stay down until the last is pressed.
type group struct {
	buttons set
	after   [count]set // for each button, those that must be down before it
}

var goalNames = [count]string{"CountPressed 1", "CountPressed 2", "CountPressed 3", "CountPressed 4", "CountPressed 5"}

// stages appends a stage for each press.
func (g *group) stages(stages []scenario.Stage, instruction string) []scenario.Stage {
	n := g.buttons.size()
	roles := scenario.Roles{Subjects: g.buttons.names()}
	goals, solution := make([]scenario.Goal, n), scenario.Solve(g.next)
	for i := range goals {
		goals[i] = scenario.NewGoal(goalNames[i], roles, func(v scenario.View) scenario.Verdict { return g.judge(v, i+1) })
		stages = append(stages, presses()[0])
		s, last := &stages[len(stages)-1], i == n-1
		s.Name, s.Goals, s.Solution, s.Report, s.ResetAtEnd = "PressMultipleButton", goals[i:i+1:i+1], solution, last, last
	}
	stages[len(stages)-n].Instruction = instruction
	return stages
}

// up returns the group's buttons that are still to press.
func (g *group) up(v scenario.View) (up set) {
	for button, name := range names {
		if g.buttons.has(button) && !kit.IsDown(v, name) {
			up |= only(button)
		}
	}
	return up
}

func (g *group) judge(v scenario.View, wanted int) scenario.Verdict {
	up := g.up(v)
	for _, entry := range v.StageLog {
		button := named(entry.Value).first()
		if !g.buttons.has(button) {
			return scenario.Failed(entry.Value + " was not asked for")
		}
		if due := g.after[button] & up; due != 0 {
			return scenario.Failed("a rule puts " + due.String() + " before " + entry.Value)
		}
	}
	if down := g.buttons &^ up; down.size() >= wanted {
		return scenario.Met("down: " + down.String())
	}
	return scenario.Pending("still up: " + up.String())
}

func (g *group) next(v scenario.View) (scenario.Step, bool) {
	up := g.up(v)
	for button := range count {
		if up.has(button) && g.after[button]&up == 0 {
			return scenario.Do(pressCall(button))
		}
	}
	return scenario.Step{}, false
}
