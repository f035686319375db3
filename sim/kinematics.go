package sim

import "math"

// handOf returns the tool centre point, given the frame of link 7.
func handOf(flange *rigid) rigid {
	const k = math.Sqrt2 / 2 // The hand is turned by 45 degrees.
	return rigid{mix(1, flange.p, flangeLength+tcpLength, flange.z), mix(k, flange.x, -k, flange.y), mix(k, flange.x, k, flange.y), flange.z}
}

// flangeOf is the inverse of handOf.
func flangeOf(hand *rigid) rigid {
	const k = math.Sqrt2 / 2
	return rigid{mix(1, hand.p, -flangeLength-tcpLength, hand.z), mix(k, hand.x, k, hand.y), mix(-k, hand.x, k, hand.y), hand.z}
}

// skeleton is the axes of an arm's joints, a point on each, and the hand.
type skeleton struct {
	axes, points [7]v3
	hand         rigid
}

func skeletonOf(base frame, q *Joints) (s skeleton) {
	l := rigidOf(base)
	for i, angle := range q {
		l.advance(i, angle)
		s.axes[i] = l.z
		s.points[i] = l.p
	}
	s.hand = handOf(&l)
	return s
}

func (a *armState) hand() rigid { return skeletonOf(a.base, &a.q).hand }

// posturesFor appends the angles that put the hand at a pose. The arm has one joint to spare, so it tries that many values of joint 7.
// The answer is in closed form, and so does not depend on where the arm has been.
func posturesFor(base frame, hand *rigid, samples int, found []Joints) []Joints {
	origin := rigidOf(base)
	flange := flangeOf(hand)
	// From here on all is seen from the shoulder.
	flange = rigid{
		origin.localDirection(flange.p.sub(origin.p)).sub(v3{z: shoulderHeight}),
		origin.localDirection(flange.x), origin.localDirection(flange.y), origin.localDirection(flange.z),
	}
	if flange.p.length() > upperLength+foreLength+wristOffset {
		return found
	}
	// With this value the wrist points straight away from the shoulder, which gives the most reach.
	outward := math.Atan2(-flange.p.dot(flange.y), flange.p.dot(flange.x))
	found = posturesWith(&flange, outward, found)
	for k := range samples {
		part := (float64(k) + 0.5) / float64(samples)
		found = posturesWith(&flange, lowerLimit[6]+part*(upperLimit[6]-lowerLimit[6]), found)
	}
	return found
}

// posturesWith appends the postures, eight at the most, that have joint 7 at q7. It works from the hand back to the base.
// A name such as x6 stands for that axis of that link's frame.
func posturesWith(flange *rigid, q7 float64, found []Joints) []Joints {
	sin7, cos7 := math.Sincos(q7)
	x6 := mix(cos7, flange.x, -sin7, flange.y)
	y6 := flange.z.scale(-1)
	wrist := mix(1, flange.p, -wristOffset, x6)
	// The distance from shoulder to wrist fixes the elbow.
	cosElbow := (wrist.dot(wrist) - upperLength*upperLength - foreLength*foreLength) / (2 * upperLength * foreLength)
	if math.Abs(cosElbow) > 1 {
		return found
	}
	elbow := math.Acos(cosElbow)
	for _, q4 := range [2]float64{-upperBend - foreBend - elbow, -upperBend - foreBend + elbow} {
		if q4 > upperLimit[3] || q4 < lowerLimit[3] {
			continue
		}
		// The wrist lies so far across and along the forearm.
		sin4, cos4 := math.Sincos(q4)
		across := elbowOffset*cos4 + upperArm*sin4 - elbowOffset
		along := upperArm*cos4 - elbowOffset*sin4 + forearm
		wristX := wrist.dot(x6)
		wristY := wrist.dot(y6)
		cosSwing := along / math.Sqrt(wristX*wristX+wristY*wristY)
		if !(math.Abs(cosSwing) <= 1) || math.Abs(across) < 1e-6 {
			continue
		}
		middle := math.Atan2(wristX, wristY)
		swing := math.Acos(cosSwing)
		for _, q6 := range [2]float64{middle - swing, middle + swing} {
			if q6 < lowerLimit[5] {
				q6 += 2 * math.Pi
			}
			if q6 > upperLimit[5] {
				continue
			}
			sin6, cos6 := math.Sincos(q6)
			x5 := mix(cos6, x6, -sin6, y6)
			y4 := mix(sin6, x6, cos6, y6)
			x4 := mix(1/across, wrist, -along/across, y4)
			q5 := math.Atan2(-x5.dot(x4.cross(y4)), x5.dot(x4))
			q := Joints{3: q4, 4: q5, 5: q6, 6: q7}
			found = withShoulder(q, mix(cos4, x4, -sin4, y4), mix(sin4, x4, cos4, y4), found)
		}
	}
	return found
}

// withShoulder appends q with each choice of joints 1 to 3 that gives link 3 these axes.
func withShoulder(q Joints, x3, z3 v3, found []Joints) []Joints {
	lean := math.Sqrt(z3.x*z3.x + z3.y*z3.y)
	toward := z3
	if lean < 1e-7 { // The upper arm is vertical, so joints 1 and 3 do the same.
		toward = x3
	}
	for _, side := range [2]float64{1, -1} {
		x1 := toward.flat().unit().scale(side)
		x2 := mix(z3.z, x1, -side*lean, up)
		q[0] = math.Atan2(x1.y, x1.x)
		q[1] = math.Atan2(side*lean, z3.z)
		q[2] = math.Atan2(x3.dot(up.cross(x1)), x3.dot(x2))
		if q.outOfRange() < 0 {
			found = append(found, q)
		}
	}
	return found
}

// strain returns how near joint j is to a limit, from -1 at the lower through 0 to 1 at the upper.
func (q *Joints) strain(j int) float64 {
	return (2*q[j] - lowerLimit[j] - upperLimit[j]) / (upperLimit[j] - lowerLimit[j])
}

// track moves q to a nearby pose of the hand by damped least squares, and reports whether it got there.
// The joint that the arm has to spare is used to keep the others from their limits.
func track(base frame, q *Joints, goal *rigid) bool {
	const mostRounds, onTarget, ease, damping, mostTurn = 16, 2e-5, 6, 1e-5, 0.3
	var atLimit [7]bool
	for round := range mostRounds {
		s := skeletonOf(base, q)
		shift := goal.p.sub(s.hand.p)
		turn := s.hand.x.cross(goal.x).add(s.hand.y.cross(goal.y)).add(s.hand.z.cross(goal.z)).scale(0.5)
		miss := shift.length() + turn.length()/5
		if miss < onTarget {
			return true
		}
		want := [6]float64{shift.x, shift.y, shift.z, turn.x, turn.y, turn.z}
		var effect [7][6]float64 // what each joint does to the hand
		var change Joints
		var system [6][6]float64
		for j, axis := range s.axes {
			if atLimit[j] {
				continue
			}
			v := axis.cross(s.hand.p.sub(s.points[j]))
			effect[j] = [6]float64{v.x, v.y, v.z, axis.x, axis.y, axis.z}
			if round == 0 {
				strain := q.strain(j)
				change[j] = -ease * miss * strain * strain * strain
			}
			for row, e := range &effect[j] {
				want[row] -= e * change[j]
				for column := range row + 1 {
					system[row][column] += e * effect[j][column]
				}
			}
		}
		solveSymmetric(&system, damping, &want)
		largest := mostTurn
		for j := range change {
			for row, e := range &effect[j] {
				change[j] += e * want[row]
			}
			largest = max(largest, math.Abs(change[j]))
		}
		for j := range q {
			angle := q[j] + change[j]*mostTurn/largest
			q[j] = min(max(angle, lowerLimit[j]), upperLimit[j])
			atLimit[j] = atLimit[j] || q[j] != angle
		}
	}
	return false
}

// solveSymmetric replaces b with the x for which (m + damping)·x = b, by Cholesky's method. It reads and overwrites the lower half of m.
func solveSymmetric(m *[6][6]float64, damping float64, b *[6]float64) {
	for i := range m {
		m[i][i] += damping
		for j := range i + 1 {
			sum := m[i][j]
			for k := range j {
				sum -= m[i][k] * m[j][k]
			}
			if j < i {
				m[i][j] = sum / m[j][j]
				b[i] -= m[i][j] * b[j]
			} else {
				m[i][i] = math.Sqrt(sum)
			}
		}
		b[i] /= m[i][i]
	}
	for i := len(m) - 1; i >= 0; i-- {
		for k := i + 1; k < len(m); k++ {
			b[i] -= m[k][i] * b[k]
		}
		b[i] /= m[i][i]
	}
}

// level changes q by the least that makes the hand's swivel axis level, so that a held body can hang upright.
func (a *armState) level(q *Joints) bool {
	const mostRounds, levelEnough = 8, 0.004
	for range mostRounds {
		s := skeletonOf(a.base, q)
		axis := s.hand.direction(a.swivel)
		if math.Abs(axis.z) < levelEnough {
			return q.outOfRange() < 0
		}
		var slope Joints
		steepness := 1e-6
		for j := range slope {
			slope[j] = s.axes[j].cross(axis).z
			steepness += slope[j] * slope[j]
		}
		for j := range q {
			q[j] -= axis.z * slope[j] / steepness
		}
	}
	return false
}

// toward returns the angles a part t of the way from q to another posture.
func (q Joints) toward(to *Joints, t float64) Joints {
	if t >= 1 {
		return *to
	}
	for j := range q {
		q[j] += t * (to[j] - q[j])
	}
	return q
}

// apart returns the largest difference between the angles of two postures.
func (q *Joints) apart(from *Joints) (most float64) {
	for j := range q {
		most = max(most, math.Abs(q[j]-from[j]))
	}
	return most
}
