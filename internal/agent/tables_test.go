package agent_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/compare"
	"github.com/scenarios/scenarios/internal/base/report"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

// The preset words.Task has a stage for each word of its option.
func init() {
	stages := func(words string) []scenario.Stage {
		var list []scenario.Stage
		var rules scenario.Rules
		for word := range strings.FieldsSeq(words) {
			stage := scenario.Stage{Name: word, Instruction: "Press sw0.", Goals: []scenario.Goal{kit.Pressed("sw0")}, TargetCalls: 1, ResetAtEnd: true,
				Solution: scenario.Calls(kit.PressButton.Call(kit.PressArgs{ID: "sw0"}))}
			switch word {
			case "fault":
				stage.Faults = []scenario.Fault{{Name: "Slip", Chance: 1, Times: 1, Message: "try again"}}
			case "cut":
				stage.Linked = true
			case "silent":
				stage.Instruction = ""
			case "usual":
				stage.Instruction = "Press the usual one."
			case "sw0", "sw1":
				rules = scenario.Rules{{Kind: "usual", Value: word}}
				stage = scenario.Stage{Name: "rule", Instruction: "The usual one is " + word + ".", Answer: scenario.Acknowledge()}
			case "doubt":
				unsure := func(scenario.View, string) scenario.Verdict { return scenario.Pending("it is vague") }
				stage = scenario.Stage{Name: word, Instruction: "Well?", Answer: scenario.Function(unsure), Says: []string{"So."}}
			case "rubric":
				stage = scenario.Stage{Name: word, Instruction: "Well?", Answer: scenario.Rubric("It is kind."), Says: []string{"So."}}
			}
			stage.Rules = rules
			list = append(list, stage)
		}
		return list
	}
	scenario.Register(scenario.Provider{ID: "words", Presets: []scenario.Preset{
		scenario.NewPreset("Task", "", func(_ *rand.Rand, o struct{ Stages string }) (scenario.Task, error) {
			return scenario.Task{Env: kit.ButtonPanel(), Stages: stages(o.Stages)}, nil
		}),
	}})
}

// tasks returns a suite with an episode of words.Task for each list of stages.
func tasks(lists ...string) string {
	var text strings.Builder
	for i, stages := range lists {
		fmt.Fprintf(&text, "- {id: e%d, scenario: words.Task, options: {stages: %s}, expect: {finished: true}}\n", i, stages)
	}
	return text.String()
}

const press = `press_button {"id": "sw0"}`

func TestTablesSayWhereAnAgentFails(t *testing.T) {
	rn, _ := model(t,
		press,
		"Understood.", press, press, press, press, "I forget.",
		"Understood.", "Understood.", press,
		press, "",
		"Done.",
		press, press, press)
	got := run(t, tasks("press", "sw0 usual press press press usual", "sw1 sw0 usual", "press cut", "fault", "fault cut"), agent.Options{}, rn)
	b := got.Runners[0].Breakdown
	for name, c := range map[string]struct {
		rows []agent.Row
		want string
	}{
		"condition": {b.ByCondition, "clean 1/2, changed_rule 1/1, interruption 0/1, execution_error 0/1, combined 1/1"},
		"length":    {b.ByLength, "1 1/2, 2-3 2/3, 4-6 0/1"},
		"request":   {b.ByRequest, "fault 1/2, usual 2/3, press 4/5, rule 3/3"},
		"cause":     {b.ByCause, "spoke_early 2/6, said_nothing 1/6"},
		"rules":     {b.RulesKept, "0-3 2/2, 4-9 0/1"},
	} {
		var rows []string
		for _, row := range c.rows {
			rows = append(rows, fmt.Sprintf("%s %d/%d", row.Name, row.Passed, row.Total))
		}
		if got := strings.Join(rows, ", "); got != c.want {
			t.Errorf("by %s: got %s, want %s", name, got, c.want)
		}
	}
	if !regexp.MustCompile(`a changed rule +1 of 1 +100% +21% to 100%`).MatchString(got.text) {
		t.Error(got.text)
	}
}

func TestTwinsTellFaultsFromTheTask(t *testing.T) {
	// Each episode is followed by its twin. The agent recovers, gives up at the fault, and fails with or without it.
	rn, _ := model(t, press, press, press, press, "It failed.", press, "No.", "No.")
	o := agent.Options{Twins: true, Artifacts: t.TempDir(), Resume: true}
	for range 2 {
		run(t, tasks("fault", "fault", "fault"), o, rn).want(t, 1, "pass rate 1 of 3", "twins without faults passed 2 of 3", "success was 1 of 2")
	}
}

func TestMinPassRateGatesOnTheWholeRun(t *testing.T) {
	run(t, threeCases, agent.Options{MinPassRate: new(0.66)}, saying("b", "a")).want(t, 0, "FAIL     x", "66.67% meets --min-pass-rate 0.66")
	run(t, threeCases, agent.Options{MinPassRate: new(0.67)}, saying("b", "a")).want(t, 1, "is below --min-pass-rate")
	run(t, threeCases, agent.Options{MinPassRate: new(0.5)}, saying("down", "a")).want(t, 3)
	junit := written(t, run(t, threeCases, agent.Options{MinPassRate: new(0.5)}, saying("b", "a")).Report(), report.JUnit)
	if strings.Contains(junit, "<failure") || !regexp.MustCompile(`<testcase [^>]* time="\d`).MatchString(junit) {
		t.Error(junit)
	}
}

func written(t *testing.T, r report.Report, format report.Format) string {
	t.Helper()
	var text strings.Builder
	if err := r.Write(&text, format); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestDoubtfulAnswersAreCountedInEveryReport(t *testing.T) {
	summaryFile := filepath.Join(t.TempDir(), "summary")
	t.Setenv("GITHUB_STEP_SUMMARY", summaryFile)
	rn, _ := model(t, "So.", "So.", "Understood.")
	dir := t.TempDir()
	got := run(t, tasks("doubt", "rubric", "sw0"), agent.Options{Artifacts: dir}, rn)
	got.want(t, 1, "gave an answer that the judge was unsure of", "PASS     e1 on openai: stages 1/1, calls 0\n    answers: 1; 0 unsure, of which 0 passed; 1 not judged")
	comparison, err := compare.Folders(dir, dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	const counts = "answers: 3; 1 unsure, of which 0 passed; 1 not judged; passes in doubt: 1"
	for _, r := range []report.Report{got.Report(), comparison.Report()} {
		for _, format := range report.Formats() {
			want := counts
			if format == string(report.JSON) {
				want = `"passes_in_doubt": 1`
			}
			if text := written(t, r, report.Format(format)); !strings.Contains(text, want) {
				t.Errorf("%s as %s lacks the counts:\n%.2000s", r.Name, format, text)
			}
		}
	}
	if text, _ := os.ReadFile(summaryFile); strings.Count(string(text), counts) != 3 {
		t.Errorf("the job's summary is\n%s", text)
	}
}
