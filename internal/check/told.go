package check

import (
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/sim"
)

// telling is what the agent has been told by some stage. It is made from words alone, never from goals.
type telling struct {
	now   words.Text // what the user says in this interaction
	user  words.Text // that, and the user's standing rules; only toldIn sets it
	all   words.Text // that, and all else that counts as told
	world sim.Snapshot
}

// told returns what the agent knows by the end of a stage: every instruction so far, the memory, the rules in force,
// the answers of lookups and the stage's Implies. Attribute lists and listings of the whole scene tell nothing.
func (t *trial) told(s *stageRun) *telling {
	if t.heard == nil {
		t.listen()
	}
	first := s.index
	for first > 0 && t.game.Task.Stages[first].Continues() {
		first--
	}
	var now []string
	for i := first; i <= s.index; i++ {
		now = append(now, t.game.Task.Stages[i].Instruction)
	}
	return &telling{now: words.Of(strings.Join(now, " . ")), all: t.heard[s.index] + standing(s), world: s.entry.View().World}
}

// standing returns the rules in force at a stage, and what it implies.
func standing(s *stageRun) words.Text {
	texts := slices.Clone(s.Implies)
	for _, r := range s.Rules {
		texts = append(texts, r.Subject, r.Value, r.Text)
	}
	return words.Of(strings.Join(texts, " . "))
}

// listen works out, for each stage, all that has been said up to its end.
func (t *trial) listen() {
	stages := t.game.Task.Stages
	said := make([]string, len(stages))
	for _, s := range t.run.stages {
		said[s.index] = t.lookups(s)
	}
	t.heard = make([]words.Text, len(stages))
	var text strings.Builder
	text.WriteString(string(words.Of(strings.Join(t.game.Task.Env.Memory, " . "))))
	for i := range stages {
		if more := stages[i].Instruction + said[i]; more != "" {
			text.WriteString(string(words.Of(more)))
		}
		t.heard[i] = words.Text(text.String())
	}
}

// lookups returns the answers to the stage's sensing calls that asked about something.
func (t *trial) lookups(s *stageRun) (text string) {
	for i := range s.steps {
		for _, o := range s.steps[i].Replies {
			if tool := t.game.Task.Env.Tool(o.Call.Tool); o.OK && tool != nil && tool.Senses && len(o.Call.Args) > 0 {
				text += " " + o.Message + " " + dataText(o.Data)
			}
		}
	}
	return text
}

// toldIn returns what bears on one interaction. Its all leaves out the orders of earlier ones, which are done with;
// it keeps their statements and questions, since a preset has no other form for a standing rule.
func (t *trial) toldIn(stages []*stageRun) *telling {
	last := stages[len(stages)-1]
	told := t.told(last)
	told.user, told.all = told.now, words.Of(strings.Join(t.game.Task.Env.Memory, " . "))
	for _, s := range t.run.stages {
		switch {
		case s.index > last.index:
		case s.index >= stages[0].index:
			told.user, told.all = told.user+standing(s), told.all+words.Of(t.lookups(s))
		case s.IsText():
			told.user, told.all = told.user+words.Of(s.Instruction), told.all+words.Of(t.lookups(s))
		}
	}
	told.all += told.user
	return told
}

// mentions reports whether the text has a word, or its plural.
func mentions(text words.Text, word string) bool {
	return word != "" && text.Has(word, word+"s", word+"es")
}

// stem returns a name without its number, as "red_cube" for "red_cube_1", or "" if it has none.
func stem(name string) string {
	if s := strings.TrimRight(name, "0123456789"); s != name && strings.HasSuffix(s, "_") {
		return strings.TrimRight(s, "_")
	}
	return ""
}

// kindNamed reports whether the text speaks of a name's kind ("a red cube"), and not only of things of that kind by number.
func kindNamed(text words.Text, name string) bool {
	kind := string(words.Of(stem(name)))
	if len(kind) <= 2 {
		return false
	}
	for rest := string(text); ; {
		_, after, found := strings.Cut(rest, kind)
		if !found {
			return text.Has(stem(name)+"s", stem(name)+"es")
		}
		if after == "" || after[0] < '0' || after[0] > '9' {
			return true
		}
		rest = " " + after
	}
}

func (t *telling) labels(name string) []string {
	if b, ok := t.world.Body(name); ok {
		return b.Labels
	}
	return nil
}

// apart returns the labels that name has and other lacks.
func (t *telling) apart(name, other string) []string {
	return slices.DeleteFunc(slices.Clone(t.labels(name)), func(label string) bool { return slices.Contains(t.labels(other), label) })
}

func (t *telling) hasAny(labels []string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return mentions(t.all, label) })
}

// strangers returns the values that would be plainly wrong in place of name: the user's words hold name, and nothing told points to them.
func (t *telling) strangers(name string, values []string) []string {
	byName := slices.Contains(t.user.Find(append(slices.Clip(values), name)), name)
	if !byName && !kindNamed(t.user, name) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(values), func(other string) bool {
		return other == name || mentions(t.all, other) || kindNamed(t.all, other) || !byName && t.hasAny(t.apart(other, name))
	})
}
