package graph

import (
	"cmp"
	"slices"
)

// flowRules are the names of the rules on nodes and edges. Workflows and subgraphs share those rules, and name them differently.
type flowRules struct{ entry, edge, branch, reach, wayOut string }

func (c *checker) checkFlow(f *flow, rules flowRules) {
	leaves := map[string]bool{} // the names that some edge leaves
	for _, e := range f.edges {
		leaves[e.from.text] = true
		if e.conditional {
			c.checkEnd(f, e.to, rules.branch, end)
		} else {
			c.checkEnd(f, e.from, rules.edge, start)
			c.checkEnd(f, e.to, rules.edge, end)
		}
	}
	for _, s := range f.switches {
		leaves[s.key] = true
		c.declared(f, s, s.key, rules.branch)
	}
	if !leaves[start] {
		c.fail(cmp.Or(f.get("edges"), f.value), rules.entry, "no edge leaves START")
	}
	reached := f.reachableFrom(f.startIndex())
	for _, n := range f.nodes {
		// With no entry every node is out of reach, and saying so would bury the cause.
		// A workflow may keep an end node that nothing leads to.
		if leaves[start] && !reached[n.index] && (n.nodeType != "end" || rules != workflowRules) {
			c.fail(n.value, rules.reach, "cannot be reached from START")
		}
		if !leaves[n.key] && !n.streaming && n.nodeType != "end" && n.nodeType != "" {
			c.fail(n.value, rules.wayOut, "has no edge out")
		}
	}
}

// checkEnd checks the name at one end of an edge. It must be a node, or else virtual, which is START or END.
func (c *checker) checkEnd(f *flow, name *value, rule, virtual string) {
	switch name.text {
	case virtual:
	case start:
		c.warn(name, rule, "no edge should lead into START")
	case end:
		c.warn(name, rule, "no edge should leave END")
	default:
		c.declared(f, name, name.text, rule)
	}
}

// declared returns the named node, or reports that there is none.
func (c *checker) declared(f *flow, at *value, name, rule string) *node {
	n := f.byName[name]
	if n == nil {
		c.fail(at, rule, "there is no node %.80q%s", name, c.didYouMean(name, append(keys(f.get("nodes").items), start, end)))
	}
	return n
}

func keys(values []*value) []string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = v.key
	}
	return names
}

func (f *flow) startIndex() int { return len(f.nodes) }

// link fills f.next from the edges.
func (f *flow) link() {
	f.next = make([][]int, len(f.nodes)+1)
	for _, e := range f.edges {
		from := f.byName[e.from.text]
		to := f.byName[e.to.text]
		switch {
		case to == nil:
		case from != nil:
			f.next[from.index] = append(f.next[from.index], to.index)
		case e.from.text == start:
			f.next[f.startIndex()] = append(f.next[f.startIndex()], to.index)
		}
	}
}

// reachableFrom says of each node, by index, whether a path of one edge or more leads to it from one of the given nodes.
func (f *flow) reachableFrom(from ...int) []bool {
	seen := make([]bool, len(f.next))
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, next := range f.next[queue[0]] {
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return seen
}
