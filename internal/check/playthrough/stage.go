package playthrough

import (
	"slices"

	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/search"
	"github.com/scenarios/scenarios/scenario"
)

// Stage is a stage of the task, and how it went. The episodes that it holds must be cloned before they are played.
type Stage struct {
	*scenario.Stage
	Run   *Run
	Index int

	Entry   *episode.Episode // nil if it was not entered
	AtEntry Verdict          // how its goals stood then
	Steps   []*Step
	Passed  bool
	Skipped bool
	// Search is the search for its way, or nil if the way is the author's.
	Search *explore.Search
	// Guessed is all that the search of a Python stage came to, or nil.
	Guessed *search.Result
}

// Step is one step that was taken.
type Step struct {
	episode.Transition
	Stage  *Stage
	Before *episode.Episode
	Key    uint64 // of the state that it led to
	after  *episode.Episode
}

// Verdict is how an action stage's goals stand, with the goal that decides it.
type Verdict struct {
	Reward int
	Reason string
	Goal   *scenario.Goal
	Err    error // a goal panicked
}

// Judge returns how the goals of an episode's stage stand now.
func Judge(e *episode.Episode) Verdict {
	if e.Stage().IsText() {
		return Verdict{}
	}
	reward, goals, err := e.Judge()
	verdict := Verdict{Reward: reward, Err: err}
	if i := slices.IndexFunc(goals, func(g episode.GoalStatus) bool { return g.Reward == reward }); i >= 0 {
		verdict.Reason = goals[i].Reason
		verdict.Goal = goals[i].Goal
	}
	return verdict
}

// Searched reports whether the stage's way was found by search, and so may not be what its author meant.
func (s *Stage) Searched() bool { return s.Search != nil }

// Contested reports whether it is an action stage that was passed by work, so that other work can be compared with it.
func (s *Stage) Contested() bool { return s.Passed && !s.IsText() && s.AtEntry.Reward == 0 }

// Kind names the stages that one request makes under one name.
func (s *Stage) Kind() string { return s.Request + "/" + s.Name }

// End returns the number of the stage that a passed stage led to.
func (s *Stage) End() int { return s.Steps[len(s.Steps)-1].To }

// Outcomes returns how each of the stage's calls ended.
func (s *Stage) Outcomes() []scenario.Outcome {
	var all []scenario.Outcome
	for _, step := range s.Steps {
		all = append(all, step.Replies...)
	}
	return all
}

// Acts returns the stage's calls that succeeded and did more than look.
func (s *Stage) Acts() []scenario.Call { return acts(s.Steps) }

func acts(steps []*Step) []scenario.Call {
	var calls []scenario.Call
	for _, step := range steps {
		for _, o := range step.Replies {
			if o.OK && !step.Stage.Run.Senses(o.Call) {
				calls = append(calls, o.Call)
			}
		}
	}
	return calls
}

// After returns the world as a passed stage left it, before any reset.
func (s *Stage) After() *episode.Episode { return s.Steps[len(s.Steps)-1].After() }

// Changes returns what a passed stage did to the world.
func (s *Stage) Changes() []explore.Change { return explore.Changes(s.Entry.View(), s.After().View()) }

// After returns the world as the step left it, before any reset or next stage.
func (s *Step) After() *episode.Episode {
	if s.after == nil {
		s.after = s.Before.Alone()
		_, _ = s.after.Do(s.Action) // the step has been taken from this state before, with no error
	}
	return s.after
}

// OnlyTravels reports whether the step moved a robot's base and changed nothing else.
func (s *Step) OnlyTravels() bool {
	was := s.Before.View()
	for r := range was.World.Robots() {
		if !r.Mobile {
			continue
		}
		now := s.After().View()
		if moved, _ := now.World.Robot(r.Name); moved.Base != r.Base {
			return len(explore.Changes(was, now)) == 0
		}
	}
	return false
}

// Moves reports whether one of the calls makes a robot move, from the state that e is in. It is false where that cannot be told.
func Moves(e *episode.Episode, calls ...scenario.Call) bool {
	return slices.ContainsFunc(calls, func(call scenario.Call) bool {
		preview, err := e.Preview(call.On(e.RobotOf(call)))
		return err == nil && len(preview.Plan.Motion) > 0
	})
}
