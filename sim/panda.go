package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Joints are an arm's seven angles.
type Joints [7]float64

// The Panda's published geometry and limits.
const (
	shoulderHeight = 0.333
	upperArm       = 0.316
	elbowOffset    = 0.0825
	forearm        = 0.384
	wristOffset    = 0.088
	flangeLength   = 0.107
	tcpLength      = 0.1034
	neutralWrist   = math.Pi / 4 // joint 7 when the hand's x axis points away from the base
)

var (
	lowerLimit = Joints{-2.8973, -1.7628, -2.8973, -3.0718, -2.8973, -0.0175, -2.8973}
	upperLimit = Joints{2.8973, 1.7628, 2.8973, -0.0698, 2.8973, 3.7525, 2.8973}
	speedLimit = Joints{2.175, 2.175, 2.175, 2.175, 2.61, 2.61, 2.61}
	ready      = Joints{0, -math.Pi / 4, 0, -3 * math.Pi / 4, 0, math.Pi / 2, neutralWrist}

	// Modified Denavit-Hartenberg rows; twist is in quarter turns.
	chain = [7]struct {
		a, d  float64
		twist int
	}{{0, shoulderHeight, 0}, {0, 0, -1}, {0, upperArm, 1}, {elbowOffset, 0, 1}, {-elbowOffset, forearm, -1}, {0, 0, 1}, {wristOffset, 0, 1}}
)

// outOfRange returns the first joint that is past its limit, or -1.
func (q *Joints) outOfRange() int {
	for i, v := range q {
		if inside := v >= lowerLimit[i]-1e-6 && v <= upperLimit[i]+1e-6; !inside {
			return i
		}
	}
	return -1
}

// ticksTo returns how many ticks the slowest joint needs to get from q to another posture.
func (q *Joints) ticksTo(to *Joints) (ticks float64) {
	for j := range q {
		if t := math.Abs(to[j]-q[j]) / (speedLimit[j] * Tick); t > ticks {
			ticks = t
		}
	}
	return ticks
}

// advance turns l from the frame of link i into that of the next link.
func (l *rigid) advance(i int, angle float64) {
	row := &chain[i]
	switch row.twist {
	case 1:
		l.y, l.z = l.z, v3{-l.y.x, -l.y.y, -l.y.z}
	case -1:
		l.y, l.z = v3{-l.z.x, -l.z.y, -l.z.z}, l.y
	}
	l.p = mix(1, l.p, 1, mix(row.a, l.x, row.d, l.z))
	if angle != 0 {
		s, c := math.Sincos(angle)
		l.x, l.y = mix(c, l.x, s, l.y), mix(-s, l.x, c, l.y)
	}
}

// forward returns the tool centre point and the hand's heading.
func forward(base frame, q *Joints) frame {
	l := rigidOf(base)
	for i, angle := range q {
		l.advance(i, angle)
	}
	p := mix(1, l.p, flangeLength+tcpLength, l.z)
	heading := mix(1, l.x, -1, l.y)
	n := math.Sqrt(heading.x*heading.x + heading.y*heading.y)
	if n < 1e-9 {
		return offset(p.x, p.y, p.z)
	}
	return frame{p.x, p.y, p.z, heading.x / n, heading.y / n}
}

// Links returns the world frames of the Franka model's link0 to link7, then link8 (the flange), then the hand.
func (q Joints) Links(base Pose) [10]mgl64.Mat4 {
	var frames [10]mgl64.Mat4
	l := rigidOf(frameOf(base))
	frames[0] = l.matrix()
	for i, angle := range q {
		l.advance(i, angle)
		frames[i+1] = l.matrix()
	}
	l.p = mix(1, l.p, flangeLength, l.z)
	frames[8] = l.matrix()
	frames[9] = frames[8].Mul4(mgl64.HomogRotate3DZ(-neutralWrist))
	return frames
}

// polar is a pose of the downward gripper about the base: radius, bearing, height and joint 7.
type polar struct{ r, bearing, z, wrist float64 }

// The distance from shoulder to wrist, between the elbow's limit and just short of a straight arm.
const nearestWrist, farthestWrist = 0.202, 0.716

var (
	upperLength, upperBend = math.Hypot(upperArm, elbowOffset), math.Atan2(elbowOffset, upperArm)
	foreLength, foreBend   = math.Hypot(forearm, elbowOffset), math.Atan2(elbowOffset, forearm)
)

func (p polar) wristCentre() (r, z float64) {
	return p.r - wristOffset, p.z + flangeLength + tcpLength - shoulderHeight
}

// drawnIn returns the pose at the nearest radius that the arm reaches at this height.
func (p polar) drawnIn() polar {
	r, z := p.wristCentre()
	const near, far = nearestWrist + 1e-9, farthestWrist - 1e-9
	if d2 := r*r + z*z; d2 > far*far {
		p.r = wristOffset + math.Sqrt(max(far*far-z*z, 0))
	} else if d2 < near*near {
		p.r = wristOffset + math.Sqrt(near*near-z*z)
	}
	return p
}

// inverse solves in closed form. With joints 3 and 5 at zero the arm is a two-link chain in the plane of its bearing,
// so every pose has one solution and reach never depends on where the arm has been.
func inverse(p polar) (Joints, bool) {
	r, z := p.wristCentre()
	d2 := r*r + z*z
	if inside := d2 >= nearestWrist*nearestWrist && d2 <= farthestWrist*farthestWrist; !inside {
		return Joints{}, false
	}
	d := math.Sqrt(d2)
	spread := upperLength*upperLength - foreLength*foreLength
	// The elbow lies so far along the line from shoulder to wrist, and so far off it.
	along := (d2 + spread) / (2 * d)
	off := math.Sqrt(upperLength*upperLength - along*along)
	elbowR := (along*r - off*z) / d
	elbowZ := (along*z + off*r) / d
	shoulder := math.Atan2(elbowR, elbowZ) - upperBend
	pitch := math.Pi/2 - math.Atan2(z-elbowZ, r-elbowR) + foreBend
	q := Joints{p.bearing, shoulder, 0, shoulder - pitch, 0, pitch, p.wrist}
	return q, q.outOfRange() < 0
}

// polarOf returns the pose of a point about the base, with the wrist neutral.
func polarOf(base frame, p Vec) polar {
	l := base.local(offset(p[0], p[1], p[2]))
	return polar{math.Sqrt(l.x*l.x + l.y*l.y), math.Atan2(l.y, l.x), l.z, neutralWrist}
}

// pose is the inverse of polarOf, with the hand's heading.
func (p polar) pose(base frame) Pose {
	s, c := math.Sincos(p.bearing)
	return Pose{base.mul(offset(p.r*c, p.r*s, p.z)).pos(), base.pose().Yaw + p.bearing - p.wrist + neutralWrist}
}
