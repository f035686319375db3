package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// uselessProbes is how many useless calls one seed tries on each stage.
const uselessProbes = 4

var uselessCall = &analysis.Rule{Check: freeWin, ID: "useless-call", Severity: analysis.ErrorUnlessGuessed, Needs: played, Deep: true, Family: analysis.Meaning,
	Doc: "A call that has nothing to do with the stage wins it.", Idle: "every call has to do with the stage"}

// uselessAnalyzer tries, on entry, tools that the way has no use for.
var uselessAnalyzer = &analysis.Analyzer{Name: "useless", Rules: []*analysis.Rule{uselessCall}, Run: runUseless}

func runUseless(p *analysis.Pass) {
	for _, s := range p.Entered {
		// A Python stage that the search has won by looking may well ask for nothing else.
		if !s.Contested() || s.Guessed != nil && len(s.Acts()) == 0 {
			continue
		}
		for _, call := range explore.Some(uselessCalls(s), uselessProbes, p.Case.Task) {
			e := s.Entry.Alone()
			turn, err := e.Do(stepOf(call))
			if err != nil {
				p.Broke(uselessCall, s, err, analysis.Playing(s, stepOf(call)))
				continue
			}
			p.Tried(uselessCall, 1)
			if turn.Last().Reward < 1 || concernsGoals(s, e, call) || s.Words().HasRoot(verbOf(call.Tool)) && !p.Senses(call) {
				continue
			}
			// Where the stage is about the log alone, another tool may be another right way.
			unsure := !p.Senses(call) && len(s.Changes()) == 0
			if unsure && s.Words().LeavesAChoice() {
				continue
			}
			p.Report(analysis.Diagnostic{Rule: uselessCall, Stage: s, Script: analysis.Winning(s, stepOf(call)), Guess: unsure && !s.Words().Plain(),
				Message: fmt.Sprintf("%s wins the stage, though it does nothing that was asked", call)})
		}
	}
}

func uselessCalls(s *playthrough.Stage) []scenario.Call {
	outcomes := s.Outcomes()
	calls := explore.Candidates(s.Entry, explore.Choice{Tools: func(tool *scenario.Tool) bool {
		return s.Searched() || !slices.ContainsFunc(outcomes, func(o scenario.Outcome) bool { return o.Call.Tool == tool.Name })
	}})
	told := append(s.Standing(), s.Words())
	isTold := map[string]bool{}
	return slices.DeleteFunc(calls.List, func(call scenario.Call) bool {
		names := explore.Names(call)
		// With no solution, nothing says that a call with no names is not the one that was meant.
		if s.Searched() && !s.Run.Senses(call) && (len(names) == 0 || len(names) < len(call.Args)) {
			return true
		}
		return slices.ContainsFunc(names, func(name string) bool {
			if _, known := isTold[name]; !known {
				isTold[name] = told.SingleOut(name) || s.Searched() && told.Cover(name)
			}
			return isTold[name]
		})
	})
}

// concernsGoals reports whether a call named or changed something that the stage is about, and so may be another right way.
func concernsGoals(s *playthrough.Stage, after *episode.Episode, call scenario.Call) bool {
	names := explore.GoalNames(s.Stage)
	for _, change := range s.Changes() {
		names = append(names, change.Name)
	}
	return overlaps(explore.Names(call), names) || explore.Touches(explore.Changes(s.Entry.View(), after.View()), names...)
}
