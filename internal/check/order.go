package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/scenario"
)

// reorder tries a stage's calls from step i on ahead of those before it, where the user has put them in order.
func (t *trial) reorder(rec *recording, i int, told *telling) bool {
	s := rec.owners[i]
	first, end := slices.Index(rec.owners, s), i
	for end < len(rec.steps) && rec.owners[end] == s && len(rec.steps[end].Action.Calls) > 0 {
		end++
	}
	early, late, ordered := told.sequence()
	if !ordered || i == first || i == end || s.searched {
		return false
	}
	head, tail := rec.steps[first:i], rec.steps[i:end]
	if !t.onlyNames(head, tail, early) || !t.onlyNames(tail, head, late) {
		return false
	}
	changes := map[int]move{}
	for n, step := range slices.Concat(tail, head) {
		changes[first+n] = move{step: step.Action, mutant: true}
	}
	return t.try(rec, first, "wrong-order", fmt.Sprintf("with %s before %s, though the user gave their order", tail[0].Action, head[0].Action), changes)
}

// sequence returns the words for what is to come first and for what is to follow, if the user insists on an order.
func (t *telling) sequence() (early, late words.Text, ordered bool) {
	if t.now.Has("in this order", "in that order") {
		return t.now, t.now, true
	}
	before, after, found := strings.Cut(string(t.now), " then ")
	early, late = words.Text(before+" "), words.Text(" "+after)
	return early, late, found && early.Has("first") && !t.now.Has("any order", "either order")
}

// onlyNames reports whether these steps act on a name that the text holds and that the others leave alone.
func (t *trial) onlyNames(these, others []stepRun, text words.Text) bool {
	calls := func(steps []stepRun, test func(scenario.Call) bool) bool {
		return slices.ContainsFunc(steps, func(s stepRun) bool { return slices.ContainsFunc(s.Action.Calls, test) })
	}
	return calls(these, func(c scenario.Call) bool {
		tool := t.game.Task.Env.Tool(c.Tool)
		return tool != nil && !tool.Senses && slices.ContainsFunc(c.Args, func(a scenario.Arg) bool {
			name, ok := a.Value.(string)
			return ok && text.Has(name) && !calls(others, func(o scenario.Call) bool { return o.Names(name) })
		})
	})
}
