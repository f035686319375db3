package playthrough

import (
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// findWay is the one place where a stage gets its way: its solution, or else a search.
// It returns the steps to take first. Once they are used up, or if there are none, [play.Next] gives the rest, such as the closing words.
// If it gives up it sets r.Stop.
func (r *Run) findWay(e *episode.Episode, s *Stage, o Options) ([]scenario.Step, error) {
	if !s.Solution.IsZero() || s.IsText() {
		return nil, nil
	}
	if e.Surveyor() != nil {
		return r.guessWay(e, s, o)
	}
	search := explore.Way(e, o.SearchCalls)
	s.Search = &search
	switch {
	case search.Err != nil:
		r.Breaking = search.Way
		return nil, search.Err
	case search.Proved || search.Unlikely:
		return nil, &play.Unsolved{Stage: s.Index, Name: s.Name, NoSolution: true}
	case search.Found == nil:
		r.Stop = "the search for a way through " + s.Name + " gave up: " + search.Why()
	}
	return search.Found, nil
}

// Redo passes this stage in another episode, which has entered it in another state: with the stage's solution, or else its recorded steps.
// It returns the steps that it took. Its error is a [*play.Unsolved], or the author's.
func (s *Stage) Redo(e *episode.Episode) (taken []scenario.Step, err error) {
	if !s.Searched() {
		err = play.SolveStage(e, func(turn episode.Transition) { taken = append(taken, turn.Action) })
		return taken, err
	}
	for _, step := range s.Steps {
		taken = append(taken, step.Action)
		if _, err := e.Do(step.Action); err != nil || e.Index() > s.Index {
			return taken, err
		}
	}
	return taken, &play.Unsolved{Stage: s.Index, Name: s.Name, NoSolution: true}
}
