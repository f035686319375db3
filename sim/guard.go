package sim

import "math"

// A guard keeps a gap for each piece of the arm, and two more.
const (
	slotLoad = pieces + iota // the held body, and what rides on it
	slotPart                 // the jointed part that is being worked
	slots
)

// farEnough is the greatest gap that a guard measures.
const farEnough = 0.1

// guard watches one arm of a spatial world for contact. It remembers how much room each piece had,
// and measures that again only when the piece has moved so far. It never changes the world.
type guard struct {
	arm    int
	load   group // empty unless a free body is held
	part   group // empty unless a handle is held
	others []armPiece
	seen   uint32  // the world's count of changes when the gaps were measured
	margin float64 // a gap that already counts as contact

	q    Joints
	now  figure
	gaps [slots]float64
}

// contact is what stopped an arm.
type contact struct {
	probe
	slot       int
	body       int  // for slotLoad and slotPart, the body that was stopped
	withItself bool // the obstacle is the arm itself
}

// reset puts the guard where its arm is, and forgets all gaps.
func (g *guard) reset(w *World, arm int) {
	a := &w.arms[arm]
	g.arm = arm
	g.load = group{root: none, riders: g.load.riders[:0]}
	g.part = group{root: none, riders: g.part.riders[:0], mounted: g.part.mounted[:0]}
	switch {
	case w.carries(a):
		w.gather(&g.load, a.held)
	case a.held != none:
		w.gather(&g.part, w.mounts[a.held].part)
	}
	g.others = w.armPieces(g.others[:0], arm)
	g.seen = w.changes
	g.jump(w, &a.q)
}

// jump puts the guard at a posture, without a test.
func (g *guard) jump(w *World, q *Joints) {
	g.q = *q
	g.now.set(&w.arms[g.arm], q)
	g.gaps = [slots]float64{}
}

// carries reports whether the arm holds a free body.
func (w *World) carries(a *armState) bool { return a.held != none && w.extent[a.held].free }

// firstMovingPiece returns the first piece of an arm that can run into something.
func (w *World) firstMovingPiece() int { return max(w.firstSolidPiece(), 1) }

// measure finds what is nearest to one slot of a figure. With handOnly it does not look at the figure's own links.
func (g *guard) measure(w *World, f *figure, slot int, limit float64, handOnly bool, c *contact) {
	a := &w.arms[g.arm]
	c.gap = limit
	c.slot = slot
	c.withItself = false
	s := surroundings{arms: g.others, group: &g.load, body: none, part: none}
	links := w.scene.FullContact && !handOnly
	switch slot {
	case slotPart:
		if g.part.root != none {
			c.body = c.scanGroup(w, &g.part, g.others)
		}
	case slotLoad:
		held := f.carry.mul(a.grip)
		for _, r := range g.load.riders {
			at := rigidOf(held.mul(r.at))
			c.body = r.body
			c.scanAs(w, r.body, &at, &s)
			if c.touching() {
				return
			}
			for k := 0; links && k < pieceForearm; k++ {
				c.probe.body(w, &f.pieces[k], r.body, &at)
			}
			if c.touching() {
				c.withItself = true
				return
			}
		}
	default:
		if slot >= pieceFinger {
			s.body = a.held
		}
		c.scan(w, &f.pieces[slot], &s)
		if c.touching() || !links || slot < pieceForearm {
			return
		}
		for k := range pieceShoulder + 1 {
			c.pair(&f.pieces[slot], &f.pieces[k], armObstacle(g.arm))
		}
		c.withItself = c.touching()
	}
}

// loadMeetsHand tests what is carried against the pieces from first to the fingers, since it swivels between them.
// Those are always close, so a gap would be of no use.
func (g *guard) loadMeetsHand(w *World, f *figure, first int, c *contact) bool {
	a := &w.arms[g.arm]
	held := f.carry.mul(a.grip)
	for _, r := range g.load.riders {
		at := rigidOf(held.mul(r.at))
		envelope := w.forms[r.body].envelope.in(&at)
		for k := max(first, w.firstMovingPiece()); k < pieces; k++ {
			if k >= pieceFinger && r.body == a.held {
				break
			}
			if gap, _ := f.pieces[k].roughGap(&envelope); gap > 0 {
				continue
			}
			c.probe = contactProbe()
			c.probe.body(w, &f.pieces[k], r.body, &at)
			if c.touching() {
				c.slot = k
				c.withItself = false
				return true
			}
		}
	}
	return false
}

// blocked tests a figure that has moved by up to spent since the last test, and fills in c if it meets something.
func (g *guard) blocked(w *World, f *figure, spent *[slots]float64, c *contact) bool {
	// The hand's end goes first, since a contact there rules out every posture.
	for slot := slots - 1; slot >= w.firstMovingPiece(); slot-- {
		g.gaps[slot] -= spent[slot]
		if g.gaps[slot] > spent[slot] {
			continue
		}
		// A slow piece needs to know of less room, which is quicker to make sure of.
		g.measure(w, f, slot, min(0.02+6*spent[slot], farEnough), false, c)
		g.gaps[slot] = c.gap - g.margin
		if g.gaps[slot] <= 0 {
			return true
		}
	}
	return g.loadMeetsHand(w, f, pieceForearm, c)
}

// blockedAt tests the arm at a posture, and leaves the guard there.
func (g *guard) blockedAt(w *World, q *Joints, c *contact) bool {
	g.jump(w, q)
	return g.blocked(w, &g.now, &[slots]float64{}, c)
}

// handRoom returns the gap, up to limit, around the hand and its load at a pose, whatever the arm's posture. It fills in c.
func (g *guard) handRoom(w *World, hand rigid, limit float64, c *contact) float64 {
	var f figure
	f.setHand(&w.arms[g.arm], hand)
	for slot := slotLoad; slot >= max(pieceFlange, w.firstMovingPiece()) && limit > 0; slot-- {
		g.measure(w, &f, slot, limit, true, c)
		limit = c.gap
	}
	if limit > 0 && g.loadMeetsHand(w, &f, pieceFlange, c) {
		return 0
	}
	return limit
}

// distances returns the most that each slot moves on the way to a figure, while the worked part moves by up to partMoves.
func (g *guard) distances(w *World, to *figure, partMoves float64) (moves [slots]float64) {
	const arc = 1.02 // The way is a little longer than its chord.
	for k := 1; k < pieces; k++ {
		a, b := &g.now.pieces[k].at, &to.pieces[k].at
		half := to.pieces[k].half
		turn := half.x*a.x.sub(b.x).length() + half.y*a.y.sub(b.y).length() + half.z*a.z.sub(b.z).length()
		moves[k] = arc*(a.p.sub(b.p).length()+turn) + partMoves
	}
	if g.load.root != none {
		a, b := &g.now.carry, &to.carry
		radius := g.load.radius + v3Of(w.arms[g.arm].grip.pos()).length()
		moves[slotLoad] = arc * (g.now.hand.p.sub(to.hand.p).length() + radius*math.Sqrt((a.c-b.c)*(a.c-b.c)+(a.s-b.s)*(a.s-b.s)))
	}
	moves[slotPart] = partMoves
	return moves
}

// stride returns what part of a move can be made before the next test, and how far that takes each slot.
func (g *guard) stride(w *World, moves *[slots]float64, left float64) (part float64, spent [slots]float64) {
	part = left
	for slot := w.firstMovingPiece(); slot < slots; slot++ {
		if room := max(g.gaps[slot], sweepStep); room < moves[slot]*part {
			part = room / moves[slot]
		}
	}
	for slot := range spent {
		spent[slot] = moves[slot] * part
	}
	return part, spent
}

// passes reports whether the arm can go through the rows, from where the guard is. If not, it fills in c.
func (g *guard) passes(w *World, rows []Joints, c *contact) bool {
	a := &w.arms[g.arm]
	var end figure
	for i := range rows {
		from := g.q
		end.set(a, &rows[i])
		moves := g.distances(w, &end, 0)
		for left := 1.0; left > 0; {
			part, spent := g.stride(w, &moves, left)
			left -= part
			g.q = from.toward(&rows[i], 1-left)
			if left > 0 {
				g.now.set(a, &g.q)
			} else {
				g.now = end
			}
			if g.blocked(w, &g.now, &spent, c) {
				return false
			}
		}
	}
	return true
}
