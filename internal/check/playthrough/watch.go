package playthrough

import (
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/sim"
)

// Watch takes the step again on a clone, and shows the world to watch after every tick of motion. Freeze a snapshot to keep it.
func (s *Step) Watch(watch func(sim.Snapshot)) {
	e := s.Before.Alone()
	e.Watch = func(f frame.Frame) { watch(f.Snapshot) }
	_, _ = e.Do(s.Action) // The step has been taken from this state before, with no error.
}
