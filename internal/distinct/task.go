package distinct

import (
	"math"

	"github.com/scenarios/scenarios/internal/stream"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Task hashes a task's scene, attributes, memory, instructions, goals and answers.
// It cannot see inside functions, nor the placement that each environment draws for itself.
func Task(t *scenario.Task) uint64 {
	h := texts(scene(&t.Env.Scene), t.Env.Memory)
	var attributes stream.Hash // a sum, since a map has no order
	for key, values := range t.Env.Attributes {
		attributes += texts(stream.Hash(0).Text(key), values)
	}
	h = h.Add(uint64(attributes))
	for i := range t.Stages {
		s := &t.Stages[i]
		h = h.Text(s.Name).Text(s.Instruction)
		for j := range s.Goals {
			g := &s.Goals[j]
			h = texts(texts(texts(h.Text(g.Name), g.Subjects), g.Places), g.Guards)
		}
		if s.IsText() {
			h = texts(texts(h.Text(string(s.Answer.Kind)), s.Answer.Want), s.Answer.Among)
		}
	}
	return uint64(h.Add(uint64(len(t.Stages))))
}

func scene(s *sim.Scene) (h stream.Hash) {
	for i := range s.Robots {
		r := &s.Robots[i]
		h = vector(h.Text(r.Name), r.Base.Pos, r.Base.Yaw)
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		h = vector(vector(texts(h.Text(b.Name), b.Labels), b.Pos, b.Yaw), b.Size, b.Joint.Start)
		var props stream.Hash
		for key, value := range b.Props {
			props += stream.Hash(0).Text(key).Text(value)
		}
		h = h.Add(uint64(props) + uint64(b.Shape)<<24 + uint64(b.Color.R)<<16 + uint64(b.Color.G)<<8 + uint64(b.Color.B))
	}
	return h
}

func texts(h stream.Hash, list []string) stream.Hash {
	for _, text := range list {
		h = h.Text(text)
	}
	return h*3 + 1 // marks the end of the list, more cheaply than mixing would
}

func vector(h stream.Hash, v sim.Vec, w float64) stream.Hash {
	return h.Add(math.Float64bits(v[0])).Add(math.Float64bits(v[1])).Add(math.Float64bits(v[2])).Add(math.Float64bits(w))
}
