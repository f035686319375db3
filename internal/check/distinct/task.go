package distinct

import (
	"math"
	"math/bits"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Task hashes a task's scene, attributes, memory, instructions, goals and answers.
// It cannot see inside functions, nor the placement that each environment draws for itself.
func Task(t *scenario.Task) uint64 {
	h := scene(&t.Env.Scene).texts(t.Env.Memory)
	var attributes hash // a sum, since a map has no order
	for key, values := range t.Env.Attributes {
		attributes += hash(0).text(key).texts(values)
	}
	h = h.mix(uint64(attributes), uint64(len(t.Stages)))
	for i := range t.Stages {
		s := &t.Stages[i]
		stage := hash(0).text(s.Name).text(s.Instruction)
		for j := range s.Goals {
			g := &s.Goals[j]
			stage = stage.mix(uint64(hash(0).text(g.Name).texts(g.Subjects).texts(g.Places).texts(g.Guards)), 0)
		}
		if s.IsText() {
			stage = stage.text(string(s.Answer.Kind)).texts(s.Answer.Want).texts(s.Answer.Among)
		}
		h = h.mix(uint64(stage), 0)
	}
	return uint64(h.mix(0, 0))
}

func scene(s *sim.Scene) (h hash) {
	for i := range s.Robots {
		r := &s.Robots[i]
		h = h.text(r.Name).vector(&r.Base.Pos, r.Base.Yaw)
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		body := hash(0).text(b.Name).texts(b.Labels).vector(&b.Pos, b.Yaw).vector(&b.Size, b.Joint.Start)
		if len(b.Props) > 0 { // ranging over an empty map is not free
			for key, value := range b.Props {
				body += hash(0).text(key).text(value)
			}
		}
		h = h.mix(uint64(body), uint64(b.Shape)<<24|uint64(b.Color.R)<<16|uint64(b.Color.G)<<8|uint64(b.Color.B))
	}
	return h
}

// hash takes sixteen bytes to a multiplication. stream.Hash, whose values stored Cases fix, would be a tenth of the cost of sampling.
type hash uint64

func (h hash) mix(a, b uint64) hash {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^uint64(h)^0xbf58476d1ce4e5b9)
	return hash(high ^ low)
}

func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func (h hash) text(s string) hash {
	if len(s) < 8 {
		short := uint64(len(s))
		for i := range len(s) {
			short = short<<8 | uint64(s[i])
		}
		return h.mix(short, 0)
	}
	rest := s
	for ; len(rest) > 16; rest = rest[16:] {
		h = h.mix(word(rest), word(rest[8:]))
	}
	if len(rest) < 8 {
		rest = s[len(s)-8:]
	}
	return h.mix(word(rest), word(rest[len(rest)-8:])) + hash(len(s))
}

func (h hash) texts(list []string) hash {
	for _, s := range list {
		h = h.text(s)
	}
	return h*3 + 1 // marks the end of the list, more cheaply than mixing would
}

func (h hash) vector(v *sim.Vec, w float64) hash {
	return h.mix(math.Float64bits(v[0]), math.Float64bits(v[1])).mix(math.Float64bits(v[2]), math.Float64bits(w))
}
