package skill

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

const (
	fence          = "---"
	maxFrontmatter = 256 << 10
	maxNodes       = 10000
)

var specKeys = []string{"name", "description", "license", "compatibility", "metadata", "allowed-tools"}

// Parse reads the text of a SKILL.md. It fails only where an agent could not use the skill: no frontmatter,
// unreadable YAML, a value of the wrong shape, or no name or description. [Validate] applies the other rules.
func Parse(data []byte) (Skill, error) {
	d := parse(data)
	for _, p := range d.problems {
		if !p.Warning {
			return Skill{}, errors.New(p.String())
		}
	}
	return d.Skill, nil
}

// document is a SKILL.md as far as it could be read.
type document struct {
	Skill
	readable bool           // the frontmatter is a YAML mapping
	lines    map[string]int // where each key is
	length   int            // in lines
	problems []Problem
}

func (d *document) fail(line int, key, format string, args ...any) {
	d.problems = append(d.problems, Problem{Line: line, Key: key, Message: fmt.Sprintf(format, args...)})
}

func (d *document) warn(line int, key, format string, args ...any) {
	d.problems = append(d.problems, Problem{Line: line, Key: key, Message: fmt.Sprintf(format, args...), Warning: true})
}

func parse(data []byte) *document {
	d := &document{lines: map[string]int{}}
	data, err := textfile.ReadAll(bytes.NewReader(data))
	if bad, ok := errors.AsType[*textfile.EncodingError](err); ok {
		d.fail(bad.Line, "", "%v", textfile.ErrNotUTF8)
		return d
	}
	if err != nil {
		d.fail(1, "", "%v", err)
		return d
	}
	d.length = bytes.Count(data, []byte("\n"))
	if front, ok := d.split(string(data)); ok {
		d.readFrontmatter(front)
	}
	return d
}

// split sets the body, and returns the frontmatter padded so that YAML's line numbers are the file's.
func (d *document) split(text string) (string, bool) {
	var front strings.Builder
	opened := 0 // the line of the opening ---, once it is found
	number := 0
	offset := 0
	for line := range strings.Lines(text) {
		number++
		offset += len(line)
		isFence := strings.TrimRight(line, " \t\n") == fence
		switch {
		case strings.Contains(line, fence+"\r"):
			d.fail(number, "", "its lines end in a bare carriage return: save it with LF or CRLF")
			return "", false
		case front.Len() > maxFrontmatter:
			d.fail(max(opened, 1), "", "the frontmatter is larger than the limit of %d KiB", maxFrontmatter>>10)
			return "", false
		case opened > 0 && isFence:
			d.Body = dropBlankLines(text[offset:])
			return front.String(), true
		case opened > 0:
			front.WriteString(line)
		case isFence:
			opened = number
			front.WriteByte('\n')
		case strings.TrimSpace(line) == "":
			front.WriteByte('\n')
		default:
			d.fail(number, "", "no frontmatter: the file must start with a --- line, then name and description")
			return "", false
		}
	}
	if opened == 0 {
		d.fail(1, "", "the file is empty")
	} else {
		d.fail(opened, "", "the frontmatter is never closed: end it with a --- line")
	}
	return "", false
}

func dropBlankLines(text string) string {
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t\n"))]
	return text[strings.LastIndexByte(indent, '\n')+1:]
}

func (d *document) readFrontmatter(front string) {
	root, mistake := yamlfile.Parse([]byte(front))
	if mistake != nil {
		d.failYAML(mistake)
		return
	}
	if root == nil || root.Kind != yaml.MappingNode {
		line := 1
		if root != nil {
			line = root.Line
		}
		d.fail(line, "", "the frontmatter must be lines of key: value, with name and description")
		return
	}
	if yamlfile.Count(root) > maxNodes {
		d.fail(1, "", "the frontmatter holds more than the limit of %d keys and values", maxNodes)
		return
	}
	// Decoding it whole once refuses repeated keys, and aliases that loop or expand without end.
	var values map[string]any
	if mistake := yamlfile.Decode(root, &values); mistake != nil {
		d.failYAML(mistake)
		return
	}
	d.readable = true
	for pair := range slices.Chunk(root.Content, 2) {
		key := yamlfile.Resolve(pair[0]).Value
		d.lines[key] = pair[0].Line
		d.readKey(key, yamlfile.Resolve(pair[1]), jsonValue(values[key]))
	}
	for _, field := range [][2]string{{"name", d.Name}, {"description", d.Description}} {
		key := field[0]
		reported := slices.ContainsFunc(d.problems, func(p Problem) bool { return p.Key == key })
		if field[1] == "" && !reported {
			d.fail(max(d.lines[key], 1), key, "is required and may not be blank")
		}
	}
}

func (d *document) failYAML(mistake *yamlfile.Error) {
	d.fail(mistake.Line, "", "the frontmatter is not valid YAML: %s", mistake.Message)
}

func (d *document) readKey(key string, node *yaml.Node, value any) {
	line := d.lines[key]
	// Agents choose a skill by its description, so even what looks like a real comment is worth a warning there.
	if yamlfile.CutAtHash(node) || (key == "description" && yamlfile.HasComment(node)) {
		d.warn(line, key, "%s", yamlfile.CutWarning(node))
	}
	switch key {
	case "name":
		d.Name = d.text(key, node)
	case "description":
		d.Description = d.text(key, node)
	case "license":
		d.License = d.text(key, node)
	case "compatibility":
		d.Compatibility = strings.TrimSpace(asText(node, value))
		if node.Kind != yaml.ScalarNode {
			d.warn(line, key, "should be one string")
		} else if d.Compatibility == "" {
			d.warn(line, key, "is blank: fill it in or leave it out")
		}
	case "allowed-tools":
		items := []*yaml.Node{node}
		if node.Kind == yaml.SequenceNode {
			d.warn(line, key, "should be one space-separated string, not a list")
			items = node.Content
		}
		for _, item := range items {
			d.AllowedTools = append(d.AllowedTools, splitTools(d.text(key, yamlfile.Resolve(item)))...)
		}
	case "metadata":
		d.readMetadata(node, value)
	default:
		if d.Extra == nil {
			d.Extra = map[string]any{}
		}
		d.Extra[key] = value
		if near := suggest.Nearest(key, specKeys); len(near) > 0 {
			d.warn(line, key, "is not in the specification: did you mean %s?", near[0])
		} else {
			d.warn(line, key, "is not in the specification, which keeps such keys under metadata")
		}
	}
}

func (d *document) readMetadata(node *yaml.Node, value any) {
	if value == nil {
		return
	}
	values, ok := value.(map[string]any)
	if !ok {
		d.fail(d.lines["metadata"], "metadata", "must be a map of key: value")
		return
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := yamlfile.Resolve(pair[0]).Value
		item := yamlfile.Resolve(pair[1])
		if item.Kind != yaml.ScalarNode {
			d.warn(pair[0].Line, "metadata."+key, "should be a string")
		}
		if yamlfile.CutAtHash(item) {
			d.warn(pair[0].Line, "metadata."+key, "%s", yamlfile.CutWarning(item))
		}
		if d.Metadata == nil {
			d.Metadata = map[string]string{}
		}
		d.Metadata[key] = asText(item, values[key])
	}
}

func (d *document) text(key string, node *yaml.Node) string {
	if node.Kind != yaml.ScalarNode {
		d.fail(d.lines[key], key, "must be text: put it in quotes")
		return ""
	}
	return strings.TrimSpace(asText(node, nil))
}

// asText keeps a scalar as it was written, so that 1.10 stays 1.10, and gives anything else as JSON.
func asText(node *yaml.Node, value any) string {
	switch {
	case node.ShortTag() == "!!null":
		return ""
	case node.Kind == yaml.ScalarNode:
		return node.Value
	}
	text, _ := json.Marshal(value) // jsonValue left nothing that JSON cannot hold
	return string(text)
}

// splitTools splits at spaces and commas outside brackets, since Bash(git add:*) is one tool.
func splitTools(list string) []string {
	var tools []string
	var tool strings.Builder
	depth := 0
	for _, r := range list {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth = max(depth-1, 0)
		case depth == 0 && (r == ',' || unicode.IsSpace(r)):
			tools = append(tools, tool.String())
			tool.Reset()
			continue
		}
		tool.WriteRune(r)
	}
	return slices.DeleteFunc(append(tools, tool.String()), func(t string) bool { return t == "" })
}
