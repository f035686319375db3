package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/check/analysis"
	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/check/intent"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/scenario"
)

// played is what most rules need.
const played = analysis.World

// stateIt ends the message of a finding that rests on a guess from the words.
func stateIt(field string) string {
	return "; if the words mean something else, state that in the stage's Intent." + field
}

func stepOf(call scenario.Call) scenario.Step { return scenario.Step{Calls: []scenario.Call{call}} }

// joined returns steps as they are named in a message.
func joined(steps []scenario.Step) string {
	texts := make([]string, len(steps))
	for i, step := range steps {
		texts[i] = step.String()
	}
	return strings.Join(texts, ", then ")
}

func callsOf(steps []scenario.Step) []scenario.Call {
	var calls []scenario.Call
	for _, step := range steps {
		calls = append(calls, step.Calls...)
	}
	return calls
}

// namesIn returns the strings among the calls' arguments, each once.
func namesIn(calls []scenario.Call) []string {
	var names []string
	for _, call := range calls {
		for _, name := range explore.Names(call) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func usesTool(calls []scenario.Call, tool string) bool {
	return slices.ContainsFunc(calls, func(call scenario.Call) bool { return call.Tool == tool })
}

// hasCall reports whether one of the calls is this one, whichever robot makes it.
func hasCall(calls []scenario.Call, call scenario.Call) bool {
	return slices.ContainsFunc(calls, func(other scenario.Call) bool { return other.On("").String() == call.On("").String() })
}

// without returns the items that are not among the others.
func without[T comparable](items, others []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(others, item) })
}

func overlaps[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}

// verbOf returns the root of the first word of a tool's name.
func verbOf(tool string) string {
	if roots := intent.Roots(tool); len(roots) > 0 {
		return roots[0]
	}
	return tool
}

// blame returns a goal as a culprit, or nil for no goal.
func blame(goal *scenario.Goal) analysis.Located {
	if goal == nil {
		return nil
	}
	return goal
}

// says quotes the goal that decides a verdict.
func says(v playthrough.Verdict) string {
	if v.Goal == nil {
		return v.Reason
	}
	return fmt.Sprintf("%s says: %s", v.Goal, v.Reason)
}

// blanked returns a message without its names and numbers, so that one cause gives one text.
func blanked(r *playthrough.Run, message string) string { return r.Lexicon().Blank(message) }

// peers returns a name with those that an attribute lists beside it, or else with the bodies that are like it.
func peers(v scenario.View, name string) []string {
	if list := explore.ListedWith(v, name); list != nil {
		return list
	}
	names := []string{name}
	b, isBody := v.World.Body(name)
	if !isBody {
		return names
	}
	for other := range v.World.Bodies() {
		sameBuild := other.Free() == b.Free() && (b.Free() || other.Shape == b.Shape && other.Joint.Kind == b.Joint.Kind)
		if other.Name != name && (overlaps(b.Labels, other.Labels) || len(b.Labels) == 0 && !other.Scenery && sameBuild) {
			names = append(names, other.Name)
		}
	}
	return names
}
