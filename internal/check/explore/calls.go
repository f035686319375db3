// Package explore tries calls that no solution makes: to find a way through a stage, and to find other ways to win or lose it.
//
// Every search is bounded by a count of calls, never by time, and says why it stopped.
package explore

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// mostCalls is the most candidates that one tool gives.
const mostCalls = 500

// Choice says which calls are candidates.
type Choice struct {
	// Tools picks the tools. Nil picks all.
	Tools func(*scenario.Tool) bool
	// Names are tried for a string whose parameter has no tags.
	Names []string
	// Known are calls that are known to make sense, such as a solution's. Their values, and the names listed beside those, are tried wherever a domain is open.
	Known []scenario.Call
}

// Acting picks the tools that do more than look.
func Acting(tool *scenario.Tool) bool { return !tool.Senses }

// Calls are the candidates in one state.
type Calls struct {
	List []scenario.Call
	// Guessed says why the list may lack a call that the tools would take. If it is empty the list is exact,
	// and only then can a search prove that there is no way.
	Guessed string
}

// Candidates returns the calls that are worth trying in the episode's present state. Every candidate call of every check comes from here.
func Candidates(e *episode.Episode, choice Choice) Calls {
	var calls Calls
	robots := e.Robots()
	if len(robots) == 1 {
		robots = []string{""}
	}
	for i := range e.Task.Env.Tools {
		tool := &e.Task.Env.Tools[i]
		if choice.Tools != nil && !choice.Tools(tool) {
			continue
		}
		lists, guessed := argumentLists(e.View(), tool, choice)
		if guessed != "" {
			calls.Guessed = guessed
		}
		for _, args := range lists {
			for _, robot := range robots {
				calls.List = append(calls.List, scenario.Call{Robot: robot, Tool: tool.Name, Args: args})
			}
		}
	}
	return calls
}

// argumentLists returns each way to fill in a tool's parameters.
func argumentLists(v scenario.View, tool *scenario.Tool, choice Choice) (lists []scenario.Args, guessed string) {
	lists = []scenario.Args{nil}
	for _, p := range tool.Params {
		values, exact := domain(v, tool, p, choice)
		if !exact {
			guessed = fmt.Sprintf("%s(%s) has an open domain", tool.Name, p.Name)
		}
		var longer []scenario.Args
		if p.Optional {
			longer = slices.Clone(lists)
		}
		for _, args := range lists {
			for _, value := range values {
				longer = append(longer, append(slices.Clip(args), scenario.Arg{Name: p.Name, Value: value}))
			}
		}
		lists = longer
		if len(lists) > mostCalls {
			lists = lists[:mostCalls]
			guessed = tool.Name + " has too many choices of arguments"
		}
	}
	return lists, guessed
}

// domain returns the JSON values to try for a parameter, and whether its tags say that there are no others.
func domain(v scenario.View, tool *scenario.Tool, p scenario.Param, choice Choice) (values []any, exact bool) {
	texts := p.Values(v)
	tagged := len(texts) > 0 || len(p.From) > 0
	if !tagged && p.Type == "str" {
		texts = choice.Names
	}
	for _, text := range texts {
		switch p.Type {
		case "str":
			values = append(values, text)
		case "bool":
			values = append(values, text == "true")
		case "int", "float":
			values = append(values, json.Number(text))
		case "list":
			values = append(values, []any{text})
		}
	}
	if tagged && p.Type != "list" && p.Type != "dict" {
		return values, true
	}
	add := func(value any) {
		if !slices.ContainsFunc(values, func(other any) bool { return reflect.DeepEqual(other, value) }) {
			values = append(values, value)
		}
	}
	for _, known := range choice.Known {
		value := known.Args.Get(p.Name)
		if value == nil || known.Tool != tool.Name && p.Type != "str" {
			continue
		}
		add(value)
		if name, isName := value.(string); isName {
			for _, other := range ListedWith(v, name) {
				add(other)
			}
		}
	}
	return values, false
}

// ListedWith returns the first attribute that lists a name, or nil.
func ListedWith(v scenario.View, name string) []string {
	for _, key := range v.Attributes.Keys() {
		if v.Attributes.Has(key, name) {
			return v.Attributes[key]
		}
	}
	return nil
}

// Names returns the strings among a call's arguments, those in lists too.
func Names(call scenario.Call) []string {
	var names []string
	for _, arg := range call.Args {
		switch value := arg.Value.(type) {
		case string:
			names = append(names, value)
		case []any:
			for _, item := range value {
				if name, ok := item.(string); ok {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// Some returns n of the items. Each turn gives other ones, so that many seeds together try them all.
func Some[T any](items []T, n, turn int) []T {
	if len(items) <= n {
		return items
	}
	first := turn * n % len(items)
	return slices.Concat(items[first:], items[:first])[:n]
}
