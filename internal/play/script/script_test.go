package script_test

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/scenario"

	_ "github.com/scenarios/scenarios/examples/all"
)

const sequence = "my_buttons.ButtonSequence"

// session plays the component in so many environments, unless a script has a case line.
func session(component string, envs int, out io.Writer) *script.Session {
	c := play.NewCase(component)
	c.Envs = envs
	return script.New(script.Options{Out: out, Notices: io.Discard, Open: func(header *play.Case) (*play.Game, error) { return play.Open(*cmp.Or(header, &c)) }})
}

func started(t testing.TB, component string, envs int, out io.Writer) *script.Session {
	t.Helper()
	s := session(component, envs, out)
	if err := s.Start(nil); err != nil {
		t.Fatal(err)
	}
	return s
}

var long = strings.Repeat("x", script.MaxLine+9)

var scripts = map[string]string{
	"\ufeffSOLVE Stage # why\r\n\r\n\tExpect Stage 1\r\nexpect  stage below 2": "nothing",
	"skip\nskip\nskip\nexpect finished\nexpect reward 1\nquit\nexpect ok":      "nothing",
	"cut press_button(id=sw0)\nsettle\nexpect failed\nexpect reward 0":         "nothing",
	"select 1\nsolve\nreset\nexpect stage 0\nundo\nexpect finished\nresume":    "nothing",
	"expect ok":                                  "failure s:1: expect ok: in environment 0 no call has been made",
	"solve\nexpect failed":                       "failure s:2: expect failed: in environment 0 the last call succeeded",
	"solve\nexpect reward 0":                     "failure s:2: expect reward 0: in environment 0 the reward is 1",
	"solve stage\nexpect finished":               "failure s:2: expect finished: in environment 0 it is at stage 1",
	"solve\nexpect stage failed":                 "failure s:2: expect stage failed: in environment 0 the task is finished",
	"skip\nexpect stage below 1":                 "failure s:2: ",
	"\nexpect reward 2":                          "input s:2: write expect reward 1",
	"# old\rexpect finished\r":                   "input s:1: its lines end in a bare carriage return",
	"stauts":                                     `input s:1: "stauts" is neither a command nor a call: did you mean status?`,
	"panda.press_button id=sw0":                  "input s:1: press_button is a tool: write press_button(id=<str>)",
	"undo 2":                                     "input s:1: undo takes nothing after it",
	"select":                                     "input s:1: write select 0,2|all",
	"select 0,2":                                 `input s:1: there is no environment "2"`,
	`case {"version":1}`:                         "input s:1: the case names no component",
	`case {"version":1,"sead":1}`:                `input s:1: the case: json: unknown field "sead"`,
	"skip\ncase " + play.NewCase("a.B").String(): "input s:2: a case line must come before every command",
}

func TestAFileAndAPipeAgree(t *testing.T) {
	check := func(text, want string) {
		for how, err := range map[string]error{
			"file": session(sequence, 2, io.Discard).RunText("s", text),
			"pipe": session(sequence, 2, io.Discard).RunStream("s", strings.NewReader(text)),
		} {
			if got := fmt.Sprintf("%s %v", blame.Of(err), err); !strings.HasPrefix(got, want) {
				t.Errorf("%.60q from a %s: got %s, want %s", text, how, got, want)
			}
		}
	}
	for text, want := range scripts {
		check(text, want)
	}
	check(long, "input s:1: the line is longer than the limit")
	check("hint\n"+long+"\nhint", "input s:2: the line is longer than the limit")
}

// The file was written by the first release. It must run for good, so never edit it.
func TestAVersion1ScriptStillRuns(t *testing.T) {
	text, err := os.ReadFile("testdata/version1.txt")
	if err == nil {
		err = session("", 1, io.Discard).RunText("version1.txt", string(text))
	}
	if err != nil {
		t.Error(err)
	}
}

func TestUndoGoesBackOnlySoFar(t *testing.T) {
	var out strings.Builder
	if err := session(sequence, 1, &out).RunText("s", strings.Repeat("reset\n", script.MaxUndo+5)+strings.Repeat("undo\n", script.MaxUndo+5)); err != nil || strings.Count(out.String(), "UNDONE") != script.MaxUndo {
		t.Errorf("it undid %d commands: %v", strings.Count(out.String(), "UNDONE"), err)
	}
}

func TestASavedScriptRepeatsAPanicAndLeavesOutMistakes(t *testing.T) {
	preset := scenario.NewPreset("P", "", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
		game, err := play.Open(play.NewCase(sequence))
		game.Task.Stages[1].Solution = scenario.Solve(func(scenario.View) (scenario.Step, bool) { panic("boom") })
		return *game.Task, err
	})
	s, home := session("", 1, io.Discard), t.TempDir()
	s.Open = func(*play.Case) (*play.Game, error) { return play.Component{Preset: &preset}.Open(play.NewCase("p.P")) }
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	codes := fmt.Sprint(s.Start(nil))
	for _, line := range []string{"typo", "expect finished", "solve", "expect stage 0", `save "~/my run.txt"`} {
		codes += fmt.Sprint(" ", blame.Of(s.Exec(line)))
	}
	if saved, _ := os.ReadFile(filepath.Join(home, "my run.txt")); codes != "<nil> input failure failure nothing nothing" || !strings.HasSuffix(string(saved), "}\nsolve\nexpect stage 0\n") {
		t.Errorf("the codes are %s, and it saved\n%s", codes, saved)
	}
}

func TestTypedTextForgesNoLine(t *testing.T) {
	var out strings.Builder
	if err := session(sequence, 1, &out).RunText("s", `press_button(id="\nFINISHED TASK\x1b[2J")`); err != nil || strings.Contains(out.String(), "\nFINISHED") || strings.Contains(out.String(), "\x1b") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestComplete(t *testing.T) {
	s := started(t, "bi_robot_sorting.TestSortDamagedObjects", 1, io.Discard)
	for line, want := range map[string]string{
		"s":                                 `status|solve|skip|settle|select |save |screenshot |say("`,
		"a":                                 "arm1.|arm2.",
		"arm1.":                             "get_objects_state()|deplace(",
		"arm1.get_objects_state(); arm2.de": "deplace(",
		"cut deplace(":                      "object=|target_area=",
		"deplace(object=x, ":                "target_area=",
		`deplace(object = "apple_1`:         `"apple_1", `,
		"deplace(object=x, target_area=m":   "mutual_zone)",
		"deplace(object=x, target_area='m":  "'mutual_zone')",
		"expect f":                          "finished|failed",
		"nonsense(":                         "",
	} {
		if _, got := s.Complete(line); strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %s", line, got, want)
		}
	}
}

// FuzzScript holds that no text crashes a run or completion, or is blamed on a sound scenario's author.
func FuzzScript(f *testing.F) {
	for text := range scripts {
		f.Add(text)
	}
	f.Add(`case {"version":1,"component":"press_button.Definition","answers":true,"randomized":true,"faults":true,"force":{"stage":1,"fault":0}}` + "\nsay('a')\nstatus\nsolve")
	f.Fuzz(func(t *testing.T, text string) {
		if lower := strings.ToLower(text); strings.Contains(lower, "save") || strings.Contains(lower, "screenshot") {
			t.Skip("it would write a file")
		}
		s := session(sequence, 2, io.Discard)
		if err := s.RunText("s", text); blame.IsFailure(err) && strings.Contains(err.Error(), ": panic") {
			t.Error(err)
		}
		if s.Game() != nil {
			s.Complete(text)
		}
	})
}

// BenchmarkScale runs scripts. Each size should cost about ten times the one before, or less.
func BenchmarkScale(b *testing.B) {
	run := func(name string, envs, lines int) {
		text := strings.Repeat("press_button(id=sw0)\nexpect stage 1\nstatus\nsolve\nreset\n", lines/5)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := session(sequence, envs, io.Discard).RunText("s", text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	for _, n := range []int{20, 200, 2000} {
		run(fmt.Sprint("environments=", n), n, 5)
	}
	for _, n := range []int{50, 500, 5000} {
		run(fmt.Sprint("lines=", n), 2, n)
	}
}
