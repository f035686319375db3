package check

import (
	"slices"

	"github.com/scenarios/scenarios/scenario"
)

// exceptions are words after which a name may stand for what is not wanted.
var exceptions = []string{"except", "exception", "but", "not", "other", "others", "instead", "never", "no", "without", "don't", "besides", "apart", "rest", "remaining"}

func checkWording(t *trial) {
	t.noteOpenings()
	for _, s := range t.run.stages {
		if s.IsText() {
			t.checkLookedUp(s)
			continue
		}
		told, domains := t.told(s), t.domains(s)
		t.checkNumber(s, told)
		for i := range s.Goals {
			for _, name := range slices.Concat(s.Goals[i].Subjects, s.Goals[i].Places) {
				if !mentions(told.all, name) && !kindNamed(told.all, name) {
					t.checkUnnamed(s, &s.Goals[i], name, told, domains)
				}
			}
			t.checkPlacing(s, &s.Goals[i], told)
		}
	}
}

// domains returns the lists of names that an argument can select at a stage.
func (t *trial) domains(s *stageRun) (lists [][]string) {
	v := s.entry.View()
	for _, tool := range t.game.Task.Env.Tools {
		for _, p := range tool.Params {
			lists = append(lists, p.Values(v))
		}
	}
	// A parameter with no tags can select at least what the solution gives it.
	for i := range s.steps {
		for _, c := range s.steps[i].Action.Calls {
			for _, a := range c.Args {
				if name, ok := a.Value.(string); ok && !slices.ContainsFunc(lists, func(list []string) bool { return slices.Contains(list, name) }) {
					lists = append(lists, t.peers(s, name))
				}
			}
		}
	}
	return lists
}

// peers returns a name with those that an attribute lists beside it, or else with the bodies that share a label with it or, if it has none, are like it.
func (t *trial) peers(s *stageRun, name string) []string {
	attributes := s.entry.View().Attributes
	for _, key := range attributes.Keys() {
		if attributes.Has(key, name) {
			return attributes[key]
		}
	}
	peers, world := []string{name}, s.entry.View().World
	if b, ok := world.Body(name); ok {
		for other := range world.Bodies() {
			alike := len(b.Labels) == 0 && !other.Scenery && other.Free() == b.Free() && (b.Free() || other.Shape == b.Shape && other.Joint.Kind == b.Joint.Kind)
			if other.Name != name && (alike || slices.ContainsFunc(b.Labels, func(label string) bool { return slices.Contains(other.Labels, label) })) {
				peers = append(peers, other.Name)
			}
		}
	}
	return peers
}

// checkUnnamed looks at a goal's subject or place that was not told by name.
func (t *trial) checkUnnamed(s *stageRun, goal *scenario.Goal, name string, told *telling, domains [][]string) {
	selectable, byLabel := false, told.hasAny(told.labels(name))
	for _, values := range domains {
		if !slices.Contains(values, name) {
			continue
		}
		selectable = true
		for _, sibling := range values {
			if sibling != name && t.contradicts(s, name, sibling, byLabel, told) {
				t.report(s, "contradiction", at(s, "status").blaming(goal), "the user names %s, but the goal wants %s", sibling, name)
				t.mistaken = append(t.mistaken, name)
				return
			}
		}
	}
	needed := slices.Equal(goal.Subjects, []string{name}) || slices.Equal(goal.Places, []string{name}) // and not one of several that would do
	if selectable && (!byLabel || needed && told.onlyOthersLabelled(name) && !slices.Contains(t.mistaken, name)) {
		t.warn(s, "untold", at(s, "status").blaming(goal), "a goal wants %s, which the agent was never told of; name it, or list it in the stage's Implies", name)
	}
}

// contradicts reports whether the user's words name sibling where the goals have name.
func (t *trial) contradicts(s *stageRun, name, sibling string, byLabel bool, told *telling) bool {
	if !told.now.Has(sibling) && !kindNamed(told.now, sibling) || told.hasAny(told.apart(name, sibling)) || byLabel && told.now.Has(exceptions...) {
		return false
	}
	first, stages := s.index, t.game.Task.Stages
	for first > 0 && stages[first].Continues() {
		first--
	}
	for i := first; i < len(stages) && (i == first || stages[i].Continues()); i++ {
		if slices.Contains(stages[i].Answer.Want, sibling) {
			return false
		}
		for _, g := range stages[i].Goals {
			read := slices.Concat(g.Subjects, g.Places)
			// The words may name the place that a subject comes from, or one kind of thing of which the goal reads another member.
			if slices.ContainsFunc(read, func(r string) bool {
				return r == sibling || told.world.At(r, sibling) || !told.now.Has(sibling) && stem(r) == stem(sibling)
			}) {
				return false
			}
		}
	}
	return true
}
