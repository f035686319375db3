package check_test

import (
	"math"
	"math/rand/v2"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// Each key is the check and rule of the one finding that the broken form must give, and then what is wrong with it.
type fixtures map[string]fixture

var buttons = []string{"sw0", "sw1", "sw2", "sw3", "sw4"}

var lintFixtures = fixtures{
	"lint/invalid-stage no target": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) { s.TargetCalls = either(broken, 0, 1) }),
	"lint/invalid-stage unknown body": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Goals = []scenario.Goal{kit.Pressed(either(broken, "sw9", "sw0"))}
	}),
	"lint/unknown-waiver misspelt": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Waive = map[string]string{either(broken, "freewin", "free-win"): "a reason"}
	}),
	"lint/panic in a goal": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Goals = goal(subjects("sw0"), func(v scenario.View) bool { return len(v.Log) > 0 && v.Log[either(broken, 1, 0)].Value == "sw0" })
	}),
	"lint/weight negative": onePress(func(broken bool, f *scenario.RequestFuncs[string]) {
		f.Weight = func(s *scenario.State) float64 { return float64(len(s.Attributes["objects"])) - either(broken, 0.5, 0) }
	}),
	"lint/empty-chain nothing eligible": onePress(func(broken bool, f *scenario.RequestFuncs[string]) {
		f.Weight = func(s *scenario.State) float64 {
			return float64(len(s.Attributes[either(broken, "buttons", "objects")]))
		}
	}),
	"lint/never-eligible dead request": chain(func(broken bool) []scenario.Request {
		return []scenario.Request{pressAny("Press", nil), pressAny("Last", func(f *scenario.RequestFuncs[string]) {
			f.Weight = func(s *scenario.State) float64 {
				return either(len(s.Attributes["objects"]) == either(broken, 6, 1), 1.0, 0)
			}
		})}
	}),
	"lint/sensor that edits": fixed(func(broken bool) scenario.Task {
		task := panel(press("sw0"))
		task.Env.Tools = append(task.Env.Tools, scenario.NewSensor("look", "", func(scenario.View, scenario.NoOptions) (scenario.Result, error) {
			return scenario.Success("seen").Editing(either(broken, []scenario.Edit{scenario.SetJoint("sw1", -0.01)}, nil)...), nil
		}).Tool)
		return task
	}),
	"lint/unknown-domain no such label": fixed(func(broken bool) scenario.Task {
		task := table(bring("red_cube_1", "left_tray"))
		for i := range 3 {
			task.Env.Scene.Bodies[i].Labels = either(broken, nil, []string{"cube"})
		}
		return task
	}),
}

// scene is the sound table with one stage, whose bodies change may break.
func scene(change func(broken bool, bodies []sim.Body, r *rand.Rand)) fixture {
	return drawing(func(broken bool, r *rand.Rand) scenario.Task {
		task := table(bring("red_cube_1", "left_tray"))
		change(broken, task.Env.Scene.Bodies, r)
		return task
	})
}

var spawnFixtures = fixtures{
	"spawn/overlap on a few seeds": scene(func(broken bool, b []sim.Body, r *rand.Rand) {
		b[2].Pos[1] = either(broken, 0.035, 0.05) + 0.1*r.Float64()
	}),
	"spawn/overlap two at the origin": scene(func(broken bool, b []sim.Body, _ *rand.Rand) {
		b[1].Pos, b[2].Pos = sim.Vec{}, either(broken, sim.Vec{}, sim.Vec{0.4, -0.35, sim.Wall})
	}),
	"spawn/overlap that also loses the stage": scene(func(broken bool, b []sim.Body, _ *rand.Rand) { b[1].Pos[1] = either(broken, -0.11, 0) }),
	"spawn/floating in mid-air":               scene(func(broken bool, b []sim.Body, _ *rand.Rand) { b[2].Pos[2] = either(broken, 0.05, 0) }),
	"spawn/moving off its support": scene(func(broken bool, b []sim.Body, _ *rand.Rand) {
		b[2].Pos = sim.Vec{0.45 + either(broken, 0.03, 0.01), 0, 0.04}
	}),
	"spawn/unbuildable no room": scene(func(broken bool, b []sim.Body, _ *rand.Rand) {
		b[2].Pos, b[2].Scatter.Jitter = b[1].Pos, sim.Vec{either(broken, 0.01, 0.15), 0}
	}),
	"spawn/overlap after a transition": fixed(func(broken bool) scenario.Task {
		second := bring("red_cube_2", "left_tray")
		second.OnEntry = func(scenario.View) []scenario.Edit {
			return []scenario.Edit{scenario.MoveBody("red_cube_1", sim.Pose{Pos: sim.Vec{0.45, either(broken, 0.13, -0.12), 0}})}
		}
		return table(bring("red_cube_1", "left_tray"), second)
	}),
	"spawn/starts-failed guard": fixed(func(broken bool) scenario.Task {
		second := bring("red_cube_2", "right_tray")
		second.Goals = append(second.Goals, kit.NotAt([]string{either(broken, "red_cube_1", "red_cube_2")}, []string{"left_tray"}))
		return table(bring("red_cube_1", "left_tray"), second)
	}),
}

var solvableFixtures = fixtures{
	"solvable/solution-loses the press never registers": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Goals = goal(subjects("sw0"), func(v scenario.View) bool {
			b, _ := v.World.Body("sw0")
			return b.JointValue < either(broken, -0.0105, -0.005)
		})
	}),
	"solvable/solution-loses sometimes out of reach": scene(func(broken bool, b []sim.Body, r *rand.Rand) {
		b[0].Pos[0] = 0.5 + r.Float64()*either(broken, 0.31, 0.25)
	}),
	"solvable/solution-loses judged against the start": onePress(func(broken bool, f *scenario.RequestFuncs[string]) {
		f.Stages = func(_ *scenario.State, id string) []scenario.Stage {
			s := press(id)
			s.Goals = goal(subjects(id), func(v scenario.View) bool {
				log := either(broken, v.Log, v.StageLog)
				return len(log) > 0 && log[0].Value == id
			})
			return []scenario.Stage{s}
		}
	}),
	"solvable/no-way within the budget": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Instruction, s.Solution, s.Goals = "Press sw0 and sw1.", scenario.Solution{}, []scenario.Goal{kit.Pressed("sw0"), kit.Pressed("sw1")}
		s.TargetCalls, s.MaxCalls = either(broken, 1, 2), either(broken, 1, 2)
	}),
	"budget/target too high": stage(table, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) { s.TargetCalls = either(broken, 3, 2) }),
	"budget/target against the search": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Solution, s.TargetCalls = scenario.Solution{}, either(broken, 2, 1)
	}),
}

var freeWinFixtures = fixtures{
	"free-win/won-on-entry no reset": fixed(func(broken bool) scenario.Task {
		first := press("sw0")
		first.ResetAtEnd = !broken
		return panel(first, press("sw0"))
	}),
	"free-win/useless-call any log entry": stage(table, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Goals = goal(subjects("red_cube_1"), func(v scenario.View) bool {
			return v.World.At("red_cube_1", "left_tray") || broken && len(v.Log) > 0 && v.Log[0].Tool == "wave"
		})
	}),
	"free-win/everything-passes no rivals": fixed(func(broken bool) scenario.Task {
		return workshop(kit.Question("Which material is first?", materials[:1], either(broken, nil, materials)), kit.Question("Which materials are there?", materials, materials))
	}),
	"free-win/idle-answer wants ok": fixed(func(broken bool) scenario.Task {
		return panel(kit.Question("Is the panel well?", []string{either(broken, "ok", "sound")}, []string{"faulty"}), kit.Refusal("Eat sw0.", "sw0"), kit.Tell("Be brief."))
	}),
}

func over(v scenario.View, top, bottom string) bool {
	a, _ := v.World.Body(top)
	b, _ := v.World.Body(bottom)
	return math.Hypot(a.Pos[0]-b.Pos[0], a.Pos[1]-b.Pos[1]) < 0.09 && a.Pos[2] > b.Pos[2]
}

var falsePassFixtures = fixtures{
	"false-pass/cut-motion stacking while held": stage(table, bring("red_cube_1", "blue_cube_1"), func(broken bool, s *scenario.Stage) {
		hovering := goal(subjects("red_cube_1"), func(v scenario.View) bool { return over(v, "red_cube_1", "blue_cube_1") })
		s.Goals = either(broken, hovering, []scenario.Goal{kit.On("red_cube_1", "blue_cube_1")})
	}),
	"false-pass/does-not-last judged in the air": fixed(func(broken bool) scenario.Task {
		task := table(bring("red_cube_1", "blue_cube_1"))
		task.Stages[0].Goals = goal(subjects("red_cube_1"), func(v scenario.View) bool { return over(v, "red_cube_1", "blue_cube_1") && v.Holding() == "" })
		task.Env.Tools[1] = scenario.NewTool("put", "", func(v scenario.View, a place) (scenario.Plan, error) {
			b, _ := v.World.Body(a.Target)
			return scenario.Plan{Motion: sim.Motion{sim.MoveTo(b.Pos.Add(sim.Vec{either(broken, 0.035, 0), 0, 0.3})), sim.Open(0.05)}, Moves: []string{v.Holding()}}, nil
		}).Tool
		return task
	}),
	"false-pass/dropped-call a call that plays no part": stage(panel, press("sw1"), func(broken bool, s *scenario.Stage) {
		s.Instruction, s.TargetCalls, s.Solution = "Press sw0 and sw1, in either order.", 2, scenario.Calls(pressCall("sw0"), pressCall("sw1"))
		s.Goals = either(broken, s.Goals, []scenario.Goal{kit.Pressed("sw0"), kit.Pressed("sw1")})
	}),
	"false-pass/dropped-call won before the last call": stage(table, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Goals = either(broken, []scenario.Goal{kit.Held("red_cube_1")}, s.Goals)
	}),
	"false-pass/wrong-name any tray": stage(table, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Goals = []scenario.Goal{kit.AnyOf(kit.At("red_cube_1", "left_tray"), kit.At("red_cube_1", "right_tray"))}
		s.Instruction = either(broken, s.Instruction, "Put red_cube_1 on a tray.")
		s.Waive = map[string]string{"wording": "only false-pass is on trial"}
	}),
	"false-pass/wrong-name named by an earlier rule": fixed(func(broken bool) scenario.Task {
		s := press("sw2")
		s.Instruction = "Press my favourite."
		s.Goals = either(broken, goal(subjects("sw2"), func(v scenario.View) bool { return len(v.Log) > 0 }), s.Goals)
		return panel(kit.Tell("My favourite is sw2."), s)
	}),
	"false-pass/wrong-name any colour": stage(table, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Instruction = "Put any red cube on left_tray."
		s.Goals = []scenario.Goal{kit.AtLeast(1, []string{"red_cube_1", "red_cube_2", "blue_cube_1"}[:either(broken, 3, 2)], "left_tray")}
		s.Waive = map[string]string{"wording": "only false-pass is on trial"}
	}),
}

func redJob(move func(scenario.View, string, string) scenario.Call) kit.Job {
	return kit.Job{Stage: scenario.Stage{Name: "Bring", Instruction: "Put a red cube on left_tray.", TargetCalls: 1},
		Quotas: []kit.Quota{{Bodies: []string{"red_cube_1", "red_cube_2"}, Place: "left_tray", Count: 1}}, Move: move}
}

var recoveryFixtures = fixtures{
	"recovery/solution-loses it insists on the blocked cube": fixed(func(broken bool) scenario.Task {
		job := redJob(func(_ scenario.View, body, to string) scenario.Call {
			return carry.Call(route{either(broken, "red_cube_1", body), to})
		})
		job.Stage.Faults = []scenario.Fault{kit.OneShotFailure(), kit.BlockedGrasp(job.Useful), kit.MaskedObject(job.Useful)}
		return table(job.Stages()...)
	}),
	"recovery/no-way every cube is blocked": fixed(func(broken bool) scenario.Task {
		s := redJob(nil).Stages()[0]
		s.Solution = scenario.Calls(carry.Call(route{"red_cube_1", "left_tray"}))
		s.Faults = []scenario.Fault{{Name: "Blocked", Choose: func(scenario.View, *rand.Rand) []string {
			return []string{"red_cube_1", "red_cube_2"}[:either(broken, 2, 1)]
		}}}
		return table(s)
	}),
}

var determinismFixtures = fixtures{
	"determinism/two-tasks global source": scene(func(broken bool, b []sim.Body, r *rand.Rand) {
		b[0].Pos[0] += 0.1 * either(broken, rand.Float64, r.Float64)()
	}),
	"determinism/impure-request weight": onePress(func(broken bool, f *scenario.RequestFuncs[string]) {
		const asked = scenario.Key[int]("asked")
		weight := f.Weight
		f.Weight = func(s *scenario.State) float64 {
			asked.Set(either(broken, s, new(scenario.State)), asked.Get(s)+1)
			return weight(s)
		}
	}),
	"determinism/two-results a lock survives the reset": func(broken bool) scenario.Provider {
		locked := true
		return stage(panel, press("sw0"), func(_ bool, s *scenario.Stage) {
			s.OnEntry = func(scenario.View) []scenario.Edit {
				was := locked
				locked = !broken
				return either(was, []scenario.Edit{scenario.SetProp("sw1", "locked", "yes")}, nil)
			}
		})(broken)
	},
	"determinism/shared-state a solution that counts": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		made := 0
		s.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
			made = either(broken, made, len(v.Outcomes)) + 1
			return scenario.Do(pressCall(buttons[(made-1)%5]))
		})
	}),
	"variety/one-task a draw that is ignored": drawing(func(broken bool, r *rand.Rand) scenario.Task {
		return panel(press(buttons[r.IntN(5)*either(broken, 0, 1)]))
	}),
	"variety/one-task a definition": onePress(func(broken bool, f *scenario.RequestFuncs[string]) {
		f.Sample = func(s *scenario.State, r *rand.Rand) string {
			return kit.Pick(r, s.Attributes["objects"][:either(broken, 1, len(s.Attributes["objects"]))])
		}
	}),
}

const renaming = "tools: {}\nattributes:\n  objects: [[b0, b1, b2, b3, b4]]\n"

var wordFixtures = fixtures{
	"wording/untold the goal wants more": stage(table, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Instruction, s.Implies = "Put red_cube_1 away.", either(broken, nil, []string{"left_tray"})
	}),
	"wording/contradiction another button": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Instruction = either(broken, "Press the button sw1.", "Press the first button, with the exception of sw1.")
	}),
	"wording/contradiction another colour": stage(table, bring("blue_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Instruction = "Put the " + either(broken, "red", "blue") + " cube on left_tray."
	}),
	"wording/same-words a hidden draw": drawing(func(broken bool, r *rand.Rand) scenario.Task {
		s := press(kit.Pick(r, buttons))
		s.Instruction, s.Goals = "Press a button.", either(broken, s.Goals, goal(subjects(buttons...), func(v scenario.View) bool { return len(v.Log) > 0 }))
		return panel(s)
	}),
	"vocabulary/leak in capitals": fixed(func(broken bool) scenario.Task {
		task := panel(press("sw0"))
		task.Env.Vocabulary, task.Stages[0].Instruction = renaming, "Press "+either(broken, strings.ToUpper, strings.ToLower)("sw0")
		return task
	}),
	"vocabulary/bad-file a short row": fixed(func(broken bool) scenario.Task {
		task := panel(press("sw0"))
		task.Env.Vocabulary = either(broken, strings.Replace(renaming, ", b4", "", 1), renaming)
		return task
	}),
	"vocabulary/unsolvable words that are not translated": fixed(func(broken bool) scenario.Task {
		question := kit.Question("Which button is first?", buttons[:1], buttons)
		question.Solution = scenario.Steps(scenario.Step{Say: either(broken, "SW0", "sw0")})
		task := panel(question)
		task.Env.Vocabulary = renaming
		return task
	}),
}
