package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/internal/base/suggest"
)

const (
	maxDepth  = 64
	maxValues = 100_000
)

type kind string

const (
	object  kind = "an object"
	list    kind = "a list"
	text    kind = "a string"
	number  kind = "a number"
	boolean kind = "true or false"
	null    kind = "null"
)

// value is a JSON value that knows its place, which encoding/json's own types do not.
type value struct {
	parent *value
	key    string // its key or index in parent
	line   int
	kind   kind
	text   string   // of a scalar
	items  []*value // of a list or object, in the file's order
	byKey  map[string]*value
}

// get returns nil for a missing key, a null, or a receiver that is no object.
func (v *value) get(key string) *value {
	if v == nil || v.byKey[key] == nil || v.byKey[key].kind == null {
		return nil
	}
	return v.byKey[key]
}

func (v *value) path() string {
	switch {
	case v.parent == nil:
		return ""
	case v.parent.parent == nil:
		return fmt.Sprintf("%.80s", v.key)
	}
	return fmt.Sprintf("%s.%.80s", v.parent.path(), v.key)
}

type parser struct {
	*checker
	decoder      *json.Decoder
	data         []byte
	offset, line int
	values       int
}

// parse returns nil, having reported why, if data is not JSON within the limits.
func (c *checker) parse(data []byte) *value {
	p := parser{checker: c, decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	p.decoder.UseNumber()
	// Only a whole-text scan gives a syntax error its true offset.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		p.advance(max(int(syntax.Offset)-1, 0))
		c.fail(&value{line: p.line}, format, "not valid JSON: %v", syntax)
		return nil
	}
	root := &value{}
	if err := p.read(root, 0); err != nil {
		c.fail(&value{line: p.line}, format, "%v", err)
		return nil
	}
	return root
}

func (p *parser) advance(offset int) {
	p.line += bytes.Count(p.data[p.offset:offset], []byte("\n"))
	p.offset = offset
}

func (p *parser) token() (json.Token, error) {
	token, err := p.decoder.Token()
	p.advance(int(p.decoder.InputOffset()))
	return token, err
}

func (p *parser) read(v *value, depth int) error {
	p.values++
	if p.values > maxValues {
		return fmt.Errorf("the file holds more than the limit of %d values", maxValues)
	}
	if depth > maxDepth {
		return fmt.Errorf("the file nests deeper than the limit of %d", maxDepth)
	}
	token, err := p.token()
	if err != nil {
		return err
	}
	v.line = p.line
	switch t := token.(type) {
	case string:
		v.kind = text
		v.text = t
	case json.Number:
		v.kind = number
		v.text = t.String()
	case bool:
		v.kind = boolean
		v.text = strconv.FormatBool(t)
	case json.Delim:
		v.kind = list
		if t == '{' {
			v.kind = object
			v.byKey = map[string]*value{}
		}
		return p.readItems(v, depth)
	default:
		v.kind = null
	}
	return nil
}

func (p *parser) readItems(v *value, depth int) error {
	for p.decoder.More() {
		item := &value{parent: v, key: strconv.Itoa(len(v.items))}
		if v.kind == object {
			key, err := p.token()
			if err != nil {
				return err
			}
			item.key = fmt.Sprint(key)
		}
		if err := p.read(item, depth+1); err != nil {
			return err
		}
		if first := v.byKey[item.key]; first != nil {
			p.fail(item, format, "repeats the key on line %d", first.line)
			continue
		}
		v.items = append(v.items, item)
		if v.kind == object {
			v.byKey[item.key] = item
		}
	}
	_, err := p.token()
	return err
}

// is reports whether v is there and of the kind. If it is there and of another, that is a problem.
func (c *checker) is(v *value, want kind) bool {
	if v != nil && v.kind != want {
		c.fail(v, format, "must be %s, not %s", want, v.kind)
	}
	return v != nil && v.kind == want
}

// optional returns the value at key, or nil unless it is of the kind.
func (c *checker) optional(parent *value, key string, want kind) *value {
	if v := parent.get(key); c.is(v, want) {
		return v
	}
	return nil
}

// required is like optional, but reports a missing or empty value as a problem.
func (c *checker) required(parent *value, key string, want kind) *value {
	v := parent.get(key)
	switch {
	case v == nil:
		c.fail(parent, format, "needs %q, %s", key, want)
	case !c.is(v, want):
	case v.text == "" && len(v.items) == 0:
		c.fail(v, format, "may not be empty")
	default:
		return v
	}
	return nil
}

// each returns the items of v that are of the kind, and reports the others. v may be nil.
func (c *checker) each(v *value, want kind) []*value {
	if v == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.items), func(item *value) bool { return !c.is(item, want) })
}

func (c *checker) onlyKeys(v *value, keys ...string) {
	for _, item := range v.items {
		if !slices.Contains(keys, item.key) {
			c.fail(item, format, "%s", suggest.Unknown("key", item.key, keys))
		}
	}
}
