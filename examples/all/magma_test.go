package all_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

type verdict struct {
	OK       bool
	Reward   int
	Finished bool
}

type recording struct {
	Preset  string
	Options map[string]json.RawMessage
	Steps   []struct {
		Call string
		verdict
	}
}

// recordings reads files in which each line records how magma-scenarios 2.1.1, on PhysX, judged one episode.
func recordings(t *testing.T, files ...string) []recording {
	var all []recording
	for _, file := range files {
		for line := range strings.Lines(read(t, "testdata/"+file)) {
			var recorded recording
			if err := json.Unmarshal([]byte(line), &recorded); err != nil {
				t.Fatal(err)
			}
			all = append(all, recorded)
		}
	}
	return all
}

func TestVerdictsAgreeWithMAGMA(t *testing.T) {
	episodes := recordings(t, "magma-verdicts.jsonl", "magma-verdicts-varied.jsonl")
	steps := 0
	for i, recorded := range episodes {
		steps += len(recorded.Steps)
		t.Run(fmt.Sprintf("%s:%d", recorded.Preset, i+1), func(t *testing.T) {
			for seed := range int64(3) {
				replay(t, recorded, seed)
			}
		})
	}
	t.Logf("%d episodes, %d steps", len(episodes), steps)
}

// knownDifferences gives our verdict on the calls that we judge differently on purpose, by how the call begins.
var knownDifferences = map[string]verdict{
	`people_from_team(`:                  {OK: false},            // MAGMA accepts an unknown team, and lists None.
	`load_capsule(name="mug")`:           {OK: false},            // MAGMA loads the mug as a capsule.
	`add_new_location(location_name="")`: {OK: false},            // MAGMA adds an area with no name.
	`add_new_location(location_name=4)`:  {OK: true, Reward: -1}, // MAGMA refuses a number, and we read it as its text.
}

// These episodes agree with MAGMA up to their last call, and must differ there in the known way.
func TestKnownDifferencesFromMAGMA(t *testing.T) {
	for i, recorded := range recordings(t, "magma-verdicts-differing.jsonl") {
		t.Run(fmt.Sprintf("%s:%d", recorded.Preset, i+1), func(t *testing.T) {
			last := &recorded.Steps[len(recorded.Steps)-1]
			theirs := last.verdict
			for start, ours := range knownDifferences {
				if strings.HasPrefix(last.Call, start) {
					last.verdict = ours
				}
			}
			if last.verdict == theirs {
				t.Fatalf("%s is not a known difference", last.Call)
			}
			for seed := range int64(3) {
				replay(t, recorded, seed)
			}
		})
	}
}

// replay plays an episode's calls, and fails at the first whose verdict is not the recorded one.
func replay(t *testing.T, recorded recording, seed int64) {
	c := play.NewCase(recorded.Preset)
	c.Seed = seed
	c.Options = scenario.Options{}
	for name, value := range recorded.Options {
		c.Options[name] = strings.Trim(string(value), `"`)
	}
	game, err := play.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	e, _, err := game.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range recorded.Steps {
		step, err := call.Parse(want.Call, func(string) []string { return nil })
		if err != nil {
			t.Fatal(err)
		}
		turn, err := e.Do(step)
		if err != nil {
			t.Fatal(err)
		}
		if got := (verdict{turn.OK(), turn.Last().Reward, e.Finished()}); got != want.verdict || turn.Last().Ignored != "" {
			t.Fatalf("seed %d, step %d, %s: got %+v, want %+v\n%+v", seed, i, want.Call, got, want.verdict, turn.Last())
		}
	}
}

// The file lists each definition's requests in order and, for two, how often MAGMA sampled them in 5000 tasks.
func TestRequestsAgreeWithMAGMA(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(read(t, "testdata/magma-requests.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for name, tolerance := range map[string]float64{"press_button.Definition": 0.10, "warehouse_sorting.SimpleSortingDefinition": 0.15} {
		t.Run(name, func(t *testing.T) {
			component, err := play.Find(name)
			if err != nil {
				t.Fatal(err)
			}
			counts := sampleCounts(t, *component.Definition)
			compared := 0
			for _, row := range rows {
				if row[0] != name {
					continue
				}
				want, _ := strconv.ParseFloat(row[4], 64)
				if got := component.Definition.Requests[compared].Name; got != row[2] || math.Abs(counts[compared]/want-1) > tolerance {
					t.Errorf("request %s is %s, sampled %.0f times; MAGMA has %s, %.0f times", row[1], got, counts[compared], row[2], want)
				}
				compared++
			}
			if compared != len(counts) {
				t.Errorf("%d requests, and MAGMA has %d", len(counts), compared)
			}
		})
	}
}

func sampleCounts(t *testing.T, def scenario.Definition) []float64 {
	sampler, err := requests.New(def, requests.Config{})
	if err != nil {
		t.Fatal(err)
	}
	counts := make([]float64, len(def.Requests))
	var chain requests.Chain
	for task := range 5000 {
		if err := sampler.Sample(task, &chain); err != nil {
			t.Fatal(err)
		}
		for _, d := range chain.Draws {
			counts[d.Index]++
		}
	}
	return counts
}
