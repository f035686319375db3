package skill

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// Catalogue is a [Store] over several others. The first store added with a name owns it:
// all parts of that skill come from there. The zero value is empty and ready to use.
type Catalogue struct {
	mu     sync.RWMutex
	owners map[string]Store
}

// Add takes in the named skills of store, or with no names all that it discovers.
// If any of them cannot be read or is not valid, Add reports each one and takes in none.
func (c *Catalogue) Add(ctx context.Context, store Store, names ...string) error {
	if len(names) == 0 {
		var err error
		names, err = store.Discover(ctx)
		if errors.Is(err, errors.ErrUnsupported) {
			return fmt.Errorf("name the skills to add from this store: %w", err)
		} else if err != nil {
			return err
		}
	}
	var failures []error
	for _, name := range names {
		failures = append(failures, checkServed(ctx, store, name))
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, name := range names {
		if c.owners[name] == nil {
			ensure(&c.owners)[name] = store
		}
	}
	return nil
}

func checkServed(ctx context.Context, store Store, name string) error {
	front, err := store.Metadata(ctx, name)
	if err != nil {
		return err
	}
	if _, err := store.Body(ctx, name); err != nil {
		return err
	}
	return front.check(name)
}

// Metadata implements [Store].
func (c *Catalogue) Metadata(ctx context.Context, skill string) (Frontmatter, error) {
	return c.owner(skill).Metadata(ctx, skill)
}

// Body implements [Store].
func (c *Catalogue) Body(ctx context.Context, skill string) (string, error) {
	return c.owner(skill).Body(ctx, skill)
}

// Resource implements [Store].
func (c *Catalogue) Resource(ctx context.Context, skill string, kind Kind, name string) ([]byte, error) {
	return c.owner(skill).Resource(ctx, skill, kind, name)
}

// List implements [Store]. It is supported for a skill whose owner supports it.
func (c *Catalogue) List(ctx context.Context, skill string) (map[Kind][]string, error) {
	return c.owner(skill).List(ctx, skill)
}

// Discover implements [Store].
func (c *Catalogue) Discover(context.Context) ([]string, error) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.Sorted(maps.Keys(c.owners)), nil
}

// owner returns an empty store for an unknown skill, which then gives the not-found error.
func (c *Catalogue) owner(skill string) Store {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if store := c.owners[skill]; store != nil {
		return store
	}
	return &Memory{}
}
