package skill

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/textfile"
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
	if err != nil {
		d.fail(1, "", "%v", err)
		return d
	}
	if valid := bytes.ToValidUTF8(data, nil); len(valid) != len(data) {
		line := 1 + slices.IndexFunc(bytes.Split(data, []byte("\n")), func(l []byte) bool { return !utf8.Valid(l) })
		d.fail(line, "", "the text is not UTF-8: save the file as UTF-8")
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
	opened, number, offset := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		offset += len(line)
		isFence := strings.TrimRight(line, " \t\n") == fence
		switch {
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
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(front), &root); err != nil {
		d.failYAML(err)
		return
	}
	if len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		d.fail(max(root.Line, 1), "", "the frontmatter must be lines of key: value, with name and description")
		return
	}
	if countNodes(&root) > maxNodes {
		d.fail(1, "", "the frontmatter holds more than the limit of %d keys and values", maxNodes)
		return
	}
	// Decoding it whole once refuses repeated keys, and aliases that loop or expand without end.
	var values map[string]any
	if err := root.Decode(&values); err != nil {
		d.failYAML(err)
		return
	}
	d.readable = true
	for pair := range slices.Chunk(root.Content[0].Content, 2) {
		key := resolve(pair[0]).Value
		d.lines[key] = pair[0].Line
		d.readKey(key, resolve(pair[1]), jsonValue(values[key]))
	}
	for _, field := range [][2]string{{"name", d.Name}, {"description", d.Description}} {
		key := field[0]
		reported := slices.ContainsFunc(d.problems, func(p Problem) bool { return p.Key == key })
		if field[1] == "" && !reported {
			d.fail(max(d.lines[key], 1), key, "is required and may not be blank")
		}
	}
}

func (d *document) failYAML(err error) {
	line, message := 1, err.Error()
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		line, message = max(load.Mark.Line, 1), load.Message
	}
	if strings.Contains(message, "mapping values are not allowed") {
		message += ": put a value that holds a colon in quotes"
	}
	d.fail(line, "", "the frontmatter is not valid YAML: %s", message)
}

func (d *document) readKey(key string, node *yaml.Node, value any) {
	line := d.lines[key]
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
			d.AllowedTools = append(d.AllowedTools, splitTools(d.text(key, resolve(item)))...)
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
		key, item := resolve(pair[0]).Value, resolve(pair[1])
		if item.Kind != yaml.ScalarNode {
			d.warn(pair[0].Line, "metadata."+key, "should be a string")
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

func resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

func countNodes(node *yaml.Node) int {
	n := 1
	for _, child := range node.Content {
		n += countNodes(child)
	}
	return n
}
