package sim

import (
	_ "embed"
	"fmt"
	"math"
	"strings"
	"sync"
)

// The pieces of an arm, for contact. Those from 0 to 7 are the Franka model's links of the same number.
const (
	pieceShoulder = 2 // the last link that the wrist and hand can fold back onto
	pieceForearm  = 5
	pieceFlange   = 7 // the first piece that is rigid with the hand
	piecePalm     = 8
	pieceFinger   = 9 // and the other finger after it
	pieces        = 11
)

var pieceNames = [pieces]string{"base", "shoulder", "upper arm", "elbow", "elbow", "forearm", "wrist", "wrist", "hand", "hand", "hand"}

// hullPoints holds 48 points for each of links 1 to 7 and the hand, in the frames of [Joints.Links].
// They were fitted to Franka's collision meshes (Apache-2.0), as PyBullet ships them.
//
//go:embed panda-hulls.csv
var hullPoints string

// hulls returns each piece up to the palm, in its own link's frame.
var hulls = sync.OnceValue(func() *[piecePalm + 1]convex {
	var all [piecePalm + 1]convex
	const pointsEach = 48
	var points [len(all)][]v3
	for _, side := range []float64{1, -1} { // The base is a tapering block.
		points[0] = append(points[0],
			v3{-0.154, side * 0.07, 0.002}, v3{0, side * 0.094, 0.002}, v3{0.072, side * 0.04, 0.002},
			v3{-0.15, side * 0.05, 0.07}, v3{-0.055, side * 0.05, 0.14}, v3{0.055, side * 0.04, 0.14})
	}
	for row, line := range strings.Fields(hullPoints)[1:] {
		var p v3
		_, numbers, _ := strings.Cut(line, ",")
		if _, err := fmt.Sscanf(numbers, "%g,%g,%g", &p.x, &p.y, &p.z); err != nil {
			panic(fmt.Sprintf("panda-hulls.csv, %q: %v", line, err))
		}
		piece := 1 + row/pointsEach
		points[piece] = append(points[piece], p)
	}
	for i := range all {
		all[i] = hullOf(points[i])
	}
	return &all
})

func hullOf(points []v3) convex {
	lo, hi := points[0], points[0]
	for _, p := range points {
		lo = v3{min(lo.x, p.x), min(lo.y, p.y), min(lo.z, p.z)}
		hi = v3{max(hi.x, p.x), max(hi.y, p.y), max(hi.z, p.z)}
	}
	centre := mix(0.5, lo, 0.5, hi)
	for i := range points {
		points[i] = points[i].sub(centre)
	}
	half := hi.sub(centre).add(v3{hullMargin, hullMargin, hullMargin})
	return convex{at: rigidOf(offset(centre.x, centre.y, centre.z)), half: half, points: points}
}

// figure is the solids of an arm at one moment.
type figure struct {
	pieces [pieces]convex
	hand   rigid // the tool centre point: z runs along the fingers, which part along y
	carry  frame // the upright frame from which a held body hangs
}

// set poses the whole figure for an arm at the angles q.
func (f *figure) set(a *armState, q *Joints) {
	shapes := hulls()
	l := rigidOf(a.base)
	for i := range pieceFlange {
		f.setPiece(i, &shapes[i], &l)
		l.advance(i, q[i])
	}
	f.setHand(a, handOf(&l))
}

func (f *figure) setPiece(i int, shape *convex, link *rigid) {
	piece := &f.pieces[i]
	piece.at = rigid{link.point(shape.at.p), link.x, link.y, link.z}
	piece.half = shape.half
	piece.points = shape.points
}

// setHand poses only the pieces that are rigid with the hand, which takes no knowledge of the arm's angles.
func (f *figure) setHand(a *armState, hand rigid) {
	shapes := hulls()
	f.hand = hand
	flange := flangeOf(&hand)
	f.setPiece(pieceFlange, &shapes[pieceFlange], &flange)
	palm := hand.shifted(hand.z.scale(-tcpLength))
	f.setPiece(piecePalm, &shapes[piecePalm], &palm)
	f.setFingers(a.opening)
	heading := up.cross(hand.direction(a.swivel)).unit()
	if heading == (v3{}) {
		heading = v3{x: 1}
	}
	f.carry = frame{hand.p.x, hand.p.y, hand.p.z, heading.x, heading.y}
}

func (f *figure) setFingers(opening float64) {
	f.pieces[pieceFinger] = f.slice(opening/2, opening/2+fingerThickness)
	f.pieces[pieceFinger+1] = f.slice(-opening/2-fingerThickness, -opening/2)
}

// slice returns the room that a finger sweeps between two places on the hand's y axis.
func (f *figure) slice(from, to float64) convex {
	centre := f.hand.direction(v3{0, (from + to) / 2, (Fingertip - palmBottom) / 2})
	return convex{at: f.hand.shifted(centre), half: v3{fingerHalfWidth, math.Abs(to-from) / 2, (Fingertip + palmBottom) / 2}}
}

// firstSolidPiece returns the first piece of an arm that takes part in contact.
func (w *World) firstSolidPiece() int {
	if w.scene.FullContact {
		return 0
	}
	return piecePalm
}
