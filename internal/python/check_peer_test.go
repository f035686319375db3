//go:build peer

package python_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/check"
)

// runCheck runs the command, with the providers of testdata/checked installed, and returns each component's findings.
func runCheck(t *testing.T, args ...string) map[string][]check.Finding {
	t.Helper()
	providers, err := filepath.Abs("testdata/checked")
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("scenarios", slices.Concat([]string{"--python", peerPython(t), "check", "--json"}, args)...)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "PYTHONPATH="+providers)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, runErr := command.Output()
	var report check.Report
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatalf("%v; the command ended with %v:\n%s", err, runErr, &stderr)
	}
	findings := map[string][]check.Finding{}
	for _, component := range report.Components {
		findings[component.Name] = component.Findings
	}
	return findings
}

func rulesOf(findings []check.Finding) []string {
	var rules []string
	for _, f := range findings {
		rules = append(rules, f.Check+"/"+f.Rule)
	}
	return rules
}

func TestEachBrokenPythonTaskGivesItsOneFindingAndItsTwinNone(t *testing.T) {
	want := map[string]string{
		"Sound":        "",
		"Raises":       "lint/panic",
		"AnyName":      "lint/any-name",
		"HashOrder":    "determinism/hash-order",
		"StoredForm":   "lint/stored-form",
		"NoLookup":     "wording/no-lookup",
		"ToolName":     "wording/tool-name",
		"NoWay":        "solvable/no-way",
		"AsTold":       "false-fail/as-told",
		"Tight":        "solvable/over-budget",
		"Banned":       "false-pass/disturbed",
		"Index":        "lint/panic",
		"Secret":       "solvable/no-way",
		"SoundTray":    "",
		"Blocked":      "recovery/blocked",
		"LostProgress": "continuity/lost-progress",
		"InHand":       "false-pass/in-hand",
	}
	// The tray's tools are MAGMA's own, and what is wrong with them is not this test's matter.
	found := runCheck(t, "twins", "--count", "3", "--skip", "variety")
	for name, rule := range want {
		findings := slices.DeleteFunc(found["twins."+name], func(f check.Finding) bool { return strings.Contains(f.File, "magma_scenarios") })
		if got := strings.Join(rulesOf(findings), " "); got != rule {
			t.Errorf("%s gives %q, want %q: %+v", name, got, rule, findings)
			continue
		}
		if name == "Raises" || name == "AnyName" || name == "HashOrder" || name == "Index" {
			source, err := os.ReadFile(findings[0].File)
			if err != nil {
				t.Fatal(err)
			}
			if line := strings.Split(string(source), "\n")[findings[0].Line-1]; !strings.HasSuffix(line, "# "+name) {
				t.Errorf("%s points at %q", name, line)
			}
		}
		if name == "InHand" && findings[0].Physics != "confirmed on PhysX" {
			t.Errorf("%s rests on motion, and says %q of PhysX", name, findings[0].Physics)
		}
	}
}

func TestASavedScriptGivesAWayThatNoSearchGuesses(t *testing.T) {
	dir := t.TempDir()
	script := `case {"version":1,"component":"twins.Secret","python":true}` + "\r\n" + `desk_file(form="1mrof")` + "\r\n"
	if err := os.WriteFile(filepath.Join(dir, "secret.txt"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	found := runCheck(t, "twins.Secret", "--count", "1", "--only", "solvable", "--solutions", dir)
	if rules := rulesOf(found["twins.Secret"]); len(found) != 1 || len(rules) > 0 {
		t.Errorf("with its way it gives %v", found)
	}
}

func TestKnownFaultsOfThreeOfficialScenariosAreFound(t *testing.T) {
	want := map[string]string{
		"press_button.Definition":                                   "false-fail/unstated-order",
		"laundry.MainDefinition":                                    "determinism/hash-order",
		"laundry.SimpBench":                                         "lint/build",
		"warehouse_sorting.WarehouseSortingSimpAdd2":                "solvable/no-way",
		"warehouse_sorting.WarehouseSortingSimpInterdictionPreset1": "false-pass/disturbed",
	}
	found := runCheck(t, "--count", "20", "press_button.Definition", "press_button.ButtonPressOrdered", "laundry.MainDefinition", "laundry.SimpBench",
		"warehouse_sorting.WarehouseSortingSimpAdd2", "warehouse_sorting.WarehouseSortingSimpInterdictionPreset1")
	for component, rule := range want {
		if rules := rulesOf(found[component]); !slices.Contains(rules, rule) {
			t.Errorf("%s gives %v, and not %s", component, rules, rule)
		}
	}
	if rules := rulesOf(found["press_button.ButtonPressOrdered"]); len(rules) > 0 {
		t.Errorf("a sound preset gives %v", rules)
	}
}

// This definition shows where a category goes only while something is in it.
func TestARuleThatIsNoLongerShownIsNotTakenForDropped(t *testing.T) {
	const component = "warehouse_sorting.SortingCategoryDefinition"
	findings, checked := runCheck(t, component, "--only", "continuity/dropped-rule")[component]
	if !checked || len(findings) > 0 {
		t.Errorf("checked: %v; findings: %+v", checked, findings)
	}
}
