package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/sim"
)

// View is what a tool, goal, fault or solution may read. It is valid during the call that receives it, and must not be changed.
type View struct {
	World      sim.Snapshot
	Attributes Attributes
	Log        []Entry   // the whole episode's
	StageLog   []Entry   // the tail of Log that this stage wrote
	Outcomes   []Outcome // this stage's calls, so that a solution sees an injected failure
	Hidden     []string  // bodies that a fault masks: a tool that senses leaves them out

	// Inside a tool:
	Robot    string   // the caller
	Reserved []string // the Reserves of the calls before it in the same step
}

// Holding returns the body in the calling robot's hand, or "". Outside a tool it asks the first robot.
func (v View) Holding() string {
	r, _ := v.World.Robot(v.caller())
	return r.Holding
}

func (v View) caller() string {
	if robots := v.World.Scene().Robots; v.Robot == "" && len(robots) > 0 {
		return robots[0].Name
	}
	return v.Robot
}

// Visible returns the names that no fault masks.
func (v View) Visible(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(v.Hidden, name) })
}

// Entry is one line of the log, which judges order and bookkeeping where the world cannot.
type Entry struct {
	Value string   `json:"value,omitempty"` // what was acted on, such as a button
	Items []string `json:"items,omitempty"` // more names, such as the clothes that were washed

	// The executor fills in the rest. It also logs each attribute edit, with the attribute and its Value.
	Tool      string `json:"tool"`
	Robot     string `json:"robot"`
	Stage     int    `json:"stage"`
	Attribute string `json:"attribute,omitempty"`
	Removed   bool   `json:"removed,omitempty"`
}

// String returns the entry's names, such as "cube (tray)" or "+area4 in target_areas".
func (e Entry) String() string {
	switch {
	case e.Removed:
		return "-" + e.Value + " in " + e.Attribute
	case e.Attribute != "":
		return "+" + e.Value + " in " + e.Attribute
	case len(e.Items) > 0:
		return strings.TrimSpace(e.Value + " (" + strings.Join(e.Items, ", ") + ")")
	}
	return e.Value
}

// Outcome is how one call ended.
type Outcome struct {
	Call    Call
	OK      bool
	Message string
	Data    any    // a JSON value
	Refused bool   // it never started
	Fault   string // the injected fault that failed it
	Retry   bool   // the same call may work next time: it met a passing fault or a planner error
}

// Attributes are the lists of names that the agent is shown, such as "objects".
type Attributes map[string][]string

// Clone returns an independent copy.
func (a Attributes) Clone() Attributes {
	c := make(Attributes, len(a))
	for key, values := range a {
		c[key] = slices.Clone(values)
	}
	return c
}

// Keys returns the attributes' names, sorted.
func (a Attributes) Keys() []string { return slices.Sorted(maps.Keys(a)) }

// Has reports whether the attribute lists value.
func (a Attributes) Has(key, value string) bool { return slices.Contains(a[key], value) }

// Add lists value last, unless it is listed already.
func (a Attributes) Add(key, value string) {
	if !a.Has(key, value) {
		a[key] = append(slices.Clip(a[key]), value)
	}
}

// Remove takes value off the list.
func (a Attributes) Remove(key, value string) {
	if i := slices.Index(a[key], value); i >= 0 {
		a[key] = slices.Concat(a[key][:i], a[key][i+1:])
	}
}
