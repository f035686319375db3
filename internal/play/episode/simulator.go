package episode

import (
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// simulator is the backend that runs Go tools and goals on package sim.
// Its slices are only appended to and its map is only replaced, so a clone shares them.
type simulator struct {
	task   *scenario.Task
	config *Config
	reset  *sim.World // never changed

	world      *sim.World
	attributes scenario.Attributes
	log        []scenario.Entry

	// A new stage clears the rest.
	stage    int
	logStart int
	outcomes []scenario.Outcome
	fault    faultState
}

func newSimulator(task *scenario.Task, config *Config) (*simulator, error) {
	placement := stream.New(stream.Placement, config.Seed, int64(config.Task), int64(config.Env))
	reset, err := sim.NewWorld(task.Env.Scene, placement)
	if err != nil {
		return nil, &SpawnError{err}
	}
	return &simulator{task: task, config: config, reset: reset, world: reset.Clone(), attributes: task.Env.Attributes}, nil
}

func (s *simulator) Clone() Backend {
	c := *s
	c.world = s.world.Clone()
	c.log = slices.Clip(s.log)
	c.outcomes = slices.Clip(s.outcomes)
	return &c
}

func (s *simulator) Enter(index int, reset bool) error {
	if reset {
		s.world = s.reset.Clone()
	}
	s.stage = index
	s.logStart = len(s.log)
	s.outcomes = nil
	s.fault = faultState{}
	if index == len(s.task.Stages) {
		return nil
	}
	stage := &s.task.Stages[index]
	if stage.OnEntry != nil {
		if err := s.edit(stage.OnEntry(s.View())); err != nil {
			return &SpawnError{fmt.Errorf("stage %d (%s): OnEntry: %w", index, stage.Name, err)}
		}
	}
	if !stage.IsText() || s.config.Answers {
		s.drawFault(s.config.Force)
	}
	return nil
}

// rehearse takes away the stage's fault and the remote planner, for a trial run.
func (s *simulator) rehearse() {
	config := *s.config
	config.Planner = nil
	s.config = &config
	s.fault = faultState{}
}

func (s *simulator) Judge() (int, []GoalStatus, error) {
	stage := &s.task.Stages[s.stage]
	view := s.View()
	reward := 1
	goals := make([]GoalStatus, len(stage.Goals))
	for i := range stage.Goals {
		verdict := stage.Goals[i].Judge(view)
		goals[i] = GoalStatus{&stage.Goals[i], max(-1, min(1, verdict.Reward)), verdict.Reason}
		reward = min(reward, goals[i].Reward)
	}
	edited := slices.IndexFunc(view.StageLog, func(entry scenario.Entry) bool { return entry.Attribute != "" })
	if edited >= 0 && !stage.EditsAttributes {
		entry := view.StageLog[edited]
		reason := fmt.Sprintf("%s changed %s in %s, which this stage does not ask for", entry.Robot, entry.Value, entry.Attribute)
		return -1, append(goals, GoalStatus{nil, -1, reason}), nil
	}
	return reward, goals, nil
}

func (s *simulator) View() scenario.View {
	v := scenario.View{World: s.world.Snapshot(), Attributes: s.attributes, Log: slices.Clip(s.log), Outcomes: slices.Clip(s.outcomes)}
	v.StageLog = v.Log[s.logStart:]
	if f := s.activeFault(); f != nil && f.Hides {
		v.Hidden = s.fault.targets
	}
	return v
}

func (s *simulator) Key(grain float64) uint64 {
	world := stream.Hash(s.world.Key(grain)).Add(uint64(s.fault.struck))
	return KeyOf(uint64(world), s.attributes, s.log[s.logStart:])
}

func (s *simulator) Settle() (bool, error) { return s.world.Settle(), nil }

func (s *simulator) Picture() (frame.Frame, error) {
	return frame.Frame{Snapshot: s.world.Snapshot()}, nil
}

// edit makes edits on the episode's own copy of the attributes.
func (s *simulator) edit(edits []scenario.Edit) error {
	if len(edits) > 0 {
		s.attributes = s.attributes.Clone()
	}
	for _, edit := range edits {
		if err := edit.Apply(s.world, s.attributes, s.reset.Snapshot()); err != nil {
			return err
		}
	}
	return nil
}
