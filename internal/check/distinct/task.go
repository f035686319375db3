package distinct

import (
	"math"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Task hashes a task's scene, attributes, memory, instructions, goals and answers.
// It cannot see inside functions, nor the placement that each environment draws for itself.
func Task(t *scenario.Task) uint64 {
	h := addTexts(hashScene(&t.Env.Scene), t.Env.Memory)
	var attributes stream.Hash // a sum, since a map has no order
	for key, values := range t.Env.Attributes {
		attributes += addTexts(stream.Hash(0).Text(key), values)
	}
	h = h.Add(uint64(attributes))
	for i := range t.Stages {
		s := &t.Stages[i]
		h = h.Text(s.Name).Text(s.Instruction)
		for j := range s.Goals {
			g := &s.Goals[j]
			h = addTexts(h.Text(g.Name), g.Subjects, g.Places, g.Guards)
		}
		h = addTexts(h.Text(string(s.Answer.Kind)), s.Answer.Want, s.Answer.Among)
	}
	return uint64(h)
}

func hashScene(s *sim.Scene) (h stream.Hash) {
	for i := range s.Robots {
		r := &s.Robots[i]
		h = addNumbers(h.Text(r.Name), r.Base.Pos[0], r.Base.Pos[1], r.Base.Pos[2], r.Base.Yaw)
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		h = addTexts(h.Text(b.Name), b.Labels)
		h = addNumbers(h, b.Pos[0], b.Pos[1], b.Pos[2], b.Yaw, b.Size[0], b.Size[1], b.Size[2], b.Joint.Start)
		h = addNumbers(h, float64(b.Shape), float64(b.Color.R), float64(b.Color.G), float64(b.Color.B))
		var props stream.Hash // a sum, since a map has no order
		for key, value := range b.Props {
			props += stream.Hash(0).Text(key).Text(value)
		}
		h = h.Add(uint64(props))
	}
	return h
}

// addTexts mixes in lists, each with its length, so that a name cannot pass from one to the next unseen.
func addTexts(h stream.Hash, lists ...[]string) stream.Hash {
	for _, list := range lists {
		h = h.Add(uint64(len(list)))
		for _, text := range list {
			h = h.Text(text)
		}
	}
	return h
}

func addNumbers(h stream.Hash, numbers ...float64) stream.Hash {
	for _, n := range numbers {
		h = h.Add(math.Float64bits(n))
	}
	return h
}
