// Package yamlfile parses every YAML file that the product reads, so that all refuse the same mistakes in the same words.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Error is a mistake in a file's YAML.
type Error struct {
	Line    int // from 1
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// In returns the error in the form "file:line: message".
func (e *Error) In(file string) error { return fmt.Errorf("%s:%d: %s", file, e.Line, e.Message) }

// Parse returns the root of the file's one document, or nil if the file holds nothing.
// A second document is refused, because nothing would read it. An empty one, as a closing --- makes, is ignored.
func Parse(data []byte) (*yaml.Node, *Error) {
	var root *yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(err, data)
		case isEmpty(&document):
			continue
		case root != nil:
			return nil, &Error{document.Line, "a second YAML document starts here, and would not be read: remove the --- and join the two, or split the file"}
		}
		root = document.Content[0]
	}
}

func isEmpty(document *yaml.Node) bool {
	return len(document.Content) == 0 || IsNull(document.Content[0])
}

// Explain returns an error of the YAML library with its line, and without the library's own prefix.
func Explain(err error) *Error {
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		return &Error{max(load.Mark.Line, 1), load.Message}
	}
	return &Error{1, err.Error()}
}

// syntaxError adds the usual causes, which the library's messages do not name.
func syntaxError(err error, data []byte) *Error {
	e := Explain(err)
	lines := strings.Split(string(data), "\n")
	switch {
	case e.Line <= len(lines) && isIndentedWithTab(lines[e.Line-1]):
		e.Message = "the line is indented with a tab: YAML allows only spaces there"
	case strings.Contains(e.Message, "mapping values are not allowed"):
		e.Message += ": check the indentation, and put a value that holds a colon in quotes"
	}
	return e
}

// isIndentedWithTab also counts the gap after a list's dash as indentation, as YAML does.
func isIndentedWithTab(line string) bool {
	indent := len(line) - len(strings.TrimLeft(line, " \t-"))
	return strings.Contains(line[:indent], "\t")
}

// Resolve returns the node that an alias stands for, or any other node as it is.
func Resolve(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}

// IsNull reports whether a value is left out, or written as null or ~.
func IsNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// Count returns how many keys and values are written under n, itself included. An alias counts as one.
func Count(n *yaml.Node) int {
	count := 1
	for _, child := range n.Content {
		count += Count(child)
	}
	return count
}
