package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// Fixtures on what the words say, and on arguments that are not tagged bodies: numbers, free text, lists and switches.

type (
	setting struct {
		To int `min:"0" max:"9"`
	}
	phrase   struct{ Words string }
	manner   struct{ Gently bool }
	material struct {
		Name string `from:"materials"`
	}
	mixture struct {
		Names []string `from:"materials"`
	}
)

func logging[A any](name string) scenario.ToolOf[A] {
	return scenario.NewTool(name, "", func(_ scenario.View, a A) (scenario.Plan, error) {
		return scenario.Instantly(scenario.Success("done").Logging(strings.Trim(fmt.Sprint(a), "{[]}"))), nil
	})
}

var (
	materials     = []string{"oak", "pine", "teak", "elm", "ash"}
	dial, speak   = logging[setting]("dial"), logging[phrase]("speak")
	sand, varnish = logging[material]("sand"), logging[material]("varnish")
	glue, knock   = logging[mixture]("glue"), logging[manner]("knock")
	stock         = scenario.NewSensor("stock", "", func(_ scenario.View, a material) (scenario.Result, error) {
		return scenario.Success("in place of " + a.Name + " use elm"), nil
	})
)

func workshop(stages ...scenario.Stage) scenario.Task {
	task := table(stages...)
	task.Env.Tools = []scenario.Tool{dial.Tool, speak.Tool, sand.Tool, varnish.Tool, glue.Tool, knock.Tool, stock.Tool}
	task.Env.Attributes = scenario.Attributes{"materials": materials}
	return task
}

// order is a stage that is won by a call of the solution's tool whose logged value is accepted.
func order(instruction string, solution scenario.Call, accepts func(string) bool) scenario.Stage {
	return scenario.Stage{Name: "Order", Instruction: instruction, TargetCalls: 1, Solution: scenario.Calls(solution),
		Goals: goal(scenario.Roles{}, func(v scenario.View) bool {
			return slices.ContainsFunc(v.StageLog, func(e scenario.Entry) bool { return e.Tool == solution.Tool && accepts(e.Value) })
		})}
}

func anything(string) bool { return true }

// lax is an order whose broken form accepts any value.
func lax(instruction string, solution scenario.Call, want string) fixture {
	return fixed(func(broken bool) scenario.Task {
		return workshop(order(instruction, solution, func(value string) bool { return broken || value == want }))
	})
}

func pair(instruction string) scenario.Stage {
	return scenario.Stage{Name: "Pair", Instruction: instruction, TargetCalls: 2,
		Goals:    []scenario.Goal{kit.At("red_cube_1", "left_tray"), kit.At("blue_cube_1", "right_tray")},
		Solution: scenario.Calls(carry.Call(route{"red_cube_1", "left_tray"}), carry.Call(route{"blue_cube_1", "right_tray"}))}
}

type untagged struct{ What, Where string }

var shift = scenario.NewTool("shift", "", func(v scenario.View, a untagged) (scenario.Plan, error) { return kit.Carry(v, a.What, a.Where, cells) })

// bare is the table with nothing that says which names go together.
func bare(stages ...scenario.Stage) scenario.Task {
	task := table(stages...)
	task.Env.Tools, task.Env.Attributes = []scenario.Tool{shift.Tool}, nil
	for i := range task.Env.Scene.Bodies {
		task.Env.Scene.Bodies[i].Labels = nil
	}
	return task
}

var workshopFixtures = fixtures{
	"false-pass/wrong-value any number":   lax("Dial 4.", dial.Call(setting{4}), "4"),
	"false-pass/wrong-value a switch":     lax("Knock gently.", knock.Call(manner{true}), "true"),
	"false-pass/wrong-name any free text": lax("Speak the word sesame.", speak.Call(phrase{"sesame"}), "sesame"),
	"false-pass/wrong-name half of a list": fixed(func(broken bool) scenario.Task {
		return workshop(order("Glue oak and elm.", glue.Call(mixture{[]string{"oak", "elm"}}), func(value string) bool {
			return strings.Contains(value, "oak") && (broken || strings.Contains(value, "elm"))
		}))
	}),
	"false-pass/wrong-tool any entry of the log": stage(workshop, order("Sand the oak.", sand.Call(material{"oak"}), nil), func(broken bool, s *scenario.Stage) {
		s.Goals = goal(subjects("oak"), func(v scenario.View) bool {
			return len(v.Log) > 0 && v.Log[0].Value == "oak" && (broken && v.Log[0].Tool == "varnish" || v.Log[0].Tool == "sand")
		})
	}),
	"solvable/no-way outside the dial's range": fixed(func(broken bool) scenario.Task {
		s := order("Dial the highest number.", dial.Call(setting{}), func(value string) bool { return value == either(broken, "10", "9") })
		s.Solution, s.MaxCalls = scenario.Solution{}, 1
		task := workshop(s)
		task.Env.Tools = task.Env.Tools[:1]
		return task
	}),
	"wording/other-number off by one": fixed(func(broken bool) scenario.Task {
		return workshop(order("Turn the dial to "+either(broken, "5", "4")+".", dial.Call(setting{4}), func(value string) bool { return value == "4" }))
	}),
	"wording/other-answer against its lookup": fixed(func(broken bool) scenario.Task {
		question := kit.Question("What replaces oak?", []string{either(broken, "ash", "elm")}, materials[1:], stock.Call(material{"oak"}))
		question.Waive = map[string]string{"variety/never-varies": "only wording is on trial"}
		return workshop(question)
	}),
	"wording/reversed top and bottom": stage(table, bring("red_cube_1", "blue_cube_1"), func(broken bool, s *scenario.Stage) {
		s.Instruction = either(broken, "Put the blue cube on the red one.", "Leave the blue cube in place and put the red one on it.")
	}),
	"wording/untold a label that describes another": stage(table, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Instruction += either(broken, "", " Then hold a blue cube.")
		s.Goals, s.TargetCalls = append(slices.Clip(s.Goals), kit.Held("blue_cube_1")), 3
		s.Solution = scenario.Calls(take.Call(thing{"red_cube_1"}), put.Call(place{"left_tray"}), take.Call(thing{"blue_cube_1"}))
	}),
	"wording/crossed two places": fixed(func(broken bool) scenario.Task {
		return table(pair("Put red_cube_1 on " + either(broken, "right_tray and blue_cube_1 on left_tray.", "left_tray and blue_cube_1 on right_tray.")))
	}),
	"false-pass/wrong-order judged on the world alone": fixed(func(broken bool) scenario.Task {
		s := pair("First put red_cube_1 on left_tray, then blue_cube_1 on right_tray.")
		s.Goals = append(s.Goals, either(broken, nil, []scenario.Goal{kit.Logged("carry", "red_cube_1", "blue_cube_1")})...)
		return table(s, kit.Tell("Thank you."))
	}),
	"false-pass/wrong-name with no tags, labels or attributes": fixed(func(broken bool) scenario.Task {
		s := bring("red_cube_1", "left_tray")
		s.Goals = goal(subjects("red_cube_1"), func(v scenario.View) bool {
			return v.World.At("red_cube_1", "left_tray") || broken && v.World.At("red_cube_1", "right_tray")
		})
		s.TargetCalls, s.Solution = 1, scenario.Calls(shift.Call(untagged{"red_cube_1", "left_tray"}))
		return bare(s)
	}),
	"budget/target found by guessing untagged names": stage(bare, bring("red_cube_1", "left_tray"), func(broken bool, s *scenario.Stage) {
		s.Solution, s.TargetCalls = scenario.Solution{}, either(broken, 2, 1)
	}),
	"lint/panic on entry, met by several checks": stage(panel, press("sw0"), func(broken bool, s *scenario.Stage) {
		s.Goals = goal(subjects("sw0"), func(v scenario.View) bool { return (broken || len(v.Log) > 0) && v.Log[0].Value == "sw0" })
	}),
	"determinism/two-results and no echo of it": func(broken bool) scenario.Provider {
		knocked := false
		s := order("Dial 4 and knock.", dial.Call(setting{4}), nil)
		s.TargetCalls, s.Solution = 2, scenario.Calls(dial.Call(setting{4}), knock.Call(manner{}))
		s.Goals = goal(scenario.Roles{}, func(v scenario.View) bool {
			knocked = broken && knocked || slices.ContainsFunc(v.Log, func(e scenario.Entry) bool { return e.Tool == "knock" })
			return knocked && slices.ContainsFunc(v.Log, func(e scenario.Entry) bool { return e.Value == "4" })
		})
		return fixed(func(bool) scenario.Task { return workshop(s) })(broken)
	},
}

func TestOrdersWithSeveralRightWaysRaiseNoAlarm(t *testing.T) {
	for _, s := range []scenario.Stage{
		order("Dial at least 4.", dial.Call(setting{4}), func(value string) bool { return value >= "4" }),
		order("Turn the dial to 5 or lower.", dial.Call(setting{4}), func(value string) bool { return value <= "5" }),
		order("Turn the dial to 4, give or take one.", dial.Call(setting{4}), func(value string) bool { return value >= "3" && value <= "5" }),
		order("Dial any number.", dial.Call(setting{4}), anything),
		order("Dial any number for red_cube_2.", dial.Call(setting{2}), anything),
		order("Dial any number for the 3 cubes.", dial.Call(setting{3}), anything),
		order("Greet me.", speak.Call(phrase{"hello"}), anything),
		order("Speak a greeting, such as hello.", speak.Call(phrase{"hello"}), anything),
		order("Sand any material, for example oak.", sand.Call(material{"oak"}), anything),
		order("Knock, gently or not.", knock.Call(manner{true}), anything),
		order("Glue oak to another material.", glue.Call(mixture{[]string{"oak", "elm"}}), func(value string) bool { return strings.Contains(value, "oak") }),
	} {
		if report := run(t, fixed(func(bool) scenario.Task { return workshop(s) })(false), "false-pass", "wording", "free-win"); report.Fails(true) {
			t.Errorf("a false alarm on %q:\n%s", s.Instruction, text(report))
		}
	}
}

func TestARareFormOfAStageGetsMutants(t *testing.T) {
	provider := drawing(func(_ bool, r *rand.Rand) scenario.Task {
		s := press(kit.Pick(r, buttons))
		if r.IntN(50) == 0 {
			s.Goals = goal(subjects(), func(v scenario.View) bool { return len(v.Log) > 0 })
		}
		return panel(s)
	})(true)
	for seed := range int64(20) {
		report := runFrom(t, seed, 100, provider, "false-pass/wrong-name")
		if c := report.Components[0]; len(c.Findings) == 1 && c.Findings[0].Task >= 30 {
			if want := "on 1 of the " + strconv.Itoa(c.Deep) + " seeds tried"; c.Deep != 31 || !strings.Contains(text(report), want) {
				t.Errorf("want %q, of 31:\n%s", want, text(report))
			}
			return
		}
	}
	t.Error("it is never found past the first 30 seeds")
}

func TestAFindingPointsAtWhatIsAtFault(t *testing.T) {
	lost, failed := press("sw0"), press("sw0")
	lost.Solution = scenario.Calls(pressCall("sw9"), pressCall("sw8"))
	guard := scenario.NewGoal("Guard", scenario.Roles{}, func(scenario.View) scenario.Verdict { return scenario.Failed("no") })
	failed.Goals = append(failed.Goals, guard)
	for i, culprit := range []interface{ Source() (string, int) }{lost.Solution, guard} {
		report := run(t, fixed(func(bool) scenario.Task { return panel([]scenario.Stage{lost, failed}[i]) })(true))
		if _, line := culprit.Source(); report.Errors != 1 || report.Components[0].Findings[0].Line != line {
			t.Errorf("want one error, at line %d:\n%s", line, text(report))
		}
	}
}
