package scenario

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
)

// NoOptions is the options type of a preset or definition that has none.
type NoOptions = struct{}

// Component is what presets and definitions have in common.
// For the commands.
type Component struct {
	Name, Description string
	Options           Params
	origin
	err error
}

func newComponent[O any](name, description string, hasFunc bool) Component {
	var options Params
	var err error
	if t := reflect.TypeFor[O](); t != reflect.TypeFor[Options]() {
		options, err = paramsOf(t)
	}
	if err == nil && !hasFunc {
		err = errors.New("its function is nil")
	}
	for i := range options {
		options[i].Optional = true // An option with no default starts at its type's zero value.
	}
	return Component{name, description, options, origin{source.Here()}, err}
}

// Preset builds a whole task. Make one with [NewPreset].
type Preset struct {
	Component
	// bind decodes the options, and returns the function that builds a task with them.
	bind func(Options) (func(*rand.Rand) (Task, error), error)
}

// NewPreset makes a preset whose options are the fields of the struct O; see [Param] for their tags.
// To refuse a user's options, build returns an error that wraps [ErrOption]. Any other error is reported as the preset's own fault.
func NewPreset[O any](name, description string, build func(*rand.Rand, O) (Task, error)) Preset {
	c := newComponent[O](name, description, build != nil)
	return Preset{c, func(options Options) (func(*rand.Rand) (Task, error), error) {
		o, err := decodeOptions[O](c.Options, options)
		return func(r *rand.Rand) (Task, error) { return build(r, o) }, errors.Join(c.err, err)
	}}
}

// Build returns the preset's task, not yet validated.
// For the commands.
func (p Preset) Build(r *rand.Rand, options Options) (Task, error) {
	build, err := p.bind(options)
	if err != nil {
		return Task{}, err
	}
	return build(r)
}

// Definition samples tasks as chains of requests. Make one with [NewDefinition].
type Definition struct {
	Component
	Requests []Request
	// bind decodes the options, and returns the function that starts a task with them.
	bind func(Options) (func(*rand.Rand) (Env, State, error), error)
}

// NewDefinition makes a definition whose options are the fields of the struct O. start runs for each task.
// A State with nil Attributes starts from the Env's.
func NewDefinition[O any](name, description string, start func(*rand.Rand, O) (Env, State, error), requests ...Request) Definition {
	c := newComponent[O](name, description, start != nil)
	if len(requests) == 0 && c.err == nil {
		c.err = errors.New("it has no requests")
	}
	for i := 0; i < len(requests) && c.err == nil; i++ {
		c.err = requests[i].check()
	}
	return Definition{c, requests, func(options Options) (func(*rand.Rand) (Env, State, error), error) {
		o, err := decodeOptions[O](c.Options, options)
		return func(r *rand.Rand) (Env, State, error) {
			env, state, err := start(r, o)
			if state.Attributes == nil {
				state.Attributes = env.Attributes
			}
			// Requests change the state, and start may have returned one that it keeps.
			state.Attributes = state.Attributes.Clone()
			state.values = slices.Clone(state.values)
			return env, state, err
		}, errors.Join(c.err, err)
	}}
}

// Starter reads the options once, and returns the function that starts each task.
// For the commands.
func (d Definition) Starter(options Options) (func(*rand.Rand) (Env, State, error), error) {
	return d.bind(options)
}
