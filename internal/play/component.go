package play

import (
	"fmt"
	"strings"

	"github.com/scenarios/scenarios/scenario"
)

// Component is a preset or a definition, with its provider. One of the two is nil.
type Component struct {
	Provider   scenario.Provider
	Preset     *scenario.Preset
	Definition *scenario.Definition
}

// Find returns the registered component that ID.Name means.
func Find(name string) (Component, error) {
	id, _, _ := strings.Cut(name, ".")
	provider, err := scenario.Lookup(id)
	if err != nil {
		return Component{}, err
	}
	return FindIn(provider, name)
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
