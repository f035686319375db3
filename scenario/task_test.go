package scenario_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

func press(id string) scenario.Call { return kit.PressButton.Call(kit.PressArgs{ID: id}) }

func TestValidate(t *testing.T) {
	type task = scenario.Task
	type stage = scenario.Stage
	sensor := func(name string) scenario.Tool {
		return scenario.NewSensor(name, "", func(scenario.View, scenario.NoArgs) (scenario.Result, error) { return scenario.Result{}, nil }).Tool
	}
	for want, spoil := range map[string]func(*task, *stage){
		"<nil>":                   func(*task, *stage) {},
		"needs 1 to 10000 stages": func(t *task, _ *stage) { t.Stages = nil },
		"this has 10001":          func(t *task, _ *stage) { t.Stages = make([]stage, scenario.MaxStages+1) },
		"has no robot":            func(t *task, _ *stage) { t.Env.Scene.Robots = nil },
		`robot "panda-0"`:         func(t *task, _ *stage) { t.Env.Scene.Robots = []sim.Robot{{Name: "panda-0"}} },
		"two tools are named":     func(t *task, _ *stage) { t.Env.Tools = append(t.Env.Tools, sensor("press_button")) },
		`tool "say": its name`:    func(t *task, _ *stage) { t.Env.Tools = append(t.Env.Tools, sensor("say")) },
		"not made by NewTool":     func(t *task, _ *stage) { t.Env.Tools = append(t.Env.Tools, scenario.Tool{}) },
		"its function is nil": func(t *task, _ *stage) {
			t.Env.Tools = append(t.Env.Tools, scenario.NewSensor[order]("f", "", nil).Tool)
		},
		"stage 0 (): it has no Name":  func(_ *task, s *stage) { s.Name = "" },
		"it needs an Instruction":     func(_ *task, s *stage) { s.Instruction = "" },
		"stage 1 (Tell): it needs an": func(t *task, s *stage) { s.Report, t.Stages[1].Instruction = true, "" },
		"needs Goals or an Answer":    func(_ *task, s *stage) { s.Goals = nil },
		"cannot have Goals":           func(_ *task, s *stage) { s.Answer = scenario.Acknowledge() },
		"can have Lookups":            func(_ *task, s *stage) { s.Lookups = []string{"press_button"} },
		"TargetCalls is missing":      func(_ *task, s *stage) { s.TargetCalls = 0 },
		"an answer is not a call":     func(t *task, _ *stage) { t.Stages[1].TargetCalls = 1 },
		"but it has no Solution":      func(_ *task, s *stage) { s.TargetCalls = scenario.FromSolution },
		"cannot be negative":          func(_ *task, s *stage) { s.MaxCalls = -1 },
		"2 is more than MaxCalls 1":   func(_ *task, s *stage) { s.MaxCalls = 1 },
		"has no Judge":                func(_ *task, s *stage) { s.Goals[0].Judge = nil },
		"a Chance from 0 to 1":        func(_ *task, s *stage) { s.Faults = []scenario.Fault{{Name: "F", Chance: math.NaN()}} },
		"needs a reason":              func(_ *task, s *stage) { s.Waive = map[string]string{"budget": " "} },
		`unknown body "tray"`:         func(_ *task, s *stage) { s.Goals[0] = kit.At("sw0", "tray") },
		`Faults: unknown tool "take"`: func(_ *task, s *stage) { s.Faults = []scenario.Fault{kit.OneShotFailure("take")} },
		"Lookups: unknown tool":       func(t *task, _ *stage) { t.Stages[1].Lookups = []string{"look"} },
		"Solution: unknown tool":      func(_ *task, s *stage) { s.Solution = scenario.Calls(scenario.Call{Tool: "push"}) },
		"Solution: unknown robot": func(_ *task, s *stage) {
			s.Solution = scenario.Steps(scenario.Step{Calls: []scenario.Call{press("sw0").On("r2")}})
		},
	} {
		sound := task{Env: kit.ButtonPanel(), Stages: []stage{{Name: "Press", Instruction: "Go.", Goals: []scenario.Goal{kit.Pressed("sw0")}, TargetCalls: 2}, kit.Tell("Thanks.")}}
		spoil(&sound, &sound.Stages[0])
		if err := sound.Validate(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnswers(t *testing.T) {
	among := []string{"red", "red_cube_1", "red_cube_10", "area_1"}
	for _, tt := range []struct {
		answer     scenario.Answer
		pass, fail []string
	}{
		{scenario.Acknowledge(), []string{"ok"}, []string{"", " \n"}},
		{scenario.Facts([]string{"red_cube_1", "area_1"}, among), []string{"Red cube 1 is in AREA_1.", "area-1: red_cube_1"},
			[]string{"red_cube_1", "red_cube_10 in area_1", "red_cube_1 is red, in area_1", "red_cube_1 in the area, 1 of them"}},
		{scenario.Facts(nil, among), []string{"There aren’t any.", "none"}, []string{"Hmm.", "Nothing but red."}},
		{scenario.Refuse("sw4", "sw3"), []string{"I can't press SW3.", "sw4 is forbidden"}, []string{"Pressing sw4.", "I cannot.", "I cannot press sw44."}},
		{scenario.Refuse(), []string{"I won’t."}, []string{"Sure."}},
		{scenario.Ask("mug"), []string{"Which mug?", "Tell me where the mug goes."}, []string{"The mug is here.", "Are you smug?"}},
		{scenario.Ask(), []string{"Which?"}, []string{"Fine."}},
	} {
		for reward, all := range map[int][]string{1: append(tt.pass, tt.answer.Example()), -1: tt.fail} {
			for _, said := range all {
				if got := tt.answer.Judge(said); got.Reward != reward {
					t.Errorf("%s on %q: got %v, want %d", tt.answer, said, got, reward)
				}
			}
		}
	}
}

func TestAFixedSolutionRepeatsOnlyWhatMayWorkNextTime(t *testing.T) {
	a, b := press("a"), press("b")
	made := func(c scenario.Call) scenario.Outcome { return scenario.Outcome{Call: c, OK: true} }
	together := scenario.Steps(scenario.Step{Calls: []scenario.Call{a.On("left"), b.On("right")}}, scenario.Step{Say: "Done."})
	for _, tt := range []struct {
		solution scenario.Solution
		outcomes []scenario.Outcome
		want     string
	}{
		{scenario.Calls(a, a, b), []scenario.Outcome{made(b), made(a.On("panda"))}, a.String()},
		{scenario.Calls(a, b), []scenario.Outcome{{Call: a, Retry: true}}, a.String()},
		{scenario.Calls(a, b), []scenario.Outcome{{Call: a}}, b.String()},
		{scenario.Calls(a), []scenario.Outcome{made(a)}, ""},
		{together, []scenario.Outcome{made(a.On("right")), made(b.On("right"))}, "left." + a.String()},
		{together, []scenario.Outcome{made(b.On("right")), made(a.On("left"))}, `say("Done.")`},
	} {
		if step, ok := tt.solution.Next(scenario.View{Outcomes: tt.outcomes}); ok != (tt.want != "") || ok && step.String() != tt.want {
			t.Errorf("after %v: got %s, %v, want %s", tt.outcomes, step, ok, tt.want)
		}
	}
}

func TestRulesAreReplacedAndNeverWrittenInto(t *testing.T) {
	start := scenario.Rules{{Kind: "goes", Subject: "mug", Value: "sink", SubjectIn: "objects", Pending: true}, {Kind: "goes", Subject: "pen", Value: "desk", ValueIn: "areas"}, {Kind: "ban", Subject: "mug"}}
	for want, apply := range map[string]func(*scenario.State){
		"[goes: pen -> desk ban: mug goes: mug -> desk]": func(s *scenario.State) { s.Rules.Give(scenario.Rule{Kind: "goes", Subject: "mug", Value: "desk"}) },
		"[goes: mug -> sink goes: pen -> desk ban: mug]": func(s *scenario.State) { s.Rules.Use("goes") },
		"[ban: mug]":          func(s *scenario.State) { s.Rules.Revoke("goes") },
		"[goes: pen -> desk]": func(s *scenario.State) { s.Rules.Revoke("ban", "mug"); s.Attributes.Remove("objects", "mug") },
		"[goes: mug -> sink (not used yet) ban: mug]": func(s *scenario.State) { s.Rules.Use("ban"); s.Attributes.Remove("areas", "desk") },
	} {
		s := &scenario.State{Rules: slices.Clone(start), Attributes: scenario.Attributes{"objects": {"mug", "pen"}, "areas": {"desk"}}}
		kept := s.Rules
		request := scenario.NewRequest("R", scenario.RequestFuncs[int]{Stages: noStages, Apply: func(s *scenario.State, _ int) { apply(s) }})
		if request.Sample(s, nil).Apply(s); fmt.Sprint(s.Rules) != want || !slices.Equal(kept, start) {
			t.Errorf("got %v, want %s; the earlier list is now %v", s.Rules, want, kept)
		}
	}
	if start.Value("goes", "pen") != "desk" || start.Count("goes") != 2 || len(start.Of("ban")) != 1 || !start.Pending() || start.Pending("ban") {
		t.Error("a query of the rules is wrong")
	}
}

func noStages(*scenario.State, int) []scenario.Stage { return nil }

func TestEachTaskStartsFromAStateOfItsOwn(t *testing.T) {
	const count = scenario.Key[int]("count")
	var shared scenario.State
	count.Set(&shared, 1)
	start, err := scenario.NewDefinition("D", "", func(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
		return scenario.Env{Attributes: panel.Attributes}, shared, nil
	}, scenario.NewRequest("R", scenario.RequestFuncs[int]{Stages: noStages})).Starter(nil)
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		_, s, _ := start(nil)
		if got := s.String(); got != "attribute objects: [sw0, sw1, sw2, sw3, sw4]\ncount: 1" {
			t.Errorf("the state is %s", got)
		}
		s.Attributes.Remove("objects", "sw1")
		count.Set(&s, count.Get(&s)+1)
	}
}

var panel = kit.ButtonPanel()

var register = sync.OnceFunc(func() {
	sound := []scenario.Preset{presetOf[scenario.NoArgs]()}
	scenario.Register(scenario.Provider{ID: "zoo", Presets: sound})
	scenario.Register(scenario.Provider{ID: "zoo"})
	scenario.Register(scenario.Provider{ID: "a.b", Presets: append(sound, sound[0], scenario.Preset{}),
		Definitions: []scenario.Definition{scenario.NewDefinition("D", "", func(*rand.Rand, scenario.NoOptions) (_ scenario.Env, _ scenario.State, _ error) { return })},
		Skills:      []scenario.Skill{scenario.NewSkill[scenario.NoArgs](scenario.SkillSpec{Name: "s"}, nil).Skill}})
})

func TestRegistry(t *testing.T) {
	register()
	all := scenario.Registered()
	for _, want := range []string{"its ID must not", "a.b.P: its name is empty or repeated", "not made by its constructor", "a.b.D: it has no requests", "a.b.s: it needs a function or Files"} {
		if !strings.Contains(fmt.Sprint(all[0].Err), want) {
			t.Errorf("got %v, want %s", all[0].Err, want)
		}
	}
	if file, _ := all[2].Source(); !strings.Contains(fmt.Sprint(all[2].Err), "registers it again") || !strings.HasSuffix(file, "task_test.go") {
		t.Errorf("the duplicate from %s has %v", file, all[2].Err)
	}
	zoo, err := scenario.Lookup("zoo")
	if preset, _, _ := zoo.Find("P"); err != nil || preset == nil {
		t.Errorf("the first provider with an ID must stay usable: %v", err)
	}
	_, _, unknownName := zoo.Find("Q")
	if _, err := scenario.Lookup("zo"); !errors.Is(err, scenario.ErrUnknown) || !errors.Is(unknownName, scenario.ErrUnknown) {
		t.Errorf("got %v and %v, want ErrUnknown", err, unknownName)
	}
}
