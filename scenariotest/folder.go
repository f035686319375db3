package scenariotest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scenarios/scenarios/skill"
)

// FolderStoreConformance is [StoreConformance] for a store that open makes over a folder on disk.
// It writes the fixture itself, then plants a skill outside the folder, and checks that neither
// a path nor a symbolic link leads the store there.
func FolderStoreConformance(t *testing.T, open func(dir string) skill.Store) {
	t.Helper()
	StoreConformance(t, open(WriteSkills(t, FixtureSkill())))
	t.Run("escape", func(t *testing.T) { runClauses(t, served{t.Context(), open(baitedFolder(t))}, escapeClauses()) })
}

const (
	bait           = "bait"
	linkedFolder   = "linked-folder"   // a skill whose folder is a link
	linkedFile     = "linked-file"     // a skill whose SKILL.md is a link
	linkedKind     = "linked-kind"     // a skill whose references folder is a link
	linkedResource = "linked-resource" // a reference of the fixture skill that is a link
)

// baitedFolder returns a folder of skills with links that lead to a skill outside it, which a store must not serve.
func baitedFolder(t *testing.T) string {
	t.Helper()
	dir := WriteSkills(t, FixtureSkill(), SampleSkill(linkedKind))
	outside := FixtureSkill()
	outside.Name = bait
	writeSkill(t, filepath.Dir(dir), outside)
	if err := os.Mkdir(filepath.Join(dir, linkedFile), 0o755); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{
		linkedFolder:                                  "",
		linkedFile + "/" + skill.FileName:             skill.FileName,
		linkedKind + "/references":                    "references",
		FixtureName + "/references/" + linkedResource: "references/" + FixtureReference,
	} {
		if err := os.Symlink(filepath.Join(filepath.Dir(dir), bait, target), filepath.Join(dir, link)); err != nil {
			t.Skipf("symbolic links cannot be made here: %v", err)
		}
	}
	return dir
}

func escapeClauses() []clause[served] {
	return []clause[served]{
		{"by skill name", func(s served) error { return s.refusesSkill("../" + bait) }},
		{"by resource name", func(s served) error {
			return s.refusesResource(skill.References, "../../../"+bait+"/references/"+FixtureReference)
		}},
		{"by a linked skill folder", func(s served) error { return s.refusesSkill(linkedFolder) }},
		{"by a linked SKILL.md", func(s served) error { return s.refusesSkill(linkedFile) }},
		{"by a linked resource", func(s served) error { return s.refusesResource(skill.References, linkedResource) }},
		{"by a linked resource folder", func(s served) error { return s.refusesSkillsResource(linkedKind, fixtureResources[0]) }},
		{"links are not listed", func(s served) error {
			names, _ := s.List(s.ctx, linkedKind)
			if len(names[skill.References]) > 0 {
				return fmt.Errorf("listed %q from outside the folder", names[skill.References])
			}
			return s.lists()
		}},
		{"links are not discovered", func(s served) error {
			names, err := s.Discover(s.ctx)
			if errors.Is(err, errors.ErrUnsupported) || slices.Equal(names, []string{FixtureName, linkedKind}) {
				return nil
			}
			return fmt.Errorf("got %q and %s, want %s and %s", names, describe(err), FixtureName, linkedKind)
		}},
	}
}
