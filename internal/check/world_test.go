package check_test

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// The parts from which the fixtures are made: a sound table of cubes, and sound stages on it.

type thing struct {
	Name string `label:"cube"`
}

type place struct {
	Target string `label:"tray,cube"`
}

type route struct {
	Name   string `label:"cube"`
	Target string `label:"tray"`
}

var (
	cells = kit.Grid{Rows: 2, Columns: 2, Pitch: 0.08}
	take  = scenario.NewTool("take", "Take a cube.", func(v scenario.View, a thing) (scenario.Plan, error) { return kit.Take(v, a.Name) })
	put   = scenario.NewTool("put", "Put it down.", func(v scenario.View, a place) (scenario.Plan, error) {
		if b, ok := v.World.Body(a.Target); ok && b.Free() {
			return kit.Put(v, a.Target, kit.Grid{})
		}
		return kit.Put(v, a.Target, cells)
	})
	carry = scenario.NewTool("carry", "Carry a cube.", func(v scenario.View, a route) (scenario.Plan, error) { return kit.Carry(v, a.Name, a.Target, cells) })
	wave  = scenario.NewTool("wave", "Wave.", func(scenario.View, scenario.NoOptions) (scenario.Plan, error) {
		return scenario.Instantly(scenario.Success("waved").Logging("hello")), nil
	})
)

func cube(name, colour string, y float64) sim.Body {
	return sim.Body{Name: name, Labels: []string{colour, "cube"}, Size: sim.Vec{0.04, 0.04, 0.04}, Pos: sim.Vec{0.45, y, 0}}
}

func tray(name string, y float64) sim.Body {
	return sim.Body{Name: name, Labels: []string{"tray"}, Shape: sim.Container, Size: sim.Vec{0.2, 0.2, 0.02}, Pos: sim.Vec{0.4, y, 0}, Fixed: true}
}

// table has, in this order: red_cube_1, red_cube_2, blue_cube_1, left_tray and right_tray.
func table(stages ...scenario.Stage) scenario.Task {
	return scenario.Task{Stages: stages, Env: scenario.Env{
		Tools:      []scenario.Tool{take.Tool, put.Tool, carry.Tool, wave.Tool},
		Attributes: scenario.Attributes{"trays": {"left_tray", "right_tray"}},
		Scene: sim.Scene{Robots: []sim.Robot{{Name: "panda"}}, Bodies: []sim.Body{
			cube("red_cube_1", "red", -0.12), cube("red_cube_2", "red", 0), cube("blue_cube_1", "blue", 0.12), tray("left_tray", 0.35), tray("right_tray", -0.35)}},
	}}
}

func panel(stages ...scenario.Stage) scenario.Task {
	return scenario.Task{Env: kit.ButtonPanel(), Stages: stages}
}

func pressCall(id string) scenario.Call { return kit.PressButton.Call(kit.PressArgs{ID: id}) }

func press(id string) scenario.Stage {
	return scenario.Stage{Name: "Press", Instruction: "Press " + id + ".", Goals: []scenario.Goal{kit.Pressed(id)}, TargetCalls: 1, Solution: scenario.Calls(pressCall(id))}
}

func bring(body, to string) scenario.Stage {
	return scenario.Stage{Name: "Bring", Instruction: "Put " + body + " on " + to + ".", Goals: []scenario.Goal{kit.At(body, to)}, TargetCalls: 2,
		Solution: scenario.Calls(take.Call(thing{body}), put.Call(place{to}))}
}

// goal is met when holds says so.
func goal(roles scenario.Roles, holds func(scenario.View) bool) []scenario.Goal {
	return []scenario.Goal{scenario.NewGoal("Custom", roles, func(v scenario.View) scenario.Verdict {
		if holds(v) {
			return scenario.Met("it holds")
		}
		return scenario.Pending("it does not hold")
	})}
}

func subjects(names ...string) scenario.Roles { return scenario.Roles{Subjects: names} }

func either[T any](broken bool, bad, good T) T {
	if broken {
		return bad
	}
	return good
}

// A fixture makes a provider that is broken in one way, or its sound twin.
type fixture func(broken bool) scenario.Provider

func drawing(build func(broken bool, r *rand.Rand) scenario.Task) fixture {
	return func(broken bool) scenario.Provider {
		return scenario.Provider{ID: "fixture", Presets: []scenario.Preset{scenario.NewPreset("Task", "",
			func(r *rand.Rand, _ scenario.NoOptions) (scenario.Task, error) { return build(broken, r), nil })}}
	}
}

func fixed(build func(broken bool) scenario.Task) fixture {
	return drawing(func(broken bool, _ *rand.Rand) scenario.Task { return build(broken) })
}

// chain is a definition on the button panel.
func chain(requests func(broken bool) []scenario.Request) fixture {
	return func(broken bool) scenario.Provider {
		start := func(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
			return kit.ButtonPanel(), scenario.State{}, nil
		}
		return scenario.Provider{ID: "fixture", Definitions: []scenario.Definition{scenario.NewDefinition("Task", "", start, requests(broken)...)}}
	}
}

// pressAny is a sound request, once change has had its way with it.
func pressAny(name string, change func(*scenario.RequestFuncs[string])) scenario.Request {
	funcs := scenario.RequestFuncs[string]{
		Weight: func(s *scenario.State) float64 { return float64(len(s.Attributes["objects"])) },
		Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, s.Attributes["objects"]) },
		Stages: func(_ *scenario.State, id string) []scenario.Stage { return []scenario.Stage{press(id)} },
		Apply:  func(s *scenario.State, id string) { s.Attributes.Remove("objects", id) },
	}
	if change != nil {
		change(&funcs)
	}
	return scenario.NewRequest(name, funcs)
}

func onePress(change func(broken bool, f *scenario.RequestFuncs[string])) fixture {
	return chain(func(broken bool) []scenario.Request {
		return []scenario.Request{pressAny("Press", func(f *scenario.RequestFuncs[string]) { change(broken, f) })}
	})
}

// stage is the table or the panel with one stage, which change may break.
func stage(setting func(...scenario.Stage) scenario.Task, sound scenario.Stage, change func(broken bool, s *scenario.Stage)) fixture {
	return fixed(func(broken bool) scenario.Task {
		s := sound
		change(broken, &s)
		return setting(s)
	})
}
