package python

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
)

// sampling is a definition's task as far as it has been sampled. Our sampler chooses the requests, and Python applies each.
type sampling struct {
	built   *object
	setting *setting
	stages  int   // how many it has so far
	indexes []int // for each of the definition's requests, its index in this task's instance, or -1
	samplerState
	next *drawn // the draw that Python has made ahead of the sampler, if any
}

// samplerState is MAGMA's TaskState after a request.
type samplerState struct {
	Attributes scenario.Attributes `json:"attributes"`
	Rules      []string            `json:"rules"`
	// Weights stop short at a request whose weight failed.
	Weights     []float64 `json:"weights"`
	WeightError *failure  `json:"weight_error"`
}

const samplingKey = scenario.Key[*sampling]("python")

// MarshalJSON gives the state's relations and properties, which is how a trace shows them.
func (s *sampling) MarshalJSON() ([]byte, error) {
	return ask[json.RawMessage](s.built.client, request{op: "state_text", from: s.built})
}

// store makes this the sampler's state.
func (s *sampling) store(state *scenario.State) {
	samplingKey.Set(state, s)
	state.Attributes = s.Attributes
	state.Rules = nil
	for _, text := range s.Rules {
		state.Rules = append(state.Rules, scenario.Rule{Kind: "rule", Subject: text, Text: text})
	}
}

func (c *catalogue) definition(name, short string, d *description) scenario.Definition {
	var all []scenario.Request
	for i, each := range d.Requests {
		made := newRequest(each.Name, i)
		source.Attach(&made, each.place)
		all = append(all, made)
	}
	if len(all) == 0 {
		// A definition needs a request. Starting a task says what is wrong with this one, or else gives an empty chain.
		all = append(all, newRequest("<none>", 0))
	}
	start := func(r *rand.Rand, options scenario.Options) (scenario.Env, scenario.State, error) {
		var state scenario.State
		s, err := c.begin(name, options, r.Uint32(), all)
		if err != nil {
			return scenario.Env{}, state, err
		}
		s.store(&state)
		return c.env(s.setting), state, nil
	}
	return scenario.NewDefinition(short, d.Doc, start, all...)
}

// begin makes a new instance of a definition, and matches its requests with those that are known.
func (c *catalogue) begin(name string, options scenario.Options, seed uint32, known []scenario.Request) (*sampling, error) {
	type result struct {
		Setting  *setting     `json:"setting"`
		Requests []string     `json:"requests"`
		State    samplerState `json:"state"`
	}
	built, got, err := construct[result](c, "begin", name, options, seed)
	if err != nil {
		return nil, err
	}
	s := &sampling{built: built, setting: got.Setting, samplerState: got.State}
	for i := range known {
		index := slices.Index(got.Requests, known[i].Name)
		s.indexes = append(s.indexes, index)
		if index >= 0 {
			got.Requests[index] = ""
		}
	}
	for _, left := range got.Requests {
		if left != "" {
			return nil, fmt.Errorf("it has the request %s on this seed and not on the first, and requests that vary by seed are not supported", left)
		}
	}
	return s, nil
}

// drawn is what one request did.
type drawn struct {
	Stages []*Stage       `json:"stages"`
	State  samplerState   `json:"state"`
	Phase  requests.Phase `json:"phase"` // in which Error was raised
	Error  *failure       `json:"error"`
	// Request and Seed are given only for a draw that was made ahead.
	Request int    `json:"request"`
	Seed    uint32 `json:"seed"`

	built *object
	next  *drawn
}

// drawing returns the request that applies one of a definition's requests.
func drawing(from *object, index int, seed uint32) request {
	return request{op: "draw", from: from, arguments: arguments{"request": index, "seed": seed}}
}

// Foresee has Python make the sampler's coming draws in one exchange.
func (*setting) Foresee(state *scenario.State, shares []float64, seeds []uint32, maxStages int) {
	s := samplingKey.Get(state)
	if s.WeightError != nil {
		return
	}
	c := s.built.client
	first := c.newIDs(len(seeds))
	draws, err := ask[[]*drawn](c, request{op: "draw_ahead", from: s.built, id: first,
		arguments: arguments{"order": s.indexes, "weights": s.Weights, "shares": shares, "seeds": seeds, "room": maxStages}})
	if err != nil {
		return // The sampler meets the error again, at the draw that has it.
	}
	from := s.built
	link := &s.next
	for i, d := range draws {
		d.built = &object{client: c, request: drawing(from, d.Request, d.Seed)}
		d.built.id = first + i
		*link = d
		from = d.built
		link = &d.next
	}
}

// draw applies a request, unless Python has done so ahead.
func (s *sampling) draw(index int, seed uint32) (*drawn, error) {
	if s.next != nil && s.next.Request == index && s.next.Seed == seed {
		return s.next, nil
	}
	built, d, err := create[*drawn](s.built.client, drawing(s.built, index, seed))
	if err != nil {
		return nil, err
	}
	d.built = built
	return d, nil
}

// raise panics with the request's exception if it belongs to a phase. The sampler catches that, as it does a Go author's panic.
func (d *drawn) raise(phase requests.Phase) {
	if d.Error != nil && d.Phase == phase {
		panic(d.Error.err())
	}
}

// newRequest returns the request at a position in the definition. Python runs all its phases at once, in Sample.
func newRequest(name string, position int) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[*drawn]{
		Weight: func(state *scenario.State) float64 {
			s := samplingKey.Get(state)
			index := s.indexes[position]
			if index == len(s.Weights) {
				panic(s.WeightError.err())
			}
			if index < 0 || index > len(s.Weights) {
				return 0
			}
			return s.Weights[index]
		},
		Sample: func(state *scenario.State, r *rand.Rand) *drawn {
			s := samplingKey.Get(state)
			if s.indexes[position] < 0 {
				panic(&source.Panic{Kind: "error", Value: "this task's definition has no request " + name})
			}
			d, err := s.draw(s.indexes[position], r.Uint32())
			if err != nil {
				panic(source.Raised{Err: err})
			}
			d.raise(requests.PhaseSample)
			return d
		},
		Stages: func(state *scenario.State, d *drawn) []scenario.Stage {
			d.raise(requests.PhaseStages)
			s := samplingKey.Get(state)
			return s.setting.stages(d.Stages, d.built, s.stages)
		},
		Apply: func(state *scenario.State, d *drawn) {
			d.raise(requests.PhaseApply)
			next := *samplingKey.Get(state)
			next.built = d.built
			next.next = d.next
			next.stages += len(d.Stages)
			next.samplerState = d.State
			next.store(state)
		},
	})
}
