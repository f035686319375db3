package play

import (
	"errors"
	"fmt"

	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/scenario"
)

// Listed is a provider's id, and the names of its presets and definitions.
type Listed struct {
	ID         string
	Components []string // without the id
	Err        error    // why it cannot be used
}

// List returns every provider, broken ones too, sorted by id: the compiled ones, or with --python those of the interpreter.
// It imports no Python component, so it is quick.
func List() ([]Listed, error) {
	var all []Listed
	py := python.InUse()
	if py == nil {
		for _, r := range scenario.Registered() {
			listed := Listed{ID: r.ID, Err: r.Err}
			for _, c := range r.Components() {
				listed.Components = append(listed.Components, c.Name)
			}
			all = append(all, listed)
		}
		return all, nil
	}
	manifests, err := py.Manifests()
	for i := range manifests {
		m := &manifests[i]
		all = append(all, Listed{m.ID, m.Components(), m.Err()})
	}
	return all, err
}

// Lookup returns the provider with this id: a compiled one, or with --python one of the interpreter's.
func Lookup(id string) (scenario.Provider, error) {
	if py := python.InUse(); py != nil {
		return py.Provider(id)
	}
	return scenario.Lookup(id)
}

// Compiled refuses a command or a flag that works only on providers written in Go, if those are not the ones in use.
func Compiled(what string) error {
	if python.InUse() == nil {
		return nil
	}
	return fmt.Errorf("%s is not supported for Python providers: run it without --python or %s", what, python.Variable)
}

// checkWorld refuses a Case that is for the other kind of provider than the one in use.
func (c Case) checkWorld() error {
	switch inUse := python.InUse() != nil; {
	case c.Python && !inUse:
		return fmt.Errorf("%s is a Python provider's: name the interpreter that has it with --python PATH or %s", c.Component, python.Variable)
	case !c.Python && inUse:
		return fmt.Errorf("this case is of the compiled %s, and not of a Python provider: run it without --python or %s", c.Component, python.Variable)
	case c.Physics && !c.Python:
		return errors.New("--physics plays a Python provider on PhysX, so it needs --python")
	case c.Skills && c.Python:
		return fmt.Errorf("--skills cannot be used: %w", python.ErrSkills)
	}
	return nil
}
