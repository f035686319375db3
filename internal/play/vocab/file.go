// Package vocab reads MAGMA's vocabulary files, and translates between a task's real names and one draw of their aliases.
package vocab

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

// File is a vocabulary file.
type File struct {
	Tools      map[string]tool       `yaml:"tools"`
	Attributes map[string][][]string `yaml:"attributes"`
	Semantic   map[string]family     `yaml:"semantic_attributes"`
	Others     map[string]yaml.Node  `yaml:",inline"` // keys that mean nothing here, such as a misspelt one
}

type choices struct {
	Name        []string `yaml:"name"`
	Description []string `yaml:"description"`
}

type tool struct {
	Name        []string           `yaml:"name"`
	Description []string           `yaml:"description"`
	Parameters  map[string]choices `yaml:"parameters"`
}

type family struct {
	Variations [][]string `yaml:"variations"`
	Forms      []string   `yaml:"forms"`
}

const placeholder = "{value}"

// MaxSize is the largest vocabulary file, in bytes. A saved script carries the file on its case line, which has a limit of its own.
const MaxSize = 128 << 10

// Parse reads a vocabulary file. It makes every check that needs no task.
func Parse(text string) (*File, error) {
	if len(text) > MaxSize {
		return nil, fmt.Errorf("it is larger than the limit of %d KiB", MaxSize>>10)
	}
	data, err := textfile.ReadAll(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	root, mistake := yamlfile.Parse(data)
	if mistake != nil {
		return nil, mistake
	}
	f := new(File)
	if root != nil {
		if err := root.Decode(f); err != nil {
			return nil, err
		}
	}
	if f.Tools == nil {
		return nil, errors.New("it has no tools key; write tools: {} to rename none")
	}
	for _, name := range sorted(f.Tools) {
		t := f.Tools[name]
		if err := (choices{t.Name, t.Description}).check(); err != nil {
			return nil, fmt.Errorf("tools.%s: %w", name, err)
		}
		for _, param := range sorted(t.Parameters) {
			if err := t.Parameters[param].check(); err != nil {
				return nil, fmt.Errorf("tools.%s.parameters.%s: %w", name, param, err)
			}
		}
	}
	for _, key := range sorted(f.Attributes) {
		if err := checkRows(f.Attributes[key]); err != nil {
			return nil, fmt.Errorf("attributes.%s: %w", key, err)
		}
	}
	for _, key := range sorted(f.Semantic) {
		err := checkRows(f.Semantic[key].Variations)
		for _, form := range f.Semantic[key].Forms {
			if strings.Count(form, placeholder) != 1 {
				err = fmt.Errorf("the form %q needs exactly one %s", form, placeholder)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("semantic_attributes.%s: %w", key, err)
		}
	}
	return f, nil
}

func sorted[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func (c choices) check() error {
	if len(c.Name) == 0 || len(c.Description) == 0 {
		return errors.New("it needs a list of names and a list of descriptions")
	}
	for _, name := range c.Name {
		if !words.IsIdentifier(name) {
			return fmt.Errorf("%q cannot be written in a call: use an identifier that is no Python keyword", name)
		}
	}
	return nil
}

func checkRows(rows [][]string) error {
	if len(rows) == 0 {
		return errors.New("it has no rows")
	}
	for i, row := range rows {
		seen := map[string]bool{}
		for _, alias := range row {
			if alias == "" || strings.ContainsAny(alias, `"\`) || strings.ContainsFunc(alias, unicode.IsControl) || seen[alias] {
				return fmt.Errorf("row %d: the alias %q is empty or repeated, or holds a quote, a backslash or a control character", i+1, alias)
			}
			seen[alias] = true
		}
	}
	return nil
}
