package sim

import "math"

// Key sums up the world for search: supports, holders, joints, props, and positions to the nearest multiple of grain.
// A turn counts as the move of a point 10 cm from the body's middle.
// With grain 0 it covers every number exactly, arms included, and holds for one binary only.
func (w *World) Key(grain float64) uint64 {
	const jointGrain = 0.002
	h := hash(len(w.bodies))
	for i := range w.bodies {
		b := &w.bodies[i]
		h.add(uint64(uint16(b.support))<<16 | uint64(uint16(b.holder)))
		h.addNumber(b.joint, min(grain, jointGrain))
		if b.holder == none || grain == 0 {
			h.addFrame(&b.frame, grain)
		}
		if b.falling && grain == 0 {
			h.addNumber(b.speed, 0)
		}
	}
	for i := range w.arms {
		a := &w.arms[i]
		h.addFrame(&a.base, grain)
		if grain == 0 {
			for _, angle := range a.q {
				h.addNumber(angle, 0)
			}
			h.addNumber(a.opening, 0)
		}
	}
	// The props' hashes are added up, so that the order in which they were set does not count.
	for _, p := range w.props {
		one := hash(p.body)
		for _, c := range []byte(p.key + "=" + p.value) {
			one.add(uint64(c))
		}
		h += one
	}
	return uint64(h)
}

type hash uint64

func (h *hash) add(v uint64) {
	*h = (*h ^ hash(v)) * 0x9e3779b97f4a7c15
	*h ^= *h >> 29
}

func (h *hash) addNumber(v, grain float64) {
	if grain > 0 {
		v = math.Round(v/grain) + 0 // Adding zero turns -0 into 0.
	}
	h.add(math.Float64bits(v))
}

func (h *hash) addFrame(f *frame, grain float64) {
	const lever = 0.1
	h.addNumber(f.x, grain)
	h.addNumber(f.y, grain)
	h.addNumber(f.z, grain)
	h.addNumber(f.c, grain/lever)
	h.addNumber(f.s, grain/lever)
}
