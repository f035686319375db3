package skill

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// Memory is a [Store] of skills held as values. The zero value is empty and ready to use.
type Memory struct {
	// NoListing and NoDiscovery make List and Discover return [errors.ErrUnsupported],
	// as a backend that cannot enumerate would. Set them before use.
	NoListing, NoDiscovery bool

	mu     sync.RWMutex
	skills map[string]Skill
}

// Add stores copies of the skills, replacing any of the same name. If one is not valid, it stores none.
func (m *Memory) Add(skills ...Skill) error {
	added := make(map[string]Skill, len(skills))
	for _, s := range skills {
		if err := s.check(s.Name); err != nil {
			return err
		}
		own := Skill{Frontmatter: s.clone(), Body: s.Body, Resources: map[Kind]map[string][]byte{}}
		for kind, files := range s.Resources {
			own.Resources[kind] = make(map[string][]byte, len(files))
			for name, data := range files {
				if !isResource(kind, name) {
					return fmt.Errorf("skill %q: %q in %q is not a file inside references, scripts or assets", s.Name, name, kind)
				}
				own.Resources[kind][name] = bytes.Clone(data)
			}
		}
		added[s.Name] = own
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.Copy(ensure(&m.skills), added)
	return nil
}

// Metadata implements [Store].
func (m *Memory) Metadata(_ context.Context, skill string) (Frontmatter, error) {
	s, err := m.get(skill)
	return s.clone(), err
}

// Body implements [Store].
func (m *Memory) Body(_ context.Context, skill string) (string, error) {
	s, err := m.get(skill)
	return s.Body, err
}

// Resource implements [Store].
func (m *Memory) Resource(_ context.Context, skill string, kind Kind, name string) ([]byte, error) {
	s, err := m.get(skill)
	if err != nil {
		return nil, err
	}
	data, ok := s.Resources[kind][name]
	if !ok {
		return nil, &ResourceNotFoundError{skill, kind, name}
	}
	return bytes.Clone(data), nil
}

// List implements [Store].
func (m *Memory) List(_ context.Context, skill string) (map[Kind][]string, error) {
	if m.NoListing {
		return nil, fmt.Errorf("list resources: %w", errors.ErrUnsupported)
	}
	s, err := m.get(skill)
	if err != nil {
		return nil, err
	}
	names := map[Kind][]string{}
	for _, kind := range kinds {
		names[kind] = slices.AppendSeq([]string{}, maps.Keys(s.Resources[kind]))
		slices.Sort(names[kind])
	}
	return names, nil
}

// Discover implements [Store].
func (m *Memory) Discover(context.Context) ([]string, error) {
	if m.NoDiscovery {
		return nil, fmt.Errorf("discover skills: %w", errors.ErrUnsupported)
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Sorted(maps.Keys(m.skills)), nil
}

func (m *Memory) get(skill string) (Skill, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s, ok := m.skills[skill]
	if !ok {
		return Skill{}, &NotFoundError{skill}
	}
	return s, nil
}

// ensure makes the map if it is nil, and returns it.
func ensure[V any](m *map[string]V) map[string]V {
	if *m == nil {
		*m = map[string]V{}
	}
	return *m
}
