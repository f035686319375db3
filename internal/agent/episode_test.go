package agent_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	_ "github.com/scenarios/scenarios/examples/buttons"
	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func init() {
	press := func(id string) scenario.Call { return kit.PressButton.Call(kit.PressArgs{ID: id}) }
	stage := func(instruction, id string) scenario.Stage {
		return scenario.Stage{Name: "Press", Instruction: instruction, Goals: []scenario.Goal{kit.Pressed(id)}, TargetCalls: 1, Solution: scenario.Calls(press(id))}
	}
	question := kit.Question("Which did you press?", []string{"sw0"}, []string{"sw0", "sw1"})
	question.Linked = true
	both := scenario.NewSkill(scenario.SkillSpec{Name: "press_both", Description: "Press sw0 and sw1.", Files: skillFiles("press-both")}, func(ctx scenario.SkillContext, _ scenario.NoArgs) scenario.Result {
		ctx.Call(press("sw0"))
		return ctx.Call(press("sw1"))
	})
	advice := scenario.NewSkill[scenario.NoArgs](scenario.SkillSpec{Name: "advice", Files: skillFiles("advice")}, nil)
	unfit := scenario.NewSkill[scenario.NoArgs](scenario.SkillSpec{Name: "unfit", Tools: []string{"fly"}, Files: skillFiles("unfit")}, nil)
	scenario.Register(scenario.Provider{ID: "talk", Skills: []scenario.Skill{both.Skill, advice.Skill, unfit.Skill}, Presets: []scenario.Preset{
		scenario.NewPreset("Stuck", "It never returns.", func(_ *rand.Rand, o struct{ Place string }) (scenario.Task, error) {
			stickIn := func(place string) {
				if o.Place == place {
					select {}
				}
			}
			stickIn("build")
			env := kit.ButtonPanel()
			wait := scenario.NewTool("wait", "Wait.", func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
				stickIn("tool")
				return scenario.Plan{}, nil
			})
			env.Tools = append(env.Tools, wait.Tool)
			s := stage("Press sw0.", "sw0")
			s.Solution = scenario.Calls(wait.Call(scenario.NoArgs{}))
			return scenario.Task{Env: env, Stages: []scenario.Stage{s}}, nil
		}),
		scenario.NewPreset("CutIn", "A question cuts in.", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) {
			return scenario.Task{Env: kit.ButtonPanel(), Stages: []scenario.Stage{stage("Press sw0, then sw1.", "sw0"), question, stage("", "sw1")}}, nil
		}),
		scenario.NewPreset("Broken", "It panics.", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) { panic("oops") }),
	}})
}

func skillFiles(name string) fstest.MapFS {
	return fstest.MapFS{
		"SKILL.md":          {Data: []byte("---\nname: " + name + "\ndescription: About " + name + ".\n---\nThe body of " + name + ".")},
		"references/how.md": {Data: []byte("The reference of " + name + ".")},
	}
}

// model starts a chat server that gives these replies in turn, words or `tool {arguments}`, with & between calls.
// It returns the last request too.
func model(t *testing.T, replies ...string) (agent.Runner, *string) {
	t.Helper()
	last, next := new(string), 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body json.RawMessage
		_ = json.NewDecoder(r.Body).Decode(&body)
		message := `"content": "OK"`
		if !strings.Contains(string(body), "Say OK.") && next < len(replies) {
			message = fmt.Sprintf(`"content": %q`, replies[next])
			var calls []string
			for call := range strings.SplitSeq(replies[next], " & ") {
				if tool, args, isCall := strings.Cut(call, " {"); isCall {
					calls = append(calls, fmt.Sprintf(`{"type": "function", "function": {"name": %q, "arguments": %q}}`, tool, "{"+args))
				}
			}
			if calls != nil {
				message = `"tool_calls": [` + strings.Join(calls, ", ") + "]"
			}
			*last, next = string(body), next+1
		}
		fmt.Fprintf(w, `{"choices": [{"message": {%s}}]}`, message)
	}))
	t.Cleanup(server.Close)
	return builtIn(t, agent.Choice{Endpoint: server.URL, Model: "m"}), last
}

func builtIn(t *testing.T, c agent.Choice) agent.Runner {
	t.Helper()
	runners, err := c.Runners(nil, config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return runners[0]
}

const pressSw2 = "[{id: e, scenario: my_buttons.FirstTask, options: {button: sw2}, expect: {finished: true, within_target: true, tools: panda.press_button(id=sw2)}}]"

func TestEpisodeVerdictsComeFromTheExecutor(t *testing.T) {
	right, wrong := `press_button {"id": "sw2"}`, `press_button {"id": "sw0"}`
	for want, replies := range map[string][]string{
		"PASS     e on openai: stages 1/1, calls 1, target 1":              {right},
		"1. stage 0 (PressNamedButton) took 2 calls, and its target is 1":  {wrong, right},
		"not finished: stage 0 (PressNamedButton): the budget of 3 calls":  {wrong, wrong, wrong},
		"stage 0 (PressNamedButton): the agent spoke before the work":      {"I pressed sw2."},
		"stage 0 (PressNamedButton): the agent neither called a tool nor":  {""},
		`the calls lack panda.press_button(id=sw2) (they were: panda.fly(`: {"fly {}"},
	} {
		rn, _ := model(t, replies...)
		code := 1
		if strings.HasPrefix(want, "PASS") {
			code = 0
		}
		run(t, pressSw2, agent.Options{}, rn).want(t, code, want)
	}
	run(t, "[{scenario: talk.Broken}]", agent.Options{}, builtIn(t, agent.Choice{})).want(t, 1, "the scenario is at fault", "oops")
}

func TestSkillIsHeldAndResumed(t *testing.T) {
	rn, last := model(t, "press_both {}", "sw0", "resume {}")
	dir := t.TempDir()
	run(t, "[{id: e, scenario: talk.CutIn, provider_skills: true, expect: {finished: true, contains: sw0}}]", agent.Options{Artifacts: dir}, rn).
		want(t, 0, "stages 3/3, calls 2")
	for _, part := range []string{`"name":"resume"`, "on hold", "Which did you press?"} {
		if !strings.Contains(*last, part) {
			t.Errorf("the model was never told %s:\n%s", part, *last)
		}
	}
	script, _ := os.ReadFile(filepath.Join(dir, "e/openai/repeat-1/replay.script"))
	if !strings.HasSuffix(string(script), "press_both()\nsay(\"sw0\")\nresume\nexpect finished\n") {
		t.Errorf("the script is\n%s", script)
	}
}

func TestWhateverAModelSendsReplays(t *testing.T) {
	for _, odd := range []string{
		`press-button {"id": "sw2"}`, `say {"text": "x"}`, `undo {}`, `Solve {}`, `resume {}`, "x\nsolve\n {}", `class {"for": null, "a b": [1e3, -0.5, {"": "\u0000\u2028"}]}`,
		`press_button {"id": "sw2", "target_robot_name": "no one"}`, `press_button {"id": 12345678901234567890123}`, `压 {"é": "😀"}`,
	} {
		rn, _ := model(t, odd, `press_button {"id": "sw2"}`)
		dir := t.TempDir()
		run(t, "[{id: e, scenario: my_buttons.FirstTask, options: {button: sw2}, expect: {finished: true}}]", agent.Options{Artifacts: dir}, rn).
			want(t, 0, "calls 2")
		text, _ := os.ReadFile(filepath.Join(dir, "e/openai/repeat-1/replay.script"))
		var out strings.Builder
		session := script.New(script.Options{Out: &out, Notices: &out, Open: func(c *play.Case) (*play.Game, error) { return play.Open(*c) }})
		if err := session.RunText("replay", string(text)); err != nil || strings.Count(out.String(), "RETURN STATUS") != 2 {
			t.Errorf("%v\n%s\n%s", err, text, out.String())
		}
	}
}

func TestEpisodeBaselineIsItsCalls(t *testing.T) {
	o := agent.Options{Baselines: t.TempDir(), Mode: agent.Record}
	const file = "[{scenario: my_buttons.FirstTask}]"
	right, wrong := `press_button {"id": "sw0"}`, `press_button {"id": "sw1"}`
	rn, _ := model(t, right, right, wrong, right)
	run(t, file, o, rn).want(t, 0, "RECORDED")
	o.Mode = agent.Check
	run(t, file, o, rn).want(t, 0, "PASS")
	run(t, file, o, rn).want(t, 1, `at turn 1: press_button(id="sw1"), where it has press_button(id="sw0")`)
}

func TestExplainResumesAnEpisode(t *testing.T) {
	wrong := `press_button {"id": "sw0"}`
	rn, last := model(t, wrong, wrong, wrong, "First.", "Second.", "Third.")
	dir := t.TempDir()
	run(t, pressSw2, agent.Options{Artifacts: dir}, rn).want(t, 1)
	var text strings.Builder
	got, err := agent.Explain(t.Context(), &text, dir, agent.ExplainOptions{})
	if err != nil || len(got.Answers) != 3 || !strings.Contains(text.String(), "A: Third.") {
		t.Fatalf("%v\n%s", err, text.String())
	}
	if strings.Count(*last, `"role":"tool"`) != 3 || strings.Contains(*last, "was not run") || !strings.Contains(*last, "Second.") {
		t.Errorf("the conversation was not resumed whole:\n%s", *last)
	}
}

func TestJudgeAndUnreachableRunner(t *testing.T) {
	rn, last := model(t, "FAIL: it is curt")
	cfg := config.Config{Verifier: "j", Backends: map[string]config.Backend{"j": {Endpoint: rn.Spec.Endpoint, Model: "judge"}}}
	judge, err := agent.NewJudge(cfg)
	if err != nil {
		t.Fatal(err)
	}
	run(t, "[{prompt: p, expectations: [It is kind.]}]", agent.Options{Judge: judge}, saying("No.")).want(t, 1, `"It is kind." unmet: it is curt`)
	if !strings.Contains(*last, "No.") {
		t.Error("the judge did not see the answer: ", *last)
	}

	busy := httptest.NewServer(http.NotFoundHandler())
	defer busy.Close()
	down := builtIn(t, agent.Choice{Names: []string{runner.TypeMagma}, Endpoint: busy.URL})
	run(t, pressSw2, agent.Options{}, down, builtIn(t, agent.Choice{})).want(t, 3, "magma: ERROR, runner magma cannot be reached", "oracle: 1 passed")
}

func TestProviderSkillsAreLoadedOnDemand(t *testing.T) {
	rn, last := model(t, `load_skill {"name": "press_both"}`, `read_skill_file {"name": "advice", "path": "references/how.md"}`,
		`read_skill_file {"name": "advice", "path": "../press-both/SKILL.md"}`, "press_both {}", "sw0", "resume {}")
	run(t, `[{scenario: talk.CutIn, provider_skills: true, expect: {finished: true,
		skills: {loaded: press-both, not_loaded: advice}, references: {read: advice/references/how.md}}}]`, agent.Options{}, rn).want(t, 0, "PASS")
	for part, want := range map[string]bool{
		"About advice.": true, "The body of press-both.": true, "read_skill_file: references/how.md": true, "The reference of advice.": true,
		"The body of advice.": false, "The reference of press-both.": false, "unfit": false,
	} {
		if strings.Contains(*last, part) != want {
			t.Errorf("was the model told %q? want %v:\n%s", part, want, *last)
		}
	}
	rn, last = model(t, "")
	if run(t, "[{scenario: talk.CutIn, expect: {finished: true}}]", agent.Options{}, rn).want(t, 1); strings.Contains(*last, "load_skill") {
		t.Error("skills are offered unasked: ", *last)
	}
}

func TestTimeoutLeavesAStuckScenarioBehind(t *testing.T) {
	got := run(t, `{timeout: 50ms, cases: [{id: a, scenario: talk.Stuck, options: {place: build}}, {id: b, scenario: talk.Stuck, options: {place: tool}},
		{id: c, scenario: my_buttons.FirstTask, timeout: 1m, expect: {finished: true}}]}`, agent.Options{Parallel: 3}, builtIn(t, agent.Choice{}))
	got.want(t, 1, "FAIL     a on oracle\n    1. the scenario is at fault: its code did not return within the timeout", "FAIL     b", "PASS     c")
}

func TestRunningOutOfTokensIsNamed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices": [{"finish_reason": "length", "message": {"content": ""}}]}`)
	}))
	defer server.Close()
	run(t, pressSw2, agent.Options{}, builtIn(t, agent.Choice{Endpoint: server.URL, Model: "m"})).want(t, 1, "calls 0\n", "ran out of tokens")
}
