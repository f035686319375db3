package skill_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenarios/scenarios/scenariotest"
	"github.com/scenarios/scenarios/skill"
)

func TestStoresConform(t *testing.T) {
	t.Run("memory", func(t *testing.T) { scenariotest.StoreConformance(t, scenariotest.NewStore(t)) })
	t.Run("memory that cannot enumerate", func(t *testing.T) {
		store := scenariotest.NewStore(t)
		store.NoListing, store.NoDiscovery = true, true
		scenariotest.StoreConformance(t, store)
		if _, err := store.List(t.Context(), scenariotest.FixtureName); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("List: %v", err)
		}
	})
	for name, open := range map[string]func(string) skill.Store{
		"dir": func(dir string) skill.Store { return skill.Dir(dir) },
		"fs":  func(dir string) skill.Store { return skill.FS(os.DirFS(dir)) },
		"catalogue": func(dir string) skill.Store {
			c := &skill.Catalogue{}
			if err := c.Add(t.Context(), skill.Dir(dir)); err != nil {
				t.Error(err)
			}
			return c
		},
	} {
		t.Run(name, func(t *testing.T) { scenariotest.FolderStoreConformance(t, open) })
	}
}

func TestFilesSizeLimit(t *testing.T) {
	store := skill.Dir(scenariotest.WriteSkills(t, scenariotest.FixtureSkill()))
	store.MaxSize = 8
	scenariotest.SizeLimitConformance(t, store)
	for over, want := range []error{nil, skill.ErrTooLarge} {
		store.MaxSize = int64(len(scenariotest.FixtureAssetText) - over)
		if _, err := store.Resource(t.Context(), scenariotest.FixtureName, skill.Assets, scenariotest.FixtureAsset); !errors.Is(err, want) {
			t.Errorf("%d bytes over: got %v, want %v", over, err, want)
		}
	}
}

func TestFilesServeNestedBinaryResources(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n\x00"
	store := skill.FS(fstest.MapFS{
		"a/skill.md":           {Data: []byte("---\nname: a\ndescription: d\n---\nBody")},
		"a/assets/icons/x.png": {Data: []byte(png)},
		"README.md":            {},
		"notes/todo.txt":       {},
	})
	if names, err := store.Discover(t.Context()); err != nil || !slices.Equal(names, []string{"a"}) {
		t.Errorf("Discover: %q, %v", names, err)
	}
	if names, err := store.List(t.Context(), "a"); err != nil || !slices.Equal(names[skill.Assets], []string{"icons/x.png"}) {
		t.Errorf("List: %q, %v", names, err)
	}
	if data, err := store.Resource(t.Context(), "a", skill.Assets, "icons/x.png"); string(data) != png {
		t.Errorf("Resource: %q, %v", data, err)
	}
	if _, err := store.Resource(t.Context(), "a", ".", "skill.md"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a made-up kind: %v", err)
	}
}

func TestAMissingFolderIsNotAMissingSkill(t *testing.T) {
	_, err := skill.Dir(filepath.Join(t.TempDir(), "absent")).Body(t.Context(), "a")
	if _, notFound := errors.AsType[*skill.NotFoundError](err); err == nil || notFound {
		t.Errorf("got %v", err)
	}
}

func TestLoad(t *testing.T) {
	dir := scenariotest.WriteSkills(t, scenariotest.SampleSkill("a"))
	for _, path := range []string{"a", "a/SKILL.md"} {
		if s, err := skill.Load(filepath.Join(dir, path)); err != nil || s.Name != "a" {
			t.Errorf("%s: %+v, %v", path, s, err)
		}
	}
	if _, err := skill.Load(dir); err == nil || !strings.Contains(err.Error(), "holds no SKILL.md") {
		t.Errorf("got %v", err)
	}
}

func TestMemoryAddIsAllOrNothing(t *testing.T) {
	escaping := scenariotest.SampleSkill("b")
	escaping.Resources[skill.Assets]["../x"] = nil
	for _, bad := range []skill.Skill{scenariotest.SampleSkill("Bad Name"), {}, escaping} {
		var store skill.Memory
		err := store.Add(scenariotest.SampleSkill("a"), bad)
		if names, _ := store.Discover(t.Context()); err == nil || len(names) > 0 {
			t.Errorf("%q: holds %q after %v", bad.Name, names, err)
		}
	}
}

func TestCatalogue(t *testing.T) {
	ctx := t.Context()
	first, second := scenariotest.SampleSkill("a"), scenariotest.SampleSkill("a")
	second.Body, second.Resources[skill.Assets]["x"] = "shadowed", []byte("x")
	hidden := scenariotest.NewStore(t, second, scenariotest.SampleSkill("b"))
	hidden.NoDiscovery = true
	var c skill.Catalogue
	if err := c.Add(ctx, scenariotest.NewStore(t, first)); err != nil {
		t.Fatal(err)
	}
	if err := c.Add(ctx, hidden); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("adding without names: %v", err)
	}
	if err := c.Add(ctx, hidden, "b", "ghost"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("adding a ghost: %v", err)
	}
	misnamed := skill.FS(fstest.MapFS{"c/SKILL.md": {Data: []byte("---\nname: d\ndescription: d\n---\n")}})
	if err := c.Add(ctx, misnamed); err == nil {
		t.Error("added a skill whose name is not its folder's")
	}
	if names, _ := c.Discover(ctx); !slices.Equal(names, []string{"a"}) {
		t.Errorf("failed additions left %q", names)
	}
	if err := c.Add(ctx, hidden, "a", "b"); err != nil {
		t.Fatal(err)
	}
	body, _ := c.Body(ctx, "a")
	_, err := c.Resource(ctx, "a", skill.Assets, "x")
	if names, _ := c.Discover(ctx); body != first.Body || err == nil || len(names) != 2 {
		t.Errorf("the first store does not own a: %q, %v, %q", body, err, names)
	}
}
