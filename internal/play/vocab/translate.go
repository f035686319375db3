package vocab

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/scenario"
)

// Text returns prose, or one name, as the agent is shown it.
func (d *Draw) Text(s string) string {
	if d == nil {
		return s
	}
	if alias, ok := d.shown[s]; ok {
		return alias
	}
	return d.replacer.replace(s)
}

// List is Text for each item.
func (d *Draw) List(items []string) []string {
	if d == nil || items == nil {
		return items
	}
	shown := make([]string, len(items))
	for i, s := range items {
		shown[i] = d.Text(s)
	}
	return shown
}

// Data is Text for every string and key of a JSON value.
func (d *Draw) Data(value any) any {
	if d == nil || value == nil {
		return value
	}
	var plain any
	if data, err := json.Marshal(value); err != nil || json.Unmarshal(data, &plain) != nil {
		return nil
	}
	return mapStrings(plain, d.Text)
}

// Renamed returns the real names that this draw hides, and their aliases.
func (d *Draw) Renamed() (reals, aliases []string) {
	if d == nil {
		return nil, nil
	}
	for _, name := range sorted(d.shown) {
		if d.shown[name] != name {
			reals = append(reals, name)
			aliases = append(aliases, d.shown[name])
		}
	}
	return reals, aliases
}

func mapStrings(value any, f func(string) string) any {
	switch v := value.(type) {
	case string:
		return f(v)
	case []any:
		items := make([]any, len(v))
		for i := range v {
			items[i] = mapStrings(v[i], f)
		}
		return items
	case map[string]any:
		items := make(map[string]any, len(v))
		for _, key := range sorted(v) {
			items[f(key)] = mapStrings(v[key], f)
		}
		return items
	}
	return value
}

func (d *Draw) byReal(name string) *toolAlias {
	if d != nil {
		for i := range d.tools {
			if d.tools[i].real.Name == name {
				return &d.tools[i]
			}
		}
	}
	return nil
}

// Signature returns a tool or skill as the agent is shown it.
func (d *Draw) Signature(s scenario.Signature) scenario.Signature {
	if t := d.byReal(s.Name); t != nil {
		return t.shown
	}
	return s
}

// Tool returns the name by which a tool is called.
func (d *Draw) Tool(name string) string { return d.Signature(scenario.Signature{Name: name}).Name }

// Param returns the name by which a tool's parameter is given.
func (d *Draw) Param(tool, name string) string {
	if t := d.byReal(tool); t != nil {
		if i := slices.Index(t.real.Params.Names(), name); i >= 0 {
			return t.shown.Params[i].Name
		}
	}
	return name
}

// Call returns a real call as the agent would make it.
func (d *Draw) Call(c scenario.Call) scenario.Call {
	if d == nil {
		return c
	}
	shown := scenario.Call{Robot: c.Robot, Tool: d.Tool(c.Tool)}
	for _, a := range c.Args {
		shown.Args = append(shown.Args, scenario.Arg{Name: d.Param(c.Tool, a.Name), Value: mapStrings(a.Value, d.Text)})
	}
	return shown
}

// Step is Call for each of a step's calls, and Text for its words.
func (d *Draw) Step(s scenario.Step) scenario.Step {
	if d == nil {
		return s
	}
	shown := scenario.Step{Say: d.Text(s.Say)}
	for _, c := range s.Calls {
		shown.Calls = append(shown.Calls, d.Call(c))
	}
	return shown
}

// Real translates an agent's call back into real names. Its error is already in the agent's words.
// The call's tool must be one that is shown.
func (d *Draw) Real(c scenario.Call) (scenario.Call, error) {
	if d == nil {
		return c, nil
	}
	at := slices.IndexFunc(d.tools, func(t toolAlias) bool { return t.shown.Name == c.Tool })
	if at < 0 {
		return c, nil
	}
	t := &d.tools[at]
	var err error
	unalias := func(s string) string {
		if name, ok := d.real[s]; ok {
			return name
		}
		// A real name that has an alias is one that the agent cannot know.
		if d.Text(s) != s && err == nil {
			err = fmt.Errorf("nothing here is named %.80q", s)
		}
		return s
	}
	call := scenario.Call{Robot: c.Robot, Tool: t.real.Name}
	for _, a := range c.Args {
		i := slices.Index(t.shown.Params.Names(), a.Name)
		if i < 0 {
			return call, errors.New(suggest.Unknown("argument", a.Name, t.shown.Params.Names()))
		}
		p := t.real.Params[i]
		if p.Type == "str" || p.From != nil || p.Label != nil {
			a.Value = d.numbersAsAliases(a.Value)
		}
		call.Args = append(call.Args, scenario.Arg{Name: p.Name, Value: mapStrings(a.Value, unalias)})
	}
	return call, err
}

// numbersAsAliases reads id=0 and ids=[0, 1] as the aliases "0" and "1", where there are such.
func (d *Draw) numbersAsAliases(value any) any {
	switch v := value.(type) {
	case json.Number:
		text := string(v)
		name, known := d.real[text]
		isAlias := known && name != text
		hasAlias := d.Text(text) != text
		if isAlias || hasAlias {
			return text
		}
	case []any:
		items := make([]any, len(v))
		for i := range v {
			items[i] = d.numbersAsAliases(v[i])
		}
		return items
	}
	return value
}
