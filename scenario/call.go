package scenario

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Call asks a robot to run a tool or skill. With no Robot it goes to the only robot, or to the one named panda.
type Call struct {
	Robot, Tool string
	Args        Args
}

// Arg is one named argument. Its Value is a JSON value: a string, bool, json.Number, nil, []any or map[string]any.
type Arg struct {
	Name  string
	Value any
}

// Args are a call's arguments, in the order written.
type Args []Arg

// Get returns the value of an argument, or nil.
func (as Args) Get(name string) any {
	for i := range as {
		if as[i].Name == name {
			return as[i].Value
		}
	}
	return nil
}

// On returns the call, addressed to a robot.
func (c Call) On(robot string) Call {
	c.Robot = robot
	return c
}

// Names reports whether one of the call's arguments is this string.
func (c Call) Names(value string) bool {
	return slices.ContainsFunc(c.Args, func(a Arg) bool {
		s, ok := a.Value.(string)
		return ok && s == value
	})
}

// matches reports whether a call that was made is this one. If this one names no robot, any robot will do.
func (c Call) matches(made Call) bool {
	return c.Tool == made.Tool && (c.Robot == "" || c.Robot == made.Robot) &&
		!slices.ContainsFunc(c.Args, func(a Arg) bool { return !reflect.DeepEqual(a.Value, made.Args.Get(a.Name)) })
}

// String returns the call as it is typed at the prompt.
func (c Call) String() string {
	parts := make([]string, len(c.Args))
	for i, a := range c.Args {
		parts[i] = a.Name + "=" + literal(a.Value)
	}
	text := c.Tool + "(" + strings.Join(parts, ", ") + ")"
	if c.Robot != "" {
		return c.Robot + "." + text
	}
	return text
}

// literal returns a JSON value as it is written in a call.
func literal(value any) string {
	var parts []string
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(strings.ToValidUTF8(v, "\uFFFD"))
	case []any:
		for _, item := range v {
			parts = append(parts, literal(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, literal(key)+": "+literal(v[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case interface{ MarshalJSON() ([]byte, error) }:
		data, _ := v.MarshalJSON()
		return string(data)
	}
	return fmt.Sprint(value)
}

// Step is one turn of an agent: calls that run together, one for each robot, or else words.
type Step struct {
	Calls []Call
	Say   string
}

// String returns the step as it is typed at the prompt.
func (s Step) String() string {
	if len(s.Calls) == 0 {
		return "say(" + literal(s.Say) + ")"
	}
	parts := make([]string, len(s.Calls))
	for i, c := range s.Calls {
		parts[i] = c.String()
	}
	return strings.Join(parts, "; ")
}
