package yamlfile

import (
	"fmt"

	"go.yaml.in/yaml/v4"
)

// maxValues bounds the work on a file whose aliases multiply it.
const maxValues = 2_000_000

// Walker reads the mappings and lists of one file, with aliases resolved. It refuses a file that expands to too many values.
type Walker struct {
	values int
}

// Entry is one key of a mapping, with its value.
type Entry struct {
	Key   string
	Line  int // the key's
	Value *yaml.Node
}

func (w *Walker) count(n *yaml.Node) *Error {
	w.values += 1 + len(n.Content)
	if w.values > maxValues {
		return &Error{n.Line, fmt.Sprintf("the file is past the limit of %d values", maxValues)}
	}
	return nil
}

// Items returns the items of a list. Any other value counts as a list of one.
func (w *Walker) Items(n *yaml.Node) ([]*yaml.Node, *Error) {
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}, nil
	}
	if err := w.count(n); err != nil {
		return nil, err
	}
	items := make([]*yaml.Node, len(n.Content))
	for i, item := range n.Content {
		items[i] = Resolve(item)
	}
	return items, nil
}

// Entries returns the entries of a mapping in the file's order. Those that it merges in with << come last, and lose to its own.
func (w *Walker) Entries(n *yaml.Node) ([]Entry, *Error) {
	var entries []Entry
	givenBy := map[string]int{} // for each key, the index in mappings of the first to give it
	mappings := []*yaml.Node{n}
	for i := 0; i < len(mappings); i++ {
		mapping := mappings[i]
		if mapping.Kind != yaml.MappingNode {
			return nil, &Error{mapping.Line, "expected keys with values here"}
		}
		if err := w.count(mapping); err != nil {
			return nil, err
		}
		for k := 0; k+1 < len(mapping.Content); k += 2 {
			key := mapping.Content[k]
			entry := Entry{Key: Resolve(key).Value, Line: key.Line, Value: Resolve(mapping.Content[k+1])}
			if IsNull(entry.Value) && entry.Value.LineComment == "" {
				// In "key: #text" the library gives the comment to the key. CutAtHash looks for it on the value.
				entry.Value.LineComment = key.LineComment
			}
			first, given := givenBy[entry.Key]
			switch {
			case entry.Key == "<<":
				merged, err := w.Items(entry.Value)
				if err != nil {
					return nil, err
				}
				mappings = append(mappings, merged...)
			case !given:
				givenBy[entry.Key] = i
				entries = append(entries, entry)
			case first == i:
				return nil, &Error{key.Line, fmt.Sprintf("the key %.80q is given twice", entry.Key)}
			}
		}
	}
	return entries, nil
}
