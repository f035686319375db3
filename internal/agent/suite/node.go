package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

// tree reads a file as a YAML node, which keeps each value's line and source text. It returns nil for an empty file.
func tree(file string, data []byte) (*yaml.Node, error) {
	if isJSON(file) {
		return jsonTree(file, data)
	}
	root, mistake := yamlfile.Parse(data)
	if mistake != nil {
		return nil, mistake.In(file)
	}
	return root, nil
}

func isJSON(file string) bool { return strings.EqualFold(filepath.Ext(file), ".json") }

// jsonTree does not use the YAML parser, which refuses the surrogate pairs that JSON writers emit.
func jsonTree(file string, data []byte) (*yaml.Node, error) {
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return nil, fmt.Errorf("%s:%d: this is not JSON: %w", file, 1+bytes.Count(data[:bad.Offset], []byte("\n")), bad)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	document := &yaml.Node{}
	open := []*yaml.Node{document} // the objects and arrays that have not been closed yet
	line := 1
	for {
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if err != nil {
			return document.Content[0], nil //nolint:nilerr // The text is valid JSON, so the error is its end.
		}
		line += bytes.Count(data[start:decoder.InputOffset()], []byte("\n"))
		if token == json.Delim('}') || token == json.Delim(']') {
			open = open[:len(open)-1]
			continue
		}
		n := jsonNode(token)
		n.Line = line
		parent := open[len(open)-1]
		parent.Content = append(parent.Content, n)
		if n.Kind != yaml.ScalarNode {
			open = append(open, n)
		}
	}
}

// jsonNode returns the node that a JSON token begins.
func jsonNode(token json.Token) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(token), Tag: "!!str"}
	switch token := token.(type) {
	case nil:
		n.Tag = "!!null"
	case json.Number:
		n.Tag = "!!float"
	case bool:
		n.Tag = "!!bool"
	case json.Delim:
		if token == '{' {
			return &yaml.Node{Kind: yaml.MappingNode, Value: n.Value, Tag: "!!map"}
		}
		return &yaml.Node{Kind: yaml.SequenceNode, Value: n.Value, Tag: "!!seq"}
	}
	return n
}
