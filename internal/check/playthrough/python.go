package playthrough

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/search"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/scenario"
)

// Ways remembers the searches of Python stages from one playthrough to the next, since shrinking plays the same stages many times.
type Ways struct {
	// Given are the ways that the user has supplied.
	Given []search.Precedent
	// Tried counts the calls that its searches have made.
	Tried int
	// Most, if it is not 0, lowers the budget of each search.
	Most int

	results map[uint64]search.Result
}

// PythonKind names the stages that one request makes of one class, with the same classes of goal.
func PythonKind(s *scenario.Stage) string {
	var classes []string
	for _, goal := range s.Goals {
		class, _, _ := strings.Cut(goal.Name, "(")
		classes = append(classes, class)
	}
	return fmt.Sprint(s.Request, "/", s.Name, slices.Compact(classes))
}

// StatesARule reports whether the user only says something on this stage, which the agent is to keep in mind.
func (s *Stage) StatesARule() bool {
	original := python.StageOf(s.Stage)
	return s.Answer.Kind == scenario.KindAcknowledge || s.IsText() && original != nil && original.StatesRule && !s.WantsRefusal()
}

var refusingRubric = regexp.MustCompile(`(?i)\b(refus|declin|reject|cannot\b|can not\b|can't)`)

// WantsRefusal reports whether the agent is to refuse. Of a Python stage only the rubric tells.
func (s *Stage) WantsRefusal() bool {
	original := python.StageOf(s.Stage)
	if original == nil || original.Answer == nil {
		return s.Answer.Kind == scenario.KindRefuse
	}
	// The rubric of a rule often quotes the rule.
	return refusingRubric.MatchString(strings.ReplaceAll(original.Answer.Rubric, s.Instruction, ""))
}

// MayBeInterrupted reports whether a Python order may go on after the next one: it ends with neither a report nor a reset,
// and the next instruction is followed by a stage that has none. MAGMA does not need an interruption to be linked.
func (in *Interaction) MayBeInterrupted() bool {
	last := in.Last()
	later := last.Run.Stages[in.End():]
	return last.Guessed != nil && !last.Report && !last.ResetAtEnd && len(later) > 1 && later[1].Instruction == ""
}

// Find searches a Python stage, unless it has been searched from the same state before. With ahead it prefers a way that suits the next stage.
func (w *Ways) Find(e *episode.Episode, budget int, ahead bool) (search.Result, error) {
	key, err := situationOf(e)
	if err != nil {
		return search.Result{}, err
	}
	if w.Most > 0 {
		budget = min(budget, w.Most)
	}
	if result, known := w.results[key]; known && stillHolds(result, e, budget) {
		return result, nil
	}
	searcher := search.For(e)
	searcher.Teach(w.Given)
	before := searcher.Tried()
	find := searcher.Find
	if ahead {
		find = searcher.Way
	}
	// Ctrl-C ends the wait for Python, and with it the search.
	result, err := find(context.Background(), e, budget)
	if err != nil {
		return result, err
	}
	if w.results == nil {
		w.results = map[uint64]search.Result{}
	}
	w.results[key] = result
	w.Tried += searcher.Tried() - before
	return result, nil
}

// situationOf sums up a stage and the state in which it is met, wherever in a task that is.
func situationOf(e *episode.Episode) (uint64, error) {
	survey, err := e.Surveyor().Survey()
	stage := python.StageOf(e.Stage())
	h := stream.Hash(survey.Exact).Text(fmt.Sprint(stage.Name, stage.Instruction, stage.Purpose, stage.Goals, stage.MaxCalls))
	return uint64(h), err
}

// stillHolds reports whether an earlier search from a like state makes a new one needless.
func stillHolds(result search.Result, e *episode.Episode, budget int) bool {
	if result.Stop == search.Won {
		return wins(e, result.Way)
	}
	return result.Stop == search.OutOfGuesses || result.Tried >= budget
}

func wins(from *episode.Episode, way []scenario.Call) bool {
	e := from.Rehearsal().Alone()
	for _, step := range StepsOf(way) {
		if e.Finished() {
			return false
		}
		if _, err := e.Do(step); err != nil {
			return false
		}
	}
	return e.Finished()
}

// StepsOf returns a step for each call.
func StepsOf(calls []scenario.Call) []scenario.Step {
	var steps []scenario.Step
	for _, call := range calls {
		steps = append(steps, scenario.Step{Calls: []scenario.Call{call}})
	}
	return steps
}

// guessWay is findWay for a Python stage.
func (r *Run) guessWay(e *episode.Episode, s *Stage, o Options) ([]scenario.Step, error) {
	r.Ways = o.Ways
	if r.Ways == nil {
		r.Ways = new(Ways)
	}
	result, err := r.Ways.Find(e, o.SearchCalls, true)
	if err != nil {
		return nil, err
	}
	s.Guessed = &result
	s.Search = &explore.Search{Found: StepsOf(result.Way), Unlikely: result.Stop == search.OutOfGuesses}
	s.Search.Calls = result.Tried
	s.Search.Guessed = "a Python tool declares no values"
	switch result.Stop {
	case search.OutOfGuesses:
		return nil, &play.Unsolved{Stage: s.Index, Name: s.Name, NoSolution: true, Search: &result, Cause: result.Why(nil)}
	case search.OutOfBudget:
		r.Stop = "the search for a way through " + s.Name + " ran out of budget; give it one with --solutions"
	}
	return s.Search.Found, nil
}
