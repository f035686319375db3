package check

import (
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play"
)

// formOf tells apart stages of one name that a builder makes in different ways: with other goals, faults or tools.
// It is short, so that a tally of forms stays small whatever an author puts in a goal's name.
func formOf(s *playthrough.Stage) uint16 {
	var parts []string
	for i := range s.Goals {
		parts = append(parts, s.Goals[i].Name)
	}
	for i := range s.Faults {
		parts = append(parts, s.Faults[i].Name)
	}
	for _, step := range s.Steps {
		for _, call := range step.Action.Calls {
			parts = append(parts, call.Tool)
		}
	}
	slices.Sort(parts)
	h := stream.Hash(0).Text(s.Request).Text(s.Name).Text(string(s.Answer.Kind))
	for _, part := range slices.Compact(parts) {
		h = h.Text(part)
	}
	return uint16(h)
}

// rareSeeds returns the seeds that did not get the costly rules, and have a kind or form of stage of which those that did had too few.
func (r *runner) rareSeeds(t *Tally) map[int]bool {
	rare := map[int]bool{}
	for _, tasks := range t.Reached {
		for _, task := range tasks {
			if r.depthOf(task) < deep {
				rare[task] = true
			}
		}
	}
	most := len(rare) + deepForms
	for _, task := range slices.Sorted(maps.Values(t.Forms)) {
		if r.depthOf(task) < deep && len(rare) < most {
			rare[task] = true
		}
	}
	return rare
}

// lookAtRareStages adds to the tally what only the costly rules find on the rare seeds, and returns those seeds.
func (r *runner) lookAtRareStages(tally *Tally) map[int]bool {
	if r.isPython() {
		return r.playMoreSeeds(tally)
	}
	rare := r.rareSeeds(tally)
	for _, task := range slices.Sorted(maps.Keys(rare)) {
		r.lookCloser(r.caseOf(task), tally)
	}
	return rare
}

// lookCloser gives a seed the costly rules, and adds to the tally what that finds anew.
func (r *runner) lookCloser(c play.Case, tally *Tally) {
	before := shallow
	if r.isPython() {
		before = unplayed
	}
	counted := r.inspect(c, before, nil)
	closer := r.inspect(c, deep, nil)
	more := Tally{Deep: 1, Searches: closer.tally.Searches, Notes: closer.tally.Notes, Entered: closer.tally.Entered, Moved: closer.tally.Moved}
	for check, n := range closer.tally.Checked {
		addCount(&more.Checked, check, n-counted.tally.Checked[check])
	}
	for rule, n := range closer.tally.Plays {
		addCount(&more.Plays, rule, n-counted.tally.Plays[rule])
	}
	for _, f := range closer.found {
		if counted.find(f.sighting.Cause) == nil {
			f.sighting.Deep = true
			f.sighting.draws = c.Draws
			more.Sightings = append(more.Sightings, f.sighting)
		}
	}
	more.Gaps = slices.DeleteFunc(closer.tally.Gaps, func(g Gap) bool { return slices.Contains(counted.tally.Gaps, g) })
	tally.merge(&more)
}
