package check

import (
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/base/stream"
)

// form tells apart stages of one name that a builder makes in different ways: with other goals, faults or tools.
// It is short, so that a tally of forms stays small whatever an author puts in a goal's name.
func (s *stageRun) form() uint16 {
	h := stream.Hash(0).Text(s.Request).Text(s.Name).Text(string(s.Answer.Kind))
	var parts []string
	for i := range s.Goals {
		parts = append(parts, s.Goals[i].Name)
	}
	for i := range s.Faults {
		parts = append(parts, s.Faults[i].Name)
	}
	for i := range s.steps {
		for _, c := range s.steps[i].Action.Calls {
			parts = append(parts, c.Tool)
		}
	}
	slices.Sort(parts)
	for _, part := range slices.Compact(parts) {
		h = h.Text(part)
	}
	return uint16(h)
}

// rareSeeds returns the later seeds that have a kind or form of stage of which the first had too few.
func (t *Tally) rareSeeds() map[int]bool {
	rare := map[int]bool{}
	for _, tasks := range t.Reached {
		for _, task := range tasks {
			if task >= deepSeeds {
				rare[task] = true
			}
		}
	}
	most := len(rare) + deepForms
	for _, task := range slices.Sorted(maps.Values(t.Forms)) {
		if task >= deepSeeds && len(rare) < most {
			rare[task] = true
		}
	}
	return rare
}

// lookAtRareStages adds to the tally what only the deep checks find on the rare seeds, and returns those.
func (r *runner) lookAtRareStages(tally *Tally) map[int]bool {
	if r.settings.Thorough {
		return nil
	}
	rare := tally.rareSeeds()
	for _, task := range slices.Sorted(maps.Keys(rare)) {
		shallow, deep := r.trial(task, false), r.trial(task, true)
		shallow.inspect()
		deep.inspect()
		more := Tally{Deep: 1, Checked: map[string]int{}}
		for check, n := range deep.tally.Checked {
			more.Checked[check] = n - shallow.tally.Checked[check]
		}
		for _, h := range deep.hits {
			if shallow.find(h.Cause) == nil {
				more.Sightings = append(more.Sightings, h.Sighting)
			}
		}
		more.Gaps = slices.DeleteFunc(deep.tally.Gaps, func(g Gap) bool { return slices.Contains(shallow.tally.Gaps, g) })
		tally.merge(&more)
	}
	return rare
}
