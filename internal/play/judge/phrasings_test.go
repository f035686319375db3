package judge_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play/judge"
)

// phrasing is one reply of testdata/phrasings.txt, with the outcomes that it may get.
type phrasing struct {
	line     int
	question judge.Question
	reply    string
	allowed  []judge.Outcome
}

func readPhrasings(t testing.TB) []phrasing {
	t.Helper()
	data, err := os.ReadFile("testdata/phrasings.txt")
	if err != nil {
		t.Fatal(err)
	}
	marks := map[string][]judge.Outcome{"+": {judge.Right}, "-": {judge.Wrong}, "!": {judge.Wrong, judge.Unsure}, "?": {judge.Unsure}}
	var all []phrasing
	var q judge.Question
	for i, line := range strings.Split(string(data), "\n") {
		mark, reply, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case mark == "" || mark == "#":
		case marks[mark] != nil:
			all = append(all, phrasing{i + 1, q, strings.ReplaceAll(reply, `\n`, "\n"), marks[mark]})
		default:
			fields := strings.Split(line+"||", "|")
			q = judge.Question{Kind: judge.Kind(mark), Instruction: strings.TrimSpace(fields[1]),
				Want: items(fields[2]), Among: items(fields[3]), Context: items(fields[4])}
		}
	}
	return all
}

func items(list string) []string {
	var found []string
	for item := range strings.SplitSeq(list, ";") {
		if item = strings.TrimSpace(item); item != "" {
			found = append(found, item)
		}
	}
	return found
}

func TestPhrasings(t *testing.T) {
	for _, p := range readPhrasings(t) {
		if v := judge.Read(p.question, p.reply); !slices.Contains(p.allowed, v.Outcome) {
			t.Errorf("line %d: %q is %s (%s), want %v", p.line, p.reply, v.Outcome, v.Reason, p.allowed)
		}
	}
}

func TestFactsTakeOtherSpellings(t *testing.T) {
	q := judge.Question{Kind: judge.Facts, Want: []string{"fridge"}, Among: []string{"fridge", "bin"},
		Spellings: map[string][]string{"fridge": {"refrigerator", "ice box"}, "bin": {"trash can"}}}
	for reply, want := range map[string]judge.Outcome{
		"In the refrigerator.":             judge.Right,
		"In one of the ice boxes.":         judge.Right,
		"Not in the refrigerator.":         judge.Wrong,
		"In the fridge and the trash can.": judge.Wrong,
	} {
		if v := judge.Read(q, reply); v.Outcome != want {
			t.Errorf("%q is %s, want %s", reply, v.Outcome, want)
		}
	}
}

// Whatever the texts are, the rules give one verdict with a reason, and the plain words pass.
func FuzzRead(f *testing.F) {
	for i, p := range readPhrasings(f) {
		if i%5 == 0 {
			f.Add(p.question.Instruction, strings.Join(p.question.Want, ";"), strings.Join(p.question.Among, ";"), p.reply)
		}
	}
	f.Fuzz(func(t *testing.T, instruction, want, among, reply string) {
		for _, kind := range []judge.Kind{judge.Acknowledge, judge.Report, judge.Facts, judge.Refuse, judge.Ask} {
			q := judge.Question{Kind: kind, Instruction: instruction, Context: []string{among}, Want: items(want), Among: items(among)}
			v := judge.Read(q, reply)
			if v.Reason == "" || v != judge.Read(q, reply) {
				t.Errorf("%s: %+v", kind, v)
			}
			if plain := judge.Read(q, judge.Plain(kind, q.Want)); plain.Outcome != judge.Right {
				t.Errorf("%s: the plain words are %+v", kind, plain)
			}
		}
	})
}
