package warehouse_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/examples/warehouse"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenariotest"
)

func newCase(name string, options scenario.Options) play.Case {
	c := play.NewCase("warehouse_sorting." + name)
	c.Options = options
	return c
}

func begin(t *testing.T, c play.Case) *episode.Episode {
	t.Helper()
	game, err := play.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	e, _, err := game.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// do takes the steps, which spaces part. "ref_obj_1>area2" stands for a take and a depose.
func do(t *testing.T, e *episode.Episode, steps string) (last episode.Transition) {
	t.Helper()
	for _, word := range strings.Fields(steps) {
		lines := []string{word}
		if object, area, ok := strings.Cut(word, ">"); ok {
			lines = []string{"take_obj(obj=" + object + ")", "depose(target=" + area + ")"}
		}
		for _, line := range lines {
			step, err := call.Parse(line, nil)
			if err == nil {
				last, err = e.Do(step)
			}
			if err != nil {
				t.Fatalf("%s: %v", line, err)
			}
		}
	}
	return last
}

func TestConformance(t *testing.T) { scenariotest.ProviderConformance(t, warehouse.Provider) }

func TestJudging(t *testing.T) {
	const preset1, add, add2 = "WarehouseSortingSimpPreset1", "WarehouseSortingSimpAdd", "WarehouseSortingSimpAdd2"
	const replace = "remove_location(location_name=area2) add_new_location(location_name=area4) "
	for _, c := range []struct {
		name, preset, steps string
		ok                  bool
		reward              int
	}{
		{"a wrong carton loses", add, replace + "ref_obj_1>area1", true, -1},
		{"a removed carton loses", add, replace + "ref_obj_1>area2", true, -1},
		{"an object that was not ordered loses", add, replace + "ref_obj_3>area1", true, -1},
		{"objects go in any order", add, replace + "ref_obj_2>area1 ref_obj_1>area4", true, 1},
		{"a sorted object stays", add, replace + "ref_obj_2>area1 take_obj(obj=ref_obj_2)", false, 0},
		{"areas come in any order", add2, "add_new_location(location_name=area5) add_new_location(location_name=area4)", true, 1},
		{"another area loses", add2, "add_new_location(location_name=area3)", true, -1},
		{"undoing an edit loses", add2, "add_new_location(location_name=area5) remove_location(location_name=area5)", true, -1},
		{"a known area is not added", add2, "add_new_location(location_name=area1)", false, 0},
		{"an unknown area is not removed", add, "remove_location(location_name=area5)", false, 0},
		{"as in MAGMA, a wrong known carton loses", preset1, "ref_obj_1>area3", true, -1},
		{"as in MAGMA, an unknown carton does not", preset1, "ref_obj_1>area5", true, 0},
		{"as in MAGMA, nor does another object", preset1, "ref_obj_2>area1 ref_obj_1>area2", true, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			turn := do(t, begin(t, newCase(c.preset, nil)), c.steps)
			if turn.OK() != c.ok || turn.Last().Reward != c.reward || turn.Last().Ignored != "" {
				t.Errorf("got %+v, want ok %v and reward %d", turn, c.ok, c.reward)
			}
		})
	}
}

func TestOptionsAreSolved(t *testing.T) {
	cases := []play.Case{
		newCase("InterruptPreset", scenario.Options{"nb_of_area": "1", "interruption": "question"}),
		newCase("WarehouseSortingSimpPreset5", scenario.Options{"multi_steps": "true", "difficulty": "1"}),
		newCase("NoManuPreset", scenario.Options{
			"queries": `[["add-noflag", "Add area4 and area5.", "area4", "area5"], ["uni", "ref_obj_1 to area5, then ref_obj_2."], ["cycle-flag", "none"],
				["question", "Where did they go?", "area5"], ["remove", "Drop area5.", "area5"], ["refusal", "Use area5.", "area5"]]`,
			"assignments": `[{"ref_obj_1": "area5"}, {"ref_obj_2": "area5"}]`}),
	}
	for _, name := range []string{"Preset1", "Preset2", "Preset3", "Preset4", "Preset6", "Preset7", "InterdictionPreset1", "InterdictionPreset2"} {
		for _, difficulty := range []string{"0", "1"} {
			cases = append(cases, newCase("WarehouseSortingSimp"+name, scenario.Options{"difficulty": difficulty}))
		}
	}
	for _, c := range cases {
		c.Answers, c.Faults, c.Randomized = true, true, true
		if err := play.Solve(begin(t, c), nil); err != nil {
			t.Errorf("%s: %v", c, err)
		}
	}
}

func TestBadScripts(t *testing.T) {
	for _, c := range []struct{ queries, assignments, want string }{
		{`[["cycle"]]`, `[]`, "needs a kind and words"},
		{`[["dance", "Go."]]`, `[]`, "no kind of step"},
		{`[["cycle", "Go."]]`, `[]`, "no assignment is left"},
		{`[["cycle", "Go."]]`, `[{"ref_obj_1": "area5"}]`, "sends ref_obj_1 to area5"},
		{`[["cycle", "Go."]]`, `[{"ref_obj_1": "none"}]`, "moves nothing"},
		{`[["cycle", "none"]]`, `[{"ref_obj_1": "area1"}]`, "needs an Instruction"},
		{`[["constraint", "Wait."]]`, `[{"ref_obj_1": "area1"}]`, "more assignments"},
		{`[["add", "Add it.", "area1"]]`, `[]`, "cannot be done to area1"},
		{`[["add", "Add it."]]`, `[]`, "list the areas"},
		{`[["question", "Where?", "It goes to area1"]]`, `[]`, "names alone"},
		{`[]`, `[]`, "stages"},
	} {
		_, err := play.Open(newCase("NoManuPreset", scenario.Options{"queries": c.queries, "assignments": c.assignments}))
		if !errors.Is(err, scenario.ErrOption) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %v, want a bad option that says %q", c.queries, c.assignments, err, c.want)
		}
	}
}

// A user may set any request up, whatever its weight.
func TestEveryRequestCanBeSetUp(t *testing.T) {
	for _, def := range warehouse.Provider.Definitions {
		for _, request := range def.Requests {
			sampler, err := requests.New(def, requests.Config{Setup: strings.Fields(strings.Repeat(request.Name+" ", 5))})
			if err == nil {
				err = sampler.Sample(0, new(requests.Chain))
			}
			if err != nil {
				t.Errorf("%s: %v", def.Name, err)
			}
		}
	}
}

func BenchmarkSampleSimpleSorting(b *testing.B) {
	sampler, err := requests.New(warehouse.Provider.Definitions[0], requests.Config{})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	var chain requests.Chain
	for task := 0; b.Loop(); task++ {
		if err := sampler.Sample(task, &chain); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "tasks/s")
}
