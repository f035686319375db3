package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var neverVaries = &analysis.Rule{Check: variety, ID: "never-varies", Severity: analysis.Warning, Needs: played, Deep: true, Family: analysis.Meaning,
	ExplainedBy: []*analysis.Rule{oneTask},
	Doc:         "What the agent must sense is the same on every seed, so that one who never looks always wins.", Idle: "nothing must be sensed, or too few seeds show it"}

// blindAnalyzer plays an agent that never looks: one seed's calls or answer must not do on every seed.
var blindAnalyzer = &analysis.Analyzer{Name: "blind", Rules: []*analysis.Rule{neverVaries}, MostNotes: 2000, Run: noteSensed, Finish: compareSensed}

// sensed is what one kind of stage needs the agent to find out on a seed.
type sensed struct {
	Kind   string `json:"kind"`
	Stage  int    `json:"stage"`
	Values string `json:"values"` // empty if the words gave it all
	// Position is where the attributes list the one value, counted from 1, or 0.
	Position int `json:"position"`
	// Task is only there to keep the notes of two seeds apart, so that the seeds can be counted.
	Task int `json:"task"`
}

func noteSensed(p *analysis.Pass) {
	for _, in := range p.Interactions() {
		if !in.Last().Looks() {
			continue
		}
		var values []string
		for _, s := range in.Stages {
			if s.Answer.Kind == scenario.KindFacts && len(s.Outcomes()) > 0 && !slices.ContainsFunc(s.Answer.Want, s.Standing().SingleOut) {
				values = append(values, cmp.Or(strings.Join(s.Answer.Want, " and "), "none"))
			}
		}
		for a := range arguments(in) {
			if value := fmt.Sprint(a.value); !slices.Contains(values, value) && mustBeSensed(a) {
				values = append(values, value)
			}
		}
		note := sensed{Kind: in.First().Kind(), Stage: in.First().Index, Values: strings.Join(values, ", "), Task: p.Case.Task}
		if list := explore.ListedWith(in.First().Entry.View(), note.Values); len(list) > 1 {
			note.Position = slices.Index(list, note.Values) + 1
		}
		p.Note(note)
	}
}

// mustBeSensed reports whether a look tells of an argument's value, the words do not, and another value would lose.
func mustBeSensed(a argument) bool {
	s := a.stage()
	if s.Run.Informs(a.made()) {
		return false
	}
	var replies playthrough.Texts
	for _, step := range a.in.Steps[:a.step] {
		for _, o := range step.Replies {
			if s.Run.Informs(o.Call) {
				replies = append(replies, s.Run.Read(strings.Join(explore.Names(o.Call), "\n")+"\n"+playthrough.ReplyText(o)))
			}
		}
	}
	told := append(s.Statements(), s.Words())
	for _, rule := range s.Rules {
		told = append(told, s.Run.Read(rule.String()))
	}
	var rivals []any
	if n, isNumber := numberIn(a); isNumber {
		has := func(r *intent.Reading) bool { return r.HasNumber(n) }
		if told.Any(has) || !replies.Any(has) {
			return false
		}
		rivals = []any{numberText(2*n + 1)}
	} else if name, isText := a.value.(string); isText && s.Words().Conditional() && s.Words().SinglesOut(name) && len(replies) > 0 {
		// The look decides between the branches of an "if".
		for _, other := range without(a.others(), namesIn(a.in.Acts())) {
			if s.Words().Offers(other) && s.Words().Offers(name) {
				rivals = append(rivals, other)
			}
		}
	} else if isText && replies.SingleOut(name) && !told.SingleOut(name) {
		used := namesIn(a.in.Acts())
		others := a.others()
		if len(others) == 0 && !isName(s, name) {
			others = []string{nonsense}
		}
		for _, other := range others {
			if !slices.Contains(used, other) && !told.Distinguish(name, other) && !told.Distinguish(other, name) {
				rivals = append(rivals, other)
			}
		}
	}
	return slices.ContainsFunc(rivals[:min(len(rivals), swapsPerName)], func(rival any) bool {
		moves := a.with(rival)
		if other, ok := rival.(string); ok {
			moves, _ = a.renaming(other)
		}
		return !analysis.Replay(a.in, moves, a.in.End()).Won
	})
}

func compareSensed(summary *analysis.Summary) {
	var kinds []string
	byKind := map[string][]sensed{}
	for _, note := range analysis.Notes[sensed](summary) {
		if byKind[note.Kind] == nil {
			kinds = append(kinds, note.Kind)
		}
		byKind[note.Kind] = append(byKind[note.Kind], note)
	}
	for _, kind := range kinds {
		notes := byKind[kind]
		first := notes[0]
		if len(notes) < varietySeeds || !slices.ContainsFunc(notes, func(n sensed) bool { return n.Values != "" }) {
			continue
		}
		summary.Tried(neverVaries, len(notes))
		same := "the same"
		if slices.ContainsFunc(notes, func(n sensed) bool { return n.Values != first.Values }) {
			if slices.ContainsFunc(notes, func(n sensed) bool { return n.Position == 0 || n.Position != first.Position }) {
				continue
			}
			same = fmt.Sprintf("name %d of its list", first.Position)
		}
		if run := summary.Replay(first.Task); run != nil {
			s := run.Stages[first.Stage]
			summary.Report(analysis.Diagnostic{Rule: neverVaries, Stage: s, Script: analysis.Replaying(s),
				Message: fmt.Sprintf("the agent must look to find %s, yet that is %s all %d times, so one who never looks always wins", first.Values, same, len(notes))})
		}
	}
}
