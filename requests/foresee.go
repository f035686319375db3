package requests

import (
	"math/rand/v2"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/scenario"
)

// mostForeseen is how many draws of a chain are told in advance.
const mostForeseen = 20

// foreseer is the original of an Env whose requests run in another process, where one exchange for a chain costs less than one for each draw.
type foreseer interface {
	// Foresee is told, for each coming draw, how far along the summed weights its pick falls, and the first number of its own stream.
	// The sampler still makes each draw itself, so a task does not depend on what Foresee does.
	Foresee(state *scenario.State, shares []float64, seeds []uint32, maxStages int)
}

// foretell tells a foreseer of the draws that sample is about to make. A watcher wants an author's prints between its events, so it gets none ahead.
func (s *Sampler) foretell(c *Chain) {
	to, ok := source.ForeignOf(&c.Task.Env).(foreseer)
	if !ok || s.Watch != nil {
		return
	}
	picks := s.picks
	picksRand := rand.New(&picks)
	shares := make([]float64, mostForeseen)
	seeds := make([]uint32, mostForeseen)
	for i := range mostForeseen {
		shares[i] = picksRand.Float64()
		stream.Seed(&s.own, stream.Request, int64(picksRand.Uint32()))
		seeds[i] = s.ownRand.Uint32()
	}
	to.Foresee(&c.State, shares, seeds, s.config.MaxStages)
}
