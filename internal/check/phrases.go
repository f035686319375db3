package check

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/scenario"
)

// pointers are words with which a user may pick out a body without describing it.
var pointers = []string{"all", "every", "everything", "each", "any", "another", "them", "both", "next", "beside", "near", "nearest", "closest", "under", "above", "same", "neighbour", "neighbor"}

// onlyOthersLabelled reports whether each time that the words hold a label of name's, it is part of another body's description,
// as "block" is in "the red block" for the blue one.
func (t *telling) onlyOthersLabelled(name string) bool {
	if t.now.Has(pointers...) || t.now.Has(exceptions...) {
		return false
	}
	text := string(t.all)
	for b := range t.world.Bodies() {
		if b.Name == name {
			continue
		}
		text = strings.ReplaceAll(text, string(words.Of(b.Name)), " | ")
		for _, own := range t.apart(b.Name, name) {
			for _, shared := range t.labels(name) {
				if slices.Contains(b.Labels, shared) {
					text = strings.ReplaceAll(text, string(words.Of(own+" "+shared)), " | ")
				}
			}
		}
	}
	return !slices.ContainsFunc(t.labels(name), func(label string) bool { return mentions(words.Text(text), label) })
}

// placing returns the one body that a goal wants at one place.
func placing(g *scenario.Goal) (subject, place string, ok bool) {
	if len(g.Subjects) != 1 || len(g.Places) != 1 {
		return "", "", false
	}
	return g.Subjects[0], g.Places[0], true
}

// checkPlacing finds "put A on B" with a goal that wants B on A, and "A in B and C in D" with goals that want A in D and C in B.
func (t *trial) checkPlacing(s *stageRun, g *scenario.Goal, told *telling) {
	subject, place, ok := placing(g)
	if !ok || s.Instruction == "" {
		return
	}
	// Words that say where a body is now describe it, and give no order.
	orders := func(top, bottom string) bool { return told.saysOn(top, bottom) && !told.world.At(top, bottom) }
	if b, ok := told.world.Body(place); ok && b.Free() && orders(place, subject) && !told.saysOn(subject, place) {
		t.warn(s, "reversed", at(s, "status").blaming(g), "the words put %s on or in %s, but the goal is %s", place, subject, g)
	}
	for i := range s.Goals {
		if other, there, ok := placing(&s.Goals[i]); ok && other != subject && there != place && orders(subject, there) && orders(other, place) && !told.saysOn(subject, place) {
			t.warn(s, "crossed", at(s, "status").blaming(g), "the words put %s on or in %s, but the goal is %s", subject, there, g)
		}
	}
}

// saysOn reports whether the user's words run "top on bottom", with each given by its name or by a label that the other lacks.
func (t *telling) saysOn(top, bottom string) bool {
	for _, preposition := range []string{" on top of ", " on ", " onto ", " in ", " into "} {
		parts := strings.Split(string(t.now), preposition)
		for i := 1; i < len(parts); i++ {
			before, after := parts[i-1]+" ", " "+strings.TrimPrefix(parts[i]+" ", "the ")
			ends := func(word string) bool {
				return slices.ContainsFunc(append([]string{"", "one"}, t.labels(top)...), func(noun string) bool {
					return strings.HasSuffix(before, string(words.Of(word+" "+noun)))
				})
			}
			begins := func(word string) bool { return strings.HasPrefix(after, string(words.Of(word))) }
			if slices.ContainsFunc(append(t.apart(top, bottom), top), ends) && slices.ContainsFunc(append(t.apart(bottom, top), bottom), begins) {
				return true
			}
		}
	}
	return false
}

// checkNumber finds "turn it to 5" with a solution that turns it to 4. A number that is far off is taken to be in another unit.
func (t *trial) checkNumber(s *stageRun, told *telling) {
	var used []json.Number
	for i := range s.steps {
		for _, c := range s.steps[i].Action.Calls {
			for _, a := range c.Args {
				if number, ok := a.Value.(json.Number); ok {
					used = append(used, number)
				}
			}
		}
	}
	if len(used) != 1 || s.searched || (told.now + standing(s)).Has(string(used[0])) || t.lookups(s) != "" || told.now.Has(ranges...) {
		return
	}
	n, _ := used[0].Float64()
	for _, after := range strings.Split(string(told.now), " to ")[1:] {
		word, _, _ := strings.Cut(after, " ")
		if asked, err := strconv.Atoi(word); err == nil && n == math.Round(n) && math.Abs(float64(asked)-n) <= max(1, n/2) && told.givesNumber(float64(asked)) {
			t.warn(s, "other-number", evidence{from: s.index, moves: s.moves()}.blaming(s.Solution),
				"the user says %d, but the solution passes with %s; if that follows from it, list it in the stage's Implies", asked, used[0])
		}
	}
}

// ranges are words with which a number is only a bound or a guide.
var ranges = []string{"or", "least", "most", "up to", "about", "around", "close", "near", "roughly", "between", "from", "more", "less", "next", "add", "plus", "minus"}

// fewestRivals is how many wrong answers there must be for the one that a lookup gives not to tell the right one by elimination.
const fewestRivals = 3

// checkLookedUp finds a question whose lookup gives one name, while its answer wants another that nothing has told.
func (t *trial) checkLookedUp(s *stageRun) {
	a := s.Answer
	if a.Kind != scenario.KindFacts || len(a.Want) != 1 || len(a.Among) <= fewestRivals || len(s.outcomes()) != 1 {
		return
	}
	asked, lookedUp := words.Of(s.Instruction), words.Of(t.lookups(s))
	given := slices.DeleteFunc(lookedUp.Find(a.Among), func(name string) bool { return asked.Has(name) })
	if len(given) == 1 && !asked.Has(exceptions...) && !mentions(lookedUp+asked+standing(s), a.Want[0]) && !t.isRuled(s, given[0], a.Want[0]) {
		t.warn(s, "other-answer", evidence{from: s.index, moves: s.moves()[:1], commands: []string{"status"}},
			"the lookup gives %s, but the answer wants %s; if that follows from it, list it in the stage's Implies", given[0], a.Want[0])
	}
}

// isRuled reports whether the memory or an earlier statement names both, and so may lead from one to the other.
func (t *trial) isRuled(s *stageRun, from, to string) bool {
	statements := slices.Clone(t.game.Task.Env.Memory)
	for _, earlier := range t.game.Task.Stages[:s.index] {
		if earlier.Answer.Kind == scenario.KindAcknowledge {
			statements = append(statements, earlier.Instruction)
		}
	}
	return slices.ContainsFunc(statements, func(text string) bool { return words.Of(text).Has(from) && words.Of(text).Has(to) })
}
