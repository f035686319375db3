package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/suggest"
)

// Provider is one scenario: the components that commands address as ID.Name.
type Provider struct {
	ID          string
	Description string
	Presets     []Preset
	Definitions []Definition
	Skills      []Skill
}

// ErrUnknown is wrapped by the error for a provider or component that does not exist.
// For the commands.
var ErrUnknown = errors.New("not found")

type unknownError string

func (e unknownError) Error() string { return string(e) }
func (unknownError) Unwrap() error   { return ErrUnknown }

func usableName(name string) bool {
	return name != "" && !strings.HasPrefix(name, "-") && !strings.ContainsAny(name, ". \t\r\n/\\")
}

// Validate returns every mistake in the provider's id and components, including those that their constructors kept.
func (p Provider) Validate() error {
	var problems []error
	if !usableName(p.ID) {
		problems = append(problems, errors.New("its ID must not be empty, or hold a dot, a slash or a space"))
	}
	var seen []string
	// note records the mistake in one component, if it has one. made says whether a constructor made it.
	note := func(name string, made bool, err error) {
		switch {
		case !made:
			err = errors.New("it was not made by its constructor")
		case !usableName(name) || slices.Contains(seen, name):
			err = errors.New("its name is empty or repeated, or holds a dot, a slash or a space")
		}
		seen = append(seen, name)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s.%s: %w", p.ID, name, err))
		}
	}
	for _, c := range p.Presets {
		note(c.Name, c.bind != nil, c.err)
	}
	for _, c := range p.Definitions {
		note(c.Name, c.bind != nil, c.err)
	}
	for _, s := range p.Skills {
		note(s.Name, s.bind != nil, s.err)
	}
	return errors.Join(problems...)
}

// Components returns the name, description and options of each preset, and then of each definition.
// For the commands.
func (p Provider) Components() []Component {
	var all []Component
	for _, c := range p.Presets {
		all = append(all, c.Component)
	}
	for _, c := range p.Definitions {
		all = append(all, c.Component)
	}
	return all
}

// Find returns the preset or else the definition with this name; the other is nil.
// For the commands.
func (p Provider) Find(name string) (*Preset, *Definition, error) {
	for i := range p.Presets {
		if p.Presets[i].Name == name {
			return &p.Presets[i], nil, nil
		}
	}
	for i := range p.Definitions {
		if p.Definitions[i].Name == name {
			return nil, &p.Definitions[i], nil
		}
	}
	known := namesOf(p.Components(), func(c Component) string { return c.Name })
	return nil, nil, unknownError(p.ID + ": " + suggest.Unknown("preset or definition", name, known))
}

// Registration is a provider as the registry has it.
// For the commands.
type Registration struct {
	Provider
	Err error // why it cannot be used
	origin
}

// Package returns the import path of the package that registered it.
func (r Registration) Package() string { return source.PackageOf(r.place) }

var registry struct {
	sync.Mutex
	all []Registration
}

// Register makes a provider known to the commands. Call it from an init function.
// A broken provider, or the second with an ID, is kept with its error and disturbs no other.
func Register(p Provider) {
	registry.Lock()
	defer registry.Unlock()
	r := Registration{p, p.Validate(), origin{source.Here()}}
	if i := slices.IndexFunc(registry.all, func(o Registration) bool { return o.ID == p.ID }); i >= 0 {
		r.Err = fmt.Errorf("%s registers it again, after %s", r.Package(), registry.all[i].Package())
	}
	if r.Err != nil {
		r.Err = fmt.Errorf("provider %q is broken: %w", p.ID, r.Err)
	}
	registry.all = append(registry.all, r)
}

// Registered returns every registration, broken ones too, sorted by ID.
// For the commands.
func Registered() []Registration {
	registry.Lock()
	defer registry.Unlock()
	return slices.SortedStableFunc(slices.Values(registry.all), func(a, b Registration) int { return strings.Compare(a.ID, b.ID) })
}

// Lookup returns the registered provider with this ID.
// For the commands.
func Lookup(id string) (Provider, error) {
	all := Registered()
	for _, r := range all {
		if r.ID == id {
			return r.Provider, r.Err
		}
	}
	return Provider{}, unknownError(suggest.Unknown("scenario", id, slices.Compact(namesOf(all, func(r Registration) string { return r.ID }))))
}
