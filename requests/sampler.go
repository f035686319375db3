// Package requests samples a definition's tasks: chains of requests, each drawn by weight from the symbolic state that the last one left.
//
// A task is decided by the seed and its number, on every platform. It is also the list of its draws, which can be replayed and shrunk.
package requests

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/scenario"
)

const (
	// DefaultMaxStages caps a task when Config.MaxStages is 0.
	DefaultMaxStages = 15
	// MaxRequests guards against a chain that never ends, which is an error. A task may have this many requests,
	// or five for each stage that Config.MaxStages allows if that is more.
	MaxRequests = 100

	requestsPerStage = 5
)

// Config is what, with a task's number, decides the task.
type Config struct {
	Seed      int64
	MaxStages int
	// Setup lists requests to apply first, whatever their weight: by index, exact name or unique part of a name.
	// Their stages are dropped. The task starts with the attributes that they leave, and with their rules in its memory.
	Setup   []string
	Options scenario.Options
}

// Draw is one request of a chain, and the seed of its own stream.
type Draw struct {
	Request string `json:"request"`
	Index   int    `json:"index"` // in the definition; it tells requests with the same name apart
	Seed    uint32 `json:"seed"`
}

// End says why a chain ended.
type End string

// The ends of a chain.
const (
	NoneEligible End = "no eligible request"
	LimitReached End = "stage limit reached"
	WouldExceed  End = "next request would exceed the stage limit"
	Replayed     End = "replayed"
)

// Chain is a sampled task. Sampling into one reuses its memory, so give each task that you keep a Chain of its own.
type Chain struct {
	Task  scenario.Task
	Draws []Draw
	Sizes []int // how many stages each draw made
	End   End
	State scenario.State // after the last draw
}

// Phase is a part of sampling in which an author's code runs.
type Phase string

// The phases.
const (
	PhaseStart      Phase = "start"
	PhaseWeight     Phase = "weight"
	PhaseSample     Phase = "sample"
	PhaseStages     Phase = "stages"
	PhaseApply      Phase = "apply"
	PhaseGeneration Phase = "generation" // the chain did not end: see MaxRequests
	PhaseValidation Phase = "validation"
)

// Error is the failure of one task. The Chain then holds the draws so far, the one that failed included.
type Error struct {
	Task    int
	Seed    int64
	Phase   Phase
	Request string // its Label, or "<none>"
	Err     error
}

func (e *Error) Error() string {
	return fmt.Sprintf("task=%d seed=%d phase=%s request=%s: %v", e.Task, e.Seed, e.Phase, e.Request, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Event is a moment of sampling, as [Sampler.Watch] sees it.
type Event struct {
	Kind    EventKind
	Request int              // the request's index, for all but Weighed
	Weights []float64        // for Weighed
	Stages  []scenario.Stage // for Applied and SetUp
	State   *scenario.State
}

// EventKind says what has just happened.
type EventKind int

// The kinds of event.
const (
	Started EventKind = iota
	SetUp
	Weighed
	Selected
	Applied
)

// Sampler samples one definition. It is not safe for concurrent use.
type Sampler struct {
	// Watch, if set, sees each moment of sampling. What it is handed is valid until it returns.
	Watch func(Event)

	def     scenario.Definition
	config  Config
	start   func(*rand.Rand) (scenario.Env, scenario.State, error)
	setup   []int
	weights []float64

	// There are two random streams. The picks stream chooses each request and its seed.
	// The own stream is seeded anew for each request, and is the one that the author's code draws from.
	own, picks         rand.PCG
	ownRand, picksRand *rand.Rand

	// What is running now, for the error if it fails.
	phase   Phase
	request int // the request's index, or noRequest
}

// New returns a sampler, or the error in the options or the set-up.
func New(def scenario.Definition, config Config) (*Sampler, error) {
	config.MaxStages = cmp.Or(config.MaxStages, DefaultMaxStages)
	if config.MaxStages < 0 || config.MaxStages > scenario.MaxStages {
		return nil, fmt.Errorf("the most stages must be from 1 to %d, not %d", scenario.MaxStages, config.MaxStages)
	}
	start, err := def.Starter(config.Options)
	if err != nil {
		return nil, err
	}
	s := &Sampler{def: def, config: config, start: start, weights: make([]float64, len(def.Requests))}
	s.ownRand = rand.New(&s.own)
	s.picksRand = rand.New(&s.picks)
	for _, selector := range config.Setup {
		i, err := s.find(selector)
		if err != nil {
			return nil, err
		}
		s.setup = append(s.setup, i)
	}
	return s, nil
}

// Label returns a request's name with its index, as in "[0] PressRequest".
func (s *Sampler) Label(request int) string {
	if request < 0 {
		return "<none>"
	}
	return fmt.Sprintf("[%d] %s", request, s.def.Requests[request].Name)
}

// Sample fills c with the task of this number, and validates it unless it is empty. Its error is an [*Error].
func (s *Sampler) Sample(task int, c *Chain) error {
	return s.finish(task, c, s.sample(task, c))
}

func (s *Sampler) sample(task int, c *Chain) (err error) {
	defer source.Catch(&err)
	if err := s.begin(task, c); err != nil {
		return err
	}
	stream.Seed(&s.picks, stream.Chain, s.config.Seed, int64(task))
	s.foretell(c)
	limit := max(MaxRequests, requestsPerStage*s.config.MaxStages)
	for range limit {
		total, err := s.weigh(&c.State)
		if err != nil {
			return err
		}
		if total == 0 {
			c.End = NoneEligible
			return nil
		}
		i := s.pick(total)
		if !s.extend(c, Draw{s.def.Requests[i].Name, i, s.picksRand.Uint32()}) {
			c.End = WouldExceed
			return nil
		}
		if len(c.Task.Stages) == s.config.MaxStages {
			c.End = LimitReached
			return nil
		}
	}
	// A chain that runs out of requests exactly at the limit has ended properly.
	if total, err := s.weigh(&c.State); err != nil || total == 0 {
		c.End = NoneEligible
		return err
	}
	s.enter(PhaseGeneration, noRequest)
	return fmt.Errorf("request limit reached: %d requests made only %d stages", limit, len(c.Task.Stages))
}

const noRequest = -1

func (s *Sampler) enter(phase Phase, request int) {
	s.phase = phase
	s.request = request
}

func (s *Sampler) watch(e Event) {
	if s.Watch != nil {
		s.Watch(e)
	}
}

// begin empties the chain, runs the definition's start function, and applies the set-up requests.
func (s *Sampler) begin(task int, c *Chain) (err error) {
	c.Task.Stages = c.Task.Stages[:0]
	c.Draws = c.Draws[:0]
	c.Sizes = c.Sizes[:0]
	c.End = ""
	c.State = scenario.State{}
	s.enter(PhaseStart, noRequest)
	stream.Seed(&s.own, stream.Start, s.config.Seed, int64(task))
	if c.Task.Env, c.State, err = s.start(s.ownRand); err != nil {
		return err
	}
	s.watch(Event{Kind: Started, State: &c.State})
	for n, i := range s.setup {
		stream.Seed(&s.own, stream.Setup, s.config.Seed, int64(task), int64(n))
		sampled, stages := s.build(i, &c.State, nil)
		s.phase = PhaseApply
		sampled.Apply(&c.State)
		s.watch(Event{Kind: SetUp, Request: i, Stages: stages, State: &c.State})
	}
	if len(s.setup) > 0 {
		startFrom(&c.State, &c.Task.Env)
	}
	return nil
}

// startFrom makes the task begin in the state that the set-up requests have left.
// The agent never saw their stages, so it gets their rules in its memory.
func startFrom(state *scenario.State, env *scenario.Env) {
	// The vocabulary must still know the values that the set-up has removed.
	env.Names = env.Names.Clone()
	for key, values := range env.Attributes {
		if env.Names[key] == nil {
			env.Names[key] = values
		}
	}
	env.Attributes = state.Attributes.Clone()
	env.Memory = slices.Clone(env.Memory)
	for _, rule := range state.Rules {
		rule.Pending = false
		env.Memory = append(env.Memory, rule.String())
	}
}

// weigh fills s.weights for this state, and returns their sum.
func (s *Sampler) weigh(state *scenario.State) (total float64, err error) {
	s.phase = PhaseWeight
	for i := range s.def.Requests {
		s.request = i
		w := s.def.Requests[i].Weight(state)
		s.weights[i] = w
		total += w
		if w < 0 || math.IsNaN(w) || math.IsInf(total, 0) {
			return 0, fmt.Errorf("the weight is %g; it must be finite and not negative", w)
		}
	}
	s.watch(Event{Kind: Weighed, Weights: s.weights, State: state})
	return total, nil
}

// pick draws the index of a request by weight.
func (s *Sampler) pick(total float64) (chosen int) {
	// The conversion keeps a fused multiply-add from changing the choice between platforms.
	left := float64(s.picksRand.Float64() * total)
	for i, w := range s.weights {
		if w > 0 {
			chosen = i
			left -= w
			if left < 0 {
				break
			}
		}
	}
	return chosen
}

// build samples a request, and appends its stages to stages.
func (s *Sampler) build(request int, state *scenario.State, stages []scenario.Stage) (scenario.Sampled, []scenario.Stage) {
	s.enter(PhaseSample, request)
	sampled := s.def.Requests[request].Sample(state, s.ownRand)
	s.phase = PhaseStages
	return sampled, sampled.AppendStages(stages, state)
}

// extend adds a draw whole, or returns false if its stages would pass the cap.
func (s *Sampler) extend(c *Chain, d Draw) bool {
	s.watch(Event{Kind: Selected, Request: d.Index, State: &c.State})
	c.Draws = append(c.Draws, d)
	stream.Seed(&s.own, stream.Request, int64(d.Seed))
	sampled, stages := s.build(d.Index, &c.State, c.Task.Stages)
	first := len(c.Task.Stages)
	if len(stages) > s.config.MaxStages {
		c.Draws = c.Draws[:len(c.Draws)-1]
		return false
	}
	c.Task.Stages = stages
	c.Sizes = append(c.Sizes, len(stages)-first)
	stages = c.Task.Stages[first:]
	for i := range stages {
		stages[i].Request = d.Request
		stages[i].Rules = c.State.Rules
	}
	s.phase = PhaseApply
	sampled.Apply(&c.State)
	s.watch(Event{Kind: Applied, Request: d.Index, Stages: stages, State: &c.State})
	return true
}

// finish validates the task, and gives any error its task, phase and request.
func (s *Sampler) finish(task int, c *Chain, err error) error {
	if err == nil && len(c.Task.Stages) > 0 {
		if err = c.Task.Validate(); err != nil {
			s.enter(PhaseValidation, noRequest)
			if stage, ok := errors.AsType[*scenario.StageError](err); ok {
				s.request = c.Draws[c.DrawOf(stage.Index)].Index
			}
		}
	}
	if err == nil {
		return nil
	}
	return &Error{task, s.config.Seed, s.phase, s.Label(s.request), err}
}

// DrawOf returns the index in Draws of the draw that made a stage.
func (c *Chain) DrawOf(stage int) int {
	for i, size := range c.Sizes {
		stage -= size
		if stage < 0 {
			return i
		}
	}
	return len(c.Sizes) - 1
}
