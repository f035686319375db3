// Package episode is the one executor: call, motion, verification, reward, stage change and budget.
//
// With a vocabulary, all that its methods take and return is in the agent's words, but for View and Task.
// An error from a method is a fault in the author's code, such as a panic; the episode is then not fit to go on.
package episode

import (
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/internal/play/vocab"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Config is what, with a validated task, decides an episode.
type Config struct {
	Seed       int64
	Task, Env  int
	Faults     bool
	Force      *Force
	Answers    bool // play text stages and reports, which are otherwise skipped
	Skills     []scenario.Skill
	Vocabulary *vocab.Draw
	Planner    sim.Planner
	Panel      *judge.Panel // judges the answers; nil means the rules alone
	// NewBackend makes the world of a task that does not run on the simulator, such as a Python one.
	NewBackend func(Config) (Backend, error)
	// Uncounted spares the trial run that a FromSolution target takes, for one who only plays solutions. Such a stage then has no target.
	Uncounted bool
}

// Force makes one of a stage's faults strike whenever it can.
type Force struct {
	Stage int `json:"stage"`
	Fault int `json:"fault"`
}

// Episode is a shared task and a state of its own.
type Episode struct {
	Task *scenario.Task
	// Watch, if set, sees the world after every tick of motion. Clones do not inherit it.
	Watch func(frame.Frame)

	config  *Config // shared by clones, and never changed
	backend Backend
	stage   int
	held    []skillRun // only appended to, so a clone shares it
	recent  *recentSteps
	progress
	probing  bool // stop at the end of this stage
	unjudged bool // never score a round
}

// progress is what a new stage clears.
type progress struct {
	budget    Budget
	reporting bool   // the goals are met, and the agent has yet to say so
	failure   string // why the stage is lost
	lostBy    End
}

// New starts an episode. The events say which stages were skipped and which one is first.
func New(task *scenario.Task, config Config) (e *Episode, events []Event, err error) {
	defer source.Catch(&err)
	var backend Backend
	if config.NewBackend != nil {
		backend, err = config.NewBackend(config)
	} else {
		backend, err = newSimulator(task, &config)
	}
	if err != nil {
		return nil, nil, err
	}
	e = &Episode{Task: task, config: &config, backend: backend}
	events, err = e.enter(0, false, nil)
	return e, events, err
}

// SpawnError is a scene that could not be built, or a transition that could not be made.
type SpawnError struct{ Err error }

func (e *SpawnError) Error() string { return e.Err.Error() }
func (e *SpawnError) Unwrap() error { return e.Err }

// Clone returns an episode that goes on by itself from here.
func (e *Episode) Clone() *Episode {
	c := *e
	c.Watch = nil
	c.backend = e.backend.Clone()
	return &c
}

// Index returns the number of the present stage, or the number of stages once the task is finished.
func (e *Episode) Index() int { return e.stage }

// Stage returns the present stage, in real names, or nil once the task is finished.
func (e *Episode) Stage() *scenario.Stage {
	if e.Finished() {
		return nil
	}
	return &e.Task.Stages[e.stage]
}

// Finished reports whether every stage is passed.
func (e *Episode) Finished() bool { return e.stage == len(e.Task.Stages) }

// Failed reports whether the present stage is lost.
func (e *Episode) Failed() bool { return e.failure != "" }

// Over reports whether the episode takes no more steps.
func (e *Episode) Over() bool { return e.Finished() || e.Failed() }

// End says how the episode ended, or "" while it goes on.
func (e *Episode) End() End {
	if e.Finished() {
		return TaskFinished
	}
	return e.lostBy
}

// Reporting reports whether the stage's goals are met and it waits for the agent to say so.
func (e *Episode) Reporting() bool { return e.reporting }

// Holding reports whether an interruption holds a skill.
func (e *Episode) Holding() bool { return len(e.held) > 0 }

// Vocabulary returns the aliases in use; nil translates nothing.
func (e *Episode) Vocabulary() *vocab.Draw { return e.config.Vocabulary }

// View returns what an author's function sees, in real names. On the simulator its World follows the episode.
func (e *Episode) View() scenario.View { return e.backend.View() }

// Picture returns what there is to draw. On the simulator it follows the episode until it is frozen.
func (e *Episode) Picture() (frame.Frame, error) { return e.backend.Picture() }

// Key sums up the state; grain is as for [sim.World.Key]. Counters of calls are left out.
func (e *Episode) Key(grain float64) uint64 {
	return uint64(stream.Hash(e.backend.Key(grain)).Add(uint64(e.stage)))
}
