package scenario

import (
	"errors"
	"math/rand/v2"

	"github.com/scenarios/scenarios/internal/base/source"
)

// RequestFuncs are the phases of a request whose drawn parameters have type P. Only Apply may change the state.
type RequestFuncs[P any] struct {
	// Weight is how likely the request is to come next, against the others. 0 rules it out; nil means 1.
	Weight func(*State) float64
	// Sample makes every random choice, wording included. Nil gives P's zero value.
	Sample func(*State, *rand.Rand) P
	// Stages builds what the user asks for.
	Stages func(*State, P) []Stage
	// Apply brings the state to where the stages leave it. Outdated rules are dropped after it. Nil does nothing.
	Apply func(*State, P)
}

// Request is one kind of thing that a user may ask for next. Make one with [NewRequest].
type Request struct {
	Name string
	origin
	weight func(*State) float64
	sample func(*State, *rand.Rand) drawn
}

// drawn is a request with its parameters drawn. It hides their type, so that one definition can hold requests of many types.
type drawn interface {
	stages(*State) []Stage
	apply(*State)
}

type drawnOf[P any] struct {
	funcs  *RequestFuncs[P]
	params P
}

func (d *drawnOf[P]) stages(s *State) []Stage { return d.funcs.Stages(s, d.params) }

func (d *drawnOf[P]) apply(s *State) {
	if d.funcs.Apply != nil {
		d.funcs.Apply(s, d.params)
	}
}

// NewRequest makes a request.
func NewRequest[P any](name string, funcs RequestFuncs[P]) Request {
	request := Request{Name: name, origin: origin{source.Here()}, weight: funcs.Weight}
	if funcs.Stages != nil {
		request.sample = func(s *State, r *rand.Rand) drawn {
			d := &drawnOf[P]{funcs: &funcs}
			if funcs.Sample != nil {
				d.params = funcs.Sample(s, r)
			}
			return d
		}
	}
	return request
}

func (q *Request) check() error {
	if q.Name == "" || q.sample == nil {
		return errors.New("request " + q.Name + " needs a name and a Stages function")
	}
	return nil
}

// Weight returns the request's weight in s.
// For the commands.
func (q *Request) Weight(s *State) float64 {
	if q.weight == nil {
		return 1
	}
	return q.weight(s)
}

// Sample draws the request's parameters.
// For the commands.
func (q *Request) Sample(s *State, r *rand.Rand) Sampled { return Sampled{q.sample(s, r)} }

// Sampled is a request with its parameters drawn.
// For the commands.
type Sampled struct{ drawn drawn }

// AppendStages builds its stages, and appends them to stages.
func (d Sampled) AppendStages(stages []Stage, s *State) []Stage {
	s.room = stages[len(stages):]
	stages = append(stages, d.drawn.stages(s)...)
	s.room = nil
	return stages
}

// Apply changes s as the request does, and drops the rules that this outdates.
func (d Sampled) Apply(s *State) {
	d.drawn.apply(s)
	s.dropOutdated()
}
