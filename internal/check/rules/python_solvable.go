package rules

import (
	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/playthrough"
)

// noGuessedWay describes a Python stage whose search has run out of guesses. Its script makes the call that came nearest.
func noGuessedWay(s *playthrough.Stage) analysis.Diagnostic {
	script := analysis.At(s, "status")
	if refusals := s.Guessed.Refusals; len(refusals) > 0 {
		script = analysis.Playing(s, stepOf(refusals[0].Call))
	}
	return analysis.Diagnostic{Rule: noWay, Stage: s, Guess: true, Script: script,
		Message: "no way was found, though guesses prove nothing: " + s.Guessed.Why(nil)}
}
