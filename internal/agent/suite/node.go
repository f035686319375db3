package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"
)

// tree reads a file as a YAML node, which keeps each value's line and source text. It returns nil for an empty file.
func tree(file string, data []byte) (*yaml.Node, error) {
	if isJSON(file) {
		return jsonTree(file, data)
	}
	var doc yaml.Node
	if err := yaml.Unmarshal(data, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(doc.Content) == 0 {
		return nil, nil
	}
	return doc.Content[0], nil
}

func isJSON(file string) bool { return strings.EqualFold(filepath.Ext(file), ".json") }

// jsonTree does not use the YAML parser, which refuses the surrogate pairs that JSON writers emit.
func jsonTree(file string, data []byte) (*yaml.Node, error) {
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return nil, fmt.Errorf("%s:%d: this is not JSON: %w", file, 1+bytes.Count(data[:bad.Offset], []byte("\n")), bad)
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	open := []*yaml.Node{{}}
	for line, read := 1, int64(0); ; {
		token, err := dec.Token()
		if err != nil { // the text is valid, so this is its end
			return open[0].Content[0], nil //nolint:nilerr // see above
		}
		line, read = line+bytes.Count(data[read:dec.InputOffset()], []byte("\n")), dec.InputOffset()
		n, parent := &yaml.Node{Kind: yaml.ScalarNode, Line: line, Value: fmt.Sprint(token), Tag: "!!str"}, open[len(open)-1]
		switch token {
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
			continue
		case json.Delim('{'):
			n.Kind, n.Tag, open = yaml.MappingNode, "!!map", append(open, n)
		case json.Delim('['):
			n.Kind, n.Tag, open = yaml.SequenceNode, "!!seq", append(open, n)
		case nil:
			n.Tag = "!!null"
		}
		switch token.(type) {
		case json.Number:
			n.Tag = "!!float"
		case bool:
			n.Tag = "!!bool"
		}
		parent.Content = append(parent.Content, n)
	}
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }
