package requests

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
)

// ErrIneligible is wrapped by the error of a replay with a draw that could not have been made at its turn.
var ErrIneligible = errors.New("the draw cannot be made")

// Replay fills c with the task that these draws make from the start of task. It weighs the requests at every turn, as Sample does.
func (s *Sampler) Replay(task int, draws []Draw, c *Chain) error {
	return s.finish(task, c, s.replay(task, slices.Clone(draws), c))
}

func (s *Sampler) replay(task int, draws []Draw, c *Chain) (err error) {
	defer source.Catch(&err)
	if err := s.begin(task, c); err != nil {
		return err
	}
	for _, d := range draws {
		if _, err := s.weigh(&c.State); err != nil {
			return err
		}
		// If the definition's requests have been reordered since the draw was stored, find it by name.
		if d.Index < 0 || d.Index >= len(s.weights) || s.def.Requests[d.Index].Name != d.Request {
			d.Index = -1
			for i := range s.def.Requests {
				if s.def.Requests[i].Name == d.Request {
					d.Index = i
				}
			}
		}
		s.request = d.Index
		if d.Index < 0 || s.weights[d.Index] == 0 || !s.extend(c, d) {
			return fmt.Errorf("%w: %s is unknown, weighs 0 or passes the stage limit", ErrIneligible, d.Request)
		}
	}
	if len(c.Task.Stages) < s.config.MaxStages {
		_, err = s.weigh(&c.State)
	}
	c.End = Replayed
	return err
}

// shrinkBudget is the most replays that Shrink makes.
const shrinkBudget = 600

// Shrink drops draws, singly and in pairs, for as long as the rest are eligible and still fail. fails is handed each
// candidate with the error of its replay, and says whether it fails for the same cause.
func (s *Sampler) Shrink(task int, draws []Draw, fails func(*Chain, error) bool) []Draw {
	budget := shrinkBudget
	try := func(candidate []Draw) bool {
		budget--
		if budget < 0 {
			return false
		}
		var c Chain
		err := s.Replay(task, candidate, &c)
		if errors.Is(err, ErrIneligible) || !fails(&c, err) {
			return false
		}
		draws = candidate
		return true
	}
	for shrunk := true; shrunk && budget > 0; {
		shrunk = false
		for i := len(draws) - 1; i >= 0 && budget > 0; i-- {
			shrunk = try(slices.Concat(draws[:i], draws[i+1:])) || shrunk
		}
		// A rule and its revocation can only go together.
		for j := len(draws) - 1; j > 0 && !shrunk && budget > 0; j-- {
			for i := j - 1; i >= 0 && !shrunk && budget > 0; i-- {
				shrunk = try(slices.Concat(draws[:i], draws[i+1:j], draws[j+1:]))
			}
		}
	}
	return draws
}
