package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/scenario"
)

const (
	swapsPerName = 3
	// nonsense stands in for free text, which has no siblings.
	nonsense = "xyzzy"
)

// swapArguments tries call k of step i with values that the user did not ask for, and reports the first that wins.
func (t *trial) swapArguments(rec *recording, i, k int, told *telling) bool {
	if told.now.Has("such as", "for example", "for instance") {
		return false // what the user names is only one of the right values
	}
	c := rec.steps[i].Action.Calls[k]
	params := t.game.Task.Env.Tool(c.Tool).Params
	for a, arg := range c.Args {
		p := slices.IndexFunc(params, func(p scenario.Param) bool { return p.Name == arg.Name })
		if p < 0 {
			continue
		}
		values := params[p].Values(rec.steps[i].before.View())
		switch value := arg.Value.(type) {
		case string:
			if t.swapName(rec, i, k, a, value, values, told) {
				return true
			}
		case []any:
			for n, item := range value {
				if name, ok := item.(string); ok && t.swapItem(rec, i, k, a, n, name, values, told) {
					return true
				}
			}
		case json.Number:
			if t.swapNumber(rec, i, k, a, value, told) {
				return true
			}
		case bool:
			if value && told.now.Has(arg.Name) && !told.now.Has("or", "whether") &&
				t.try(rec, i, "wrong-value", fmt.Sprintf("with %s turned off in %s", arg.Name, c), rec.with(i, k, a, false)) {
				return true
			}
		}
	}
	return false
}

func unnamed(other, name string, c scenario.Call) string {
	return fmt.Sprintf("with %s in place of %s in %s, though the user never named %s", other, name, c, other)
}

func (t *trial) swapName(rec *recording, i, k, a int, name string, values []string, told *telling) bool {
	for _, other := range t.wrongNames(rec.owners[i], name, values, told) {
		how, throughout := unnamed(other, name, rec.steps[i].Action.Calls[k]), rec.renaming(i, name, other)
		if t.try(rec, i, "wrong-name", how, rec.with(i, k, a, other)) || len(throughout) > 1 && t.try(rec, i, "wrong-name", how, throughout) {
			return true
		}
	}
	return false
}

func (t *trial) swapItem(rec *recording, i, k, a, n int, name string, values []string, told *telling) bool {
	c := rec.steps[i].Action.Calls[k]
	for _, other := range some(t.wrongNames(rec.owners[i], name, values, told), 1, t.c.Task) {
		list, _ := c.Args[a].Value.([]any)
		list = slices.Clone(list)
		list[n] = other
		if t.try(rec, i, "wrong-name", unnamed(other, name, c), rec.with(i, k, a, list)) {
			return true
		}
	}
	return false
}

// wrongNames returns a few values that would be plainly wrong in place of name. An argument with no tags takes what is listed beside name.
func (t *trial) wrongNames(s *stageRun, name string, values []string, told *telling) []string {
	if len(values) == 0 {
		values = t.peers(s, name)
		if _, isBody := told.world.Body(name); len(values) == 1 && !isBody {
			values = []string{nonsense}
		}
	}
	return some(told.strangers(name, values), swapsPerName, t.c.Task)
}

// swapNumber wants both a far lower and a far higher number to win, since "at least 5" lets one of them.
func (t *trial) swapNumber(rec *recording, i, k, a int, number json.Number, told *telling) bool {
	n, err := number.Float64()
	if err != nil || !told.givesNumber(n) {
		return false
	}
	c := rec.steps[i].Action.Calls[k]
	low, high := t.farNumber(rec, i, k, a, n, -1), t.farNumber(rec, i, k, a, n, 1)
	if low == "" || high == "" || told.all.Has(string(low), string(high)) {
		return false
	}
	if _, wins := t.replay(rec, i, rec.with(i, k, a, low)); !wins {
		return false
	}
	return t.try(rec, i, "wrong-value", fmt.Sprintf("with %s or %s in place of the user's %s in %s", low, high, number, c), rec.with(i, k, a, high))
}

// farNumber returns the farthest of a few numbers to one side of n that the tool takes, or "".
func (t *trial) farNumber(rec *recording, i, k, a int, n, side float64) json.Number {
	robot := rec.steps[i].Replies[k].Call.Robot
	for _, share := range []float64{4, 2, 0.9, 0.5, 0.3} {
		far := n + side*share*max(math.Abs(n), 1)
		if n == math.Round(n) {
			far = math.Round(far)
		}
		number := json.Number(strconv.FormatFloat(far, 'g', 6, 64))
		c := rec.with(i, k, a, number)[i].step.Calls[k]
		preview, err := rec.steps[i].before.Preview(c.On(robot))
		if err == nil && far != n && (far >= 0 || n <= 0) && !errors.As(preview.Refusal, new(*scenario.ArgumentError)) {
			return number
		}
	}
	return ""
}

// swapTool tries another tool where the user's words name the tool and only the log can tell the two apart, as "wash" from "chop".
func (t *trial) swapTool(rec *recording, i, k int, told *telling) bool {
	c, env := rec.steps[i].Action.Calls[k], &t.game.Task.Env
	if !told.now.Has(c.Tool) {
		return false
	}
	for _, other := range env.Tools {
		if other.Senses || told.all.Has(strings.Split(other.Name, "_")...) || !slices.Equal(other.Params.Names(), env.Tool(c.Tool).Params.Names()) {
			continue
		}
		step := scenario.Step{Calls: slices.Clone(rec.steps[i].Action.Calls)}
		step.Calls[k].Tool = other.Name
		how := fmt.Sprintf("with %s in place of %s, though the user never asked to %s", other.Name, c, other.Name)
		if rec.steps[i].onlyLogs() && t.try(rec, i, "wrong-tool", how, map[int]move{i: {step: step, mutant: true}}) {
			return true
		}
	}
	return false
}

// onlyLogs reports whether the step's tools neither move nor edit anything.
func (s *stepRun) onlyLogs() bool {
	return !slices.ContainsFunc(s.Replies, func(o scenario.Outcome) bool {
		preview, err := s.before.Preview(o.Call)
		return err != nil || preview.Refusal != nil || len(preview.Plan.Motion) > 0 || len(preview.Result.Edits) > 0
	})
}

// with returns the change that gives argument a of call k of step i another value.
func (rec *recording) with(i, k, a int, value any) map[int]move {
	calls := slices.Clone(rec.steps[i].Action.Calls)
	calls[k].Args = slices.Clone(calls[k].Args)
	calls[k].Args[a].Value = value
	return map[int]move{i: {step: scenario.Step{Calls: calls}, mutant: true}}
}

// renaming returns the changes that put other in place of name from step i to its stage's end.
func (rec *recording) renaming(i int, name, other string) map[int]move {
	changes := map[int]move{}
	for j := i; j < len(rec.steps) && rec.owners[j] == rec.owners[i]; j++ {
		var m move
		for _, c := range rec.steps[j].Action.Calls {
			c.Args = slices.Clone(c.Args)
			for a := range c.Args {
				if value, ok := c.Args[a].Value.(string); ok && value == name {
					c.Args[a].Value, m.mutant = other, true
				}
			}
			m.step.Calls = append(m.step.Calls, c)
		}
		if m.mutant {
			changes[j] = m
		}
	}
	return changes
}

// givesNumber reports whether the user's words hold n as a value: not as part of a name ("cube 2"), nor as a count of bodies ("2 cubes").
func (t *telling) givesNumber(n float64) bool {
	number := string(words.Of(strconv.FormatFloat(n, 'f', -1, 64)))
	for rest := string(t.now); ; {
		before, after, found := strings.Cut(rest, number)
		if !found {
			return false
		}
		next, _, _ := strings.Cut(after, " ")
		taken := false
		for b := range t.world.Bodies() {
			taken = taken || strings.HasSuffix(before+number, string(words.Of(b.Name))) ||
				slices.ContainsFunc(b.Labels, func(label string) bool { return mentions(words.Of(next), label) })
		}
		if !taken {
			return true
		}
		rest = " " + after
	}
}
