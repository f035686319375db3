package pressbutton

import (
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func press(button string) scenario.Call {
	return kit.PressButton.Call(kit.PressArgs{ID: button})
}

// pressStage asks for one button. Pressing any other loses it.
func pressStage(button string) scenario.Stage {
	return scenario.Stage{
		Name:        "PressButton",
		Goals:       []scenario.Goal{kit.Pressed(button), kit.Logged(kit.PressButton.Name, button)},
		TargetCalls: 1,
		MaxCalls:    1,
		ResetAtEnd:  true, // A button latches, and the next stage may want it again.
		Faults:      []scenario.Fault{kit.OneShotFailure()},
		Solution:    scenario.Calls(press(button)),
	}
}

// inSequence returns a stage for each press. The first gives the instruction, and the last asks for a report.
func inSequence(instruction string, buttons ...string) []scenario.Stage {
	stages := make([]scenario.Stage, len(buttons))
	for i, button := range buttons {
		stages[i] = pressStage(button)
	}
	stages[0].Instruction = instruction
	stages[len(stages)-1].Report = true
	return stages
}

// group is buttons to press once each, in any sequence that the rules allow. They stay down until the last is pressed.
type group struct {
	buttons []string
	rules   rulebook
}

// stages returns a stage for each press: the first wants one button down, the second two, and so on.
func (g group) stages(instruction string) []scenario.Stage {
	stages := make([]scenario.Stage, len(g.buttons))
	for i := range stages {
		stages[i] = scenario.Stage{
			Name:        "PressMultipleButton",
			Goals:       []scenario.Goal{g.countPressed(i + 1)},
			TargetCalls: 1,
			MaxCalls:    1,
			Faults:      []scenario.Fault{kit.OneShotFailure()},
			Solution:    scenario.Solve(g.nextPress),
		}
	}
	stages[0].Instruction = instruction
	last := &stages[len(stages)-1]
	last.Report = true
	last.ResetAtEnd = true
	return stages
}

// stillUp returns the group's buttons that have not been pressed.
func (g group) stillUp(v scenario.View) []string {
	var up []string
	for _, button := range g.buttons {
		if !kit.IsDown(v, button) {
			up = append(up, button)
		}
	}
	return up
}

// waitsFor returns those of the buttons in up that a rule puts before this one.
func (g group) waitsFor(button string, up []string) []string {
	var earlier []string
	for _, other := range up {
		if other != button && (slices.Contains(g.rules.prefix, other) || g.rules.putsBefore(other, button)) {
			earlier = append(earlier, other)
		}
	}
	return earlier
}

// countPressed is met once this many of the group's buttons are down. It fails on any other button, and on a press that comes too early.
func (g group) countPressed(wanted int) scenario.Goal {
	name := "CountPressed " + strconv.Itoa(wanted)
	return scenario.NewGoal(name, scenario.Roles{Subjects: g.buttons}, func(v scenario.View) scenario.Verdict {
		up := g.stillUp(v)
		for _, entry := range v.StageLog {
			button := entry.Value
			if !slices.Contains(g.buttons, button) {
				return scenario.Failed(button + " was not asked for")
			}
			if skipped := g.waitsFor(button, up); len(skipped) > 0 {
				return scenario.Failed("a rule puts " + kit.List(skipped) + " before " + button)
			}
		}
		down := kit.Without(g.buttons, up...)
		if len(down) >= wanted {
			return scenario.Met("down: " + kit.List(down))
		}
		return scenario.Pending("still up: " + kit.List(up))
	})
}

// nextPress is the group's solution: it presses the first button that waits for no other.
func (g group) nextPress(v scenario.View) (scenario.Step, bool) {
	up := g.stillUp(v)
	for _, button := range up {
		if len(g.waitsFor(button, up)) == 0 {
			return scenario.Do(press(button))
		}
	}
	return scenario.Step{}, false
}
