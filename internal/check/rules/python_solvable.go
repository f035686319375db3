package rules

import (
	"slices"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
)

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

// noGuessedWay describes a Python stage whose search has run out of guesses. Its script makes the call that came nearest.
func noGuessedWay(s *playthrough.Stage) analysis.Diagnostic {
	script := analysis.At(s, "status")
	if refusals := s.Guessed.Refusals; len(refusals) > 0 {
		script = analysis.Playing(s, stepOf(refusals[0].Call))
	}
	return analysis.Diagnostic{Rule: noWay, Stage: s, Guess: true, Script: script,
		Message: "no way was found, though guesses prove nothing: " + s.Guessed.Why(nil)}
}
