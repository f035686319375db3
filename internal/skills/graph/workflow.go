package graph

import (
	"cmp"
	"slices"
	"strconv"
)

var workflowRules = flowRules{entry: "W2", edge: "W3", reach: "W4", wayOut: "W5", branch: "W6"}

func (c *checker) checkWorkflow(root *value) {
	c.onlyKeys(root, "version", "meta", "nodes", "edges", "conditional_edges", "subgraphs", "requires")
	version := cmp.Or(root.get("version"), root)
	if n, _ := strconv.ParseFloat(version.text, 64); version.kind != number || n != 3 {
		c.fail(version, "W1", `"version" must be the number 3`)
	}
	c.optional(root, "meta", object)
	if requires := c.optional(root, "requires", object); requires != nil {
		c.onlyKeys(requires, "tools")
		for _, tool := range c.each(c.optional(requires, "tools", list), text) {
			c.checkTool(tool)
		}
	}
	declared := c.each(c.optional(root, "subgraphs", object), object)
	subgraphs := map[string]*subgraph{}
	for _, v := range declared {
		subgraphs[v.key] = c.loadSubgraph(v)
		c.checkSubgraph(subgraphs[v.key])
	}
	f := c.loadFlow(root, start, end)
	if f == nil {
		return
	}
	c.checkFlow(f, workflowRules)
	if !slices.ContainsFunc(f.nodes, func(n *node) bool { return n.nodeType == "end" }) {
		c.fail(root.get("nodes"), "W5", "there is no node of type end")
	}
	var calls []call
	reached := f.reachableFrom(f.startIndex())
	for _, n := range f.nodes {
		switch {
		case n.ref == nil:
		case subgraphs[n.ref.text] == nil:
			c.fail(n.ref, "W7", "there is no subgraph %.80q%s", n.ref.text, c.didYouMean(n.ref.text, keys(declared)))
		case reached[n.index]:
			calls = append(calls, call{n, subgraphs[n.ref.text]})
		}
	}
	c.checkInputs(f, calls)
}

// call is a reachable node that runs a subgraph.
type call struct {
	site   *node
	callee *subgraph
}

// checkInputs is W8. A subgraph's input comes from the node that calls it, or by name from another's output.
func (c *checker) checkInputs(f *flow, calls []call) {
	producers := map[string][]int{}
	for _, call := range calls {
		for _, output := range call.callee.outputs {
			producers[output.key] = append(producers[output.key], call.site.index)
		}
	}
	produced := map[string][]bool{}
	reported := map[*value]bool{}
	for _, call := range calls {
		for _, input := range call.callee.inputs {
			name := input.key
			given := call.site.get("inputs")
			isPassed := given != nil && given.byKey[name] != nil
			if name == streamInput || reported[input] || isPassed {
				continue
			}
			if produced[name] == nil {
				produced[name] = f.reachableFrom(producers[name]...)
			}
			reported[input] = !produced[name][call.site.index]
			if len(producers[name]) == 0 {
				c.fail(input, "W8", "node %.80q does not pass it, and no reachable subgraph outputs it", call.site.key)
			} else if reported[input] {
				c.warn(input, "W8", "no subgraph that outputs it can run before node %.80q", call.site.key)
			}
		}
	}
}
