package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/textfile"
)

// maxAttached is the most text that a case's files may add to its prompt, in bytes.
const maxAttached = 1 << 20

// notText is sent in place of a picture or a PDF.
const notText = "(not text)"

// Attachment is a file or folder that goes with a prompt, or text given in its place.
type Attachment struct {
	Name string
	Root string // the folder that Name lies in; "" if Text is given
	Text string
}

// files reads a list of paths, or a mapping of names to contents.
func (p *parser) files(n *yaml.Node, c *Case, skillDir string) {
	if n.Kind == yaml.MappingNode {
		for entry := range p.entries(n) {
			c.Files = append(c.Files, Attachment{Name: entry.Key, Text: p.text(entry.Value)})
		}
		return
	}
	for _, name := range p.texts(n) {
		root := filepath.Dir(p.file)
		if skillDir != "" && exists(filepath.Join(skillDir, name)) {
			root = skillDir
		}
		// The text is sent to a model's server, so cases that someone else wrote must not reach files outside their folder.
		if !filepath.IsLocal(name) {
			p.fail(n, "%.200s is outside the folder of the cases: copy it in", name)
		} else if !exists(filepath.Join(root, name)) {
			c.Skip = "its file " + name + " is missing"
			p.warn(n, "the case is skipped: "+name+" is missing")
		}
		attachment := Attachment{Name: filepath.ToSlash(filepath.Clean(name)), Root: root}
		c.Files = append(c.Files, attachment)
		// A file that cannot be read is reported when the case is prepared.
		_ = attachment.walk(func(file string, data []byte) error {
			if string(data) == notText {
				p.warn(n, file+" is not text, so the agent gets only its name")
			}
			return nil
		})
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
			text = string(data)
			if err != nil {
				p.fail(value, "%v", err)
			}
		}
		c.Files = append(c.Files, Attachment{Name: name, Text: text})
	}
	if n.Kind == yaml.MappingNode {
		for entry := range p.entries(n) {
			add(entry.Key, entry.Value)
		}
	} else {
		add("context", n)
	}
}

// Instruction is the prompt, followed by the text of the case's files.
func (c Case) Instruction() (string, error) {
	var b strings.Builder
	b.WriteString(c.Prompt)
	attach := func(name string, data []byte) error {
		fmt.Fprintf(&b, "\n\n<file name=%q>\n%s\n</file>", name, bytes.TrimRight(data, "\n"))
		if b.Len() > len(c.Prompt)+maxAttached {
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

// walk visits the text of each file of the attachment.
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
		defer f.Close()
		data, err := textfile.ReadAll(f)
		bad, notUTF8 := errors.AsType[*textfile.EncodingError](err)
		switch {
		case bytes.IndexByte(data, 0) >= 0, bytes.HasPrefix(data, []byte("%PDF-")), notUTF8 && !strings.HasPrefix(http.DetectContentType(data), "text/"):
			// A picture or a PDF is only named. Text in another encoding would be garbled, and is refused.
			return visit(name, []byte(notText))
		case notUTF8:
			return fmt.Errorf("%s:%d: %w", filepath.Join(a.Root, name), bad.Line, textfile.ErrNotUTF8)
		case err != nil:
			return err
		}
		return visit(name, data)
	})
}
