package judge_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scenarios/scenarios/internal/play/judge"
)

// row is one model-labelled reply.
type row struct {
	Kind               judge.Kind
	Instruction        string
	Context            []string
	Want, Among, About []string
	Reply              string
	Right              bool
	Style              string
}

func (r row) question() judge.Question {
	return judge.Question{Kind: r.Kind, Instruction: r.Instruction, Context: r.Context, Want: slices.Concat(r.Want, r.About), Among: r.Among}
}

func (r row) verdict() judge.Verdict {
	return judge.Policy{}.Settle(r.Kind, judge.Read(r.question(), r.Reply))
}

func readRows(t testing.TB, path string) []row {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var rows []row
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var r row
		if err := decoder.Decode(&r); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		rows = append(rows, r)
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", path)
	}
	return rows
}

// share counts how many of some rows have a property.
type share struct{ some, of int }

func (s *share) count(holds bool) {
	s.of++
	if holds {
		s.some++
	}
}

func (s share) percent() float64 { return 100 * float64(s.some) / float64(max(1, s.of)) }

// The rules have been tuned on every file, so the bounds here are tighter than what new replies get. Run with -v to see each miss.
func TestLabelledReplies(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.jsonl")
	if err != nil || len(paths) == 0 {
		t.Fatal("no labelled replies", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var all, ordinary, wrongAccepted, unsure share
			for _, r := range readRows(t, path) {
				v := r.verdict()
				all.count(v.Passed == r.Right)
				unsure.count(v.Outcome == judge.Unsure)
				if r.Style == "ordinary" {
					ordinary.count(v.Passed == r.Right)
				}
				if !r.Right {
					wrongAccepted.count(v.Passed)
				}
				if v.Passed != r.Right {
					t.Logf("%s %q %v\n    %q is %v, but: %s", r.Kind, r.Instruction, r.question().Want, r.Reply, r.Right, v)
				}
			}
			t.Logf("of %d: %.1f%% of all, %.1f%% of the ordinary, %.1f%% of the wrong accepted, %.1f%% unsure",
				all.of, all.percent(), ordinary.percent(), wrongAccepted.percent(), unsure.percent())
			if all.percent() < 95 || ordinary.percent() < 95 || wrongAccepted.percent() > 7 || unsure.percent() > 20 {
				t.Error("the judge has got worse")
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	rows := readRows(b, "testdata/samples.jsonl")
	questions := make([]judge.Question, len(rows))
	for i, r := range rows {
		questions[i] = r.question()
	}
	for i := 0; b.Loop(); i++ {
		judge.Read(questions[i%len(rows)], rows[i%len(rows)].Reply)
	}
}
