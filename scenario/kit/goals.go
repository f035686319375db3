package kit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// Whereabouts says in one sentence where a body is with respect to a place.
func Whereabouts(v scenario.View, body, place string) string {
	b, isBody := v.World.Body(body)
	p, isPlace := v.World.Body(place)
	switch {
	case !isBody || !isPlace:
		return body + " or " + place + " is not in the scene"
	case v.World.At(body, place):
		return body + " is at " + place
	case b.HeldBy != "":
		return body + " is still held by " + b.HeldBy
	case b.Falling:
		return body + " is not at rest"
	}
	// The distance is to the middle of the surface on which the body would rest.
	way := b.Pos.Sub(p.Point(sim.Vec{0, 0, p.Floor()}))
	cm := func(metres float64) string { return strconv.Itoa(int(math.Abs(metres)*100+0.5)) + " cm" }
	height := ""
	switch {
	case way[2] > 0.02:
		height = " (" + cm(way[2]) + " higher)"
	case way[2] < -0.02:
		height = " (" + cm(way[2]) + " lower)"
	}
	return body + " is " + cm(way.Len()) + " from " + place + height + ", on " + b.Support
}

// At is met while the body is released and at rest in a zone or container, or on any other place.
func At(body, place string) scenario.Goal {
	return scenario.NewGoal("At", scenario.Roles{Subjects: []string{body}, Places: []string{place}}, func(v scenario.View) scenario.Verdict {
		return verdict(v.World.At(body, place), Whereabouts(v, body, place))
	})
}

// On is met while top is released and rests directly on bottom.
func On(top, bottom string) scenario.Goal {
	return scenario.NewGoal("On", scenario.Roles{Subjects: []string{top}, Places: []string{bottom}}, func(v scenario.View) scenario.Verdict {
		if b, ok := v.World.Body(top); ok && b.Support == bottom {
			return scenario.Met(top + " rests on " + bottom)
		} else if ok && v.World.At(top, bottom) {
			return scenario.Pending(top + " rests on " + b.Support + ", not directly on " + bottom)
		}
		return scenario.Pending(Whereabouts(v, top, bottom))
	})
}

// Held is met while a robot holds the body.
func Held(body string) scenario.Goal {
	return scenario.NewGoal("Held", scenario.Roles{Subjects: []string{body}}, func(v scenario.View) scenario.Verdict {
		if b, _ := v.World.Body(body); b.HeldBy != "" {
			return scenario.Met(body + " is held by " + b.HeldBy)
		}
		return scenario.Pending(body + " is not held")
	})
}

// JointBetween is met while a body's joint, such as a drawer's or a door's, is within a range.
func JointBetween(body string, least, most float64) scenario.Goal {
	return scenario.NewGoal(fmt.Sprintf("JointBetween %g and %g", least, most), scenario.Roles{Subjects: []string{body}}, func(v scenario.View) scenario.Verdict {
		b, _ := v.World.Body(body)
		return verdict(b.JointValue >= least && b.JointValue <= most, fmt.Sprintf("the joint of %s is at %.3f, and must be from %g to %g", body, b.JointValue, least, most))
	})
}

// HasProp is met while one of a body's Props has this value.
func HasProp(body, key, value string) scenario.Goal {
	return scenario.NewGoal("HasProp "+key+"="+value, scenario.Roles{Subjects: []string{body}}, func(v scenario.View) scenario.Verdict {
		now := v.World.Prop(body, key)
		return verdict(now == value, fmt.Sprintf("the %s of %s is %q, and must be %q", key, body, now, value))
	})
}

// NotAt is a guard: it fails as soon as one of the bodies is at one of the places, and is met otherwise.
func NotAt(bodies, places []string) scenario.Goal {
	kept := brief(bodies, "bodies") + " stayed away from " + brief(places, "places")
	return scenario.NewGoal("NotAt", scenario.Roles{Guards: slices.Concat(bodies, places)}, func(v scenario.View) scenario.Verdict {
		for _, body := range bodies {
			for _, place := range places {
				if v.World.At(body, place) {
					return scenario.Failed(body + " must not be at " + place)
				}
			}
		}
		return scenario.Met(kept)
	})
}

// brief lists a few names, and counts more.
func brief(names []string, plural string) string {
	if len(names) > 3 {
		return strconv.Itoa(len(names)) + " " + plural
	}
	return List(names)
}

// Count returns how many of the bodies are at the place.
func Count(v scenario.View, bodies []string, place string) (n int) {
	for _, body := range bodies {
		if v.World.At(body, place) {
			n++
		}
	}
	return n
}

func counting(name string, n int, bodies []string, place string, roles scenario.Roles, reward func(count int) int) scenario.Goal {
	return scenario.NewGoal(name+" "+strconv.Itoa(n), roles, func(v scenario.View) scenario.Verdict {
		count := Count(v, bodies, place)
		wanted := strings.ToLower(strings.Replace(name, "At", "at ", 1))
		return scenario.Verdict{Reward: reward(count), Reason: fmt.Sprintf("%s has %d of %s, and needs %s %d", place, count, List(bodies), wanted, n)}
	})
}

// AtLeast is met while n or more of the bodies are at the place.
func AtLeast(n int, bodies []string, place string) scenario.Goal {
	return counting("AtLeast", n, bodies, place, scenario.Roles{Subjects: bodies, Places: []string{place}}, func(count int) int { return verdict(count >= n, "").Reward })
}

// Exactly is met while n of the bodies, and no more, are at the place.
func Exactly(n int, bodies []string, place string) scenario.Goal {
	return counting("Exactly", n, bodies, place, scenario.Roles{Subjects: bodies, Places: []string{place}}, func(count int) int { return verdict(count == n, "").Reward })
}

// AtMost is a guard: it fails as soon as more than n of the bodies are at the place.
func AtMost(n int, bodies []string, place string) scenario.Goal {
	return counting("AtMost", n, bodies, place, scenario.Roles{Guards: append(slices.Clip(bodies), place)}, func(count int) int { return 2*verdict(count <= n, "").Reward - 1 })
}

// AnyOf has the best verdict of its goals. A stage's own goals must all be met, so there is no AllOf.
func AnyOf(goals ...scenario.Goal) scenario.Goal {
	var roles scenario.Roles
	for _, g := range goals {
		roles = scenario.Roles{Subjects: append(roles.Subjects, g.Subjects...), Places: append(roles.Places, g.Places...), Guards: append(roles.Guards, g.Guards...)}
	}
	goal := scenario.NewGoal("AnyOf", roles, func(v scenario.View) scenario.Verdict {
		best := scenario.Failed("there is no goal to choose from")
		for i, g := range goals {
			if verdict := g.Judge(v); i == 0 || verdict.Reward > best.Reward {
				best = verdict
			}
		}
		return best
	})
	for _, g := range goals {
		goal.LoggedBy = cmp.Or(goal.LoggedBy, g.LoggedBy)
	}
	return goal
}

// Logged wants the stage's log entries of one tool to be exactly these values, in order. It fails at the first that differs.
// A value may be anything that the tool logs, such as a body or a number.
func Logged(tool string, values ...string) scenario.Goal {
	goal := scenario.NewGoal("Logged", scenario.Roles{Subjects: values}, func(v scenario.View) scenario.Verdict {
		n := 0
		for _, entry := range v.StageLog {
			switch {
			case entry.Tool != tool:
			case n == len(values):
				return scenario.Failed(entry.Value + " was not asked for")
			case entry.Value != values[n]:
				return scenario.Failed(entry.Value + " came when " + values[n] + " was due")
			default:
				n++
			}
		}
		if n < len(values) {
			return scenario.Pending(values[n] + " is due")
		}
		return scenario.Met("the log has " + List(values))
	})
	goal.LoggedBy = tool
	return goal
}

// Added is met once the stage has added the value to the attribute, and fails on any other edit. The stage needs EditsAttributes.
func Added(attribute, value string) scenario.Goal { return edited("Added", attribute, value, false) }

// Removed is like [Added], for taking a value out.
func Removed(attribute, value string) scenario.Goal { return edited("Removed", attribute, value, true) }

func edited(name, attribute, value string, removed bool) scenario.Goal {
	return scenario.NewGoal(name, scenario.Roles{Subjects: []string{value}}, func(v scenario.View) scenario.Verdict {
		done := false
		for _, entry := range v.StageLog {
			if entry.Attribute == "" {
				continue
			}
			done = entry.Attribute == attribute && entry.Value == value && entry.Removed == removed
			if !done {
				return scenario.Failed("the edit of " + entry.Value + " in " + entry.Attribute + " was not asked for")
			}
		}
		if v.Attributes.Has(attribute, value) {
			return verdict(done, attribute+" lists "+value)
		}
		return verdict(done, attribute+" does not list "+value)
	})
}

func verdict(met bool, reason string) scenario.Verdict {
	if met {
		return scenario.Met(reason)
	}
	return scenario.Pending(reason)
}
