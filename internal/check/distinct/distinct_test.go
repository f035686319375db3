package distinct_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/scenarios/scenarios/internal/check/distinct"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func TestSketchCountsHoweverItIsSplit(t *testing.T) {
	for _, n := range []int{0, 1, distinct.Exact, distinct.Exact + 1, 100000} {
		r := rand.New(rand.NewPCG(1, 2))
		var whole, merged distinct.Sketch
		var parts [3]distinct.Sketch
		for range n {
			hash := r.Uint64()
			whole.Add(hash)
			parts[r.IntN(3)].Add(hash)
			parts[r.IntN(3)].Add(hash)
		}
		for _, part := range parts {
			var read distinct.Sketch
			data, _ := json.Marshal(part)
			if err := json.Unmarshal(data, &read); err != nil {
				t.Fatal(err)
			}
			merged.Merge(read)
		}
		got, exact := merged.Count()
		if !reflect.DeepEqual(whole, merged) || exact != (n <= distinct.Exact) || exact && got != n || math.Abs(float64(got-n)) > 0.05*float64(n) {
			t.Errorf("%d hashes: counted %d, exact %v", n, got, exact)
		}
	}
}

func TestTaskHashSeesEachPart(t *testing.T) {
	seen := map[uint64]string{}
	for name, change := range map[string]func(*scenario.Task){
		"nothing":     func(*scenario.Task) {},
		"instruction": func(t *scenario.Task) { t.Stages[0].Instruction = "Go." },
		"subject":     func(t *scenario.Task) { t.Stages[0].Goals[0].Subjects = []string{"sw1"} },
		"role":        func(t *scenario.Task) { t.Stages[0].Goals[0].Roles = scenario.Roles{Places: []string{"sw0"}} },
		"answer":      func(t *scenario.Task) { t.Stages[1].Answer = scenario.Ask("sw1") },
		"kind":        func(t *scenario.Task) { t.Stages[1].Answer = scenario.Refuse("sw0") },
		"order":       func(t *scenario.Task) { slices.Reverse(t.Stages) },
		"position":    func(t *scenario.Task) { t.Env.Scene.Bodies[0].Pos[1] += 0.01 },
		"prop":        func(t *scenario.Task) { t.Env.Scene.Bodies[0].Props = map[string]string{"worn": "yes"} },
		"attribute":   func(t *scenario.Task) { t.Env.Attributes = scenario.Attributes{"objects": {"sw0"}} },
		"memory":      func(t *scenario.Task) { t.Env.Memory = []string{"a rule"} },
	} {
		task := scenario.Task{Env: kit.ButtonPanel(), Stages: []scenario.Stage{{Goals: []scenario.Goal{kit.Pressed("sw0")}}, {Answer: scenario.Ask("sw0")}}}
		task.Env.Scene.Bodies = slices.Clone(task.Env.Scene.Bodies)
		change(&task)
		hash := distinct.Task(&task)
		if other, ok := seen[hash]; ok {
			t.Errorf("changing %s and %s give one hash", name, other)
		}
		seen[hash] = name
	}
}

func TestSimilarTasksAreCountedApart(t *testing.T) {
	var sketch distinct.Sketch
	seen := map[uint64]bool{}
	for length := range 60 {
		for at := range length {
			for letter := byte('b'); letter <= 'z'; letter++ {
				words := slices.Repeat([]byte{'a'}, length)
				words[at] = letter
				hash := distinct.Task(&scenario.Task{Stages: []scenario.Stage{{Instruction: string(words)}}})
				if seen[hash] {
					t.Fatalf("%s has the hash of other words", words)
				}
				seen[hash] = true
				sketch.Add(hash)
			}
		}
	}
	if got, _ := sketch.Count(); math.Abs(float64(got)/float64(len(seen))-1) > 0.05 {
		t.Errorf("%d tasks are estimated as %d", len(seen), got)
	}
}
