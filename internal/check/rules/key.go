package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

var (
	staleAnswer = &analysis.Rule{Check: wording, ID: "stale-answer", Severity: analysis.Warning, Needs: played, Family: analysis.Meaning,
		Doc: "A question is about a thing as it is now, and its place or its Props give one of the wrong answers.", Idle: "no question with a lookup is about one body"}
	needlessQuestion = &analysis.Rule{Check: wording, ID: "needless-question", Severity: analysis.Warning, Needs: played, Family: analysis.Meaning,
		Doc: "The agent must ask which thing is meant, though the user has named it.", Idle: "no stage wants a question about several things"}
)

// keyAnalyzer holds what a text stage wants to hear against the world and the words.
var keyAnalyzer = &analysis.Analyzer{Name: "key", Rules: []*analysis.Rule{staleAnswer, needlessQuestion}, Run: runKey}

func runKey(p *analysis.Pass) {
	for _, s := range p.Entered {
		switch a := s.Answer; {
		case a.Kind == scenario.KindFacts && len(a.Want) == 1 && len(s.Lookups) > 0 && len(s.Implies) == 0:
			checkKey(p, s)
		case a.Kind == scenario.KindAsk && len(a.Want) > 1 && a.Reason == "":
			checkDoubt(p, s)
		}
	}
}

func checkKey(p *analysis.Pass, s *playthrough.Stage) {
	thing := s.Order().AskedAbout(s.Answer.Among)
	world := s.Entry.View().World
	b, isBody := world.Body(thing)
	if !isBody {
		return
	}
	holds := func(answer string) bool {
		isProp := slices.ContainsFunc(slices.Collect(maps.Keys(b.Props)), func(key string) bool { return world.Prop(thing, key) == answer })
		where, known := whereIs(s.Entry.View(), thing, answer)
		return isProp || known && where == "" && s.Order().Says("where")
	}
	p.Tried(staleAnswer, 1)
	want := s.Answer.Want[0]
	if i := slices.IndexFunc(s.Answer.Among, holds); i >= 0 && !holds(want) {
		p.Report(analysis.Diagnostic{Rule: staleAnswer, Stage: s, Script: analysis.At(s, "status"),
			Message: fmt.Sprintf("the answer wants %s, but for %s the world has %s; if that follows from it, list it in the stage's Implies", want, thing, s.Answer.Among[i])})
	}
}

func checkDoubt(p *analysis.Pass, s *playthrough.Stage) {
	words := s.Order()
	about := s.Answer.Want
	if len(without(about, peers(s.Entry.View(), about[0]))) > 0 || len(s.Standing()) > 0 {
		return
	}
	p.Tried(needlessQuestion, 1)
	covered := slices.DeleteFunc(slices.Clone(about), func(name string) bool { return !words.Covers(name) })
	if len(covered) == 1 && words.Demands(covered[0]) != nil && words.SpellsOut() {
		p.Report(analysis.Diagnostic{Rule: needlessQuestion, Stage: s, Script: analysis.At(s, "status"),
			Message: fmt.Sprintf("the agent must ask which is meant, though the user names %s; if something else is in doubt, give the answer a Reason", covered[0])})
	}
}
