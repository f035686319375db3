package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/number"
	"github.com/scenarios/scenarios/internal/base/suggest"
)

// Options are the values given to a preset or definition, as on the command line:
// a list with commas, a map as key=value pairs with commas, or either as JSON.
// A component whose own options type is Options gets them as they were given, unchecked.
type Options map[string]string

// ErrOption is wrapped by the error for an unknown option or a bad value.
var ErrOption = errors.New("bad option")

// parse sets dst from command-line text.
func (p *Param) parse(text string, dst reflect.Value) error {
	var value any = text
	trimmed := strings.TrimSpace(text)
	switch {
	case p.Type == "str":
	case (strings.HasPrefix(trimmed, "[") || strings.HasPrefix(trimmed, "{")) && json.Valid([]byte(trimmed)):
		value = jsonValue(json.RawMessage(trimmed))
	case p.Type == "list":
		items := []any{}
		for _, item := range commaList(strings.Trim(trimmed, "[]")) {
			items = append(items, scalar(unquoted(item), p.goType.Elem()))
		}
		value = items
	case p.goType.Kind() == reflect.Map:
		pairs := map[string]any{}
		for _, pair := range commaList(trimmed) {
			key, item, ok := strings.Cut(pair, "=")
			if !ok {
				return fmt.Errorf("%q is not key=value", pair)
			}
			pairs[unquoted(key)] = scalar(unquoted(item), p.goType.Elem())
		}
		value = pairs
	default:
		value = scalar(trimmed, p.goType)
	}
	return p.decode(value, dst)
}

// unquoted lets an item be written as Python prints it, as in ['a', 'b'].
func unquoted(item string) string { return strings.Trim(item, ` '"`) }

// scalar returns the JSON value that one word of a command line stands for, given the type that it is for.
func scalar(text string, t reflect.Type) any {
	if lower := []byte(strings.ToLower(number.Unpad(text))); t.Kind() != reflect.String && json.Valid(lower) {
		return json.RawMessage(lower)
	}
	return text
}

// decode sets dst from a JSON value.
func (p *Param) decode(value any, dst reflect.Value) error {
	value = numbersAsText(value, p.goType)
	if s, ok := value.(string); ok && p.Type == "str" {
		dst.SetString(s)
		return p.allows(dst)
	}
	data, err := json.Marshal(value)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err != nil || string(data) == "null" || holdsNull(value, p.goType) || decoder.Decode(dst.Addr().Interface()) != nil {
		return fmt.Errorf("%.80s is not a valid %s", literal(value), p.Type)
	}
	if items, ok := value.([]any); ok && dst.Kind() == reflect.Array && len(items) != dst.Len() {
		return fmt.Errorf("it needs %d items, not %d", dst.Len(), len(items))
	}
	return p.allows(dst)
}

// holdsNull reports whether a list or dict has a null where t wants a plain value, which decoding would quietly make zero.
func holdsNull(value any, t reflect.Type) bool {
	if k := t.Kind(); k != reflect.Slice && k != reflect.Array && k != reflect.Map {
		return value == nil && typeName(t) != ""
	}
	items, _ := value.([]any)
	if dict, ok := value.(map[string]any); ok {
		items = slices.Collect(maps.Values(dict))
	}
	return slices.ContainsFunc(items, func(item any) bool { return holdsNull(item, t.Elem()) })
}

// numbersAsText lets a number stand for its source text where t wants a string, so that id=0 names the button "0".
func numbersAsText(value any, t reflect.Type) any {
	switch v := value.(type) {
	case json.Number:
		if t.Kind() == reflect.String {
			return string(v)
		}
	case []any:
		if t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
			items := make([]any, len(v))
			for i := range v {
				items[i] = numbersAsText(v[i], t.Elem())
			}
			return items
		}
	case map[string]any:
		if t.Kind() == reflect.Map {
			items := make(map[string]any, len(v))
			for key := range v {
				items[key] = numbersAsText(v[key], t.Elem())
			}
			return items
		}
	}
	return value
}

func (ps Params) setDefault(i int, dst reflect.Value) {
	if p := &ps[i]; p.Default != "" {
		_ = p.parse(p.Default, dst.Field(p.field)) // paramsOf has parsed it once already
	}
}

func decodeOptions[O any](ps Params, options Options) (O, error) {
	var o O
	dst := reflect.ValueOf(&o).Elem()
	if dst.Type() == reflect.TypeFor[Options]() {
		dst.Set(reflect.ValueOf(options))
		return o, nil
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		i := ps.index(name)
		if i < 0 {
			return o, fmt.Errorf("%w: %s", ErrOption, suggest.Unknown("name", name, ps.Names()))
		}
		if err := ps[i].parse(options[name], dst.Field(ps[i].field)); err != nil {
			return o, fmt.Errorf("%w %s: %w", ErrOption, name, err)
		}
	}
	for i := range ps {
		if _, given := options[ps[i].Name]; !given {
			ps.setDefault(i, dst)
		}
	}
	return o, nil
}

// ArgumentError is the refusal of a call for its arguments, before the tool has seen them.
// For the commands.
type ArgumentError struct {
	Param   string
	Problem string // what follows "argument <Param>" in the message
}

func (e *ArgumentError) Error() string { return "argument " + e.Param + e.Problem }

func decodeArgs[A any](ps Params, args Args) (A, error) {
	var a A
	dst := reflect.ValueOf(&a).Elem()
	for _, arg := range args {
		i := ps.index(arg.Name)
		if i < 0 {
			return a, errors.New(suggest.Unknown("argument", arg.Name, ps.Names()))
		}
		if arg.Value == nil && ps[i].Optional {
			continue
		}
		if err := ps[i].decode(arg.Value, dst.Field(ps[i].field)); err != nil {
			return a, &ArgumentError{arg.Name, ": " + err.Error()}
		}
	}
	for i := range ps {
		if args.Get(ps[i].Name) != nil {
			continue
		}
		if !ps[i].Optional {
			return a, &ArgumentError{ps[i].Name, " is missing"}
		}
		ps.setDefault(i, dst)
	}
	return a, nil
}

func encodeArgs[A any](ps Params, a A) Args {
	if len(ps) == 0 {
		return nil
	}
	src := reflect.ValueOf(a)
	args := make(Args, 0, len(ps))
	for i := range ps {
		field := src.Field(ps[i].field)
		switch {
		case ps[i].Optional && ps[i].Default == "" && field.IsZero():
		case ps[i].Type == "str":
			args = append(args, Arg{ps[i].Name, field.String()})
		case field.Kind() == reflect.Slice && field.IsNil():
			args = append(args, Arg{ps[i].Name, []any{}})
		case field.Kind() == reflect.Map && field.IsNil():
			args = append(args, Arg{ps[i].Name, map[string]any{}})
		default:
			args = append(args, Arg{ps[i].Name, jsonValue(field.Interface())})
		}
	}
	return args
}

// jsonValue returns v as the plain values of an Arg, or nil if it has no JSON form.
func jsonValue(v any) (plain any) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&plain) // what Marshal wrote always decodes
	return plain
}
