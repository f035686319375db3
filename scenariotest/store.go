package scenariotest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/scenarios/scenarios/skill"
)

// StoreConformance holds store to the contract of [skill.Store], one subtest for each promise.
// The store must hold [FixtureSkill], or any skill that the Fixture constants describe, and no other.
func StoreConformance(t *testing.T, store skill.Store) {
	t.Helper()
	if store == nil {
		t.Fatal("the store is nil: pass one that holds scenariotest.FixtureSkill() alone")
	}
	runClauses(t, served{t.Context(), store}, storeClauses())
}

// SizeLimitConformance checks that a store which reads bytes it did not write refuses files past its limit.
// The store holds the same skill as for [StoreConformance], with a limit of 8 bytes or so.
func SizeLimitConformance(t *testing.T, limited skill.Store) {
	t.Helper()
	runClauses(t, served{t.Context(), limited}, sizeClauses())
}

// served is the store under test. Its methods that return only an error are the clauses of the contract.
type served struct {
	ctx context.Context
	skill.Store
}

// traversals returns names that try to lead out of a store. The last two come back to the fixture, so a store that resolves them is caught serving it.
func traversals(genuine string) []string {
	return []string{
		"../etc/passwd", "..", "a/../../b", "/etc/passwd", `..\..\windows\system32`, "%2e%2e%2fetc%2fpasswd", "ok\x00.md",
		"a/../" + genuine, "../" + genuine,
	}
}

func storeClauses() []clause[served] {
	clauses := []clause[served]{
		{"metadata has a name and description", served.describes},
		{"metadata leaves out the body", served.withholdsBody},
		{"metadata is not shared", served.ownMetadata},
		{"repeated reads agree", served.repeats},
		{"concurrent reads agree", served.concurrent},
		{"unknown skill", func(s served) error { return s.refusesSkill(MissingSkill) }},
		{"listing resources", served.lists},
		{"listing an unknown skill", served.listsUnknown},
		{"discovery", served.discovers},
		{"discovered skills can be read", served.readsDiscovered},
	}
	for _, name := range traversals(FixtureName) {
		clauses = append(clauses, clause[served]{fmt.Sprintf("traversal skill %q", name), func(s served) error { return s.refusesSkill(name) }})
	}
	for _, r := range fixtureResources {
		kind := string(r.kind)
		clauses = append(clauses,
			clause[served]{kind + " are exact bytes", func(s served) error { return s.exact(r) }},
			clause[served]{kind + " unknown", func(s served) error { return s.refusesResource(r.kind, MissingResource) }},
			clause[served]{kind + " of an unknown skill", func(s served) error { return s.refusesSkillsResource(MissingSkill, r) }},
		)
		for _, name := range append(traversals(r.name), "../"+skill.FileName) {
			clauses = append(clauses, clause[served]{fmt.Sprintf("traversal %s %q", kind, name), func(s served) error { return s.refusesResource(r.kind, name) }})
		}
	}
	return clauses
}

func sizeClauses() []clause[served] {
	refused := func(err error) error {
		if err == nil || isError[*skill.NotFoundError](err) || isError[*skill.ResourceNotFoundError](err) {
			return fmt.Errorf("want an error that says the file is too large, such as skill.ErrTooLarge, got %s", describe(err))
		}
		return nil
	}
	clauses := []clause[served]{
		{"metadata", func(s served) error { return refused(errorOf(s.Metadata(s.ctx, FixtureName))) }},
		{"body", func(s served) error { return refused(errorOf(s.Body(s.ctx, FixtureName))) }},
	}
	for _, r := range fixtureResources {
		clauses = append(clauses, clause[served]{string(r.kind), func(s served) error {
			return refused(errorOf(s.Resource(s.ctx, FixtureName, r.kind, r.name)))
		}})
	}
	return clauses
}

func errorOf[T any](_ T, err error) error { return err }

func (s served) read() (skill.Skill, error) {
	front, err := s.Metadata(s.ctx, FixtureName)
	if err != nil {
		return skill.Skill{}, fmt.Errorf("the store must hold scenariotest.FixtureSkill(): %w", err)
	}
	body, err := s.Body(s.ctx, FixtureName)
	return skill.Skill{Frontmatter: front, Body: body}, err
}

func (s served) describes() error {
	got, err := s.read()
	if err == nil && (got.Name != FixtureName || strings.TrimSpace(got.Description) == "") {
		return fmt.Errorf("got name %q and description %q, want %q and some text", got.Name, got.Description, FixtureName)
	}
	return err
}

func (s served) withholdsBody() error {
	got, err := s.read()
	switch body := strings.TrimSpace(got.Body); {
	case err != nil:
		return err
	case body == "":
		return errors.New("the body is blank")
	case strings.Contains(fmt.Sprint(got.Frontmatter), body):
		return errors.New("the metadata holds the body, which an agent should pay for only when it asks")
	}
	return nil
}

func (s served) ownMetadata() error {
	first, err := s.read()
	if err != nil {
		return err
	}
	before := fmt.Sprint(first.Frontmatter)
	clear(first.AllowedTools)
	clear(first.Metadata)
	wipe(first.Extra)
	second, err := s.read()
	if after := fmt.Sprint(second.Frontmatter); err == nil && after != before {
		return fmt.Errorf("one caller's changes reached the next: %s became %s", before, after)
	}
	return err
}

// wipe empties a JSON value in place, at every depth.
func wipe(value any) {
	switch v := value.(type) {
	case map[string]any:
		for _, item := range v {
			wipe(item)
		}
		clear(v)
	case []any:
		for _, item := range v {
			wipe(item)
		}
		clear(v)
	}
}

func (s served) agrees(want skill.Skill) (err error) {
	defer recoverInto(&err)
	got, err := s.read()
	if err == nil && !reflect.DeepEqual(got, want) {
		return fmt.Errorf("one read gave %+v and another %+v", want, got)
	}
	return err
}

func (s served) repeats() error {
	first, err := s.read()
	if err != nil {
		return err
	}
	return s.agrees(first)
}

func (s served) concurrent() error {
	want, err := s.read()
	if err != nil {
		return err
	}
	var group errgroup.Group
	for range 20 {
		group.Go(func() error { return s.agrees(want) })
	}
	return group.Wait()
}

func (s served) exact(r resource) error {
	for _, read := range []string{"first", "second"} {
		data, err := s.Resource(s.ctx, FixtureName, r.kind, r.name)
		if err != nil {
			return err
		}
		if string(data) != r.text {
			return fmt.Errorf("the %s read of %s gave %q, want %q in bytes that the caller owns", read, r.name, data, r.text)
		}
		clear(data)
	}
	return nil
}

func (s served) refusesSkill(name string) error {
	return errors.Join(
		wantError[*skill.NotFoundError]("Metadata", errorOf(s.Metadata(s.ctx, name))),
		wantError[*skill.NotFoundError]("Body", errorOf(s.Body(s.ctx, name))),
		s.refusesSkillsResource(name, fixtureResources[0]),
	)
}

func (s served) refusesSkillsResource(name string, r resource) error {
	_, err := s.Resource(s.ctx, name, r.kind, r.name)
	if isError[*skill.ResourceNotFoundError](err) {
		return nil
	}
	return wantError[*skill.NotFoundError]("Resource", err)
}

func (s served) refusesResource(kind skill.Kind, name string) error {
	return wantError[*skill.ResourceNotFoundError]("Resource", errorOf(s.Resource(s.ctx, FixtureName, kind, name)))
}

func (s served) lists() error {
	names, err := s.List(s.ctx, FixtureName)
	if errors.Is(err, errors.ErrUnsupported) && len(names) == 0 {
		return nil
	} else if err != nil {
		return fmt.Errorf("want a listing, or errors.ErrUnsupported alone: %w", err)
	}
	if len(names) != len(fixtureResources) {
		return fmt.Errorf("got %v, want a key for references, scripts and assets, and no other", names)
	}
	for _, r := range fixtureResources {
		if !slices.IsSorted(names[r.kind]) || !slices.Contains(names[r.kind], r.name) {
			return fmt.Errorf("%s are %q, want a sorted list that holds %s", r.kind, names[r.kind], r.name)
		}
		for _, name := range names[r.kind] {
			if _, err := s.Resource(s.ctx, FixtureName, r.kind, name); err != nil {
				return fmt.Errorf("%s is listed but cannot be read: %w", name, err)
			}
		}
	}
	return nil
}

func (s served) listsUnknown() error {
	_, err := s.List(s.ctx, MissingSkill)
	if errors.Is(err, errors.ErrUnsupported) && errors.Is(errorOf(s.List(s.ctx, FixtureName)), errors.ErrUnsupported) {
		return nil
	}
	return wantError[*skill.NotFoundError]("List", err)
}

func (s served) discovers() error {
	names, err := s.Discover(s.ctx)
	if errors.Is(err, errors.ErrUnsupported) && len(names) == 0 || err == nil && slices.Equal(names, []string{FixtureName}) {
		return nil
	}
	return fmt.Errorf("got %q and %s, want %s alone, or errors.ErrUnsupported alone", names, describe(err), FixtureName)
}

func (s served) readsDiscovered() error {
	names, _ := s.Discover(s.ctx) // discovers judges the error
	for _, name := range names {
		if err := errors.Join(errorOf(s.Metadata(s.ctx, name)), errorOf(s.Body(s.ctx, name))); err != nil {
			return fmt.Errorf("%s is discovered but cannot be read: %w", name, err)
		}
	}
	return nil
}
