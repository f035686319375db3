// Package skill reads, checks, writes and serves Agent Skills: folders that hold a SKILL.md and,
// optionally, references, scripts and assets.
//
// [Parse] and [Load] read one skill, and [Validate] holds it to the specification at agentskills.io.
// A [Store] serves many: [Memory] from values, [Files] from a folder or an [io/fs.FS], [Catalogue] from other stores.
// The Go code of a skill, if it has any, is a scenario.Skill.
package skill

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

// FileName is the name of the file that makes a folder a skill.
const FileName = "SKILL.md"

// Frontmatter is the YAML block that opens a SKILL.md: what an agent sees before it picks the skill.
type Frontmatter struct {
	Name          string            `json:"name"`
	Description   string            `json:"description"`
	License       string            `json:"license,omitempty"`
	Compatibility string            `json:"compatibility,omitempty"`
	AllowedTools  []string          `json:"allowed_tools,omitempty"`
	Metadata      map[string]string `json:"metadata,omitempty"`
	// Extra holds the keys that the specification does not define, as JSON values.
	Extra map[string]any `json:"extra,omitempty"`
}

// Skill is the content of one skill folder.
type Skill struct {
	Frontmatter
	// Body is the Markdown after the frontmatter, without leading blank lines.
	Body string
	// Resources holds files by kind, then by slash-separated name inside the kind's folder.
	Resources map[Kind]map[string][]byte
}

// Kind is a kind of resource, and the name of the folder that holds it.
type Kind string

// The kinds of resource.
const (
	References Kind = "references"
	Scripts    Kind = "scripts"
	Assets     Kind = "assets"
)

var kinds = [...]Kind{References, Scripts, Assets}

// Render returns the text of the skill's SKILL.md, which Parse reads back to the same frontmatter and body.
func (s Skill) Render() ([]byte, error) {
	type entry struct {
		key   string
		value any
		set   bool
	}
	entries := []entry{
		{"name", s.Name, true},
		{"description", s.Description, true},
		{"license", s.License, s.License != ""},
		{"compatibility", s.Compatibility, s.Compatibility != ""},
		{"allowed-tools", strings.Join(s.AllowedTools, " "), len(s.AllowedTools) > 0},
		{"metadata", s.Metadata, len(s.Metadata) > 0},
	}
	for _, key := range slices.Sorted(maps.Keys(s.Extra)) {
		if slices.Contains(specKeys, key) {
			return nil, fmt.Errorf("render skill %q: Extra holds %q, which has a field of its own", s.Name, key)
		}
		entries = append(entries, entry{key, s.Extra[key], true})
	}
	out := bytes.NewBufferString(fence + "\n")
	for _, e := range entries {
		if !e.set {
			continue
		}
		text, err := yaml.Dump(map[string]any{e.key: e.value}, yaml.WithLineWidth(-1))
		if err != nil {
			return nil, fmt.Errorf("render skill %q: %s: %w", s.Name, e.key, err)
		}
		out.Write(text)
	}
	out.WriteString(fence + "\n\n" + s.Body)
	return out.Bytes(), nil
}

func (f Frontmatter) clone() Frontmatter {
	f.AllowedTools = slices.Clone(f.AllowedTools)
	f.Metadata = maps.Clone(f.Metadata)
	f.Extra = maps.Clone(f.Extra)
	for key, value := range f.Extra {
		f.Extra[key] = jsonValue(value)
	}
	return f
}

// jsonValue copies a decoded YAML value, turning what JSON cannot hold into text.
func jsonValue(value any) any {
	switch v := value.(type) {
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = jsonValue(item)
		}
		return list
	case map[string]any:
		return jsonObject(v)
	case map[any]any:
		return jsonObject(v)
	case time.Time:
		return strings.TrimSuffix(v.Format(time.RFC3339Nano), "T00:00:00Z")
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Sprint(v)
		}
	}
	return value
}

func jsonObject[K comparable](m map[K]any) map[string]any {
	object := make(map[string]any, len(m))
	for key, item := range m {
		object[fmt.Sprint(key)] = jsonValue(item)
	}
	return object
}
