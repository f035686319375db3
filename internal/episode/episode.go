// Package episode is the one executor: call, motion, verification, reward, stage change and budget.
//
// With a vocabulary, all that its methods take and return is in the agent's words, but for View and Task.
// An error from a method is a fault in the author's code, such as a panic; the episode is then not fit to go on.
package episode

import (
	"slices"

	"github.com/scenarios/scenarios/internal/source"
	"github.com/scenarios/scenarios/internal/stream"
	"github.com/scenarios/scenarios/internal/vocab"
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
	Watch func(sim.Snapshot)

	config Config
	reset  *sim.World // never changed
	state
	probing bool // stop at the end of this stage
}

// state is plain data. Its slices are only appended to and its map is only replaced, so a clone shares them.
type state struct {
	world      *sim.World
	attributes scenario.Attributes
	log        []scenario.Entry
	stage      int
	held       []skillRun
	progress
}

// progress is what a new stage clears.
type progress struct {
	logStart  int
	outcomes  []scenario.Outcome
	budget    Budget
	fault     faultState
	reporting bool   // the goals are met, and the agent has yet to say so
	failure   string // why the stage is lost
	lostWith  int    // the reward that it was lost with: -1, or 0 for a spent budget
}

// New starts an episode. The events say which stages were skipped and which one is first.
func New(task *scenario.Task, config Config) (e *Episode, events []Event, err error) {
	defer source.Catch(&err)
	reset, err := sim.NewWorld(task.Env.Scene, stream.New(stream.Placement, config.Seed, int64(config.Task), int64(config.Env)))
	if err != nil {
		return nil, nil, &SpawnError{err}
	}
	e = &Episode{Task: task, config: config, reset: reset, state: state{world: reset.Clone(), attributes: task.Env.Attributes}}
	events, err = e.enter(0, nil)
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
	c.world, c.log, c.outcomes = e.world.Clone(), slices.Clip(e.log), slices.Clip(e.outcomes)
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

// Reporting reports whether the stage's goals are met and it waits for the agent to say so.
func (e *Episode) Reporting() bool { return e.reporting }

// Holding reports whether an interruption holds a skill.
func (e *Episode) Holding() bool { return len(e.held) > 0 }

// Vocabulary returns the aliases in use; nil translates nothing.
func (e *Episode) Vocabulary() *vocab.Draw { return e.config.Vocabulary }

// View returns what an author's function sees, in real names. Its World follows the episode.
func (e *Episode) View() scenario.View {
	v := scenario.View{World: e.world.Snapshot(), Attributes: e.attributes, Log: slices.Clip(e.log), Outcomes: slices.Clip(e.outcomes)}
	v.StageLog = v.Log[e.logStart:]
	if f := e.activeFault(); f != nil && f.Hides {
		v.Hidden = e.fault.targets
	}
	return v
}

// Key sums up the state; grain is as for [sim.World.Key]. Counters of calls are left out.
func (e *Episode) Key(grain float64) uint64 {
	h := stream.Hash(e.world.Key(grain)).Add(uint64(e.stage)).Add(uint64(e.fault.struck))
	var attributes stream.Hash // a sum, since a map has no order
	for key, values := range e.attributes {
		list := stream.Hash(0).Text(key)
		for _, value := range values {
			list = list.Text(value)
		}
		attributes += list
	}
	for _, entry := range e.log[e.logStart:] {
		h = h.Text(entry.Tool).Text(entry.Robot).Text(entry.Value)
		for _, item := range entry.Items {
			h = h.Text(item)
		}
	}
	return uint64(h.Add(uint64(attributes)))
}

// edit makes edits on the episode's own copy of the attributes.
func (e *Episode) edit(edits []scenario.Edit) error {
	if len(edits) > 0 {
		e.attributes = e.attributes.Clone()
	}
	for _, edit := range edits {
		if err := edit.Apply(e.world, e.attributes, e.reset.Snapshot()); err != nil {
			return err
		}
	}
	return nil
}
