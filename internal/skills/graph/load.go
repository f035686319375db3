package graph

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
)

const (
	start       = "START"
	end         = "END"
	inputsName  = "in"
	streamInput = "observation_stream"
	maxNodes    = 1000
)

var nodeTypes = []string{"tool", "script", "router", "subgraph", "noop", "end"}

type node struct {
	*value
	index     int
	nodeType  string // empty if it is not a known one
	streaming bool
	tool, ref *value
	refs      []*value // the $ref strings among its inputs
}

// edge is a plain edge or one branch of a conditional edge.
type edge struct {
	from, to    *value
	conditional bool
}

// flow is what a workflow and a subgraph share: nodes, and the edges between them.
type flow struct {
	*value
	nodes    []*node
	byName   map[string]*node
	edges    []edge
	switches []*value // the conditional edges, keyed by source
	next     [][]int  // by node index; START is one past the last node
}

type subgraph struct {
	*flow
	inputs, outputs []*value
	exit, onError   *value
}

// loadFlow returns nil if there are no nodes to hold to the rules.
func (c *checker) loadFlow(v *value, reserved ...string) *flow {
	nodes := c.required(v, "nodes", object)
	if nodes == nil {
		return nil
	}
	if len(nodes.items) > maxNodes {
		c.fail(nodes, format, "holds %d nodes, past the limit of %d", len(nodes.items), maxNodes)
		return nil
	}
	f := &flow{value: v, byName: map[string]*node{}}
	for _, item := range nodes.items {
		if slices.Contains(reserved, item.key) {
			c.fail(item, format, "the name %s is reserved", item.key)
			continue
		}
		n := &node{value: item, index: len(f.nodes)}
		if c.is(item, object) {
			c.loadNode(n)
		}
		f.nodes = append(f.nodes, n)
		f.byName[n.key] = n
	}
	for _, pair := range c.each(c.optional(v, "edges", list), list) {
		if len(pair.items) != 2 {
			c.fail(pair, format, "an edge is a pair, [from, to]")
		} else if ends := c.each(pair, text); len(ends) == 2 {
			f.edges = append(f.edges, edge{from: ends[0], to: ends[1]})
		}
	}
	f.switches = c.each(c.optional(v, "conditional_edges", object), object)
	for _, s := range f.switches {
		c.onlyKeys(s, "router_field", "mapping")
		c.optional(s, "router_field", text)
		for _, target := range c.each(c.required(s, "mapping", object), text) {
			f.edges = append(f.edges, edge{from: &value{text: s.key}, to: target, conditional: true})
		}
	}
	f.link()
	return f
}

func (c *checker) loadNode(n *node) {
	c.onlyKeys(n.value, "type", "inputs", "streaming", "tool", "script", "ref", "status", "recovery")
	n.refs = refsIn(c.optional(n.value, "inputs", object))
	if t := c.required(n.value, "type", text); t != nil {
		n.nodeType = t.text
		if !slices.Contains(nodeTypes, t.text) {
			c.fail(t, format, "%s", suggest.Unknown("node type", t.text, nodeTypes))
			n.nodeType = ""
		}
	}
	if flag := c.optional(n.value, "streaming", boolean); flag != nil && flag.text == "true" {
		n.streaming = n.nodeType == "tool" || n.nodeType == "script"
		if !n.streaming {
			c.fail(flag, format, "only a tool or script node can stream")
		}
	}
	switch n.nodeType {
	case "tool":
		n.tool = c.required(n.value, "tool", text)
		c.checkTool(n.tool)
	case "script", "router":
		script := c.required(n.value, "script", text)
		if script != nil && c.known.HasScript != nil && !c.known.HasScript(script.text) {
			c.warn(script, "script", "there is no file %.80q", script.text)
		}
	case "subgraph":
		n.ref = c.required(n.value, "ref", text)
	case "end":
		if status := c.required(n.value, "status", text); status != nil && status.text != "success" && status.text != "failure" {
			c.fail(status, format, "must be success or failure, not %.80q", status.text)
		}
		for _, call := range c.each(c.optional(n.value, "recovery", list), object) {
			c.onlyKeys(call, "tool", "inputs")
			c.optional(call, "inputs", object)
			c.checkTool(c.required(call, "tool", text))
		}
	}
}

func (c *checker) checkTool(tool *value) {
	if tool == nil || c.known.Tools == nil || slices.Contains(c.known.Tools, tool.text) || c.skillNamed(tool.text) != nil {
		return
	}
	c.warn(tool, "tool", "no provider has a tool %.80q%s", tool.text, c.didYouMean(tool.text, c.known.Tools))
}

// didYouMean gives up on a file with very many problems, where it would cost more than all the rules.
func (c *checker) didYouMean(name string, known []string) string {
	if len(c.problems) > 100 {
		return ""
	}
	if near := suggest.Nearest(name, known); len(near) > 0 {
		return ": did you mean " + strings.Join(near, " or ") + "?"
	}
	return ""
}

// loadSubgraph leaves flow nil if there are no nodes.
func (c *checker) loadSubgraph(v *value) *subgraph {
	c.onlyKeys(v, "skill", "agent", "inputs", "outputs", "nodes", "edges", "conditional_edges", "exit", "on_error", "stage")
	c.optional(v, "skill", text)
	c.optional(v, "agent", text) // the older name of skill
	s := &subgraph{
		flow:    c.loadFlow(v, start, end, inputsName),
		inputs:  c.each(c.optional(v, "inputs", object), text),
		outputs: c.each(c.optional(v, "outputs", object), object),
		exit:    c.required(v, "exit", object),
		onError: c.optional(v, "on_error", text),
	}
	if s.exit != nil {
		c.onlyKeys(s.exit, "router_field", "success_values")
		c.optional(s.exit, "router_field", text)
	}
	return s
}

// refOf returns the string of a {"$ref": "node.field"}, or nil if v is anything else.
func refOf(v *value) *value {
	if ref := v.get("$ref"); ref != nil && ref.kind == text && len(v.items) == 1 {
		return ref
	}
	return nil
}

// refsIn looks inside lists but not objects, as GaP does when it runs a graph.
func refsIn(v *value) (refs []*value) {
	if v == nil {
		return nil
	}
	for _, item := range v.items {
		if ref := refOf(item); ref != nil {
			refs = append(refs, ref)
		} else if item.kind == list {
			refs = append(refs, refsIn(item)...)
		}
	}
	return refs
}

// refParts returns the node and first field that a $ref names. arms[0] is the same as arms.0.
func refParts(ref *value) (head, field string) {
	parts := append(strings.FieldsFunc(ref.text, func(r rune) bool { return r == '.' || r == '[' || r == ']' }), "", "")
	return parts[0], parts[1]
}
