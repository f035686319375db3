package explore

import (
	"slices"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Search is the end of a search for a way through a stage.
type Search struct {
	Outcome
	// Found are the steps that meet the stage's goals, or nil.
	Found []scenario.Step
	// Fewest says that no shorter way can lie in what was not tried.
	Fewest bool
	// Proved says that there is no way: every call was tried, in states that were not merged.
	Proved bool
	// Unlikely says that every call was tried and no way was found, though states were merged.
	Unlikely bool
	// Grain is that of the last walk.
	Grain float64
}

// Way looks for the fewest calls that meet the present stage's goals within its budget, with at most this many calls.
// It begins with states merged coarsely, which is quick, and tells them apart more finely only if that finds nothing.
func Way(from *episode.Episode, calls int, known ...scenario.Call) Search {
	choice := Choice{Tools: Acting, Names: GoalNames(from.Stage()), Known: known}
	var s Search
	spent := 0
	for _, grain := range []float64{Coarse, Fine, Exact} {
		if grain == Exact {
			choice.Tools = nil // a goal may read what a sensor logs
		}
		s.Grain = grain
		s.Outcome = Walk{Choice: choice, Grain: grain, Calls: calls - spent}.From(from.Alone(), func(n *Node) Next {
			if !n.Won() {
				return Deeper
			}
			s.Found = n.Way
			return Halt
		})
		spent += s.Calls
		s.Calls = spent
		if s.Stop != Exhausted || s.Guessed != "" {
			break
		}
		s.Unlikely = grain <= Fine
		// A walk moves one robot at a time, and a goal may need two at once.
		s.Proved = grain == Exact && len(from.Robots()) == 1
	}
	s.Unlikely = s.Unlikely && s.Found == nil && s.Err == nil
	s.Fewest = s.Found != nil && s.Guessed == ""
	return s
}

// GoalNames returns the subjects and places of a stage's goals, each once.
func GoalNames(stage *scenario.Stage) []string {
	var names []string
	for i := range stage.Goals {
		for _, name := range slices.Concat(stage.Goals[i].Subjects, stage.Goals[i].Places) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Detours visits the short pieces of work that can be done from a state: one call, or two if the first picks something up.
// The calls all succeed, and no goal is judged on the way.
func (w Walk) Detours(from *episode.Episode, visit func(*Node) Next) Outcome {
	w.Depth = 2
	w.Grain = Coarse
	held := Holding(from)
	return w.From(from.Unjudged(), func(n *Node) Next {
		switch {
		case !n.AllOK:
			return Aside
		case Holding(n.Episode) > held:
			return Deeper
		case visit(n) == Halt:
			return Halt
		}
		return Aside
	})
}

// Holding returns how many robots hold something.
func Holding(e *episode.Episode) (n int) {
	if surveyor := e.Surveyor(); surveyor != nil {
		survey, _ := surveyor.Survey() // a state that cannot be read holds nothing
		return survey.Held()
	}
	for r := range e.View().World.Robots() {
		if r.Holding != "" {
			n++
		}
	}
	return n
}
