package rules

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
)

// eligibilitySeeds is the fewest seeds on which a request is called never eligible.
const eligibilitySeeds = 100

var neverEligible = &analysis.Rule{Check: lint, ID: "never-eligible", Severity: analysis.Error,
	Doc: "A request has weight 0 in every state that was visited.", Idle: "it is a preset"}

var eligibilityAnalyzer = &analysis.Analyzer{Name: "eligibility", Rules: []*analysis.Rule{neverEligible}, MostNotes: math.MaxInt,
	Run: noteEligible, Finish: finishEligibility}

func noteEligible(p *analysis.Pass) {
	for _, request := range slices.Sorted(maps.Keys(p.Eligible)) {
		p.Note(request)
	}
}

func finishEligibility(s *analysis.Summary) {
	if s.Component.Definition == nil || s.Unbuilt > 0 || len(s.Notes) == 0 {
		return
	}
	if s.Seeds < eligibilitySeeds {
		s.Gap(neverEligible, fmt.Sprintf("whether every request can be eligible, which takes %d seeds", eligibilitySeeds))
		return
	}
	eligible := map[int]bool{}
	for _, request := range analysis.Notes[int](s) {
		eligible[request] = true
	}
	for i, request := range s.Component.Definition.Requests {
		s.Tried(neverEligible, 1)
		if !eligible[i] {
			s.Report(analysis.Diagnostic{Rule: neverEligible, Request: request.Name, Culprit: request, Guess: isPython(s),
				Message: request.Name + " had weight 0 in every state that was visited, so it is never sampled"})
		}
	}
}
