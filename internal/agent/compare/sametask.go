package compare

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/play"
)

// sameTask reports whether two attempts were given the same task.
// The first release stored no fingerprint, so its attempts are told apart by their Case, their length and the user's words.
func sameTask(a, b agent.Attempt) bool {
	if a.Fingerprint != "" && b.Fingerprint != "" {
		return a.Fingerprint == b.Fingerprint
	}
	if a.Episode != nil && b.Episode != nil && a.Episode.Stages != b.Episode.Stages {
		return false
	}
	caseA, foundA := caseOf(a)
	caseB, foundB := caseOf(b)
	if foundA && foundB && !caseA.SameTask(caseB) {
		return false
	}
	saidA := instructions(a)
	saidB := instructions(b)
	if a.Episode == nil && saidA != nil && saidB != nil {
		return slices.Equal(saidA, saidB)
	}
	// One agent may have come further than the other.
	n := min(len(saidA), len(saidB))
	return slices.Equal(saidA[:n], saidB[:n])
}

// unlikePlay names the settings that differ between two attempts at one task, and that move a score although the agent is the same.
func unlikePlay(a, b agent.Attempt) []string {
	caseA, foundA := caseOf(a)
	caseB, foundB := caseOf(b)
	if !foundA || !foundB {
		return nil
	}
	var warnings []string
	if caseA.Faults != caseB.Faults {
		warnings = append(warnings, "only one of the runs was played with faults")
	}
	if caseA.Judge != caseB.Judge || caseA.Unsure != caseB.Unsure {
		warnings = append(warnings, "the runs were given different --judge or --unsure settings")
	}
	if (a.Fingerprint == "") != (b.Fingerprint == "") {
		warnings = append(warnings, "one run is from the first release, which judged answers by other rules and stored no fingerprint: "+
			"a task counts as changed only if its case, its length or its instructions differ")
	}
	return warnings
}

// caseOf reads the Case that heads an attempt's replay.
func caseOf(a agent.Attempt) (play.Case, bool) {
	for line := range strings.Lines(a.Replay()) {
		if text, isHeader := strings.CutPrefix(line, "case "); isHeader {
			c, err := play.ParseCase([]byte(text))
			return c, err == nil
		}
	}
	return play.Case{}, false
}

// instructions returns the lines that the user said.
func instructions(a agent.Attempt) []string {
	var lines []string
	for _, e := range a.Transcript() {
		if e.Kind == runner.User {
			lines = append(lines, strings.Split(e.Text, "\n")...)
		}
	}
	return lines
}
