package search

import (
	"container/heap"
	"math"
	"slices"
	"strings"
)

// The search goes on from the visit whose rank is lowest. A rank is measured in calls: each of these is worth so many.
const (
	// progressWorth is for one unit of a lead's progress, such as one more body in its place.
	progressWorth = 5.0
	// newToolWorth is for the first use of a tool on a path. Most ways need most of the tools.
	newToolWorth = 0.7
	// lastToolWorth is for a tool that has never been of use, once a body has been moved. It may be the one that ends the job.
	lastToolWorth = 2.0
	// inPlayWorth is for a call on a thing that another tool has handled on the path, and this tool has not.
	inPlayWorth = 2.0
	// unaskedToolCost is for a tool whose verb the order does not have.
	unaskedToolCost = 0.3
	// otherRobotCost is for a call by another robot than the one before.
	otherRobotCost = 3.0
	// givingWayWeight scales what the arguments cost when a robot is in another's way. It may go anywhere.
	givingWayWeight = 0.2
	// detailCost is for a state that differs from a known one only in detail.
	detailCost = 9.0
	// failureCost is for a call that ran and failed.
	failureCost = 9.0
	// staleCost is for each doubling of the calls that have been tried in one group.
	staleCost = 1.3
	// keptShare is how much of a call's cost stays with the states after it.
	keptShare = 0.4
)

// visit is a node as one lead sees it.
type visit struct {
	node     *node
	lead     *lead
	group    *group
	cost     float64 // of the path
	robot    string  // that made the last call, or has the lead's body under way
	progress float64
	used     []string // the robots' tools on the path, sorted
	tried    map[*guess]bool

	base  float64 // the cost, less what the lead's progress is worth
	rank  float64 // base and the cost of the best untried guess, when that was last worked out
	order int     // breaks ties in favour of the earlier
}

// follow returns the visit that a guess leads to.
func (v *visit) follow(g *guess, made *edge, cost, progress float64) *visit {
	next := &visit{node: made.to, lead: v.lead, cost: v.cost + 1 + keptShare*cost, robot: g.call.Robot, progress: progress, used: v.used}
	isAside := v.lead.heedsGoals && v.progress > 0 && progress <= v.progress && g.call.Robot != v.robot
	if isAside && made.outcome.OK || v.node.inTheWay[action{robot: g.call.Robot, tool: g.call.Tool}] {
		next.robot = v.robot
		return next
	}
	name := g.call.Robot + "." + g.call.Tool
	if i, found := slices.BinarySearch(v.used, name); !found && made.to.coarse != v.node.coarse {
		next.used = slices.Insert(slices.Clone(v.used), i, name)
		next.cost -= newToolWorth
	}
	if !made.outcome.OK {
		next.cost += failureCost
	}
	return next
}

// group holds the visits that have come equally far by the same tools. The more calls it has had, the less it is favoured,
// which keeps a promising dead end from taking the whole budget.
type group struct {
	visits []*visit // a heap
	spent  int
}

type groupKey struct {
	lead     *lead
	progress float64
	used     string
	place    string // where a body that the goals want has got to, since a bin is a dead end and a tray is not
}

func (g *group) Len() int      { return len(g.visits) }
func (g *group) Swap(i, j int) { g.visits[i], g.visits[j] = g.visits[j], g.visits[i] }
func (g *group) Push(v any)    { g.visits = append(g.visits, v.(*visit)) }

func (g *group) Less(i, j int) bool {
	a := g.visits[i]
	b := g.visits[j]
	return a.rank < b.rank || a.rank == b.rank && a.order < b.order
}

func (g *group) Pop() any {
	last := g.visits[len(g.visits)-1]
	g.visits = g.visits[:len(g.visits)-1]
	return last
}

// frontier holds the visits that have untried guesses.
type frontier struct {
	groups []*group
	byKey  map[groupKey]*group
	pushed int
}

// push adds a visit, unless its lead has reached the same state with no more calls.
func (r *run) push(v *visit) {
	used := v.node.episode.Budget().Used
	if v.lead.exact.has(v.node.survey.Exact, used) {
		return
	}
	if v.lead.coarse.has(v.node.coarse, used) {
		v.cost += detailCost
	} else if !v.node.failed {
		v.lead.coarse[v.node.coarse] = used
	}
	if !v.node.failed {
		v.lead.exact[v.node.survey.Exact] = used
	}
	f := &r.frontier
	key := groupKey{lead: v.lead, progress: v.progress, used: strings.Join(v.used, " ")}
	for _, move := range v.lead.helps {
		if place := v.node.survey.Places[move.Body]; place != r.root.survey.Places[move.Body] {
			key.place = place
		}
	}
	if f.byKey == nil {
		f.byKey = map[groupKey]*group{}
	}
	if f.byKey[key] == nil {
		f.byKey[key] = new(group)
		f.groups = append(f.groups, f.byKey[key])
	}
	f.pushed++
	v.order = f.pushed
	v.group = f.byKey[key]
	v.tried = map[*guess]bool{}
	v.base = v.lead.handicap + v.cost - progressWorth*v.progress
	v.rank = v.base
	heap.Push(v.group, v)
}

// reached holds the fewest calls in which each state has been reached.
type reached map[uint64]int

func (r reached) has(state uint64, calls int) bool {
	fewest, known := r[state]
	return known && fewest <= calls
}

// pop returns the most promising guess, the visit to make it from, and its cost. The visit is nil if no guess is left.
func (r *run) pop() (*visit, *guess, float64) {
	for {
		g := r.frontier.best()
		if g == nil {
			return nil, nil, 0
		}
		v := g.visits[0]
		best, cost := r.bestGuess(v)
		switch {
		case best == nil:
			heap.Pop(g)
		case v.base+cost > v.rank:
			// What has been learnt since makes this visit less promising, so another may now come first.
			v.rank = v.base + cost
			heap.Fix(g, 0)
		default:
			v.tried[best] = true
			return v, best, cost
		}
	}
}

func (f *frontier) best() *group {
	var best *group
	least := math.Inf(1)
	for _, g := range f.groups {
		if len(g.visits) == 0 {
			continue
		}
		const free = 4 // calls, before a group begins to go stale
		rank := g.visits[0].rank + staleCost*math.Log2(1+float64(g.spent)/free)
		if rank < least {
			best = g
			least = rank
		}
	}
	return best
}

// bestGuess returns a visit's untried guess that costs least, or nil.
func (r *run) bestGuess(v *visit) (*guess, float64) {
	var best *guess
	least := math.Inf(1)
	for _, t := range r.guesses.tools {
		for _, robot := range t.robots {
			shared := r.learnt.actionCost(v.node, robot.action, t.senses)
			if !t.asked {
				shared += unaskedToolCost
			}
			if v.progress >= movedWorth && !t.senses && r.learnt.useful[robot.action] == 0 {
				shared -= lastToolWorth
			}
			weight := 1.0
			if v.node.inTheWay[robot.action] {
				weight = givingWayWeight
			} else if v.robot != "" && v.robot != robot.action.robot {
				shared += otherRobotCost
			}
			if shared-inPlayWorth >= least {
				continue
			}
			for _, g := range robot.guesses {
				cost := shared + weight*r.learnt.guessCost(g, v.lead)
				if v.progress > 0 && cost-inPlayWorth < least && v.node.hasInPlay(g) {
					cost -= inPlayWorth
				}
				if cost < least {
					cost += v.node.blameCost(robot.action, g) + idleCost*math.Log2(float64(1+g.idle))
				}
				if cost < least && !v.tried[g] {
					best = g
					least = cost
				}
			}
		}
	}
	return best, least
}
