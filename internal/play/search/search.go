// Package search finds ways through stages that have no solution, as those of Python providers do not.
//
// Nothing declares which values a parameter takes, so the calls are guesses (guess.go), ranked by what the stage names (lead.go) and by
// what earlier calls taught (learn.go). The most promising call is tried next (frontier.go) on a clone of the episode (graph.go).
// A search that finds nothing therefore proves nothing. It is deterministic, and its budget counts calls.
package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/vocab"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// Budget is how many calls a search tries for one stage, unless it is told otherwise.
	Budget = 5000
	// otherWays is how many more ways through a stage are tried when the first leaves the next stage with none.
	otherWays = 3
	// otherWaysShare divides the budget for each of those.
	otherWaysShare = 8
)

// Stop is why a search ended.
type Stop int

// The ends of a search.
const (
	Won          Stop = iota
	OutOfGuesses      // every guessed call was tried in every state that the stage's own budget reaches
	OutOfBudget
)

// Result is what a search of one stage came to. All of it is in real names.
type Result struct {
	Stop Stop
	// Way wins the stage, one call a step. A call that an injected error strikes is in it, followed by its retry.
	Way   []scenario.Call
	Tried int // how many calls it took
	// Refusals are the calls that came nearest to what the stage names and still went wrong, each with a message of its own.
	Refusals []scenario.Outcome
	// Failing is a way whose last call ran and failed, as that call did every time that it ran. It is nil if there is none.
	Failing []scenario.Call
	Failure string // what that call says
	Crashes []Crash
	Clues   episode.Clues
}

// Crash is an exception in the author's code, and the calls that raise it.
type Crash struct {
	Calls []scenario.Call
	Err   *source.Panic
}

// Why says how a search that found no way ended, in the words of a vocabulary, which may be nil.
func (r Result) Why(voice *vocab.Draw) string {
	text := fmt.Sprintf("the search gave up after %d calls", r.Tried)
	if r.Stop == OutOfGuesses {
		text = fmt.Sprintf("none of the %d calls that could be guessed leads to a win", r.Tried)
	}
	var quotes []string
	for _, o := range r.Refusals {
		quotes = append(quotes, fmt.Sprintf("%s gives %q", voice.Call(o.Call), voice.Text(o.Message)))
	}
	// An exception may be why there is no way, even when other calls came nearer to what the stage names.
	if len(r.Crashes) > 0 {
		crash := r.Crashes[0]
		isQuoted := slices.ContainsFunc(r.Refusals, func(o scenario.Outcome) bool { return o.Message == crash.Err.Error() })
		if !isQuoted {
			quotes = append(quotes, fmt.Sprintf("%s raises an %s", voice.Call(crash.Calls[len(crash.Calls)-1]), crash.Err))
		}
	}
	return strings.Join(append([]string{text}, quotes...), "; ")
}

// Searcher searches the stages of one episode and its clones, and remembers what it has found.
type Searcher struct {
	mu      sync.Mutex
	learnt  *learnt
	won     []Precedent
	given   []Precedent
	tried   int
	steps   map[position]scenario.Call // the next call, from each state along the ways that it has chosen
	results map[position]Result        // the first way from each state that it has searched, or why there is none
}

// position tells states apart. Injected errors are drawn anew for each call of a stage, so the count of calls is part of it.
type position struct {
	key   uint64
	spent int
}

func positionOf(e *episode.Episode) position {
	return position{key: e.Key(0), spent: e.Budget().Used + e.Budget().Forgiven}
}

type notebookKey struct{}

// For returns the searcher that an episode shares with its clones, or nil if its backend cannot be searched.
func For(e *episode.Episode) *Searcher {
	surveyor := e.Surveyor()
	if surveyor == nil {
		return nil
	}
	kept, _ := surveyor.Notebook().LoadOrStore(notebookKey{}, New())
	return kept.(*Searcher)
}

// New returns a searcher that has found nothing yet.
func New() *Searcher {
	return &Searcher{learnt: newLearnt(), steps: map[position]scenario.Call{}, results: map[position]Result{}}
}

// Tried returns how many calls all its searches have made, those that looked ahead among them.
func (s *Searcher) Tried() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tried
}

// Next returns the next call of a way through the present action stage, in real names. If there is none, the result says why.
// It searches only when the episode has left the way that it found before.
func (s *Searcher) Next(ctx context.Context, e *episode.Episode) (scenario.Call, *Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e = e.Rehearsal()
	if call, known := s.steps[positionOf(e)]; known {
		return call, nil, nil
	}
	result, err := s.lookingAhead(ctx, e, Budget)
	if err != nil || result.Stop != Won {
		return scenario.Call{}, &result, err
	}
	_, err = follow(e, result.Way, func(at *episode.Episode, call scenario.Call) { s.steps[positionOf(at)] = call })
	return result.Way[0], nil, err
}

// Find searches the present action stage alone, with a budget of its own.
func (s *Searcher) Find(ctx context.Context, e *episode.Episode, budget int) (Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.first(ctx, e.Rehearsal(), budget)
}

// Way is Find, but prefers a way after which the next stage has a way too.
func (s *Searcher) Way(ctx context.Context, e *episode.Episode, budget int) (Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lookingAhead(ctx, e.Rehearsal(), budget)
}

// first returns the first way that a search finds from a state.
func (s *Searcher) first(ctx context.Context, e *episode.Episode, budget int) (Result, error) {
	at := positionOf(e)
	result, known := s.results[at]
	if known && (result.Stop != OutOfBudget || result.Tried >= budget) {
		return result, nil
	}
	r, err := s.newRun(ctx, e)
	if err != nil {
		return Result{}, err
	}
	result, err = r.next(budget)
	s.tried += r.tried
	if err != nil {
		return Result{}, err
	}
	s.results[at] = result
	if result.Stop == Won {
		s.won = append(s.won, Precedent{Stage: e.Stage().Name, Clues: result.Clues, Way: result.Way})
	}
	return result, nil
}

// lookingAhead returns a way through the present stage, and prefers one after which the next stage has a way too.
func (s *Searcher) lookingAhead(ctx context.Context, e *episode.Episode, budget int) (Result, error) {
	first, err := s.first(ctx, e, budget)
	if err != nil || first.Stop != Won || e.Stage().ResetAtEnd {
		return first, err
	}
	open, err := s.leavesOpen(ctx, e, first.Way, budget)
	if err != nil || open {
		return first, err
	}
	r, err := s.newRun(ctx, e)
	if err != nil {
		return first, err
	}
	defer func() { s.tried += r.tried }()
	// The run may well begin with the first way again. What that leads to is known by now, and costs nothing.
	for range otherWays + 1 {
		other, err := r.next(first.Tried + budget/otherWaysShare)
		if err != nil || other.Stop != Won {
			return first, err
		}
		open, err := s.leavesOpen(ctx, e, other.Way, budget/otherWaysShare)
		if err != nil || open {
			return other, err
		}
	}
	return first, nil
}

// leavesOpen reports whether the next action stage, if there is one, can be won after a way.
func (s *Searcher) leavesOpen(ctx context.Context, e *episode.Episode, way []scenario.Call, budget int) (bool, error) {
	after, err := follow(e, way, nil)
	if err != nil || after.Over() {
		// An exception on entering the next stage is for the real episode to meet and to report.
		return true, ctx.Err()
	}
	next, err := s.first(ctx, after, budget)
	return err != nil || next.Stop == Won, ctx.Err()
}

// follow plays a way on a clone, and shows each state before its call to see, if that is not nil. With see it leaves the last call unmade.
func follow(e *episode.Episode, way []scenario.Call, see func(*episode.Episode, scenario.Call)) (*episode.Episode, error) {
	e = e.Clone()
	for i, call := range way {
		if see != nil {
			see(e, call)
		}
		if see != nil && i == len(way)-1 {
			break
		}
		if _, err := e.Do(scenario.Step{Calls: []scenario.Call{call}}); err != nil {
			return nil, err
		}
	}
	return e, nil
}
