package vocab

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/scenario"
)

// Draw is one choice of aliases for a task. A nil Draw renames nothing.
type Draw struct {
	// Unused lists the file's entries that this task has nothing for.
	Unused []string

	tools    []toolAlias
	shown    map[string]string // real value to alias
	real     map[string]string // alias to real value
	replacer replacer
}

type toolAlias struct{ real, shown scenario.Signature }

// Draw chooses aliases for env's tools and names, and for skills. It picks a real name only where the file offers nothing else.
func (f *File) Draw(env *scenario.Env, skills []scenario.Skill, r *rand.Rand) (*Draw, error) {
	d := &Draw{Unused: sorted(f.Others), shown: map[string]string{}, real: map[string]string{}}
	for _, t := range env.Tools {
		d.tools = append(d.tools, toolAlias{real: t.Signature})
	}
	for _, s := range skills {
		d.tools = append(d.tools, toolAlias{real: s.Signature})
	}
	if err := d.drawValues(f, env, r); err != nil {
		return nil, err
	}
	return d, d.drawTools(f, r)
}

// pick draws one of the options. It draws one to avoid only if there is no other.
func pick[T any](r *rand.Rand, options []T, avoid func(T) bool) T {
	if others := slices.DeleteFunc(slices.Clone(options), avoid); len(others) > 0 {
		options = others
	}
	return options[r.IntN(len(options))]
}

// drawValues draws a row of aliases for each of the file's attributes.
func (d *Draw) drawValues(f *File, env *scenario.Env, r *rand.Rand) error {
	rename := func(section, key string, rows [][]string, forms []string) error {
		reals := env.Names[key]
		if reals == nil {
			reals = env.Attributes[key]
		}
		if len(reals) == 0 {
			d.Unused = append(d.Unused, section+"."+key)
			return nil
		}
		for i, row := range rows {
			if len(row) < len(reals) {
				return fmt.Errorf("%s.%s: row %d has %d names, and the task has %d (%s)", section, key, i+1, len(row), len(reals), strings.Join(reals, ", "))
			}
		}
		row := pick(r, rows, func(row []string) bool { return slices.Equal(row[:len(reals)], reals) })
		for i, name := range reals {
			for _, form := range append([]string{placeholder}, forms...) {
				from := strings.Replace(form, placeholder, name, 1)
				to := strings.Replace(form, placeholder, row[i], 1)
				if old, ok := d.shown[from]; ok && old != to {
					return fmt.Errorf("%s.%s: %s is renamed twice, to %s and to %s", section, key, from, old, to)
				}
				d.shown[from] = to
			}
		}
		return nil
	}
	for _, key := range sorted(f.Attributes) {
		if err := rename("attributes", key, f.Attributes[key], nil); err != nil {
			return err
		}
	}
	for _, key := range sorted(f.Semantic) {
		if err := rename("semantic_attributes", key, f.Semantic[key].Variations, f.Semantic[key].Forms); err != nil {
			return err
		}
	}
	for _, name := range sorted(d.shown) {
		d.replacer.add(name, d.shown[name])
	}
	// Robots and attribute keys keep their names, even where one holds a renamed word.
	for _, robot := range env.Scene.Robots {
		d.replacer.keep(robot.Name)
	}
	return d.invert(env)
}

// invert fills d.real, and refuses aliases that could be taken for something else.
// It covers every name that the agent can be shown, including one such as red_cube_1 that only contains a renamed word.
func (d *Draw) invert(env *scenario.Env) error {
	names := sorted(d.shown)
	for i := range env.Scene.Bodies {
		names = append(names, env.Scene.Bodies[i].Name)
	}
	for _, lists := range []scenario.Attributes{env.Attributes, env.Names} {
		for _, key := range lists.Keys() {
			names = append(names, lists[key]...)
		}
	}
	for _, t := range d.tools {
		for _, p := range t.real.Params {
			names = append(names, p.Enum...)
		}
	}
	for _, name := range names {
		alias := d.replacer.replace(name)
		if other, taken := d.real[alias]; taken && other != name {
			return fmt.Errorf("%s and %s would both be shown as %s", other, name, alias)
		}
		d.shown[name] = alias
		d.real[alias] = name
	}
	for _, name := range names {
		if other, taken := d.real[name]; taken && other != name {
			return fmt.Errorf("%s is the alias of %s, and also a real name", name, other)
		}
	}
	return nil
}

// drawTools draws a name and a description for each tool and each parameter.
func (d *Draw) drawTools(f *File, r *rand.Rand) error {
	choose := func(c choices, name, doc string, taken []string) (string, string) {
		if len(c.Name) == 0 {
			return name, doc
		}
		alias := pick(r, c.Name, func(s string) bool { return s == name || slices.Contains(taken, s) })
		return alias, c.Description[r.IntN(len(c.Description))]
	}
	var taken []string
	for i := range d.tools {
		t := &d.tools[i]
		entry := f.Tools[t.real.Name]
		t.shown.Name, t.shown.Description = choose(choices{entry.Name, entry.Description}, t.real.Name, t.real.Description, taken)
		if slices.Contains(taken, t.shown.Name) || t.shown.Name == "say" || t.shown.Name == scenario.CancelTool {
			return fmt.Errorf("tools.%s: the name %s is taken", t.real.Name, t.shown.Name)
		}
		taken = append(taken, t.shown.Name)
		d.replacer.addTool(t.real.Name, t.shown.Name)
		for _, p := range t.real.Params {
			p.Name, p.Doc = choose(entry.Parameters[p.Name], p.Name, p.Doc, t.shown.Params.Names())
			if slices.Contains(t.shown.Params.Names(), p.Name) {
				return fmt.Errorf("tools.%s: two parameters are named %s", t.real.Name, p.Name)
			}
			t.shown.Params = append(t.shown.Params, p)
		}
	}
	for i := range d.tools {
		s := &d.tools[i].shown
		s.Description = d.Text(s.Description)
		for j := range s.Params {
			p := &s.Params[j]
			p.Doc = d.Text(p.Doc)
			p.Default = d.Text(p.Default)
			p.Enum = d.List(p.Enum)
		}
	}
	d.noteUnusedTools(f)
	return nil
}

// noteUnusedTools adds the file's tools and parameters that the task lacks to d.Unused.
func (d *Draw) noteUnusedTools(f *File) {
	for _, name := range sorted(f.Tools) {
		t := d.byReal(name)
		if t == nil {
			d.Unused = append(d.Unused, "tools."+name)
			continue
		}
		for _, param := range sorted(f.Tools[name].Parameters) {
			if !slices.Contains(t.real.Params.Names(), param) {
				d.Unused = append(d.Unused, "tools."+name+".parameters."+param)
			}
		}
	}
}
