// Package playthrough plays a task once, with no faults, and keeps every state on the way. The checks read it and fork from it.
package playthrough

import (
	"errors"
	"slices"

	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Run is one seed's task, and how it went.
type Run struct {
	Game *play.Game
	Task *scenario.Task
	// Stages has every stage of the task, played or not. Entered has those that were entered, which one that a batch carried is not.
	Stages, Entered []*Stage

	// Stop says why the run ended before the task did, or is empty.
	Stop string
	// Lost is the stage that was not passed, if that is why.
	Lost *play.Unsolved
	// Broken is the failure of the author's code, if that is why. Breaking are the steps, past the recorded ones, that meet it.
	Broken   error
	Breaking []scenario.Step

	// Ways searches the stages of a Python task. It is nil until one has been searched.
	Ways *Ways

	lexicon      *intent.Lexicon
	interactions []*Interaction
}

// New returns a run that has not been played. It is enough for the rules that need no world.
func New(game *play.Game) *Run {
	r := &Run{Game: game, Task: game.Task}
	for i := range game.Task.Stages {
		r.Stages = append(r.Stages, &Stage{Stage: &game.Task.Stages[i], Run: r, Index: i})
	}
	return r
}

// Start begins an episode in which only solutions and their mutants are played, so that no target needs counting.
func Start(game *play.Game, env int) (*episode.Episode, error) {
	config := game.Config(env)
	config.Uncounted = true
	e, _, err := episode.New(game.Task, config)
	return e, err
}

// Options say how a task is played.
type Options struct {
	// SearchCalls is the most calls that the search for one stage's way may make.
	SearchCalls int
	// Skip lists stages that are skipped and not played, while a finding is shrunk.
	Skip []int
	// Ways, if set, searches the stages of a Python task.
	Ways *Ways
}

// Play plays the task to its end, or as far as it goes.
func (r *Run) Play(o Options) {
	e, err := Start(r.Game, 0)
	for err == nil && r.Stop == "" && !e.Finished() {
		s := r.Stages[e.Index()]
		s.Entry = e.Clone()
		s.AtEntry = Judge(s.Entry)
		r.Entered = append(r.Entered, s)
		s.Skipped = slices.Contains(o.Skip, s.Index)
		if s.Skipped {
			_, err = e.Skip()
		} else {
			err = r.playStage(e, s, o)
		}
	}
	switch {
	case errors.As(err, &r.Lost):
		r.Stop = "a stage could not be passed"
	case err != nil:
		r.Broken = err
		r.Stop = "the author's code failed"
	}
}

func (r *Run) playStage(e *episode.Episode, s *Stage, o Options) error {
	way, err := r.findWay(e, s, o)
	if err != nil || r.Stop != "" {
		return err
	}
	for e.Index() == s.Index {
		var action scenario.Step
		if len(way) > 0 {
			action = way[0]
			way = way[1:]
		} else if action, err = play.Next(e); err != nil {
			return err
		}
		before := s.Entry
		if n := len(s.Steps); n > 0 {
			before = e.Clone()
			s.Steps[n-1].after = before
		}
		turn, err := e.Do(action)
		if err != nil {
			r.Breaking = []scenario.Step{action}
			return err
		}
		s.Steps = append(s.Steps, &Step{Transition: turn, Stage: s, Before: before, Key: e.Key(0)})
	}
	s.Passed = true
	return nil
}

// Passed returns the stages that were played to their end.
func (r *Run) Passed() []*Stage {
	return slices.DeleteFunc(slices.Clone(r.Entered), func(s *Stage) bool { return !s.Passed })
}

// Last returns the last stage that was entered, or nil.
func (r *Run) Last() *Stage {
	if len(r.Entered) == 0 {
		return nil
	}
	return r.Entered[len(r.Entered)-1]
}

// Senses reports whether a call is of a tool that only looks.
func (r *Run) Senses(call scenario.Call) bool {
	tool := r.Task.Env.Tool(call.Tool)
	return tool != nil && tool.Senses
}

// Informs reports whether a call is made to find something out: its tool only looks, or has a name such as read_note.
func (r *Run) Informs(call scenario.Call) bool { return r.Senses(call) || intent.Senses(call.Tool) }
