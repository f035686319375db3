package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/scenarios/scenarios/internal/base/words"
)

// Param is one exported field of a struct of tool arguments or of options. Its tags say the rest:
//
//	json:"name"      its name, if not the field's in snake case
//	doc:"..."        what it means
//	default:"sw0"    its value when left out, written as on the command line; it makes an argument optional
//	enum:"a,b"       the only values that it takes
//	min:"1" max:"4"  the range of a number; these and enum apply to each item of a list or dict
//	from:"objects"   attributes that hold its likely values, for completion and checks; several with commas
//	label:"cube"     the same, by the labels of bodies
type Param struct {
	Name, Doc         string
	Type              string // as MAGMA's schemas name it: str, int, float, bool, list or dict
	Default           string
	Optional          bool
	Enum, From, Label []string

	field       int
	goType      reflect.Type
	min, max    string
	least, most *float64 // min and max as numbers, or nil
}

// Params are the fields of one struct, in order.
type Params []Param

func paramsOf(t reflect.Type) (Params, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("%s must be a struct", t)
	}
	var params Params
	for i := range t.NumField() {
		f := t.Field(i)
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || name == "-" {
			continue
		}
		if name == "" {
			name = snakeCase(f.Name)
		}
		p := Param{
			Name:   name,
			Doc:    f.Tag.Get("doc"),
			Type:   typeName(f.Type),
			Enum:   commaList(f.Tag.Get("enum")),
			From:   commaList(f.Tag.Get("from")),
			Label:  commaList(f.Tag.Get("label")),
			field:  i,
			goType: f.Type,
			min:    f.Tag.Get("min"),
			max:    f.Tag.Get("max"),
		}
		p.Default, p.Optional = f.Tag.Lookup("default")
		p.least = bound(p.min)
		p.most = bound(p.max)
		switch {
		case !words.IsIdentifier(name) || params.index(name) >= 0:
			return nil, fmt.Errorf("field %s: %q is repeated, a Python keyword or not an identifier", f.Name, name)
		case p.Type == "":
			return nil, fmt.Errorf("field %s: type %s has no form in a call", f.Name, f.Type)
		}
		if err := p.checkTags(); err != nil {
			return nil, fmt.Errorf("field %s has a bad %w", f.Name, err)
		}
		params = append(params, p)
	}
	return params, nil
}

func (p *Param) checkTags() error {
	for _, limit := range [2]string{p.min, p.max} {
		if limit != "" && bound(limit) == nil {
			return fmt.Errorf("min or max: %q is not a number", limit)
		}
	}
	item := p.goType
	if p.Type == "list" || item.Kind() == reflect.Map {
		item = item.Elem()
	}
	for _, value := range p.Enum {
		if item.Kind() != reflect.String && !json.Valid([]byte(value)) {
			return fmt.Errorf("enum: %q is not a valid %s", value, typeName(item))
		}
	}
	if p.Default == "" {
		return nil
	}
	if err := p.parse(p.Default, reflect.New(p.goType).Elem()); err != nil {
		return fmt.Errorf("default: %w", err)
	}
	return nil
}

// bound returns nil for text that is not a JSON number.
func bound(text string) *float64 {
	var n *float64
	if text == "" || json.Unmarshal([]byte(text), &n) != nil {
		return nil
	}
	return n
}

func commaList(s string) []string {
	if s == "" {
		return nil
	}
	items := strings.Split(s, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

func snakeCase(name string) string {
	var out []rune
	runes := []rune(name)
	lower := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	for i, r := range runes {
		// After other capitals, a capital opens a word if lower case follows, as in HTTPServer. A plural's s, as in IDs, does not count.
		opensWord := lower(i+1) && (runes[i+1] != 's' || lower(i+2))
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' && (!unicode.IsUpper(runes[i-1]) || opensWord) {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}

func typeName(t reflect.Type) string {
	switch k := t.Kind(); {
	case k == reflect.String:
		return "str"
	case k == reflect.Bool:
		return "bool"
	case k >= reflect.Int && k <= reflect.Uint64:
		return "int"
	case k == reflect.Float32 || k == reflect.Float64:
		return "float"
	case k == reflect.Slice || k == reflect.Array:
		return "list"
	case k == reflect.Struct || k == reflect.Map && t.Key().Kind() == reflect.String:
		return "dict"
	}
	return ""
}

func (ps Params) index(name string) int {
	for i := range ps {
		if ps[i].Name == name {
			return i
		}
	}
	return -1
}

// Names returns the parameters' names.
func (ps Params) Names() []string {
	names := make([]string, len(ps))
	for i := range ps {
		names[i] = ps[i].Name
	}
	return names
}

// Schema returns the JSON Schema of an object with these parameters.
func (ps Params) Schema() json.RawMessage {
	object := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, PropertyOrder: ps.Names()}
	for _, p := range ps {
		s := p.typeSchema()
		if len(s.Types) == 2 {
			// The library lets a slice or map be null too, and a call may not.
			s.Type = s.Types[1]
			s.Types = nil
		}
		s.Description = p.Doc
		item := s
		if s.Items != nil {
			item = s.Items
		} else if s.AdditionalProperties != nil && p.goType.Kind() == reflect.Map {
			item = s.AdditionalProperties
		}
		item.Minimum = cmp.Or(p.least, item.Minimum)
		item.Maximum = cmp.Or(p.most, item.Maximum)
		for _, value := range p.Enum {
			if item.Type == "string" {
				item.Enum = append(item.Enum, value)
			} else {
				item.Enum = append(item.Enum, json.RawMessage(value))
			}
		}
		object.Properties[p.Name] = s
		if !p.Optional {
			object.Required = append(object.Required, p.Name)
		}
	}
	data, _ := json.Marshal(object) // it is made of JSON values alone
	return data
}

// schemaTypes are JSON Schema's names for the values of Param.Type.
var schemaTypes = map[string]string{"str": "string", "int": "integer", "float": "number", "bool": "boolean", "list": "array", "dict": "object"}

// typeSchema returns the schema of the parameter's Go type. A Python parameter has only the name of its type.
func (p *Param) typeSchema() *jsonschema.Schema {
	if p.goType == nil {
		s := &jsonschema.Schema{Type: schemaTypes[p.Type]}
		if p.Type == "list" {
			s.Items = &jsonschema.Schema{} // some chat servers refuse an array with no items
		}
		return s
	}
	s, err := jsonschema.ForType(p.goType, nil)
	if err != nil {
		return &jsonschema.Schema{} // a type that has no schema is checked when it is decoded
	}
	return s
}

// Values returns the parameter's likely values: its enum, each whole number of a short range, or else what its from and label tags find in v.
// It returns none for a parameter whose domain is open.
// For the commands.
func (p Param) Values(v View) []string {
	if p.Type == "bool" {
		return []string{"true", "false"}
	}
	if p.Enum != nil {
		return p.Enum
	}
	var values []string
	if p.Type == "int" {
		const longest = 100
		least, minErr := strconv.ParseInt(p.min, 10, 32)
		most, maxErr := strconv.ParseInt(p.max, 10, 32)
		if minErr == nil && maxErr == nil && most-least <= longest {
			for n := least; n <= most; n++ {
				values = append(values, strconv.FormatInt(n, 10))
			}
		}
	}
	add := func(names []string) {
		for _, name := range names {
			if !slices.Contains(values, name) {
				values = append(values, name)
			}
		}
	}
	for _, attribute := range p.From {
		add(v.Attributes[attribute])
	}
	for _, label := range p.Label {
		add(v.World.Labelled(label))
	}
	return values
}

// allows checks a decoded value against enum, min and max.
func (p *Param) allows(v reflect.Value) error {
	if p.Enum == nil && p.min == "" && p.max == "" {
		return nil
	}
	if k := v.Kind(); k == reflect.Slice || k == reflect.Array || k == reflect.Map {
		// A map has no order, so the error to report is the first in alphabetical order.
		var first error
		for _, item := range v.Seq2() {
			if err := p.allows(item); err != nil && (first == nil || err.Error() < first.Error()) {
				first = err
			}
		}
		return first
	}
	text := v.String()
	if v.Kind() != reflect.String {
		text = fmt.Sprint(v)
	}
	if p.Enum != nil && !slices.Contains(p.Enum, text) {
		return fmt.Errorf("%.80q is not one of %s", text, strings.Join(p.Enum, ", "))
	}
	n, _ := strconv.ParseFloat(text, 64)
	if p.least != nil && n < *p.least {
		return fmt.Errorf("%s is less than %s", text, p.min)
	}
	if p.most != nil && n > *p.most {
		return fmt.Errorf("%s is more than %s", text, p.max)
	}
	return nil
}
