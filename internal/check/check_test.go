package check_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/check"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/script"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

func run(t *testing.T, p scenario.Provider, checks ...string) *check.Report {
	t.Helper()
	return runFrom(t, 0, 4, p, checks...)
}

func runFrom(t *testing.T, seed int64, count int, p scenario.Provider, checks ...string) *check.Report {
	t.Helper()
	selected, err := check.Select(checks, nil)
	if err = errors.Join(err, p.Validate()); err != nil {
		t.Fatal(err)
	}
	job := check.Job(check.Settings{Seed: seed, Count: count, Checks: selected}, play.Components(p))
	done, err := check.KindOf(p).Run(t.Context(), job, batch.Options{InProcess: true})
	if err != nil {
		t.Fatal(err)
	}
	report := check.NewReport(done)
	for _, gap := range report.Components[0].Gaps {
		if strings.Contains(gap.Reason, "a fault in the analyzer") {
			t.Error(gap.Reason)
		}
	}
	return report
}

// headlines returns the findings alone, a line each.
func headlines(r *check.Report) string {
	var lines []string
	for _, f := range r.Components[0].Findings {
		lines = append(lines, f.Headline())
	}
	return strings.Join(lines, "\n")
}

func text(r *check.Report) string {
	var out strings.Builder
	_ = r.Forms(false).Text(&out)
	return out.String()
}

// replay runs a finding's saved script, as test-tools would.
func replay(t *testing.T, provider func() scenario.Provider, f check.Finding) error {
	t.Helper()
	p := provider()
	data, err := os.ReadFile(f.Script)
	if err != nil {
		t.Fatal(err)
	}
	recheck := func(c play.Case, rule string, seeds int) (string, error) {
		return check.Recheck(play.Components(p)[0], c, rule, seeds, check.InProcess(t.Context(), provider()))
	}
	return script.New(script.Options{Out: io.Discard, Notices: io.Discard, Recheck: recheck, Open: func(c *play.Case) (*play.Game, error) {
		return play.Components(p)[0].Open(*c)
	}}).RunText(f.Script, string(data))
}

// seedsFor has the fixtures that need more than a few seeds.
var seedsFor = map[string]int{
	"lint/never-eligible dead request":               100,
	"lint/weight negative":                           10,
	"spawn/overlap on a few seeds":                   60,
	"solvable/solution-loses sometimes out of reach": 60,
	"variety/one-task a draw that is ignored":        20,
	"variety/one-task a definition":                  20,
	"variety/never-varies always elm":                20,
	"wording/fixed-goal the words vary alone":        20,
	"wording/same-words a hidden draw":               10,
}

func TestEachBrokenFixtureGivesItsOneFindingAndItsTwinNone(t *testing.T) {
	tripped := map[string]bool{}
	for _, group := range []fixtures{lintFixtures, spawnFixtures, solvableFixtures, freeWinFixtures, falsePassFixtures, recoveryFixtures, determinismFixtures, wordFixtures, workshopFixtures, meaningFixtures, buildFixtures, householdFixtures} {
		for name, provider := range group {
			want, _, _ := strings.Cut(name, " ")
			tripped[want] = true
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				seeds := max(seedsFor[name], 3)
				if sound := runFrom(t, 0, seeds, provider(false)); sound.Fails(true) {
					t.Errorf("a false alarm on the sound twin:\n%s", headlines(sound))
				}
				report := runFrom(t, 0, seeds, provider(true))
				if err := report.Save(t.TempDir(), "scenarios"); err != nil {
					t.Fatal(err)
				}
				found := report.Components[0].Findings
				if len(found) != 1 || found[0].Check+"/"+found[0].Rule != want {
					t.Fatalf("want one %s, got:\n%s", want, headlines(report))
				}
				f := found[0]
				if !strings.HasSuffix(f.File, "_test.go") || f.Line == 0 || f.Seeds == 0 {
					t.Errorf("the finding is at %s:%d, on %d seeds", f.File, f.Line, f.Seeds)
				}
				if last := f.Lines[len(f.Lines)-1]; !strings.HasPrefix(last, "expect ") {
					t.Errorf("its script ends on %s", last)
				}
				if err := replay(t, func() scenario.Provider { return provider(true) }, f); blame.Of(err) == blame.Input || err == nil {
					t.Errorf("its script does not show it: %v\n%s", err, f.Lines)
				}
			})
		}
	}
	// The scripts in cli/testdata cover the three that take a process of their own.
	// The rules that only Python has are held to their twins in package python, under the tag peer.
	for _, name := range check.Names() {
		for _, rule := range check.Rules(name) {
			tripped[rule.String()] = tripped[rule.String()] || rule.Needs&analysis.Python != 0
		}
	}
	for _, rule := range check.NewListing().Rules {
		if !tripped[rule.Rule] && !slices.Contains([]string{"lint/provider", "lint/hang", "lint/crash"}, rule.Rule) {
			t.Errorf("%s has no fixture", rule.Rule)
		}
	}
}

// rare is a definition with a request that the first seeds never reach, and whose goal takes any button.
func rare(broken bool) []scenario.Request {
	return []scenario.Request{pressAny("Press", nil), pressAny("Rare", func(f *scenario.RequestFuncs[string]) {
		f.Weight = func(s *scenario.State) float64 {
			return either(slices.Equal(s.Attributes["objects"], buttons[1:]), 0.5, 0)
		}
		f.Stages = func(_ *scenario.State, id string) []scenario.Stage {
			s := press(id)
			s.Goals = either(broken, goal(subjects(id), func(v scenario.View) bool { return len(v.StageLog) > 0 }), s.Goals)
			return []scenario.Stage{s}
		}
	})}
}

// seedWithLateRare returns a seed that first samples Rare between tasks 30 and 100.
func seedWithLateRare(t *testing.T, def scenario.Definition) int64 {
	for seed := range int64(100) {
		sampler, err := requests.New(def, requests.Config{Seed: seed})
		var c requests.Chain
		task := 0
		for ; err == nil && task < 100; task++ {
			if err = sampler.Sample(task, &c); slices.ContainsFunc(c.Draws, func(d requests.Draw) bool { return d.Request == "Rare" }) {
				break
			}
		}
		if err == nil && task >= 30 && task < 100 {
			return seed
		}
	}
	t.Fatal("no seed samples Rare late")
	return 0
}

func TestARareRequestGetsMutantsAndItsFindingIsShrunk(t *testing.T) {
	provider := chain(rare)(true)
	report := runFrom(t, seedWithLateRare(t, provider.Definitions[0]), 100, provider)
	found := report.Components[0].Findings
	if len(found) != 1 || found[0].Task < 30 {
		t.Fatalf("want one finding past the first 30 seeds, got:\n%s", text(report))
	}
	var drawn []string
	for _, d := range found[0].Case.Draws {
		drawn = append(drawn, d.Request)
	}
	// Rare is eligible only after a press of sw0, which need not be played.
	if !slices.Equal(drawn, []string{"Press", "Rare"}) || len(found[0].Lines) != 3 || found[0].Lines[0] != "skip" {
		t.Errorf("not the smallest case:\n%s", text(report))
	}
}

func TestAWaiverHidesItsFindingAndIsListed(t *testing.T) {
	s := press("sw0")
	s.TargetCalls, s.Waive = 2, map[string]string{"budget": "one call is spare"}
	report := run(t, fixed(func(bool) scenario.Task { return panel(s) })(true))
	want := []check.Waiver{{Cause: check.Cause{Check: "budget", Stage: "Press"}, Reason: "one call is spare", Hid: 4}}
	if diff := cmp.Diff(want, report.Components[0].Waivers); diff != "" || report.Fails(true) || !strings.Contains(text(report), "one call is spare") {
		t.Errorf("%s\n%s", diff, text(report))
	}
}

func TestWhatCannotBeCheckedIsSaidSo(t *testing.T) {
	type anything struct{ Text string }
	write := scenario.NewTool("write", "", func(_ scenario.View, a anything) (scenario.Plan, error) {
		return scenario.Instantly(scenario.Success("").Logging(a.Text)), nil
	})
	counted := press("sw0")
	counted.TargetCalls = scenario.FromSolution
	report := run(t, drawing(func(bool, *rand.Rand) scenario.Task {
		task := panel(counted, scenario.Stage{Name: "Write", Instruction: "Write sw1.", Goals: goal(subjects("sw1"), func(v scenario.View) bool { return len(v.StageLog) > 0 && v.StageLog[0].Value == "dear sw1" }), TargetCalls: 1})
		task.Env.Tools = append(task.Env.Tools, write.Tool)
		return task
	})(false), "solvable", "budget")
	for _, want := range []string{"no findings", "write(text) has an open domain", "TargetCalls is FromSolution", "Not checked, as asked: lint"} {
		if !strings.Contains(text(report), want) {
			t.Errorf("the report lacks %q:\n%s", want, text(report))
		}
	}
}
