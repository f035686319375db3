package rules

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/search"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/scenario"
)

// choiceShare divides the calls of a search for a way, for one that follows another choice.
const choiceShare = 16

func isPython(s *analysis.Summary) bool { return play.NewCase(s.Component.Name()).Python }

// followsAGuessedWay reports whether the world in which a Python stage is entered is one that a searched way has left.
// The author may have meant another way, which leaves another world.
func followsAGuessedWay(s *playthrough.Stage) bool {
	for _, earlier := range slices.Backward(s.Run.Stages[:s.Index]) {
		if earlier.ResetAtEnd {
			break
		}
		if earlier.Guessed != nil {
			return true
		}
	}
	return false
}

// explainPythonWin adds to a Python stage that is won on entry the look that passes it, and the stage's own rule if no goal is met.
func explainPythonWin(s *playthrough.Stage, d *analysis.Diagnostic) {
	original := python.StageOf(s.Stage)
	if original == nil {
		return
	}
	if s.AtEntry.Goal == nil && original.Combines.Name != "" {
		d.Culprit = original.Combines
		d.Message = "the stage is won before the agent has done anything: no goal is met, yet its " + original.Combines.Name + " gives 1"
	}
	for _, call := range explore.Candidates(s.Entry, explore.Choice{Tools: func(tool *scenario.Tool) bool { return tool.Senses }}).List {
		if turn, err := s.Entry.Alone().Do(stepOf(call)); err == nil && turn.Last().Reward > 0 {
			d.Message += fmt.Sprintf("; %s alone passes it", call)
			d.Script = analysis.Winning(s, stepOf(call))
			return
		}
	}
}

// searchAfterChoice is passAfterChoice for a Python stage whose own way no longer wins. It returns no steps, which ends the look ahead.
func searchAfterChoice(p *analysis.Pass, s *playthrough.Stage, e *episode.Episode) (taken []scenario.Step, why string) {
	result, err := p.Ways.Find(e, p.SearchCalls/choiceShare, false)
	switch {
	case err == nil && result.Stop == search.OutOfGuesses:
		return nil, "seems to have no way: " + result.Why(nil)
	case err != nil || result.Stop == search.OutOfBudget:
		p.Gap(deadEnd, "whether "+s.Name+" can be passed after another choice, since the search gave up")
	}
	return nil, ""
}

// noGuessedWay describes a Python stage whose search has run out of guesses. Its script makes the call that came nearest.
func noGuessedWay(s *playthrough.Stage) analysis.Diagnostic {
	script := analysis.At(s, "status")
	if refusals := s.Guessed.Refusals; len(refusals) > 0 {
		script = analysis.Playing(s, stepOf(refusals[0].Call))
	}
	return analysis.Diagnostic{Rule: noWay, Stage: s, Guess: true, Script: script,
		Message: "no way was found, though guesses prove nothing: " + s.Guessed.Why(nil)}
}
