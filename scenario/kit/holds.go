package kit

import (
	"math"

	"github.com/scenarios/scenarios/sim"
)

// hold is a way for the fingers to lie on a free body.
type hold struct {
	at     sim.Vec // the point between the fingertips, in the world
	yaw    float64 // the way that the hand faces; the fingers part across it
	gap    float64 // how far the fingers open
	kind   int     // holds of one kind leave the body hanging alike, so if one cannot be put somewhere, none can
	cost   float64 // lower is likelier to serve
	narrow bool    // it is on a rim or a Grip, and not across the whole body
}

// The kinds of hold.
const (
	byGrip = iota
	byMiddle
	byMiddleTurned
	byEnd
	byEndTurned
	byRim
	byRimTurned
	byTop
)

const (
	widestHeld = sim.MaxOpening - 0.004
	narrowGap  = 0.03
	lowestHold = sim.Fingertip + 0.002

	shallowestHold = 0.007 // how far below a body's top it is held, at the least
)

// holdsOn lists the holds on a body. Where any direction will do, it takes some about yaw.
func holdsOn(b sim.BodyState, yaw float64) []hold {
	var holds []hold
	for _, grip := range b.Grips {
		// The hand faces the body, so that it is behind it when it tilts.
		turn := 0.0
		width := grip.Size[1]
		if grip.Size[1] > grip.Size[0] {
			turn = math.Pi / 2
			width = grip.Size[0]
		}
		if along(turn, 1).Dot(grip.Pos) > 0 {
			turn += math.Pi
		}
		at := grip.Pos.Add(rise(max(grip.Size[2]/2, grip.Size[2]-gripDepth)))
		at[2] = max(at[2], lowestHold)
		if width <= widestHeld {
			h := hold{at: b.Point(at), yaw: b.Yaw + turn, gap: min(width+fingerRoom, sim.MaxOpening), kind: byGrip, cost: -3, narrow: true}
			holds = append(holds, h)
		}
	}
	if isRound(b.Body) {
		holds = append(holds, roundHolds(b, yaw)...)
	} else {
		holds = append(holds, boxHolds(b)...)
	}
	holds = append(holds, topHolds(b, holds)...)
	if b.Shape == sim.Bowl || b.Shape == sim.Container {
		holds = append(holds, rimHolds(b)...)
	}
	return holds
}

// topHolds repeats the holds across a body's middle at its very top, where the palm stays above the walls of a drawer.
func topHolds(b sim.BodyState, holds []hold) (raised []hold) {
	top := b.Top()[2] - shallowestHold
	for _, h := range holds {
		if (h.kind == byMiddle || h.kind == byMiddleTurned) && h.at[2] < top-0.003 && b.Shape != sim.Sphere {
			h.at[2] = top
			h.kind = byTop
			h.cost += 3
			raised = append(raised, h)
		}
	}
	return raised
}

// holdHeight returns how high to hold a body whose edge lies so far behind the fingers. It leaves the palm room to swivel over that edge.
func holdHeight(b sim.BodyState, behind float64) float64 {
	const palmRoom = 0.034
	depth := min(max(math.Sqrt(max(palmRoom*palmRoom-behind*behind, 0)), shallowestHold), gripDepth)
	return max(b.Size[2]/2, b.Size[2]-depth, lowestHold)
}

var asides = []float64{0, 20 * degree, -20 * degree, 35 * degree, -35 * degree, 55 * degree, -55 * degree, 90 * degree, -90 * degree}

func roundHolds(b sim.BodyState, yaw float64) (holds []hold) {
	width := b.Size[0]
	if width > widestHeld {
		return nil
	}
	at := b.Pos.Add(rise(holdHeight(b, width/2)))
	for _, aside := range asides {
		holds = append(holds, hold{at: at, yaw: yaw + aside, gap: min(width+fingerRoom, sim.MaxOpening), kind: byMiddle})
	}
	return holds
}

func boxHolds(b sim.BodyState) (holds []hold) {
	const fromEnd = 0.016
	for quarter := range 4 {
		turned := quarter % 2
		length := b.Size[turned]
		width := b.Size[1-turned]
		if width > widestHeld {
			continue
		}
		h := hold{yaw: b.Yaw + float64(quarter)*math.Pi/2, gap: min(width+fingerRoom, sim.MaxOpening), kind: byMiddle + turned}
		h.at = b.Pos.Add(rise(holdHeight(b, length/2)))
		h.cost = 10 * length // With less of the body behind the fingers, the hand can tilt farther.
		holds = append(holds, h)
		if length > 4*fromEnd {
			h.at = b.Pos.Add(rise(holdHeight(b, fromEnd))).Sub(along(h.yaw, length/2-fromEnd))
			h.kind = byEnd + turned
			h.cost += 1.5
			holds = append(holds, h)
		}
	}
	return holds
}

func rimHolds(b sim.BodyState) (holds []hold) {
	const bowlSides, deepest, shallowest = 12, 0.008, -0.002
	depth := max(min(deepest, b.Size[2]-b.Floor()-sim.Fingertip-0.006), shallowest)
	sides := 4
	if b.Shape == sim.Bowl {
		sides = bowlSides
	}
	for side := range sides {
		outward := b.Yaw + 2*math.Pi*float64(side)/float64(sides)
		radius := b.Size[side%2] / 2
		kind := byRim + side%2
		if b.Shape == sim.Bowl {
			radius = b.Size[0] / 2 * math.Cos(math.Pi/bowlSides)
			kind = byRim
		}
		at := b.Pos.Add(along(outward, radius-sim.Wall/2)).Add(rise(b.Size[2] - depth))
		for _, turn := range []float64{math.Pi / 2, -math.Pi / 2} {
			holds = append(holds, hold{at: at, yaw: outward + turn, gap: narrowGap, kind: kind, cost: 2, narrow: true})
		}
	}
	return holds
}
