// Package yamlfile parses every YAML file that the product reads, so that all refuse the same mistakes in the same words.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/base/number"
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
		if err := checkWidth(root); err != nil {
			return nil, err
		}
	}
}

// MaxKeys is the most keys in one mapping. The YAML library compares each key with every other when it decodes one.
const MaxKeys = 2000

func checkWidth(n *yaml.Node) *Error {
	if n.Kind == yaml.MappingNode && len(n.Content) > 2*MaxKeys {
		return &Error{n.Line, fmt.Sprintf("this mapping is past the limit of %d keys", MaxKeys)}
	}
	for _, child := range n.Content {
		if err := checkWidth(child); err != nil {
			return err
		}
	}
	return nil
}

func isEmpty(document *yaml.Node) bool {
	return len(document.Content) == 0 || IsNull(document.Content[0])
}

// Decode stores a document in a Go value, as the YAML library does, but reads 010 as ten. The nodes are left as they were.
func Decode(root *yaml.Node, into any) *Error {
	written := map[*yaml.Node]yaml.Node{}
	unpadNumbers(root, written)
	err := root.Decode(into)
	for n, original := range written {
		*n = original
	}
	if err != nil {
		return explain(err)
	}
	return nil
}

// unpadNumbers drops the leading zeros of the numbers under n, and notes in written how each of those nodes was.
func unpadNumbers(n *yaml.Node, written map[*yaml.Node]yaml.Node) {
	if unpadded := number.Unpad(n.Value); n.Kind == yaml.ScalarNode && n.Style == 0 && unpadded != n.Value {
		written[n] = *n
		n.Value = unpadded
		n.Tag = ""
	}
	for i, child := range n.Content {
		if isKey := n.Kind == yaml.MappingNode && i%2 == 0; !isKey {
			unpadNumbers(child, written)
		}
	}
}

// explain returns an error of the YAML library with its line, and without the library's own prefix.
func explain(err error) *Error {
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		return &Error{max(load.Mark.Line, 1), load.Message}
	}
	return &Error{1, err.Error()}
}

// syntaxError adds the usual causes, which the library's messages do not name.
func syntaxError(err error, data []byte) *Error {
	e := explain(err)
	lines := strings.Split(string(data), "\n")
	line := ""
	if e.Line <= len(lines) {
		line = lines[e.Line-1]
	}
	switch {
	case isIndentedWithTab(line):
		e.Message = "the line is indented with a tab: YAML allows only spaces there"
	case strings.HasPrefix(line, "```"):
		e.Message = "the line is a Markdown code fence, which is not YAML: remove it"
	case bytes.Contains(data, []byte(":\u00a0")):
		before, _, _ := bytes.Cut(data, []byte(":\u00a0"))
		e.Message += fmt.Sprintf(": the colon on line %d is followed by a no-break space, where YAML needs a plain one", 1+bytes.Count(before, []byte("\n")))
	case strings.Contains(e.Message, "mapping values are not allowed"):
		e.Message += ": put a value that holds a colon in quotes, and check the indentation"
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

// CutAtHash reports whether a text without quotes is followed by a comment such as "#robots" or "#12".
// With no space after its hash, the comment is most likely a part of the text that YAML has cut off.
func CutAtHash(n *yaml.Node) bool {
	return HasComment(n) && len(n.LineComment) > 1 && !strings.ContainsRune(" \t#", rune(n.LineComment[1]))
}

// HasComment reports whether a text without quotes is followed by a comment on its line.
func HasComment(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Style == 0 && n.LineComment != ""
}

// CutWarning is what to tell the user of a text that a comment has cut short.
func CutWarning(n *yaml.Node) string {
	return fmt.Sprintf("is cut short at %.40q, because YAML reads ` #` as the start of a comment: put the text in quotes", n.LineComment)
}
