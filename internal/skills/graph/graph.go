// Package graph checks workflow graphs in version 3 of the Graph-as-Policy (GaP) format.
package graph

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/skill"
)

// FileName is the name of the graph in a workflow's folder.
const FileName = "workflow.json"

// Problem is one broken rule.
type Problem struct {
	Line     int
	Location string // a dotted path such as subgraphs.pick.nodes.grasp; empty for the whole file
	Rule     string // W1 to W8, S1 to S12, or format, tool or script
	Message  string
	Warning  bool
}

func (p Problem) String() string {
	if p.Location == "" {
		return fmt.Sprintf("line %d: %s (%s)", p.Line, p.Message, p.Rule)
	}
	return fmt.Sprintf("line %d: %s: %s (%s)", p.Line, p.Location, p.Message, p.Rule)
}

// Known is what exists outside the graph. A nil field turns off the checks that need it.
type Known struct {
	Tools  []string
	Skills []skill.Frontmatter
	// HasScript reports whether a script node's file exists.
	HasScript func(path string) bool
}

// ScriptsIn returns a Known.HasScript that looks in each of the folders of fsys.
func ScriptsIn(fsys fs.FS, dirs ...string) func(string) bool {
	return func(script string) bool {
		return slices.ContainsFunc(dirs, func(dir string) bool {
			_, err := fs.Stat(fsys, path.Join(dir, script))
			return err == nil
		})
	}
}

// Resembles reports whether JSON text is meant as a graph, even if it is broken.
func Resembles(data []byte) bool {
	has := func(word string) bool { return bytes.Contains(data, []byte(`"`+word+`"`)) }
	return has("nodes") && (has(start) || has("subgraphs") || has("success_values"))
}

// Check returns every problem in a workflow, or in a bare subgraph, in order of line.
func Check(data []byte, known Known) []Problem {
	data, err := textfile.ReadAll(bytes.NewReader(data))
	if bad, ok := errors.AsType[*textfile.EncodingError](err); ok {
		return []Problem{{Line: bad.Line, Rule: format, Message: textfile.ErrNotUTF8.Error()}}
	}
	if err != nil {
		return []Problem{{Line: 1, Rule: format, Message: err.Error()}}
	}
	c := &checker{known: known}
	root := c.parse(data)
	switch {
	case !c.is(root, object):
	case isSubgraph(root):
		c.checkSubgraph(c.loadSubgraph(root))
	default:
		c.checkWorkflow(root)
	}
	slices.SortStableFunc(c.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return c.problems
}

func isSubgraph(root *value) bool {
	has := func(key string) bool { return root.get(key) != nil }
	return !has("version") && !has("subgraphs") && slices.ContainsFunc([]string{"exit", "skill", "on_error", "inputs", "outputs"}, has)
}

// format is the rule that a graph is JSON of the right shape.
const format = "format"

type checker struct {
	known    Known
	problems []Problem
}

func (c *checker) fail(at *value, rule, message string, args ...any) {
	c.problems = append(c.problems, Problem{Line: at.line, Location: at.path(), Rule: rule, Message: fmt.Sprintf(message, args...)})
}

func (c *checker) warn(at *value, rule, message string, args ...any) {
	c.fail(at, rule, message, args...)
	c.problems[len(c.problems)-1].Warning = true
}
