package python

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/scenario"
)

// description is a component's class, as the bridge's components.py describes it.
type description struct {
	Doc         string      `json:"doc"`
	Options     []parameter `json:"options"`
	TakesOthers bool        `json:"takes_others"` // its constructor has **kwargs
	Requests    []named     `json:"requests"`
	place
	failure error // why it cannot be imported
}

// named is a class or an object, and where its code is.
type named struct {
	Name string `json:"name"`
	place
}

// parameter is an option of a component, or an argument of a tool.
type parameter struct {
	Name     string   `json:"name"`
	Doc      string   `json:"doc"`
	Type     string   `json:"type"`
	Optional bool     `json:"optional"`
	Default  string   `json:"default"`
	Enum     []string `json:"enum"`
}

// describe imports a component, and checks the options for it. An error in the author's code is blamed on the scenario.
func (c *catalogue) describe(name string, options scenario.Options) (*description, error) {
	key := fmt.Sprint(name, options)
	c.mu.Lock()
	d := c.descriptions[key]
	c.mu.Unlock()
	if d != nil {
		return d, d.failure
	}
	if len(options) > 0 {
		plain, err := c.describe(name, nil)
		if err == nil {
			err = plain.checkNames(options)
		}
		if err != nil {
			return nil, err
		}
	}
	worker, err := c.client()
	if err != nil {
		return nil, err
	}
	d, err = ask[*description](worker, request{op: "describe", arguments: arguments{"component": name, "options_given": options}, quiet: true})
	if errors.As(err, new(*source.Panic)) {
		d = &description{failure: blame.Failed(err)}
	} else if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.descriptions[key] = d
	return d, d.failure
}

func (d *description) checkNames(options scenario.Options) error {
	var known []string
	for _, option := range d.Options {
		known = append(known, option.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if !d.TakesOthers && !slices.Contains(known, name) {
			return fmt.Errorf("%w: %s", scenario.ErrOption, suggest.Unknown("name", name, known))
		}
	}
	return nil
}

// add gives a provider one of its manifest's components.
func (c *catalogue) add(p *scenario.Provider, m *Manifest, short string, d *description) {
	name := m.ID + "." + short
	var info *scenario.Component
	if slices.Contains(names(m.Presets), short) {
		build := func(r *rand.Rand, options scenario.Options) (scenario.Task, error) {
			return c.build(name, options, r.Uint32())
		}
		p.Presets = append(p.Presets, scenario.NewPreset(short, d.Doc, build))
		info = &p.Presets[len(p.Presets)-1].Component
	} else {
		p.Definitions = append(p.Definitions, c.definition(name, short, d))
		info = &p.Definitions[len(p.Definitions)-1].Component
	}
	source.Attach(info, d.place)
	for _, o := range d.Options {
		info.Options = append(info.Options, scenario.Param{Name: o.Name, Doc: o.Doc, Type: o.Type, Default: o.Default, Optional: o.Optional, Enum: o.Enum})
	}
}

// construct runs the operation that makes an instance of a component.
func construct[T any](c *catalogue, op, name string, options scenario.Options, seed uint32) (*object, T, error) {
	var none T
	if _, err := c.describe(name, options); err != nil {
		return nil, none, err
	}
	worker, err := c.client()
	if err != nil {
		return nil, none, err
	}
	return create[T](worker, request{op: op, arguments: arguments{"component": name, "options_given": options, "seed": seed}})
}

// build returns a preset's task.
func (c *catalogue) build(name string, options scenario.Options, seed uint32) (scenario.Task, error) {
	type result struct {
		Setting *setting `json:"setting"`
		Stages  []*Stage `json:"stages"`
	}
	built, got, err := construct[result](c, "build", name, options, seed)
	if err != nil {
		return scenario.Task{}, err
	}
	if len(got.Stages) == 0 {
		return scenario.Task{}, errors.New("it has no stages")
	}
	return scenario.Task{Env: c.env(got.Setting), Stages: got.Setting.stages(got.Stages, built, 0)}, nil
}
