package describe

import (
	"strings"

	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/scenario"
)

// Scenario returns the manifest of the provider with this id. A Python one has each component's class in place of a description, as in MAGMA.
func Scenario(id string) (Manifest, error) {
	py := python.InUse()
	if py == nil {
		provider, err := scenario.Lookup(id)
		if err != nil {
			return Manifest{}, err
		}
		return ManifestOf(provider), nil
	}
	m, err := py.Manifest(id)
	if err != nil {
		return Manifest{}, err
	}
	return Manifest{id, mapOf(m.Definitions), mapOf(m.Presets), mapOf(m.Skills), mapOf(m.Environments), 1}, nil
}

func mapOf(entries [][2]string) map[string]string {
	pairs := map[string]string{}
	for _, entry := range entries {
		pairs[entry[0]] = entry[1]
	}
	return pairs
}

// Named describes the preset, definition or skill ID.Name.
func Named(name string, options scenario.Options) (*Page, error) {
	id, short, _ := strings.Cut(name, ".")
	var provider scenario.Provider
	var err error
	if py := python.InUse(); py != nil {
		provider, err = py.Component(name, options)
	} else {
		provider, err = scenario.Lookup(id)
	}
	if err != nil {
		return nil, err
	}
	return Component(provider, short, options)
}
