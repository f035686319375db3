package check_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/base/report"
	"github.com/scenarios/scenarios/internal/check"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func once(task scenario.Task) scenario.Provider {
	return fixed(func(bool) scenario.Task { return task })(false)
}

func TestARuleThatMadeNoPlaySaysWhy(t *testing.T) {
	r := runFrom(t, 0, 2, once(panel(press("sw0"))))
	for _, want := range []check.Coverage{
		{Rule: "false-pass/wrong-order", NotChecked: "the words put no two calls in order"},
		{Rule: "false-pass/dropped-call", Plays: 2},
	} {
		if !slices.Contains(r.Components[0].Rules, want) {
			t.Errorf("the report lacks %+v", want)
		}
	}
	if want := "false-pass/wrong-order"; !strings.Contains(text(r), want) {
		t.Errorf("the text lacks %s:\n%s", want, text(r))
	}
}

func TestARunThatCheckedNothingFails(t *testing.T) {
	panics := fixed(func(bool) scenario.Task { panic("no task") })(true)
	if r := runFrom(t, 0, 2, panics, "solvable", "false-pass"); !r.Fails(false) || !strings.Contains(text(r), "Nothing was checked in fixture.Task") {
		t.Errorf("it passes:\n%s", text(r))
	}
}

func TestVarietyMayComeFromATransition(t *testing.T) {
	provider := drawing(func(_ bool, r *rand.Rand) scenario.Task {
		s := press("sw0")
		lit := kit.Pick(r, buttons)
		s.OnEntry = func(scenario.View) []scenario.Edit { return []scenario.Edit{scenario.SetProp(lit, "lit", "yes")} }
		return panel(s)
	})(false)
	if r := runFrom(t, 0, 20, provider, "variety"); r.Fails(true) {
		t.Error(headlines(r))
	}
}

func TestWordsThatOnlyPointGiveNoError(t *testing.T) {
	for _, words := range []string{"Press the button next to sw1.", "Press the leftmost button; avoid sw1."} {
		s := press("sw0")
		s.Instruction = words
		if r := runFrom(t, 0, 2, once(panel(s))); r.Errors > 0 {
			t.Errorf("%s\n%s", words, headlines(r))
		}
	}
}

func TestAWaiverMayNameOneRule(t *testing.T) {
	s := twoPresses("Press sw0, then sw1.", bothDown...)
	for waived, fails := range map[string]bool{"false-pass/wrong-order": false, "false-pass/wrong-name": true} {
		s.Waive = map[string]string{waived: "a reason"}
		if r := runFrom(t, 0, 2, once(panel(s))); r.Fails(true) != fails || !strings.Contains(text(r), "waived: "+waived) {
			t.Errorf("with %s waived:\n%s", waived, text(r))
		}
	}
}

func TestOneBlockedGraspIsOneFinding(t *testing.T) {
	var provider scenario.Provider
	for _, name := range []string{"Left", "Right", "Again"} {
		s := bring("red_cube_1", either(name == "Right", "right_tray", "left_tray"))
		s.Name = name
		task := table(s)
		task.Env.Scene.Bodies[0].Pos[0] = 1.5
		provider.ID = "fixture"
		provider.Presets = append(provider.Presets, scenario.NewPreset(name, "", func(*rand.Rand, scenario.NoOptions) (scenario.Task, error) { return task, nil }))
	}
	r := runFrom(t, 0, 2, provider)
	if r.Errors != 1 || len(r.Components[0].Findings[0].Also) != 2 || len(r.Components[2].Shared) != 1 {
		t.Fatalf("want one finding with two echoes:\n%s", text(r))
	}
	if message := r.Components[0].Findings[0].Message; !strings.Contains(message, `take(name="red_cube_1") failed: red_cube_1 is out of reach`) {
		t.Errorf("it does not quote the first failure: %s", message)
	}
}

func TestAFindingSkipsAHelperThatOthersUseWell(t *testing.T) {
	sound := press("sw0")
	broken := press("sw1")
	broken.Name = "Vague"
	broken.Instruction = "Do the usual."
	f := runFrom(t, 0, 2, once(panel(sound, broken))).Components[0].Findings[0]
	if !strings.HasSuffix(f.File, "honest_test.go") || len(f.Through) != 1 || !strings.Contains(f.Through[0], "world_test.go") {
		t.Errorf("it points at %s:%d, through %v", f.File, f.Line, f.Through)
	}
}

func TestTheHTMLPageHasEachFindingsScript(t *testing.T) {
	var page strings.Builder
	r := runFrom(t, 0, 2, once(panel(twoPresses("Press sw0, then sw1.", bothDown...))))
	if err := r.Forms(false).Write(&page, report.HTML); err != nil || !strings.Contains(page.String(), "expect no false-pass/wrong-order") {
		t.Errorf("the page lacks the script: %v", err)
	}
}

func TestTheManualListsTheRules(t *testing.T) {
	manual, err := os.ReadFile("../../docs/checks.md")
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := check.NewListing().WriteTable(&table); err != nil || !strings.Contains(string(manual), table.String()) {
		t.Error("put what `scenarios check --list --reporter markdown` prints in docs/checks.md")
	}
}
