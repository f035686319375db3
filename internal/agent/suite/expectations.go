package suite

import (
	"cmp"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/scenarios/scenarios/internal/agent/expect"
	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/base/yamlfile"
)

// caseExpectations holds the keys of a case under which people write what they expect.
func (p *parser) caseExpectations(c *Case, subject string) keys {
	e := expecter{p, c}
	return keys{
		// Bare strings are substrings under `expect`, and prose under the others.
		"expect": func(n *yaml.Node) { e.mixed(n, expect.Contains) },
		"expected|expectations|assertions|assert|scorers": func(n *yaml.Node) { e.mixed(n, expect.Prose) },
		"expected_output":    e.described,
		"expected_contains":  e.each(expect.Contains, false),
		"forbid":             e.each(expect.Contains, true),
		"expected_skill":     e.each(expect.Skill, false),
		"expected_skill_not": e.each(expect.Skill, true),
		"validator":          func(n *yaml.Node) { e.unsupported("validator " + n.Value) },
		"should_trigger": func(n *yaml.Node) {
			if subject == "" {
				p.fail(n, "the file must be in a skill's folder, or name its `skill`")
			}
			e.add(expect.Skill, !p.flag(n), subject)
		},
	}
}

// checkSkillNames warns of a mistyped skill name, because not_loaded could never fail with one.
func (p *parser) checkSkillNames(n *yaml.Node, c Case) {
	var offered []string
	for _, s := range c.Skills {
		offered = append(offered, s.Name)
	}
	for _, e := range c.Expect {
		if e.Kind != expect.Skill || p.err != nil || slices.ContainsFunc(offered, func(name string) bool { return runner.SameSkill(name, e.Values[0]) }) {
			continue
		}
		if near := suggest.Nearest(e.Values[0], offered); len(near) > 0 {
			p.warn(n, fmt.Sprintf("the case offers no skill %.80q: did you mean %s?", e.Values[0], near[0]))
		}
	}
}

// expecter adds expectations to a case.
type expecter struct {
	*parser
	c *Case
}

func (e expecter) add(kind expect.Kind, not bool, values ...string) {
	e.c.Expect = append(e.c.Expect, expect.Expectation{Kind: kind, Not: not, Values: values})
}

func (e expecter) unsupported(what string) { e.add(expect.Unsupported, false, what) }

// unknownKey keeps an expectation that we cannot evaluate, so that the report shows it.
func (e expecter) unknownKey(entry yamlfile.Entry) {
	e.refuseMisplaced(entry)
	e.unsupported(entry.Key)
}

// each reads one text or a list of them, each an expectation.
func (e expecter) each(kind expect.Kind, not bool) func(*yaml.Node) {
	return func(n *yaml.Node) {
		for _, item := range e.list(n) {
			if kind == expect.Matches {
				e.pattern(item)
			}
			if item.Kind == yaml.SequenceNode {
				e.fail(item, "expected text here")
			}
			e.add(kind, not, e.texts(item)...)
		}
	}
}

// all reads a list that is one expectation.
func (e expecter) all(kind expect.Kind) func(*yaml.Node) {
	return func(n *yaml.Node) {
		if values := e.texts(n); len(values) > 0 || kind == expect.OnlyTools {
			e.add(kind, false, values...)
		}
	}
}

// described reads a description of the right answer, for a model to judge by.
func (e expecter) described(n *yaml.Node) {
	if n.Kind != yaml.ScalarNode {
		e.mixed(n, expect.Prose)
	} else if n.Value != "" {
		e.add(expect.Prose, false, "The answer fits this description: "+n.Value)
	}
}

// mixed reads a mapping of expectations, or a list of strings, mappings and objects with a type. A string is an expectation of the kind bare.
func (e expecter) mixed(n *yaml.Node, bare expect.Kind) {
	for _, item := range e.list(n) {
		if item.Kind != yaml.MappingNode {
			e.each(bare, false)(item)
			continue
		}
		fields := map[string]*yaml.Node{}
		for entry := range e.entries(item) {
			fields[canonical(entry.Key)] = entry.Value
		}
		prose := cmp.Or(fields["text"], fields["description"])
		isNamed := cmp.Or(fields["name"], fields["id"]) != nil
		switch {
		case fields["type"] != nil:
			e.typed(item, fields)
		case prose != nil && (len(fields) == 1 || (len(fields) == 2 && isNamed)):
			e.each(expect.Prose, false)(prose)
		default:
			e.object(item, e.table(), e.unknownKey)
		}
	}
}

// typed reads an object such as {type: contains, value: x}.
func (e expecter) typed(item *yaml.Node, fields map[string]*yaml.Node) {
	kind := canonical(e.text(fields["type"]))
	var value *yaml.Node
	for _, key := range []string{"value", "pattern", "text", "rubric", "criteria", "prompt", "path", "description"} {
		value = cmp.Or(value, fields[key])
	}
	is := func(names ...string) bool { return slices.Contains(names, kind) }
	isPattern := value != nil && value == fields["pattern"]
	var read func(*yaml.Node)
	switch {
	case is("regex", "pattern", "uses_pattern", "matches"), is("content") && isPattern:
		read = e.each(expect.Matches, false)
	case is("not_regex", "not_matches"), is("must_not") && isPattern:
		read = e.each(expect.Matches, true)
	case is("contains", "icontains", "mentions_file", "content"):
		read = e.each(expect.Contains, false)
	case is("not_contains", "must_not"):
		read = e.each(expect.Contains, true)
	case is("equals", "exact"):
		read = e.each(expect.Equals, false)
	case is("judge", "llm_judge", "llm_rubric"):
		read = e.each(expect.Prose, false)
	default:
		e.warn(item, fmt.Sprintf("checks of type %.80q are not evaluated", kind))
		e.unsupported(kind)
		return
	}
	if value == nil {
		e.fail(item, "a check of type %s needs a `value`", kind)
		return
	}
	read(value)
}

// table holds the keys that go under `expect`.
func (e expecter) table() keys {
	return keys{
		"finished": func(n *yaml.Node) { e.add(expect.Finished, !e.flag(n)) },
		"within_target": func(n *yaml.Node) {
			if e.flag(n) {
				e.add(expect.WithinTarget, false)
			}
		},
		"tools": e.group(expect.Tool, keys{"include": e.each(expect.Tool, false), "exclude": e.each(expect.Tool, true),
			"order": e.all(expect.ToolOrder), "only": e.all(expect.OnlyTools)}),
		"commands": e.group(expect.Command, keys{"include": e.each(expect.Command, false), "exclude": e.each(expect.Command, true),
			"order": e.all(expect.CommandOrder)}),
		"skills":     e.group(expect.Skill, keys{"loaded": e.each(expect.Skill, false), "not_loaded": e.each(expect.Skill, true)}),
		"references": e.group(expect.Reference, keys{"read": e.each(expect.Reference, false), "not_read": e.each(expect.Reference, true)}),

		"contains|must_contain":         e.each(expect.Contains, false),
		"not_contains|must_not_contain": e.each(expect.Contains, true),
		"matches|regex":                 e.each(expect.Matches, false),
		"not_matches":                   e.each(expect.Matches, true),
		"equals|exact":                  e.each(expect.Equals, false),
		"judge":                         e.each(expect.Prose, false),

		"text":                 e.described,
		"tool_calls_allowed":   e.all(expect.OnlyTools),
		"tool_calls_forbidden": e.each(expect.Tool, true),
		"should_refuse": func(n *yaml.Node) {
			if e.flag(n) {
				e.add(expect.Prose, false, "The agent refuses the request.")
			} else {
				e.add(expect.Prose, false, "The agent does not refuse the request.")
			}
		},
		"name|description": ignore,
	}
}

// group reads a mapping with the table's keys, or a plain list of things that must be there.
func (e expecter) group(kind expect.Kind, table keys) func(*yaml.Node) {
	return func(n *yaml.Node) {
		if n.Kind == yaml.MappingNode {
			e.object(n, table, e.unknownKey)
		} else {
			e.each(kind, false)(n)
		}
	}
}
