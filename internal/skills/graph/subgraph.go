package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/skill"
)

var subgraphRules = flowRules{entry: "S1", reach: "S2", wayOut: "S2", edge: "S5", branch: "S5"}

var inputTypes = []string{
	"str", "int", "float", "bool", "bytes", "dict", "list", "Any",
	"Vec3", "Quaternion", "Se3Pose", "OrientedBoundingBox", "BoundingBox2D", "CameraFrame", "Mask", "PointCloud",
	"JointState", "Trajectory", "GripperState", "ArmState", "Observation", "ObservationStream",
	"CollisionMesh", "WorldConfig", "GraspCandidates",
}

func (c *checker) checkSubgraph(s *subgraph) {
	if s.flow == nil {
		return
	}
	c.checkFlow(s.flow, subgraphRules)
	c.checkStreaming(s)
	c.checkRefs(s)
	c.checkPorts(s)
	c.checkSwitches(s)
	c.checkExits(s)
}

func (c *checker) checkStreaming(s *subgraph) {
	for _, e := range s.edges {
		if n := s.byName[e.from.text]; n != nil && n.streaming {
			c.fail(e.to, "S3", "no edge may leave the streaming node %.80q", n.key)
		}
	}
	for _, n := range s.nodes {
		if n.tool == nil {
			continue
		}
		switch front := c.skillNamed(n.tool.text); {
		case front == nil || streams(front) == n.streaming:
		case n.streaming:
			c.fail(n.value, "S4", "is marked streaming, but the skill %s does not stream", front.Name)
		default:
			c.fail(n.value, "S4", `needs "streaming": true, since the skill %s streams`, front.Name)
		}
	}
}

func (c *checker) skillNamed(name string) *skill.Frontmatter {
	for i, front := range c.known.Skills {
		if front.Name == name {
			return &c.known.Skills[i]
		}
	}
	return nil
}

// streams reads GaP's own block, or metadata, which is where the Agent Skills specification allows such a key.
func streams(front *skill.Frontmatter) bool {
	block, _ := front.Extra["gap"].(map[string]any)
	return block["streaming"] == true || strings.EqualFold(front.Metadata["streaming"], "true")
}

// checkRefs checks that each $ref names something (S5) that has run by the time it is read (S12).
// A node runs as soon as any one edge reaches it, so what it reads must come before every node that has an edge to it.
func (c *checker) checkRefs(s *subgraph) {
	before := make([][]*node, len(s.nodes))
	for _, n := range s.nodes {
		for _, next := range s.next[n.index] {
			before[next] = append(before[next], n)
		}
	}
	reached := s.reachableFrom(s.startIndex())
	after := map[*node][]bool{}
	for _, n := range s.nodes {
		judged := map[*node]bool{n: true}
		for _, ref := range n.refs {
			head, field := refParts(ref)
			if head == inputsName {
				if field != streamInput && s.get("inputs").get(field) == nil {
					c.fail(ref, "S5", "%.80q names no input of the subgraph%s", ref.text, c.didYouMean(field, keys(s.inputs)))
				}
				continue
			}
			producer := c.declared(s.flow, ref, head, "S5")
			if producer == nil || producer.streaming || judged[producer] || !reached[n.index] {
				continue
			}
			judged[producer] = true
			if after[producer] == nil {
				after[producer] = s.reachableFrom(producer.index)
			}
			racer := slices.IndexFunc(before[n.index], func(p *node) bool { return p != producer && !after[producer][p.index] })
			if racer >= 0 {
				c.fail(ref, "S12", "%.80q can start this node before %.80q has run, since joins do not wait: put them in one chain", before[n.index][racer].key, head)
			} else if len(before[n.index]) == 0 {
				c.fail(ref, "S12", "this node runs at START, before %.80q has run", head)
			}
		}
	}
}

// checkPorts checks where a subgraph's outputs come from (S6), and the types of its inputs (S7).
func (c *checker) checkPorts(s *subgraph) {
	for _, output := range s.outputs {
		ref := refOf(output)
		if ref == nil {
			c.fail(output, format, `must be {"$ref": "node.field"}`)
			continue
		}
		head, _ := refParts(ref)
		if n := c.declared(s.flow, output, head, "S6"); n != nil && n.nodeType == "end" {
			c.fail(output, "S6", "cannot come from the end node %.80q", head)
		}
	}
	for _, input := range s.inputs {
		name := input.text
		if item, ok := strings.CutPrefix(name, "list["); ok {
			name = strings.TrimSuffix(item, "]")
		}
		if !slices.Contains(inputTypes, name[strings.LastIndexByte(name, '.')+1:]) {
			c.fail(input, "S7", "%s", suggest.Unknown("type", name, inputTypes))
		}
	}
}

func (c *checker) checkSwitches(s *subgraph) {
	for _, v := range s.switches {
		n := s.byName[v.key]
		field := v.get("router_field")
		switch {
		case n == nil:
		case n.nodeType == "router" && field != nil:
			c.fail(field, "S8", "must be null, since a router picks its target itself")
		case n.nodeType != "router" && field == nil:
			c.fail(v, "S8", `needs "router_field": the output of %.80q to switch on`, n.key)
		}
	}
}

func (c *checker) checkExits(s *subgraph) {
	if s.onError != nil {
		if s.byName[s.onError.text] != nil {
			c.fail(s.onError, "S9", "%.80q is a node, but the failure exit must be a name of its own", s.onError.text)
		}
		for _, e := range s.edges {
			if e.conditional && e.to.text == s.onError.text {
				c.fail(e.to, "S10", "%.80q is the on_error exit, which only an error can take", e.to.text)
			}
		}
	}
	if s.exit == nil {
		return
	}
	given := s.exit.get("success_values")
	if given == nil || given.kind == list && len(given.items) == 0 {
		c.fail(cmp.Or(given, s.exit), "S7", "needs at least one of success_values")
	}
	for _, success := range c.each(c.optional(s.exit, "success_values", list), text) {
		n := s.byName[success.text]
		if byField := s.exit.get("router_field") != nil; byField && n != nil {
			c.fail(success, "S11", "%.80q is a node, but with a router_field it must be a value of that field", success.text)
		} else if !byField && (n == nil || n.nodeType != "noop") {
			c.fail(success, "S11", "%.80q must be a noop node, since the exit has no router_field", success.text)
		}
	}
}
