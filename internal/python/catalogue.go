package python

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/scenario"
)

// Manifest is what a provider says that it has. Reading it imports none of its components.
type Manifest struct {
	ID      string   `json:"id"`
	Package string   `json:"package"`
	Paths   []string `json:"paths"` // of its code
	// Each entry is a name, and the module or class that it stands for.
	Presets      [][2]string `json:"presets"`
	Definitions  [][2]string `json:"definitions"`
	Skills       [][2]string `json:"skills"`
	Environments [][2]string `json:"environments"`
	Failure      *failure    `json:"error"`
}

// Err returns why the provider cannot be used, or nil.
func (m *Manifest) Err() error {
	if m.Failure == nil {
		return nil
	}
	return fmt.Errorf("provider %q of the package %s cannot be imported: %w", m.ID, m.Package, m.Failure.err())
}

// catalogue is the providers as their files were at one time, and the worker that runs that code.
type catalogue struct {
	manifests func() ([]Manifest, error)
	client    func() (*client, error)

	mu           sync.Mutex
	open         []*client
	descriptions map[string]*description // by component and options
	vocabularies map[string]vocabulary   // by path
	outlines     map[sceneKey]*outline
}

func newCatalogue(py *Interpreter) *catalogue {
	c := &catalogue{descriptions: map[string]*description{}, vocabularies: map[string]vocabulary{}, outlines: map[sceneKey]*outline{}}
	connect := func(simulates bool) (*client, error) {
		s, err := py.started()
		if err != nil {
			return nil, err
		}
		made := &client{ctx: py.ctx, address: s.Address, notices: py.notices, simulates: simulates}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.open = append(c.open, made)
		return made, nil
	}
	c.client = sync.OnceValues(func() (*client, error) { return connect(true) })
	c.manifests = sync.OnceValues(func() ([]Manifest, error) {
		light, err := connect(false)
		if err != nil {
			return nil, err
		}
		defer light.close()
		return ask[[]Manifest](light, request{op: "manifests", quiet: true})
	})
	return c
}

func (c *catalogue) close() {
	c.mu.Lock()
	open := c.open
	c.mu.Unlock()
	for _, each := range open {
		each.close()
	}
}

// Manifests returns every installed provider, broken ones too, sorted by id.
func (py *Interpreter) Manifests() ([]Manifest, error) { return py.providers.Load().manifests() }

// Manifest returns the provider with this id.
func (py *Interpreter) Manifest(id string) (*Manifest, error) {
	all, err := py.Manifests()
	if err != nil {
		return nil, err
	}
	var ids []string
	for i := range all {
		if all[i].ID == id {
			return &all[i], all[i].Err()
		}
		ids = append(ids, all[i].ID)
	}
	return nil, unknownError(suggest.Unknown("Python scenario", id, slices.Compact(ids)))
}

type unknownError string

func (e unknownError) Error() string { return string(e) }
func (unknownError) Unwrap() error   { return scenario.ErrUnknown }

// ErrSkills refuses a Python provider's skills.
var ErrSkills = errors.New("a Python provider's skills are not supported")

// Provider imports all of a provider's components. One that cannot be imported gives its error when it is built.
func (py *Interpreter) Provider(id string) (scenario.Provider, error) {
	m, err := py.Manifest(id)
	if err != nil {
		return scenario.Provider{}, err
	}
	c := py.providers.Load()
	p := scenario.Provider{ID: id}
	for _, entry := range slices.Concat(m.Presets, m.Definitions) {
		d, err := c.describe(id+"."+entry[0], nil)
		if err != nil && !blame.IsFailure(err) {
			return p, err
		}
		if err != nil {
			d = &description{failure: err}
		}
		c.add(&p, m, entry[0], d)
	}
	return p, nil
}

// Component returns a provider that holds only the component ID.Name, which is all that it imports.
// A definition's requests may depend on its options.
func (py *Interpreter) Component(name string, options scenario.Options) (scenario.Provider, error) {
	id, short, _ := strings.Cut(name, ".")
	m, err := py.Manifest(id)
	if err != nil {
		return scenario.Provider{}, err
	}
	if slices.Contains(names(m.Skills), short) {
		return scenario.Provider{}, fmt.Errorf("%s is a skill, and %w", name, ErrSkills)
	}
	if known := m.Components(); !slices.Contains(known, short) {
		return scenario.Provider{}, unknownError(id + ": " + suggest.Unknown("preset or definition", short, known))
	}
	c := py.providers.Load()
	d, err := c.describe(name, options)
	if blame.IsFailure(err) {
		err = fmt.Errorf("%s cannot be loaded: %w", name, err)
	}
	p := scenario.Provider{ID: id}
	if err == nil {
		c.add(&p, m, short, d)
	}
	return p, err
}

// Components returns the names of the presets, and then of the definitions.
func (m *Manifest) Components() []string { return names(slices.Concat(m.Presets, m.Definitions)) }

func names(entries [][2]string) []string {
	var all []string
	for _, entry := range entries {
		all = append(all, entry[0])
	}
	return all
}
