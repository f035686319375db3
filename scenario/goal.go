package scenario

import (
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
)

// Verdict is a goal's value, and the one sentence that says why.
type Verdict struct {
	Reward int // 1 met, 0 pending, -1 failed
	Reason string
}

// Met returns the verdict of a goal that holds.
func Met(reason string) Verdict { return Verdict{1, reason} }

// Pending returns the verdict of a goal that does not hold yet.
func Pending(reason string) Verdict { return Verdict{0, reason} }

// Failed returns the verdict that loses the stage.
func Failed(reason string) Verdict { return Verdict{-1, reason} }

// Roles are the bodies, or attribute values, that a goal reads. The viewer and the checks rely on them.
type Roles struct {
	Subjects []string // what the agent must act on; the checks want the agent to have been told of them
	Places   []string // where the subjects must go; the agent must have been told of these too
	Guards   []string // what the goal only watches, such as the wrong trays
}

// Goal is one condition of a stage, on the world, the log or the attributes. Make one with [NewGoal].
type Goal struct {
	Name string
	Roles
	Judge func(View) Verdict
	// LoggedBy, if set, says that the Subjects are values which this tool logs. They then need not be bodies,
	// unless every parameter of the tool has a from or a label tag.
	LoggedBy string
	origin
}

// NewGoal makes a goal. Put a number that matters in its name, as in "AtLeast 2".
func NewGoal(name string, roles Roles, judge func(View) Verdict) Goal {
	return Goal{Name: name, Roles: roles, Judge: judge, origin: origin{source.Here()}}
}

// String returns the goal with its arguments, such as "At(red_cube_1 -> red_tray)".
func (g Goal) String() string {
	text := strings.Join(g.Subjects, ", ")
	if len(g.Places) > 0 {
		text += " -> " + strings.Join(g.Places, ", ")
	}
	if len(g.Guards) > 0 {
		text += "; guarding " + strings.Join(g.Guards, ", ")
	}
	if text == "" && strings.HasSuffix(g.Name, ")") {
		return g.Name
	}
	return g.Name + "(" + strings.TrimLeft(text, "; ") + ")"
}
