package sim

import (
	"math"
	"math/rand/v2"
	"slices"
)

// router finds ways through free space for one arm, between postures.
type router struct {
	w     *World
	guard *guard
	met   contact // the last thing that was in the way
}

// hop returns the rows of the direct move between two postures, and whether the way is clear.
// With a body in the hand, the move bends so that the body can hang upright.
func (r *router) hop(from, to Joints) ([]Joints, bool) {
	const peakOverMean, mostSlowing = 1.7, 3
	a := &r.w.arms[r.guard.arm]
	ticks := int(peakOverMean*from.ticksTo(&to)) + 1
	rows := make([]Joints, 0, ticks)
	last := from
	for tick := 1; tick <= ticks; tick++ {
		q := from.toward(&to, gently(float64(tick)/float64(ticks)))
		if tick < ticks && r.w.carries(a) && !a.level(&q) {
			return nil, false
		}
		slowing := int(last.ticksTo(&q)) + 1
		if slowing > mostSlowing {
			return nil, false
		}
		for k := 1; k <= slowing; k++ {
			rows = append(rows, last.toward(&q, float64(k)/float64(slowing)))
		}
		last = q
	}
	if r.guard.q != from {
		r.guard.jump(r.w, &from)
	}
	if r.guard.passes(r.w, rows, &r.met) {
		return rows, true
	}
	r.guard.gaps = [slots]float64{}
	return nil, false
}

// through returns the rows that pass through each of the postures in turn.
func (r *router) through(postures ...Joints) ([]Joints, bool) {
	var all []Joints
	for i := 1; i < len(postures); i++ {
		rows, ok := r.hop(postures[i-1], postures[i])
		if !ok {
			return nil, false
		}
		all = append(all, rows...)
	}
	return all, true
}

// folded returns the ready pose, turned to face the hand at q and with its wrist.
func (r *router) folded(q Joints) Joints {
	hand := skeletonOf(offset(0, 0, 0), &q).hand
	fold := ready
	fold[0] = min(max(math.Atan2(hand.p.y, hand.p.x), lowerLimit[0]), upperLimit[0])
	fold[6] = q[6]
	return fold
}

// find returns a way between two postures. It tries the direct move, then folding the arm on the way, and then, if thorough, a search.
func (r *router) find(from, to Joints, thorough bool) ([]Joints, bool) {
	// The way keeps a margin, if its ends have one, so that it is also clear between the points that were tested.
	r.guard.margin = sweepStep / 2
	defer func() { r.guard.margin = 0 }()
	if r.guard.blockedAt(r.w, &to, &r.met) || r.guard.blockedAt(r.w, &from, &r.met) {
		r.guard.margin = 0
		r.guard.jump(r.w, &from)
	}
	if thorough {
		return r.search(from, to)
	}
	for _, postures := range [][]Joints{
		{from, to},
		{from, r.folded(to), to},
		{from, r.folded(from), to},
		{from, r.folded(from), r.folded(to), to},
	} {
		if rows, ok := r.through(postures...); ok {
			return rows, true
		}
	}
	return nil, false
}

// branch is a posture in a tree of postures that are joined by clear hops.
type branch struct {
	q      Joints
	parent int
}

// search grows a tree from each end toward random postures until the two meet (RRT-Connect).
// Its stream has a fixed seed, so the same world always gives the same way.
func (r *router) search(from, to Joints) ([]Joints, bool) {
	const mostTries = 150
	random := rand.New(rand.NewPCG(1, 1))
	trees := [2][]branch{{{from, none}}, {{to, none}}}
	for try := range mostTries {
		// Most targets lie about the ends or the folded arm, where the way is likely to be.
		target := [...]Joints{r.folded(from), r.folded(to), from, to}[random.IntN(4)]
		spread := 0.1 + 0.5*random.Float64()
		for j := range target {
			shaken := target[j] + spread*(random.Float64()-0.5)*(upperLimit[j]-lowerLimit[j])
			target[j] = min(max(shaken, lowerLimit[j]), upperLimit[j])
		}
		mine := &trees[try%2]
		theirs := &trees[1-try%2]
		if !r.grow(mine, target, 1) {
			continue
		}
		tip := (*mine)[len(*mine)-1].q
		if r.grow(theirs, tip, math.MaxInt) && (*theirs)[len(*theirs)-1].q == tip {
			postures := toRoot(trees[0])
			slices.Reverse(postures)
			return r.shorten(append(postures, toRoot(trees[1])[1:]...))
		}
	}
	return nil, false
}

// grow extends the tree from its nearest posture toward a target, by up to a number of hops. It reports whether it made one.
func (r *router) grow(tree *[]branch, target Joints, hops int) (grew bool) {
	const longestHop, mostHops = 0.7, 10
	a := &r.w.arms[r.guard.arm]
	nearest := 0
	for i := range *tree {
		if (*tree)[i].q.apart(&target) < (*tree)[nearest].q.apart(&target) {
			nearest = i
		}
	}
	for range min(hops, mostHops) {
		from := (*tree)[nearest].q
		next := from.toward(&target, longestHop/from.apart(&target))
		if r.w.carries(a) && !a.level(&next) {
			break
		}
		if _, free := r.hop(from, next); !free {
			break
		}
		*tree = append(*tree, branch{next, nearest})
		nearest = len(*tree) - 1
		grew = true
		if next == target {
			break
		}
	}
	return grew
}

// toRoot returns the postures from a tree's newest back to its first.
func toRoot(tree []branch) (postures []Joints) {
	for i := len(tree) - 1; i != none; i = tree[i].parent {
		postures = append(postures, tree[i].q)
	}
	return postures
}

// shorten returns the rows through the postures, leaving out each that a direct hop can skip.
func (r *router) shorten(postures []Joints) ([]Joints, bool) {
	var all []Joints
	for len(postures) > 1 {
		next := len(postures) - 1
		rows, free := r.hop(postures[0], postures[next])
		for !free && next > 1 {
			next--
			rows, free = r.hop(postures[0], postures[next])
		}
		if !free {
			return nil, false
		}
		all = append(all, rows...)
		postures = postures[next:]
	}
	return all, true
}
