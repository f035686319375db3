package search

import (
	"errors"
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// node is a state that some calls reach.
type node struct {
	episode *episode.Episode
	survey  episode.Survey
	path    []scenario.Call
	failed  bool // a call on the path failed, and no injected error was the cause

	// deeds is a digest of the calls on the path that changed nothing but the log. Their order is left out.
	deeds uint64
	// coarse is equal for states that differ only in detail, such as the cell of a tray that a body lies in.
	coarse uint64

	edges map[string]*edge // by the text of the call
	// replies sums up how each robot's tool has answered here.
	replies map[action]*replies
	// inTheWay has the robots that a refusal here has named as the obstacle, each with the tool that was refused.
	inTheWay map[action]bool
}

// action is a tool in the hands of one robot.
type action struct{ robot, tool string }

type replies struct {
	refused  int // for a reason that names no argument
	accepted int
	blamed   []*value // each was the only argument that a refusal named
	// blamedBefore are those of earlier states, since which only other robots have acted, and on other things.
	blamedBefore []*value
}

// edge is what one call does from a node.
type edge struct {
	outcome scenario.Outcome
	to      *node // nil if the call was refused, raised an exception or lost the stage
}

func (n *node) won() bool { return n.episode.Finished() }

func (n *node) repliesTo(a action) *replies {
	if n.replies[a] == nil {
		n.replies[a] = new(replies)
	}
	return n.replies[a]
}

// newNode surveys a state. Its parent is nil for the first.
func newNode(e *episode.Episode, parent *node, calls []scenario.Call) (*node, error) {
	n := &node{episode: e, edges: map[string]*edge{}, replies: map[action]*replies{}, inTheWay: map[action]bool{}}
	if parent != nil {
		n.path = slices.Concat(parent.path, calls)
		n.failed = parent.failed
		n.deeds = parent.deeds
		// What one robot does seldom changes what another can do.
		for a, earlier := range parent.replies {
			mover := e.RobotOf(calls[0])
			if a.robot == mover || parent.inTheWay[action{robot: mover, tool: a.tool}] {
				continue
			}
			if earlier.accepted == 0 {
				n.repliesTo(a).refused = min(1, earlier.refused)
			}
			n.repliesTo(a).blamedBefore = slices.DeleteFunc(slices.Concat(earlier.blamed, earlier.blamedBefore), func(v *value) bool {
				return slices.ContainsFunc(v.names, calls[0].Names)
			})
		}
	}
	if n.won() {
		return n, nil
	}
	var err error
	n.survey, err = e.Surveyor().Survey()
	if err != nil {
		return nil, err
	}
	if parent != nil && n.looksLike(parent) && n.survey.Logged > parent.survey.Logged {
		call := calls[0]
		repeated := slices.ContainsFunc(parent.path, func(c scenario.Call) bool { return c.String() == call.String() })
		if !repeated && !e.Task.Env.Tool(call.Tool).Senses {
			n.deeds += uint64(stream.Hash(0).Text(call.String()))
		}
	}
	digest := stream.Hash(n.survey.Rest).Add(n.deeds)
	for _, body := range slices.Sorted(maps.Keys(n.survey.Places)) {
		digest = digest.Text(n.survey.Places[body])
	}
	n.coarse = uint64(digest)
	return n, nil
}

// hasInPlay reports whether a guess's first name has been given to another tool on the path, and not to its own.
func (n *node) hasInPlay(g *guess) bool {
	if len(g.values) == 0 || len(g.values[0].names) != 1 || g.values[0].misfit >= possible {
		return false
	}
	inPlay := false
	for _, call := range n.path {
		if call.Names(g.values[0].names[0]) {
			inPlay = call.Tool != g.call.Tool
		}
	}
	return inPlay
}

func (n *node) looksLike(other *node) bool {
	return n.survey.Rest == other.survey.Rest && maps.Equal(n.survey.Places, other.survey.Places)
}

// try makes a call from a node, unless that has been done before. A call that an injected error strikes is made once more.
func (r *run) try(from *node, call scenario.Call) (*edge, error) {
	text := call.String()
	if known := from.edges[text]; known != nil {
		return known, nil
	}
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	made := &edge{outcome: scenario.Outcome{Call: call}}
	from.edges[text] = made
	e := from.episode.Clone()
	var calls []scenario.Call
	for len(calls) == 0 || made.outcome.Fault != "" && len(calls) <= retries && !e.Over() {
		calls = append(calls, call)
		r.tried++
		turn, err := e.Do(scenario.Step{Calls: []scenario.Call{call}})
		if err != nil {
			return made, r.crashed(made, slices.Concat(from.path, calls), err)
		}
		made.outcome = turn.Replies[0]
	}
	if e.Failed() || !e.Finished() && (made.outcome.Refused || made.outcome.Fault != "") {
		return made, nil
	}
	to, err := newNode(e, from, calls)
	if err != nil {
		return made, r.crashed(made, slices.Concat(from.path, calls), err)
	}
	to.failed = to.failed || !made.outcome.OK
	made.to = to
	return made, nil
}

// retries is how often a call is made again after an injected error.
const retries = 2

// crashed notes an exception in the author's code, which a search takes as a refusal. It returns any other error.
func (r *run) crashed(made *edge, calls []scenario.Call, err error) error {
	raised, ok := errors.AsType[*source.Panic](err)
	if !ok || raised.Kind != "exception" {
		return err
	}
	made.outcome.Refused = true
	made.outcome.Message = raised.Error()
	known := slices.ContainsFunc(r.crashes, func(c Crash) bool { return c.Err.File == raised.File && c.Err.Line == raised.Line })
	if !known {
		r.crashes = append(r.crashes, Crash{Calls: calls, Err: raised})
	}
	return nil
}

// walk makes calls one after another, and returns the winning node that they reach, or nil.
func (r *run) walk(calls []scenario.Call) (*node, error) {
	at := r.root
	for _, call := range calls {
		made, err := r.try(at, call)
		if err != nil || made.to == nil {
			return nil, err
		}
		at = made.to
		if at.won() {
			return at, nil
		}
	}
	return nil, nil
}

// choices returns a node's path without its retries.
func (r *run) choices(n *node) []scenario.Call {
	var calls []scenario.Call
	for at := r.root; at != n; {
		call := n.path[len(at.path)]
		calls = append(calls, call)
		at = at.edges[call.String()].to
	}
	return calls
}

// shorten leaves out each call, and each two calls in a row, that a win does not need.
func (r *run) shorten(win *node) (*node, error) {
	for _, length := range []int{2, 1} {
		for i := len(r.choices(win)) - 1 - length; i >= 0; i-- {
			calls := r.choices(win)
			if i+length >= len(calls) {
				continue
			}
			shorter, err := r.walk(slices.Delete(calls, i, i+length))
			if err != nil {
				return nil, err
			}
			if shorter != nil && (win.failed || !shorter.failed) {
				win = shorter
			}
		}
	}
	return win, nil
}
