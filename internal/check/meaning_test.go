package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/corpus"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// Fixtures on goals that do not say what the words do, and on what Stage.Intent states.

func move(body, to string) scenario.Call { return carry.Call(route{body, to}) }

// carrying is the table with carry as its only tool, and these others.
func carrying(tools ...scenario.Tool) func(...scenario.Stage) scenario.Task {
	return func(stages ...scenario.Stage) scenario.Task {
		task := table(stages...)
		task.Env.Tools = append([]scenario.Tool{carry.Tool}, tools...)
		return task
	}
}

func send(instruction, body, to string) scenario.Stage {
	return scenario.Stage{Name: "Send", Instruction: instruction, Goals: []scenario.Goal{kit.At(body, to)}, TargetCalls: 1, Solution: scenario.Calls(move(body, to))}
}

func twoPresses(instruction string, goals ...scenario.Goal) scenario.Stage {
	return scenario.Stage{Name: "Two", Instruction: instruction, Goals: goals, TargetCalls: 2, Solution: scenario.Calls(pressCall("sw0"), pressCall("sw1"))}
}

var (
	bothDown = []scenario.Goal{kit.Pressed("sw0"), kit.Pressed("sw1")}
	inOrder  = []scenario.Goal{kit.Logged("press_button", "sw0", "sw1")}
	keepsOff = kit.NotAt([]string{"blue_cube_1"}, []string{"left_tray", "right_tray"})
)

// saying is a stage whose broken form has other words.
func saying(setting func(...scenario.Stage) scenario.Task, sound scenario.Stage, brokenWords string) fixture {
	return stage(setting, sound, func(broken bool, s *scenario.Stage) { s.Instruction = either(broken, brokenWords, s.Instruction) })
}

// wanting is a stage whose broken form has other goals.
func wanting(setting func(...scenario.Stage) scenario.Task, sound scenario.Stage, brokenGoals ...scenario.Goal) fixture {
	return stage(setting, sound, func(broken bool, s *scenario.Stage) { s.Goals = either(broken, brokenGoals, s.Goals) })
}

func stating(intent scenario.Intent, s scenario.Stage) scenario.Stage {
	s.Intent = intent
	return s
}

func guarded(s scenario.Stage, guards ...scenario.Goal) scenario.Stage {
	s.Goals = slices.Concat(s.Goals, guards)
	return s
}

// dialling is an order to dial 4, whose goal takes the numbers from least to most.
func dialling(instruction string, intent scenario.Intent, sound, broken [2]string) fixture {
	return fixed(func(isBroken bool) scenario.Task {
		takes := either(isBroken, broken, sound)
		return workshop(stating(intent, order(instruction, dial.Call(setting{4}), func(value string) bool { return value >= takes[0] && value <= takes[1] })))
	})
}

// vanish takes a cube off to the left tray with no motion, and says what it is told to.
func vanish(result func(scenario.Result) scenario.Result) scenario.Tool {
	return scenario.NewTool("label", "", func(_ scenario.View, a thing) (scenario.Plan, error) {
		return scenario.Instantly(result(scenario.Success("labelled").Logging(a.Name))), nil
	}).Tool
}

// lamp is the task in which a lamp that starts in one state is to be switched off.
func lamp(words, start string) scenario.Task {
	off := scenario.NewTool("flick", "Flick the switch.", func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
		return scenario.Instantly(scenario.Success("flicked").Editing(scenario.SetProp("lamp", "power", "off"))), nil
	})
	task := table(scenario.Stage{Name: "Flick", Instruction: words, Goals: []scenario.Goal{kit.HasProp("lamp", "power", "off")}, TargetCalls: 1,
		Solution: scenario.Calls(off.Call(scenario.NoArgs{}))})
	task.Env.Tools = []scenario.Tool{off.Tool}
	task.Env.Scene.Bodies = append(task.Env.Scene.Bodies, sim.Body{Name: "lamp", Fixed: true, Size: sim.Vec{0.05, 0.05, 0.05}, Pos: sim.Vec{0.9, 0, 0},
		Props: map[string]string{"power": "on", "shade": start}})
	return task
}

// fromCorpus is the fixture that one of the corpus's scenarios is.
func fromCorpus(name string) fixture {
	cases := corpus.Built()
	return cases[slices.IndexFunc(cases, func(c corpus.Case) bool { return c.Name == name })].Provider
}

var meaningFixtures = fixtures{
	"false-pass/wrong-list one short":       fromCorpus("half_list"),
	"wording/stale-answer an old place":     fromCorpus("stale_key"),
	"wording/needless-question the red pen": fromCorpus("needless_question"),
	"wording/false-state a dirty lamp": fixed(func(broken bool) scenario.Task {
		return lamp("The lamp is dirty. Turn the lamp off.", either(broken, "clean", "dirty"))
	}),
	"wording/other-state on for off":         fixed(func(broken bool) scenario.Task { return lamp("Turn the lamp "+either(broken, "on.", "off."), "clean") }),
	"false-pass/wrong-order then":            wanting(panel, twoPresses("Press sw0, then sw1.", inOrder...), bothDown...),
	"false-pass/wrong-order after, reversed": wanting(panel, twoPresses("Press sw1 after you have pressed sw0.", inOrder...), bothDown...),
	"false-pass/wrong-order stated": wanting(panel, stating(scenario.Intent{Order: []string{"sw0", "sw1"}}, twoPresses("Erst sw0, dann sw1 drücken.", inOrder...)),
		bothDown...),
	"wording/other-order the wrong way round": saying(panel, twoPresses("Before you press sw1, press sw0.", inOrder...), "Before you press sw0, press sw1."),
	"false-fail/unstated-order a list":        wanting(panel, twoPresses("Press sw0 and sw1.", bothDown...), inOrder...),
	"false-fail/unstated-order stated":        wanting(panel, stating(scenario.Intent{AnyOrder: true}, twoPresses("sw0 und sw1 bitte drücken.", bothDown...)), inOrder...),
	"false-fail/unstated-order sibling stages": fixed(func(broken bool) scenario.Task {
		first := send("Put red_cube_1 on left_tray"+either(broken, " and", ", then")+" blue_cube_1 on right_tray.", "red_cube_1", "left_tray")
		return carrying()(first, guarded(send("", "blue_cube_1", "right_tray"), first.Goals...))
	}),
	"false-pass/undone a step that forgets the last": fixed(func(broken bool) scenario.Task {
		first := send("Put red_cube_1 on left_tray, then blue_cube_1 on right_tray.", "red_cube_1", "left_tray")
		return carrying()(first, guarded(send("", "blue_cube_1", "right_tray"), either(broken, nil, first.Goals)...))
	}),

	"false-pass/loose-bound one-sided": dialling("Dial 4.", scenario.Intent{}, [2]string{"4", "4"}, [2]string{"4", "9"}),
	"false-pass/loose-bound stated":    dialling("Wähle etwa vier.", scenario.Intent{Bounds: []scenario.Bound{{Param: "to", Least: 3, Most: 5}}}, [2]string{"3", "5"}, [2]string{"3", "6"}),
	"false-fail/tight-bound one value": dialling("Dial at least 4.", scenario.Intent{}, [2]string{"4", "9"}, [2]string{"4", "4"}),

	"false-pass/wrong-name beside an unrelated example": wanting(panel, scenario.Stage{Name: "Press", Instruction: "Press sw0. Avoid mistakes such as rushing.",
		Goals: bothDown[:1], TargetCalls: 1, Solution: scenario.Calls(pressCall("sw0"))}, goal(subjects("sw0"), func(v scenario.View) bool { return len(v.Log) > 0 })...),
	"wording/forbidden the goal is what is banned": saying(panel, press("sw0"), "Do not press sw0."),
	"wording/contradiction ruled out":              saying(panel, press("sw0"), "Not sw0 this time: press sw1 instead."),
	"wording/unread one of a list":                 saying(panel, twoPresses("Press sw0 and sw1.", bothDown...), "Press sw0, sw1 and sw2."),
	"wording/unread stated": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Intent.Asked = either(broken, buttons[:2], buttons[:1])
	}),
	"wording/unknown-name a slip": saying(carrying(), send("Put red_cube_1 on left_tray, away from red_cube_2.", "red_cube_1", "left_tray"),
		"Put red_cube_1 on left_tray, away from red_cube_7."),
	"wording/false-place not where it is said to be": saying(carrying(), send("Put red_cube_1 on left_tray.", "red_cube_1", "left_tray"),
		"Move red_cube_1 from right_tray to left_tray."),
	"wording/garbled a placeholder": saying(panel, press("sw0"), "Press sw0, {name}."),
	"wording/given not between the others": stage(carrying(), send("Put red_cube_2, which is between the others, on left_tray.", "red_cube_2", "left_tray"),
		func(broken bool, s *scenario.Stage) {
			s.Given = goal(subjects("red_cube_2"), func(v scenario.View) bool {
				b, _ := v.World.Body(either(broken, "red_cube_1", "red_cube_2"))
				return b.Pos[1] > -0.1 && b.Pos[1] < 0.1
			})
		}),

	"false-pass/disturbed by the words": wanting(carrying(),
		guarded(send("Put red_cube_1 on left_tray, and leave the blue cube alone.", "red_cube_1", "left_tray"), keepsOff), kit.At("red_cube_1", "left_tray")),
	"false-pass/disturbed stated": wanting(carrying(),
		stating(scenario.Intent{Leave: []string{"blue_cube_1"}}, guarded(send("red_cube_1 auf left_tray.", "red_cube_1", "left_tray"), keepsOff)), kit.At("red_cube_1", "left_tray")),
	"false-pass/too-many exactly one": fixed(func(broken bool) scenario.Task {
		reds := []string{"red_cube_1", "red_cube_2"}
		s := pair("Put exactly one red cube on left_tray, and blue_cube_1 on right_tray.")
		s.Goals[0] = either(broken, kit.AtLeast, kit.Exactly)(1, reds, "left_tray")
		return carrying()(s)
	}),
	"false-fail/other-choice only the first will do": wanting(carrying(),
		scenario.Stage{Name: "Send", Instruction: "Put a red cube on left_tray.", TargetCalls: 1, Solution: scenario.Calls(move("red_cube_1", "left_tray")),
			Goals: []scenario.Goal{kit.AtLeast(1, []string{"red_cube_1", "red_cube_2"}, "left_tray")}}, kit.At("red_cube_1", "left_tray")),
	"false-fail/hidden-demand a wave": stage(carrying(wave.Tool), send("Put red_cube_1 on left_tray.", "red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Instruction += either(broken, "", " Wave as well.")
		s.Goals = append(goal(subjects(), func(v scenario.View) bool { return kit.Succeeded(v, "wave") }), s.Goals...)
		s.TargetCalls = 2
		s.Solution = scenario.Calls(move("red_cube_1", "left_tray"), wave.Call(scenario.NoArgs{}))
	}),
	"false-fail/other-way only one tool counts": stage(table, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Instruction = "Get red_cube_1 onto left_tray."
		*s = guarded(*s, goal(subjects(), func(v scenario.View) bool { return !broken || kit.Succeeded(v, "put") })...)
	}),
	"false-fail/dead-end a tray that is wanted later": fixed(func(broken bool) scenario.Task {
		first := send("Put red_cube_1 on a tray.", "red_cube_1", "left_tray")
		first.Goals = []scenario.Goal{kit.AnyOf(kit.At("red_cube_1", "left_tray"), kit.At("red_cube_1", "right_tray"))}
		second := send("Put blue_cube_1 on right_tray.", "blue_cube_1", "right_tray")
		return carrying()(first, guarded(second, either(broken, []scenario.Goal{kit.NotAt([]string{"red_cube_1"}, []string{"right_tray"})}, nil)...))
	}),
	"free-win/shortcut the log is enough": wanting(carrying(vanish(func(r scenario.Result) scenario.Result { return r })),
		send("Put red_cube_1 on left_tray.", "red_cube_1", "left_tray"),
		goal(subjects("red_cube_1"), func(v scenario.View) bool {
			return v.World.At("red_cube_1", "left_tray") || kit.Succeeded(v, "label") && v.Log[0].Value == "red_cube_1"
		})...),
	"free-win/failed-call it works and says not": fixed(func(broken bool) scenario.Task {
		task := panel(press("sw0"))
		task.Env.Tools = []scenario.Tool{scenario.NewTool("press_button", "", func(v scenario.View, a kit.PressArgs) (scenario.Plan, error) {
			b, _ := v.World.Body(a.ID)
			return scenario.Plan{Motion: kit.Press(b), Moves: []string{a.ID}, Verify: func(scenario.View) scenario.Result { return scenario.Result{OK: !broken, Message: "click"} }}, nil
		}).Tool}
		return task
	}),

	"free-win/dodged-answer the question holds it": fixed(func(broken bool) scenario.Task {
		return workshop(kit.Question(either(broken, "What is the oak made of?", "Which material is first?"), materials[:1], materials))
	}),
	"wording/unknowable nobody said": fixed(func(broken bool) scenario.Task {
		task := workshop(kit.Question("Which material do I prefer?", []string{"elm"}, materials))
		task.Env.Memory = either(broken, nil, []string{"The user prefers elm."})
		return task
	}),
	"wording/fixed-goal the words vary alone": drawing(func(broken bool, r *rand.Rand) scenario.Task {
		n := 1 + r.IntN(9)
		wanted := either(broken, 9, n)
		s := order(fmt.Sprintf("Wähle bitte die %d aus.", n), dial.Call(setting{wanted}), func(value string) bool { return value == fmt.Sprint(wanted) })
		s.Waive = map[string]string{"wording/other-number": "only fixed-goal is on trial", "false-pass": "likewise"}
		return workshop(s)
	}),
	"variety/never-varies always elm": drawing(func(broken bool, r *rand.Rand) scenario.Task {
		want := either(broken, "elm", kit.Pick(r, materials))
		look := scenario.NewSensor("look", "", func(scenario.View, scenario.NoArgs) (scenario.Result, error) {
			return scenario.Success(want + " is dry"), nil
		})
		task := workshop(kit.Question("Which material is dry"+strings.Repeat(" now", r.IntN(2))+"?", []string{want}, materials, look.Call(scenario.NoArgs{})))
		task.Env.Tools = []scenario.Tool{look.Tool}
		return task
	}),

	"continuity/hidden-reset in the middle of an order": fixed(func(broken bool) scenario.Task {
		first := send("Put red_cube_1 on left_tray, then blue_cube_1 on right_tray.", "red_cube_1", "left_tray")
		first.ResetAtEnd = broken
		return carrying()(first, guarded(send("", "blue_cube_1", "right_tray"), either(broken, nil, first.Goals)...))
	}),
	"continuity/dropped-rule a second ban replaces the first": chain(func(broken bool) []scenario.Request {
		return []scenario.Request{banning(func(id string) scenario.Rule {
			return scenario.Rule{Kind: "ban", Subject: either(broken, "", id), Value: id}
		})}
	}),
	"continuity/stale-rule lifted and kept": chain(func(broken bool) []scenario.Request {
		lift := scenario.NewRequest("Lift", scenario.RequestFuncs[string]{
			Weight: func(s *scenario.State) float64 { return float64(len(s.Rules)) },
			Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, s.Rules).Subject },
			Stages: func(_ *scenario.State, id string) []scenario.Stage {
				return []scenario.Stage{kit.Tell("You may press " + id + " again.")}
			},
			Apply: func(s *scenario.State, id string) { s.Rules.Revoke(either(broken, "bans", "ban"), id) },
		})
		return []scenario.Request{banning(func(id string) scenario.Rule { return scenario.Rule{Kind: "ban", Subject: id} }), lift}
	}),
	"continuity/broken-rule against its guard": stage(carrying(), send("Put red_cube_1 on left_tray.", "red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		guard := kit.NotAt([]string{"red_cube_1"}, []string{either(broken, "left_tray", "right_tray")})
		s.Rules = scenario.Rules{{Kind: "closed", Subject: guard.Guards[1], Guard: &guard}}
		*s = guarded(*s, either(broken, nil, []scenario.Goal{guard})...)
	}),
}

// banning is the request in which the user bans a button.
func banning(rule func(id string) scenario.Rule) scenario.Request {
	return scenario.NewRequest("Ban", scenario.RequestFuncs[string]{
		Sample: func(_ *scenario.State, r *rand.Rand) string { return kit.Pick(r, buttons) },
		Stages: func(_ *scenario.State, id string) []scenario.Stage {
			return []scenario.Stage{kit.Tell("Never press " + id + ".")}
		},
		Apply: func(s *scenario.State, id string) { s.Rules.Give(rule(id)) },
	})
}

// failing is a request that panics in one phase, if it is broken.
func failing(change func(f *scenario.RequestFuncs[string])) fixture {
	return onePress(func(broken bool, f *scenario.RequestFuncs[string]) {
		if broken {
			change(f)
		}
	})
}

// starting is a definition whose start function change may break.
func starting(change func(env *scenario.Env) error) fixture {
	return func(broken bool) scenario.Provider {
		start := func(*rand.Rand, scenario.NoOptions) (env scenario.Env, state scenario.State, err error) {
			env = kit.ButtonPanel()
			if broken {
				err = change(&env)
			}
			return env, state, err
		}
		return scenario.Provider{ID: "fixture", Definitions: []scenario.Definition{scenario.NewDefinition("Task", "", start, pressAny("Press", nil))}}
	}
}

var buildFixtures = fixtures{
	"lint/build a preset that panics": fixed(func(broken bool) scenario.Task { return panel(press(buttons[either(broken, len(buttons), 0)])) }),
	"lint/start an error":             starting(func(*scenario.Env) error { return fmt.Errorf("no panel") }),
	"lint/validation no robot": starting(func(env *scenario.Env) error {
		env.Scene.Robots = nil
		return nil
	}),
	"lint/sample a panic": failing(func(f *scenario.RequestFuncs[string]) {
		f.Sample = func(*scenario.State, *rand.Rand) string { panic("no") }
	}),
	"lint/stages a panic": failing(func(f *scenario.RequestFuncs[string]) {
		f.Stages = func(*scenario.State, string) []scenario.Stage { panic("no") }
	}),
	"lint/apply a panic": failing(func(f *scenario.RequestFuncs[string]) { f.Apply = func(*scenario.State, string) { panic("no") } }),
	"lint/generation no end": failing(func(f *scenario.RequestFuncs[string]) {
		f.Stages = func(*scenario.State, string) []scenario.Stage { return nil }
		f.Apply = nil
	}),
	"lint/unusable-name a dash": fixed(func(broken bool) scenario.Task {
		return panel(kit.Question("Which button is first?", buttons[:1], append(slices.Clip(buttons), either(broken, "-", "sw5"))))
	}),
	"lint/long-name 65 letters": fixed(func(broken bool) scenario.Task {
		task := panel(press("sw0"))
		task.Env.Tools = append(task.Env.Tools, logging[manner](strings.Repeat("a", either(broken, 65, 64))).Tool)
		return task
	}),
	"lint/bad-edit no such body": fixed(func(broken bool) scenario.Task {
		task := panel(press("sw0"))
		task.Env.Tools = append(task.Env.Tools, scenario.NewTool("paint", "", func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
			return scenario.Instantly(scenario.Success("").Editing(scenario.SetProp(either(broken, "wall", "sw1"), "paint", "wet"))), nil
		}).Tool)
		return task
	}),
	"determinism/task-changed a goal that writes": fixed(func(broken bool) scenario.Task {
		task := table(bring("red_cube_1", "left_tray"))
		task.Stages[0] = guarded(task.Stages[0], goal(subjects(), func(v scenario.View) bool {
			if b, _ := v.World.Body("blue_cube_1"); broken {
				b.Size = sim.Vec{0.03, 0.03, 0.04}
			}
			return true
		})...)
		return task
	}),
}
