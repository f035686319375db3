package scenariotest

import (
	"path/filepath"
	"testing"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/skill"
)

// The one skill that a store under [StoreConformance] holds, and two names that it must not hold.
const (
	FixtureName          = "conformance-skill"
	FixtureReference     = "notes.md"
	FixtureReferenceText = "# Notes\n\nA reference document.\n"
	FixtureScript        = "run.sh"
	FixtureScriptText    = "#!/bin/sh\necho conformance\n"
	FixtureAsset         = "diagram.svg"
	FixtureAssetText     = "<svg></svg>\n"
	MissingSkill         = "no-such-skill-anywhere"
	MissingResource      = "no-such-resource.txt"
)

type resource struct {
	kind       skill.Kind
	name, text string
}

var fixtureResources = []resource{
	{skill.References, FixtureReference, FixtureReferenceText},
	{skill.Scripts, FixtureScript, FixtureScriptText},
	{skill.Assets, FixtureAsset, FixtureAssetText},
}

// SampleSkill returns a valid skill with a stock description and body. Change any field; the three resource maps are ready for files.
func SampleSkill(name string) skill.Skill {
	return skill.Skill{
		Frontmatter: skill.Frontmatter{Name: name, Description: "Stands in for " + name + " in a test."},
		Body:        "# " + name + "\n\nFollow these steps.\n",
		Resources:   map[skill.Kind]map[string][]byte{skill.References: {}, skill.Scripts: {}, skill.Assets: {}},
	}
}

// FixtureSkill returns the skill that the Fixture constants describe.
// Its frontmatter has a list and nested maps, so that the suite can tell if a store shares them.
func FixtureSkill() skill.Skill {
	s := SampleSkill(FixtureName)
	s.AllowedTools = []string{"observe"}
	s.Metadata = map[string]string{"version": "1.0.0"}
	s.Extra = map[string]any{"gap": map[string]any{"allowed_tools": []any{"observe"}}}
	for _, r := range fixtureResources {
		s.Resources[r.kind][r.name] = []byte(r.text)
	}
	return s
}

// NewStore returns an in-memory store of the skills, or of [FixtureSkill] if there are none.
func NewStore(t testing.TB, skills ...skill.Skill) *skill.Memory {
	t.Helper()
	if len(skills) == 0 {
		skills = []skill.Skill{FixtureSkill()}
	}
	store := &skill.Memory{}
	if err := store.Add(skills...); err != nil {
		t.Fatal(err)
	}
	return store
}

// WriteSkills writes each skill, with its resources, to a folder of its name, and returns the temporary folder that holds them.
func WriteSkills(t testing.TB, skills ...skill.Skill) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "skills")
	for _, s := range skills {
		writeSkill(t, dir, s)
	}
	return dir
}

func writeSkill(t testing.TB, dir string, s skill.Skill) {
	t.Helper()
	text, err := s.Render()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{skill.FileName: text}
	for kind, resources := range s.Resources {
		for name, data := range resources {
			files[string(kind)+"/"+name] = data
		}
	}
	for name, data := range files {
		if !filepath.IsLocal(s.Name) || !filepath.IsLocal(name) {
			t.Fatalf("skill %q: %q would be written outside its folder", s.Name, name)
		}
		if err := textfile.Write(filepath.Join(dir, s.Name, name), data); err != nil {
			t.Fatal(err)
		}
	}
}
