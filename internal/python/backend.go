package python

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Motion says how a Python task's robots move.
type Motion struct {
	Physics bool   // on PhysX, and not kinematically
	Planner string // the address of MAGMA's planner server, or "" to plan in the Python process
}

// backend is an episode's handle on a state in the Python worker. Its slices are only appended to, so a clone shares them.
type backend struct {
	task    *scenario.Task
	setting *setting
	force   *episode.Force
	// rehearsing says that a search is playing, which wants no prints and a survey of each state.
	rehearsing bool
	notebook   *sync.Map

	state      *state
	attributes scenario.Attributes
	log        []scenario.Entry

	// A new stage clears the rest.
	stage    int
	logStart int
	outcomes []scenario.Outcome
	faults   []activeError
}

// state is one moment in the worker, with what has been learnt of it.
type state struct {
	*object
	verdict *verdict
	seen    *seen
	survey  *episode.Survey
}

type activeError struct {
	Name    string   `json:"name"`
	Targets []string `json:"targets"`
}

// verdict is how a stage stands.
type verdict struct {
	Reward    int   `json:"reward"`
	Goals     []int `json:"goals"`
	StrayEdit bool  `json:"stray_edit"` // an attribute was edited on a stage that does not allow it
}

// NewBackend starts an episode of a Python task.
func NewBackend(task *scenario.Task, config episode.Config, motion Motion) (episode.Backend, error) {
	type result struct {
		Attributes scenario.Attributes `json:"attributes"`
	}
	built := builtOf(task)
	started, got, err := create[result](built.client, request{op: "start", from: built, arguments: arguments{
		"skipped":         StageOf(&task.Stages[0]).index,
		"attributes":      task.Env.Attributes,
		"seed":            stream.New(stream.Placement, config.Seed, int64(config.Task), int64(config.Env)).Uint32(),
		"faults":          config.Faults,
		"physics":         motion.Physics,
		"planner_address": motion.Planner,
	}})
	if err != nil {
		return nil, err
	}
	return &backend{task: task, setting: settingOf(task), force: config.Force, notebook: new(sync.Map),
		state: &state{object: started}, attributes: got.Attributes}, nil
}

func (b *backend) Clone() episode.Backend {
	c := *b
	c.log = slices.Clip(b.log)
	c.outcomes = slices.Clip(b.outcomes)
	return &c
}

// advance runs an operation that leads to a new state.
func advance[T any](b *backend, op string, given arguments) (T, error) {
	next, result, err := create[T](b.state.client, request{op: op, from: b.state.object, arguments: given, quiet: b.rehearsing})
	if err == nil {
		b.state = &state{object: next}
	}
	return result, err
}

// inspect runs an operation that only reads the present state.
func inspect[T any](b *backend, op string, given arguments) (T, error) {
	return ask[T](b.state.client, request{op: op, from: b.state.object, arguments: given, quiet: b.rehearsing})
}

type withErrors struct {
	Errors []activeError `json:"errors"`
}

// Enter leaves the reset to Python, which knows from the stage before whether there is one.
func (b *backend) Enter(stage int, _ bool) error {
	b.stage = stage
	b.logStart = len(b.log)
	b.outcomes = nil
	b.faults = nil
	if stage == len(b.task.Stages) {
		return nil
	}
	got, err := advance[withErrors](b, "enter", arguments{"stage": stage})
	b.faults = got.Errors
	if err == nil && b.force != nil && b.force.Stage == stage {
		_, err = b.Force(b.force.Fault)
	}
	return err
}

// Force implements [episode.Forcer]. The error still decides for itself, by chance or by name, which calls it strikes.
func (b *backend) Force(fault int) (bool, error) {
	if fault < 0 || fault >= len(b.task.Stages[b.stage].Faults) {
		return false, nil
	}
	got, err := advance[withErrors](b, "force", arguments{"error": fault})
	b.faults = got.Errors
	return err == nil, err
}

func (b *backend) Faults() []episode.ActiveFault {
	var faults []episode.ActiveFault
	for _, f := range b.faults {
		faults = append(faults, episode.ActiveFault{Name: f.Name, Targets: f.Targets, Struck: -1})
	}
	return faults
}

func (b *backend) Judge() (int, []episode.GoalStatus, error) {
	if b.state.verdict == nil {
		v, err := inspect[*verdict](b, "judge", nil)
		if err != nil {
			return 0, nil, err
		}
		b.state.verdict = v
	}
	v := b.state.verdict
	stage := &b.task.Stages[b.stage]
	var goals []episode.GoalStatus
	least := 1
	for i, reward := range v.Goals[:min(len(v.Goals), len(stage.Goals))] {
		goal := &stage.Goals[i]
		if v.StrayEdit && i == len(stage.Goals)-1 && reward < 0 {
			continue
		}
		goals = append(goals, episode.GoalStatus{Goal: goal, Reward: reward, Reason: gives("it", reward, goal)})
		least = min(least, reward)
	}
	switch {
	case v.StrayEdit && v.Reward < 0:
		goals = append(goals, episode.GoalStatus{Reward: -1, Reason: "a call changed an attribute, which this stage does not ask for"})
	case v.Reward < least:
		goals = append(goals, episode.GoalStatus{Reward: v.Reward, Reason: gives("the stage's own rule", v.Reward, stage)})
	}
	return v.Reward, goals, nil
}

// gives says the little that is known of a Python verdict: its value, and where to read why.
func gives(who string, reward int, at interface{ Source() (string, int) }) string {
	file, line := at.Source()
	if file == "" {
		return fmt.Sprintf("%s gives %d", who, reward)
	}
	return fmt.Sprintf("%s gives %d (%s:%d)", who, reward, filepath.Base(file), line)
}

func (b *backend) View() scenario.View {
	v := scenario.View{World: b.standIn(), Attributes: b.attributes, Log: slices.Clip(b.log), Outcomes: slices.Clip(b.outcomes)}
	v.StageLog = v.Log[b.logStart:]
	return v
}

func (b *backend) Key(grain float64) uint64 {
	world, err := inspect[uint64](b, "key", arguments{"grain": grain})
	if err != nil {
		// A state that cannot be read is taken to be like no other. The next step reports the error.
		world = uint64(b.state.id)
	}
	return episode.KeyOf(world, b.attributes, b.log[b.logStart:])
}

func (b *backend) Settle() (bool, error) {
	type result struct {
		Moved bool `json:"moved"`
	}
	got, err := advance[result](b, "settle", nil)
	return got.Moved, err
}

// Guess implements [episode.Guesser]. A Python parameter declares no values, so any name in the task may be one.
func (b *backend) Guess(p scenario.Param) []string {
	if p.Type != "str" && p.Type != "list" {
		return nil
	}
	var all []string
	for _, key := range b.attributes.Keys() {
		for _, item := range b.attributes[key] {
			// The items of a dict read "key: value".
			name, _, _ := strings.Cut(item, ": ")
			all = append(all, name)
		}
	}
	found, _ := namesIn(builtOf(b.task)) // without them there are still the attributes
	for _, name := range found.Observed {
		if slices.Contains(found.Bodies, name) {
			all = append(all, name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}
