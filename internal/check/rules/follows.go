package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
)

var fixedGoal = &analysis.Rule{Check: wording, ID: "fixed-goal", Severity: analysis.Warning, Needs: played, Family: analysis.Meaning,
	Doc: "Across seeds a name or number in the words varies, and the goal stays at one of its values.", Idle: "no stage's words vary over enough seeds"}

// followsAnalyzer compares seeds, and needs no English: what varies in the words must vary in what wins.
var followsAnalyzer = &analysis.Analyzer{Name: "follows", Rules: []*analysis.Rule{fixedGoal}, MostNotes: 600, Run: noteWords, Finish: compareWords}

// spoken is what one kind of stage says on a seed, and what wins it.
type spoken struct {
	Kind  string   `json:"kind"`
	Stage int      `json:"stage"`
	Said  []string `json:"said"` // the names and numbers in the words
	Done  []string `json:"done"` // those in the calls or the answer
}

func noteWords(p *analysis.Pass) {
	for _, in := range p.Interactions()[:min(len(p.Interactions()), 1)] {
		s := in.First()
		note := spoken{Kind: s.Kind(), Stage: s.Index}
		if s.Looks() || in.Last().Looks() || len(s.Implies) > 0 || s.Searched() {
			continue
		}
		for c, m := range s.Order().Mentions {
			if len(m.Names) == 1 && m.Clear && (c.Mood == intent.Asks && m.Meant() || !s.Order().English()) {
				note.Said = append(note.Said, m.Names[0])
			}
		}
		for _, b := range s.Order().Bounds {
			if b.Exact() {
				note.Said = append(note.Said, string(numberText(b.Least)))
			}
		}
		for a := range arguments(in) {
			if _, isList := a.value.([]any); !isList {
				note.Done = append(note.Done, fmt.Sprint(a.value))
			}
		}
		if len(note.Said) > 0 && len(note.Done) > 0 {
			p.Note(note)
		}
	}
}

func compareWords(summary *analysis.Summary) {
	type seen struct {
		task int
		spoken
	}
	var kinds []string
	byKind := map[string][]seen{}
	for task, note := range analysis.Notes[spoken](summary) {
		if byKind[note.Kind] == nil {
			kinds = append(kinds, note.Kind)
		}
		byKind[note.Kind] = append(byKind[note.Kind], seen{task, note})
	}
	for _, kind := range kinds {
		notes := byKind[kind]
		if len(notes) < 2 || summary.Seeds < varietySeeds {
			continue
		}
		summary.Tried(fixedGoal, 1)
		for _, value := range notes[0].Done {
			says := func(n seen) bool { return slices.Contains(n.Said, value) }
			right := slices.IndexFunc(notes, says)
			if right < 0 || slices.ContainsFunc(notes, func(n seen) bool { return !slices.Contains(n.Done, value) }) {
				continue
			}
			// On another seed the same slot of the words has a value that the way ignores.
			slot := slices.Index(notes[right].Said, value)
			wrong := slices.IndexFunc(notes, func(n seen) bool {
				return !says(n) && len(n.Said) == len(notes[right].Said) && !slices.Contains(n.Done, n.Said[slot])
			})
			if wrong < 0 {
				continue
			}
			if run := summary.Replay(notes[wrong].task); run != nil {
				s := run.Stages[notes[wrong].Stage]
				summary.Report(analysis.Diagnostic{Rule: fixedGoal, Stage: s, Script: analysis.Replaying(s),
					Message: fmt.Sprintf("the words vary, and here say %s where task %d says %s, yet every seed is won with %s", notes[wrong].Said[slot], notes[right].task, value, value)})
			}
			break
		}
	}
}
