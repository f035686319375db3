package explore

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// The grains at which two placements count as one state, in metres.
const (
	// Coarse merges the cells of one tray, and keeps two trays apart.
	Coarse = 0.15
	// Fine keeps apart all that a goal is likely to tell apart.
	Fine = 0.004
	// Exact merges only states that are the same in every number.
	Exact = 0
)

// Walk is a bounded search through the states that calls lead to, the likeliest calls first.
type Walk struct {
	Choice
	// Focus are the names that matter. A call is tried later for each other name that it has. With none, the walk is breadth first.
	Focus []string
	// Turn varies the order among equally likely calls, so that each seed tries others.
	Turn  int
	Grain float64
	// Calls is the most calls to make, and Depth the most in one way. A Depth of 0 leaves that to the stage's budget.
	Calls, Depth int
}

// Node is a state that a walk has reached.
type Node struct {
	*episode.Episode
	Way  []scenario.Step
	Last episode.Transition
	// AllOK says that every call of the way succeeded.
	AllOK bool
}

// Won reports whether the last call met the stage's goals.
func (n *Node) Won() bool { return n.Last.Last().Reward == 1 }

// Next is what a walk does after it has visited a node.
type Next int

// The choices.
const (
	Deeper Next = iota // go on from this node too
	Aside              // go on, but not from this node
	Halt
)

// Stop is why a walk ended.
type Stop string

// The reasons.
const (
	Halted    Stop = "it found what it looked for"
	Exhausted Stop = "it tried every candidate"
	Spent     Stop = "its budget is spent"
	Broke     Stop = "the author's code failed"
)

// Outcome is how a walk ended.
type Outcome struct {
	Stop    Stop
	Calls   int    // how many it made
	Guessed string // as in [Calls], for any state that it met
	// Err is the failure of the author's code, and Way the steps that meet it.
	Err error
	Way []scenario.Step
}

// branch is some calls to try from a node.
type branch struct {
	from  *Node
	calls []scenario.Call
}

// walker is a Walk in progress.
type walker struct {
	Walk
	Outcome
	byCost     [][]branch
	seen       map[uint64]bool
	attributes scenario.Attributes // those for which groups were made
	groups     [][]scenario.Call   // the candidates, by how many names they have outside the focus
}

// From walks from an episode, which it does not change. It visits each call that was not refused.
func (w Walk) From(e *episode.Episode, visit func(*Node) Next) Outcome {
	r := &walker{Walk: w, seen: map[uint64]bool{key(e, w.Grain): true}}
	r.open(&Node{Episode: e, AllOK: true}, 0)
	for cost := 0; cost < len(r.byCost); cost++ {
		for _, b := range r.byCost[cost] {
			batch.Alive()
			r.follow(b, cost, visit)
			if r.Stop != "" {
				return r.Outcome
			}
		}
		r.byCost[cost] = nil
	}
	r.Stop = Exhausted
	return r.Outcome
}

// open queues the calls that can be made from a node.
func (r *walker) open(n *Node, cost int) {
	// Domains depend on the attributes alone, since labels never change.
	if attributes := n.View().Attributes; r.groups == nil || !maps.EqualFunc(attributes, r.attributes, slices.Equal) {
		r.attributes = attributes
		r.group(Candidates(n.Episode, r.Choice))
	}
	for outside, calls := range r.groups {
		at := cost + 1 + outside
		for len(r.byCost) <= at {
			r.byCost = append(r.byCost, nil)
		}
		r.byCost[at] = append(r.byCost[at], branch{n, calls})
	}
}

func (r *walker) group(calls Calls) {
	if calls.Guessed != "" {
		r.Guessed = calls.Guessed
	}
	r.groups = make([][]scenario.Call, 1)
	// A stride that is a large prime starts each turn far from the last.
	const stride = 7919
	for i := range calls.List {
		call := calls.List[(i+r.Turn*stride)%len(calls.List)]
		outside := 0
		for _, name := range Names(call) {
			if len(r.Focus) > 0 && !slices.Contains(r.Focus, name) {
				outside++
			}
		}
		for len(r.groups) <= outside {
			r.groups = append(r.groups, nil)
		}
		r.groups[outside] = append(r.groups[outside], call)
	}
}

func (r *walker) follow(b branch, cost int, visit func(*Node) Next) {
	for _, call := range b.calls {
		if r.Outcome.Calls >= r.Walk.Calls {
			r.Stop = Spent
			return
		}
		r.Outcome.Calls++
		n, err := b.from.after(call)
		if err != nil {
			r.Stop = Broke
			r.Err = err
			r.Way = n.Way
			return
		}
		if len(n.Last.Replies) == 0 || n.Last.Replies[0].Refused {
			continue
		}
		next := visit(n)
		if next == Halt {
			r.Stop = Halted
			return
		}
		if next == Aside || n.Over() || n.Reporting() || len(n.Way) == r.Depth {
			continue
		}
		if k := key(n.Episode, r.Grain); !r.seen[k] {
			r.seen[k] = true
			r.open(n, cost)
		}
	}
}

// after makes a call on a copy. One that meets a passing fault is made again.
func (n *Node) after(call scenario.Call) (*Node, error) {
	step := scenario.Step{Calls: []scenario.Call{call}}
	next := &Node{Episode: n.Clone(), Way: slices.Clip(n.Way)}
	for {
		var err error
		next.Way = append(next.Way, step)
		next.Last, err = next.Do(step)
		if err != nil {
			return next, err
		}
		if next.Over() || len(next.Last.Replies) == 0 || !next.Last.Replies[0].Retry || len(next.Way) >= episode.MaxSteps {
			next.AllOK = n.AllOK && next.Last.OK()
			return next, nil
		}
	}
}

// key sums up a state. Below the coarse grain it also tells apart how bodies are turned and where the hands are.
func key(e *episode.Episode, grain float64) uint64 {
	h := stream.Hash(e.Key(grain))
	if grain >= Coarse {
		return uint64(h)
	}
	add := func(values ...float64) {
		for _, value := range values {
			h = h.Add(uint64(int64(math.Round(value / Fine))))
		}
	}
	world := e.View().World
	for b := range world.Bodies() {
		add(b.Yaw)
	}
	for r := range world.Robots() {
		add(r.Hand.Pos[0], r.Hand.Pos[1], r.Hand.Pos[2], r.Hand.Yaw, r.Opening, r.Base.Yaw)
	}
	return uint64(h)
}

// Why says in words why a walk ended.
func (o Outcome) Why() string {
	switch {
	case o.Stop == Spent:
		return fmt.Sprintf("its budget of %d calls is spent", o.Calls)
	case o.Stop == Exhausted && o.Guessed != "":
		return o.Guessed
	}
	return string(o.Stop)
}
