package scenariotest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scenarios/scenarios/skill"
)

// faultyStore lets a test spoil each answer of a sound store.
type faultyStore struct {
	skill.Store
	metadata func(skill.Frontmatter, error) (skill.Frontmatter, error)
	body     func(string, error) (string, error)
	resource func([]byte, error) ([]byte, error)
	list     func(listing, error) (listing, error)
	discover func([]string, error) ([]string, error)
}

type listing = map[skill.Kind][]string

func spoil[T any](f func(T, error) (T, error)) func(T, error) (T, error) {
	if f == nil {
		return func(v T, err error) (T, error) { return v, err }
	}
	return f
}

func (f faultyStore) Metadata(ctx context.Context, name string) (skill.Frontmatter, error) {
	return spoil(f.metadata)(f.Store.Metadata(ctx, name))
}

func (f faultyStore) Body(ctx context.Context, name string) (string, error) {
	return spoil(f.body)(f.Store.Body(ctx, name))
}

func (f faultyStore) Resource(ctx context.Context, name string, kind skill.Kind, file string) ([]byte, error) {
	return spoil(f.resource)(f.Store.Resource(ctx, name, kind, file))
}

func (f faultyStore) List(ctx context.Context, name string) (listing, error) {
	return spoil(f.list)(f.Store.List(ctx, name))
}

func (f faultyStore) Discover(ctx context.Context) ([]string, error) {
	return spoil(f.discover)(f.Store.Discover(ctx))
}

func untyped[T any](v T, err error) (T, error) {
	if err != nil {
		err = errors.New(err.Error())
	}
	return v, err
}

func always[T any](v T, err error) func(T, error) (T, error) {
	return func(T, error) (T, error) { return v, err }
}

// edited spoils only the answers that succeed.
func edited[T any](edit func(*T)) func(T, error) (T, error) {
	return func(v T, err error) (T, error) {
		if err == nil {
			edit(&v)
		}
		return v, err
	}
}

// proveClauses checks that the clauses whose names hold one of the words fail, and returns those names.
func proveClauses[T any](t *testing.T, fault string, subject T, clauses []clause[T], words ...string) (proved []string) {
	t.Helper()
	for _, c := range clauses {
		if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(c.name, word) }) {
			continue
		}
		if proved = append(proved, c.name); c.run(subject) == nil {
			t.Errorf("%s: the check %q passed", fault, c.name)
		}
	}
	if len(proved) == 0 {
		t.Errorf("%s: no check is named %q", fault, words)
	}
	return proved
}

func wantAllProved[T any](t *testing.T, clauses []clause[T], proved []string) {
	t.Helper()
	for _, c := range clauses {
		if !slices.Contains(proved, c.name) {
			t.Errorf("nothing broken proves the check %q", c.name)
		}
	}
}

func TestEveryStoreCheckCatchesABrokenStore(t *testing.T) {
	type front = skill.Frontmatter
	var reads, busy atomic.Int32
	shared, sharedBytes := FixtureSkill(), []byte(FixtureScriptText)
	var proved []string
	for _, c := range []struct {
		fault  string
		store  faultyStore
		checks []string
	}{
		{"wrong name", faultyStore{metadata: edited(func(f *front) { f.Name = "other" })}, []string{"has a name"}},
		{"blank description", faultyStore{metadata: edited(func(f *front) { f.Description = " " })}, []string{"has a name"}},
		{"body in metadata", faultyStore{metadata: edited(func(f *front) { f.Extra["body"] = shared.Body })}, []string{"leaves out"}},
		{"blank body", faultyStore{body: always("\n", nil)}, []string{"leaves out"}},
		{"shared map", faultyStore{metadata: edited(func(f *front) { f.Metadata = shared.Metadata })}, []string{"not shared"}},
		{"shared list", faultyStore{metadata: edited(func(f *front) { f.AllowedTools = shared.AllowedTools })}, []string{"not shared"}},
		{"shallow copy", faultyStore{metadata: edited(func(f *front) { f.Extra["gap"] = shared.Extra["gap"] })}, []string{"not shared"}},
		{"drained stream", faultyStore{body: edited(func(b *string) { *b = (*b)[:len(*b)/int(reads.Add(1))] })}, []string{"repeated"}},
		{"state kept between calls", faultyStore{body: edited(func(b *string) {
			*b = strings.Repeat(*b, int(busy.Add(1)))
			time.Sleep(50 * time.Millisecond)
			busy.Add(-1)
		})}, []string{"concurrent"}},
		{"untyped metadata error", faultyStore{metadata: untyped[front]}, []string{"traversal skill"}},
		{"body of anything", faultyStore{body: always("text", nil)}, []string{"traversal skill"}},
		{"panic", faultyStore{body: func(string, error) (string, error) { panic("oops") }}, []string{"repeated", "traversal skill"}},
		{"untyped resource error", faultyStore{resource: untyped[[]byte]}, []string{"traversal", "s unknown", "of an unknown"}},
		{"CRLF", faultyStore{resource: edited(func(b *[]byte) { *b = []byte(strings.ReplaceAll(string(*b), "\n", "\r\n")) })}, []string{"exact"}},
		{"shared bytes", faultyStore{resource: always(sharedBytes, nil)}, []string{"scripts are exact"}},
		{"no error at all", faultyStore{metadata: always(front{}, nil), resource: always([]byte{}, nil), list: always(listing{}, nil)}, []string{"unknown skill", "listing"}},
		{"listing of another kind", faultyStore{list: edited(func(l *listing) { (*l)["docs"] = nil })}, []string{"listing resources"}},
		{"unsorted listing", faultyStore{list: edited(func(l *listing) { (*l)[skill.Assets] = []string{FixtureAsset, "a"} })}, []string{"listing resources"}},
		{"phantom resource", faultyStore{list: edited(func(l *listing) { (*l)[skill.Assets] = []string{FixtureAsset, "z"} })}, []string{"listing resources"}},
		{"lists, yet unsupported", faultyStore{list: func(l listing, _ error) (listing, error) { return l, errors.ErrUnsupported }}, []string{"listing resources"}},
		{"empty discovery", faultyStore{discover: always([]string{}, nil)}, []string{"discovery"}},
		{"phantom skill", faultyStore{discover: always([]string{FixtureName, "ghost"}, nil)}, []string{"discover"}},
	} {
		c.store.Store = NewStore(t)
		proved = append(proved, proveClauses(t, c.fault, served{t.Context(), c.store}, storeClauses(), c.checks...)...)
	}
	wantAllProved(t, storeClauses(), proved)
}

func TestEverySizeCheckCatchesABrokenStore(t *testing.T) {
	proveClauses(t, "no limit", served{t.Context(), NewStore(t)}, sizeClauses(), "")
	proveClauses(t, "no skill", served{t.Context(), &skill.Memory{}}, sizeClauses(), "")
}

// naiveStore joins paths and follows links.
type naiveStore string

func (n naiveStore) Metadata(_ context.Context, name string) (skill.Frontmatter, error) {
	s, err := skill.Load(filepath.Join(string(n), name))
	if err != nil {
		return s.Frontmatter, &skill.NotFoundError{Skill: name}
	}
	return s.Frontmatter, nil
}

func (n naiveStore) Body(ctx context.Context, name string) (string, error) {
	return "text", errorOf(n.Metadata(ctx, name))
}

func (n naiveStore) Resource(_ context.Context, name string, kind skill.Kind, file string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(string(n), name, string(kind), file))
	if err != nil {
		return nil, &skill.ResourceNotFoundError{Skill: name, Kind: kind, Name: file}
	}
	return data, nil
}

func (n naiveStore) List(_ context.Context, name string) (listing, error) {
	files, err := filepath.Glob(filepath.Join(string(n), name, "references", "*"))
	return listing{skill.References: files}, err
}

func (n naiveStore) Discover(context.Context) (names []string, err error) {
	entries, err := os.ReadDir(string(n))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

func TestEveryEscapeCheckCatchesANaiveStore(t *testing.T) {
	naive := served{t.Context(), naiveStore(baitedFolder(t))}
	proveClauses(t, "follows links", naive, escapeClauses(), "")
	proveClauses(t, "joins paths", naive, storeClauses(), `"a/../`+FixtureName, `"a/../`+FixtureReference, "../SKILL.md")
}
