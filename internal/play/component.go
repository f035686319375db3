package play

import (
	"fmt"
	"strings"

	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/scenario"
)

// Component is a preset or a definition, with its provider. One of the two is nil.
type Component struct {
	Provider   scenario.Provider
	Preset     *scenario.Preset
	Definition *scenario.Definition
}

// Find returns the registered component that ID.Name means.
func Find(name string) (Component, error) { return FindFor(name, nil) }

// FindFor is Find for a run with these options, on which a Python definition's requests may depend.
func FindFor(name string, options scenario.Options) (Component, error) {
	id, _, dotted := strings.Cut(name, ".")
	var provider scenario.Provider
	var err error
	switch py := python.InUse(); {
	case py == nil:
		provider, err = scenario.Lookup(id)
	case dotted:
		provider, err = py.Component(name, options)
	default:
		err = notAComponent(py, id)
	}
	if err != nil {
		return Component{}, err
	}
	return FindIn(provider, name)
}

// notAComponent is the error for the id of a Python scenario where a component is wanted. It imports none of them.
func notAComponent(py *python.Interpreter, id string) error {
	m, err := py.Manifest(id)
	if err != nil {
		return err
	}
	if len(m.Components()) == 0 {
		return fmt.Errorf("%s is a scenario with no presets or definitions", id)
	}
	return fmt.Errorf("%s is a scenario: name one of %s.%s", id, id, strings.Join(m.Components(), ", "+id+"."))
}

// FindIn is Find in one provider, registered or not.
func FindIn(provider scenario.Provider, name string) (Component, error) {
	_, short, dotted := strings.Cut(name, ".")
	if !dotted {
		var names []string
		for _, c := range Components(provider) {
			names = append(names, c.Name())
		}
		return Component{}, fmt.Errorf("%s is a scenario: name one of %s", name, strings.Join(names, ", "))
	}
	preset, definition, err := provider.Find(short)
	return Component{provider, preset, definition}, err
}

// Components returns a provider's presets, and then its definitions.
func Components(provider scenario.Provider) []Component {
	var all []Component
	for i := range provider.Presets {
		all = append(all, Component{Provider: provider, Preset: &provider.Presets[i]})
	}
	for i := range provider.Definitions {
		all = append(all, Component{Provider: provider, Definition: &provider.Definitions[i]})
	}
	return all
}

// Info returns the component's name, description, options and source.
func (c Component) Info() scenario.Component {
	if c.Preset != nil {
		return c.Preset.Component
	}
	return c.Definition.Component
}

// Name returns ID.Name.
func (c Component) Name() string { return c.Provider.ID + "." + c.Info().Name }
