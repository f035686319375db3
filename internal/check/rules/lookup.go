package rules

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

// fewestRivals is how many wrong answers there must be for the one that a lookup gives not to tell the right one by elimination.
const fewestRivals = 3

var otherAnswer = &analysis.Rule{Check: wording, ID: "other-answer", Severity: analysis.Warning, Needs: played, Family: analysis.Meaning,
	Doc: "A question's lookup gives one name or count, and its answer wants another.", Idle: "no question has one lookup and one name as its answer"}

var lookupAnalyzer = &analysis.Analyzer{Name: "lookup", Rules: []*analysis.Rule{otherAnswer}, Run: runLookup}

func runLookup(p *analysis.Pass) {
	for _, s := range p.Entered {
		checkCount(p, s)
		a := s.Answer
		lookups := s.OwnLookedUp
		if a.Kind != scenario.KindFacts || len(a.Want) != 1 || len(a.Among) <= fewestRivals || len(s.Outcomes()) != 1 || len(lookups()) != 1 {
			continue
		}
		p.Tried(otherAnswer, 1)
		asked := s.Order()
		reply := lookups()[0]
		want := a.Want[0]
		given := slices.DeleteFunc(words.Of(reply.Text).Find(a.Among), asked.Says)
		if len(given) != 1 || asked.Points() || asked.Says("not") || reply.Covers(want) || asked.Covers(want) || slices.Contains(s.Implies, want) {
			continue
		}
		// A rule may lead from the one to the other.
		if s.Standing().Any(func(r *intent.Reading) bool { return r.Says(given[0]) && r.Says(want) }) {
			continue
		}
		p.Report(analysis.Diagnostic{Rule: otherAnswer, Stage: s, Script: analysis.Script{From: s, Moves: analysis.Recorded(s.Steps[:1]), Commands: []string{"status"}},
			Message: fmt.Sprintf("the lookup gives %s, but the answer wants %s; if that follows from it, list it in the stage's Implies", given[0], want)})
	}
}

// countWanted returns the whole number that is all of an answer.
func countWanted(a scenario.Answer) (int, bool) {
	if a.Kind != scenario.KindFacts || len(a.Want) != 1 {
		return 0, false
	}
	n, err := strconv.Atoi(a.Want[0])
	return n, err == nil
}

// checkCount finds an answer that is one off the only number that the lookup gives.
func checkCount(p *analysis.Pass, s *playthrough.Stage) {
	want, isCount := countWanted(s.Answer)
	if !isCount || len(s.Outcomes()) != 1 || len(s.Implies) > 0 || len(s.Standing()) > 0 || !s.Order().Says("how many") || s.Order().Points() {
		return
	}
	given := s.Run.Read(playthrough.ReplyText(s.Outcomes()[0])).Numbers()
	if len(given) != 1 || len(s.Order().Numbers()) > 0 {
		return
	}
	p.Tried(otherAnswer, 1)
	// One off is also twice or half of a small number.
	if off := float64(want) - given[0]; math.Abs(off) == 1 && given[0] > 2 {
		p.Report(analysis.Diagnostic{Rule: otherAnswer, Stage: s, Script: analysis.Script{From: s, Moves: analysis.Recorded(s.Steps[:1]), Commands: []string{"status"}},
			Message: fmt.Sprintf("the lookup gives %v, but the answer wants %d; if that follows from it, list it in the stage's Implies", given[0], want)})
	}
}
