package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// passage is a MoveTo or Home, and the steps after it up to the next such. The arm's posture can be chosen only while it travels,
// so the planner tries each likely posture on a copy of the world, and takes the first with which all the steps work.
type passage struct {
	w     *World
	arm   int
	steps Motion
	guard guard
	// A rehearsal gives up as soon as it sees that the steps cannot work. A real run goes as far as it can.
	rehearsing bool
	pushes     []string // in a rehearsal, the jointed bodies that may give way
}

// attempt is how a passage went with one posture.
type attempt struct {
	course   *course // of the first step; nil if the arm cannot set out
	arrival  Joints  // the posture in which the last straight stretch begins
	approach []Joints
	after    *World
	job      Job
	steps    int // how many were completed
}

func newPassage(w *World, arm int, rest Motion) *passage {
	p := &passage{w: w, arm: arm, steps: rest[:passageLength(rest)]}
	p.guard.reset(w, arm)
	return p
}

// passageLength counts the first step, and those after it that do not travel.
func passageLength(steps Motion) int {
	n := 1
	for n < len(steps) && !steps[n].travels() && steps[n].kind != stepDrive {
		n++
	}
	return n
}

func failed(err error) attempt { return attempt{job: Job{Err: err}} }

// search returns the first attempt that works, or else the one that gets farthest.
func (p *passage) search() attempt {
	const mostPostures, mostSearches = 8, 2
	starts, err := p.starts()
	if err != nil {
		return failed(err)
	}
	var tried, unrouted []attempt
	var c contact
	var refusal *stop
	for _, s := range starts {
		alike := func(other attempt) bool { return other.arrival.apart(&s.q) < 0.45 }
		if slices.ContainsFunc(tried, alike) || slices.ContainsFunc(unrouted, alike) {
			continue
		}
		if p.guard.blockedAt(p.w, &s.q, &c) {
			if refusal == nil {
				refusal = c.foreseen(p.w, p.arm)
			}
			continue
		}
		try := p.play(s)
		var why *stop
		switch {
		case try.job.Err != nil:
			tried = append(tried, try)
		case p.route(&try, false) == nil:
			return try
		default:
			unrouted = append(unrouted, try)
		}
		hopeless := try.job.Err != nil && (!errors.As(try.job.Err, &why) || !why.posture)
		if hopeless || len(tried) == mostPostures || len(unrouted) == mostSearches+1 {
			break
		}
	}
	if p.rehearsing { // Its caller has other motions to try, which is quicker than a second search.
		unrouted = unrouted[:min(len(unrouted), 1)]
	}
	for i := range min(len(unrouted), mostSearches) {
		if err = p.route(&unrouted[i], true); err == nil {
			return unrouted[i]
		}
	}
	switch {
	case err != nil:
		return failed(err)
	case len(tried) == 0:
		return failed(refusal)
	}
	best := slices.MaxFunc(tried, func(a, b attempt) int {
		return cmp.Or(cmp.Compare(a.steps, b.steps), cmp.Compare(missOf(b.job.Err), missOf(a.job.Err)))
	})
	if !p.rehearsing && best.approach != nil && p.route(&best, false) != nil {
		_ = p.route(&best, true) // With no way there, the course stays nil and the attempt's own error stands.
	}
	return best
}

func missOf(err error) float64 {
	if why, ok := errors.AsType[*stop](err); ok {
		return why.miss
	}
	return unknownMiss
}

// start is a posture at which the arm may arrive, and the straight stretch from there to the step's target.
type start struct {
	q       Joints
	hand    rigid
	stretch v3
	cost    float64
}

// starts returns the postures to try, the best first.
func (p *passage) starts() ([]start, error) {
	w, a, step := p.w, &p.w.arms[p.arm], &p.steps[0]
	targets := w.targets(a, a.base, step)
	if w.carries(a) && math.Abs(targets[0].direction(a.swivel).z) > tipping {
		return nil, fmt.Errorf("that turn of the hand would tip %s, which stays upright", w.scene.Bodies[a.held].Name)
	}
	if step.kind == stepHome {
		return []start{{q: ready, hand: targets[0]}}, nil
	}
	var starts []start
	var problem *stop
	for _, target := range targets {
		if p.rehearsing {
			if why := p.foresee(target); why != nil {
				problem = cmp.Or(problem, why)
				continue
			}
		}
		for _, back := range p.waysOut(target) {
			hand := target.shifted(back)
			postures := p.postures(&hand)
			for _, q := range postures {
				starts = append(starts, start{q, hand, back.scale(-1), awkwardness(&a.q, &q)})
			}
			if len(postures) > 0 {
				break
			}
		}
	}
	if len(starts) == 0 {
		return nil, cmp.Or(problem, w.outOfReach(p.arm, a.base, &targets[0]))
	}
	slices.SortStableFunc(starts, func(a, b start) int { return cmp.Compare(a.cost, b.cost) })
	return starts, nil
}

func (p *passage) postures(hand *rigid) []Joints {
	const enough = 4
	return likelyPostures(p.w.arms[p.arm].base, hand, enough, !p.rehearsing)
}

// likelyPostures returns postures for a pose of the hand. It looks more finely until it has enough, and very finely if exhaustive.
func likelyPostures(base frame, hand *rigid, enough int, exhaustive bool) []Joints {
	found := posturesFor(base, hand, 16, nil)
	if len(found) < enough {
		found = posturesFor(base, hand, 64, found)
	}
	if len(found) < enough && exhaustive {
		found = posturesFor(base, hand, 4096, found)
	}
	return found
}

// awkwardness grows with the way from the present posture, with twist in the arm, and near the joints' limits.
func awkwardness(from, q *Joints) (cost float64) {
	for j := range q {
		way := q[j] - from[j]
		strain := q.strain(j) * q.strain(j)
		cost += 0.3*way*way + 4*strain*strain*strain
	}
	return cost + q[2]*q[2] + 0.5*q[4]*q[4]
}

// foresee looks at the poses that the hand must take before it first grasps or lets go, and returns why one of them cannot be.
// That is far quicker than playing the steps, and it can say how deep the contact would be.
func (p *passage) foresee(hand rigid) *stop {
	var poses []rigid
	for i := range p.steps {
		s := &p.steps[i]
		if s.kind != stepMove && s.kind != stepLine || s.touch || s.options().pushing != "" || len(p.pushes) > 0 {
			break
		}
		hand.p = v3Of(s.to.Pos)
		poses = append(poses, hand)
	}
	slices.Reverse(poses) // The last is the likeliest to be tight.
	var c contact
	for _, pose := range poses {
		if p.guard.handRoom(p.w, pose, touch, &c) == 0 {
			return c.foreseen(p.w, p.arm)
		}
	}
	if len(poses) == 0 {
		return nil
	}
	postures := p.postures(&poses[0])
	if len(postures) == 0 {
		return p.w.outOfReach(p.arm, p.w.arms[p.arm].base, &poses[0])
	}
	slices.SortFunc(postures, func(a, b Joints) int { return cmp.Compare(awkwardness(&ready, &a), awkwardness(&ready, &b)) })
	var first contact
	for i := range postures {
		if !p.guard.blockedAt(p.w, &postures[i], &c) {
			return nil
		}
		if i == 0 {
			first = c
		}
	}
	return first.foreseen(p.w, p.arm)
}

// waysOut returns offsets that take the hand and its load in a straight line from a pose into the open, the best first.
// It tries backing out along the fingers, rising, and backing out level. The last offset is always zero.
func (p *passage) waysOut(hand rigid) []v3 {
	const open, stride, farthest = 0.02, 0.012, 0.32
	var c contact
	room := p.guard.handRoom(p.w, hand, open, &c)
	if room >= open {
		return []v3{{}}
	}
	directions := []v3{hand.z.scale(-1)}
	if hand.z.z > -0.999 {
		directions = append(directions, up, hand.z.flat().unit().scale(-1))
	}
	var best v3
	bestRoom := room
	for _, direction := range directions {
		// The pose itself may lie in what the hand is to push or feel for.
		free := room > 0
		for d := stride; d < farthest; d += stride {
			back := direction.scale(d)
			gap := p.guard.handRoom(p.w, hand.shifted(back), open, &c)
			if gap >= open {
				return []v3{back, back.scale(0.75), back.scale(0.5), {}}
			}
			if gap == 0 && free {
				break
			}
			free = gap > 0
			if gap > bestRoom+0.002 {
				best = back
				bestRoom = gap
			}
		}
	}
	return []v3{best, {}}
}

// play runs the passage on a copy of the world, with the arm put at a start.
func (p *passage) play(s start) attempt {
	try := attempt{arrival: s.q, after: p.w.Clone()}
	m := newMover(p.w, &try.job, p.arm)
	defer m.release()
	m.rehearsing = p.rehearsing
	m.pushes = p.pushes
	try.job.Robot = p.w.scene.Robots[p.arm].Name
	approach := []Joints{}
	if s.stretch != (v3{}) {
		var short float64
		approach, short = straight(&p.w.arms[p.arm], s.q, s.hand, s.stretch, approachSpeed)
		if short > 0 {
			try.job.Err = m.fallsShort(short)
			return try
		}
	}
	try.approach = approach
	try.after.Settle()
	m.guard.reset(try.after, p.arm)
	m.guard.jump(try.after, &s.q)
	try.after.follow(&m.guard)
	try.job.Motion = slices.Clone(p.steps)
	try.job.Motion[0] = p.steps[0].along(&course{from: s.q, rows: approach})
	try.steps = m.runAlone(try.after)
	return try
}

// route gives an attempt its course: out into the open, through free space to the arrival, and along the last stretch.
func (p *passage) route(try *attempt, thorough bool) error {
	w, a := p.w, &p.w.arms[p.arm]
	r := router{w: w, guard: &p.guard}
	r.met.obstacle = none
	if a.q.apart(&try.arrival) < 1e-9 {
		try.course = &course{from: a.q, rows: try.approach}
		return nil
	}
	hand := a.hand()
	for _, back := range p.waysOut(hand) {
		from := a.q
		var out []Joints
		if back != (v3{}) {
			var short float64
			out, short = straight(a, a.q, hand, back, approachSpeed)
			p.guard.jump(w, &a.q)
			if short > 0 || !p.guard.passes(w, out, &r.met) {
				continue
			}
			from = out[len(out)-1]
		}
		across, found := r.find(from, try.arrival, thorough)
		if !found {
			break
		}
		try.course = &course{from: a.q, rows: slices.Concat(out, across, try.approach), approach: len(out) + len(across)}
		try.course.clearIn = w.Key(0)
		try.course.layout = w.layout
		return nil
	}
	text := w.scene.Robots[p.arm].Name + " finds no way to the target"
	if r.met.obstacle == none {
		return &stop{text: text + " that keeps its load upright", miss: unknownMiss}
	}
	_, object := r.met.names(w, p.arm)
	return &stop{text: text + ": " + object + " is in the way", obstacle: object, miss: unknownMiss}
}

// tipping is the slope of the swivel axis beyond which a held body could not hang upright.
const tipping = 0.05

// targets returns the poses of the hand that a MoveTo or Home may end in: one, or also the same with the fingers swapped.
func (w *World) targets(a *armState, base frame, s *Step) []rigid {
	if s.kind == stepHome {
		return []rigid{skeletonOf(base, &ready).hand}
	}
	o := s.options()
	at := v3Of(s.to.Pos)
	if o.exact {
		return []rigid{rotated(at, o.rotation)}
	}
	yaw := s.to.Yaw
	if !s.facing {
		yaw = math.Atan2(at.y-base.y, at.x-base.x)
	}
	sin, cos := math.Sincos(yaw)
	hand := rigid{at, v3{cos, sin, 0}, v3{sin, -cos, 0}, v3{z: -1}}
	hand = hand.turned(at, hand.y, o.pitch)
	hand = hand.turned(at, hand.z, o.roll)
	// Swapping the fingers would swing a body that is held off its middle to the other side.
	offCentre := w.carries(a) && math.Hypot(a.grip.x, a.grip.y) > 0.005
	if o.rolled || offCentre && o.pitch != 0 || !s.facing && o.pitch == 0 {
		return []rigid{hand}
	}
	return []rigid{hand, hand.turned(at, hand.z, math.Pi)}
}
