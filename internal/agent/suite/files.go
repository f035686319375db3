package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

// maxAttached is the most text that a case's files may add to its prompt, in bytes.
const maxAttached = 1 << 20

// Attachment is a file or folder that goes with a prompt, or text given in its place.
type Attachment struct {
	Name string
	Root string // the folder that Name lies in; "" if Text is given
	Text string
}

// files reads a list of paths, or a mapping of names to contents.
func (p *parser) files(n *yaml.Node, c *Case, skillDir string) {
	if n.Kind == yaml.MappingNode {
		p.entries(n, func(name string, value *yaml.Node) {
			c.Files = append(c.Files, Attachment{Name: name, Text: p.text(value)})
		})
		return
	}
	for _, name := range p.texts(n) {
		root := filepath.Dir(p.file)
		if skillDir != "" && exists(filepath.Join(skillDir, name)) {
			root = skillDir
		}
		// The text goes to a model's server, and a skill's cases may be a stranger's.
		if !filepath.IsLocal(name) {
			p.fail(n, "%.200s is outside the folder of the cases: copy it in", name)
		} else if !exists(filepath.Join(root, name)) {
			c.Skip = "its file " + name + " is missing"
			p.warn(n, "the case is skipped: "+name+" is missing")
		}
		c.Files = append(c.Files, Attachment{Name: filepath.ToSlash(filepath.Clean(name)), Root: root})
	}
}

// context reads text that goes with the prompt, alone or by name.
func (p *parser) context(n *yaml.Node, c *Case, skillDir string) {
	add := func(name string, value *yaml.Node) {
		text := value.Value
		if name == "files" {
			p.files(value, c, skillDir)
			return
		}
		if value.Kind != yaml.ScalarNode {
			data, err := yaml.Marshal(value)
			if text = string(data); err != nil {
				p.fail(value, "%v", err)
			}
		}
		c.Files = append(c.Files, Attachment{Name: name, Text: text})
	}
	if n.Kind == yaml.MappingNode {
		p.entries(n, add)
	} else {
		add("context", n)
	}
}

// Instruction is the prompt, followed by the text of the case's files.
func (c Case) Instruction() (string, error) {
	var b strings.Builder
	b.WriteString(c.Prompt)
	attach := func(name string, data []byte) error {
		if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
			data = []byte("(not text)")
		}
		if fmt.Fprintf(&b, "\n\n<file name=%q>\n%s\n</file>", name, bytes.TrimRight(data, "\n")); b.Len() > len(c.Prompt)+maxAttached {
			return fmt.Errorf("the case's files are past the limit of %d MiB", maxAttached>>20)
		}
		return nil
	}
	for _, a := range c.Files {
		if err := a.walk(attach); err != nil {
			return "", fmt.Errorf("attach %s: %w", a.Name, err)
		}
	}
	return b.String(), nil
}

func (a Attachment) walk(visit func(name string, data []byte) error) error {
	if a.Root == "" {
		return visit(a.Name, []byte(a.Text))
	}
	root, err := os.OpenRoot(a.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), a.Name, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		f, err := root.Open(name)
		if err != nil {
			return err
		}
		data, err := textfile.ReadAll(f)
		if err = errors.Join(err, f.Close()); err != nil {
			return err
		}
		return visit(name, data)
	})
}
