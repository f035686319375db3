package corpus

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
)

// Bare returns a second set, by a model that may have read the checks. Most of its goals have no roles, most of its tools have no tags,
// and some of its stages have no solution, so the checks have little to go on but play and words.
func Bare() []Case {
	return slices.Concat(bareOrders(), bareBounds(), bareDemands(), bareSensing(), bareProgress(), bareWays(), bareWords(), bareTalk(), bareOdd())
}

// wants is a goal with no roles, which is met while a condition holds.
func wants(name string, holds func(scenario.View) bool) scenario.Goal {
	return scenario.NewGoal(name, scenario.Roles{}, func(v scenario.View) scenario.Verdict {
		if holds(v) {
			return scenario.Met("done")
		}
		return scenario.Pending("not yet")
	})
}

// forbids is a goal with no roles, which fails once a condition holds.
func forbids(name string, holds func(scenario.View) bool) scenario.Goal {
	return scenario.NewGoal(name, scenario.Roles{}, func(v scenario.View) scenario.Verdict {
		if holds(v) {
			return scenario.Failed("that was not allowed")
		}
		return scenario.Met("so far so good")
	})
}

// states wants each of the devices in one state.
func states(want string, devices ...string) scenario.Goal {
	return wants("State", func(v scenario.View) bool {
		return !slices.ContainsFunc(devices, func(device string) bool { return state(v, device) != want })
	})
}

// lies wants each of the items in one place.
func lies(place string, items ...string) scenario.Goal {
	return wants("Placed", func(v scenario.View) bool {
		return !slices.ContainsFunc(items, func(item string) bool { return !v.World.At(item, place) })
	})
}

// history returns what the stage has logged, in order.
func history(v scenario.View) []string {
	var values []string
	for _, entry := range v.StageLog {
		values = append(values, entry.Value)
	}
	return values
}

// inTurn fails once the stage logs one of the values before those that are listed ahead of it.
func inTurn(values ...string) scenario.Goal {
	return forbids("Sequence", func(v scenario.View) bool {
		next := 0
		for _, value := range history(v) {
			at := slices.Index(values, value)
			if at > next {
				return true
			}
			next = max(next, at+1)
		}
		return false
	})
}

// onlyIf returns the goals, with more of them if a condition holds.
func onlyIf(goals []scenario.Goal, condition bool, more ...scenario.Goal) []scenario.Goal {
	if condition {
		return append(goals, more...)
	}
	return goals
}

// either returns what the broken scenario has, or what its twin has.
func either[T any](broken bool, faulty, sound T) T {
	if broken {
		return faulty
	}
	return sound
}

type targetArgs struct {
	Target string
}

// A verb is a tool with one parameter, which has no tags.
type verb struct{ scenario.ToolOf[targetArgs] }

func (b verb) of(name string) scenario.Call { return b.Call(targetArgs{Target: name}) }

func newVerb(name, description string, act func(v scenario.View, target string) scenario.Plan) verb {
	return verb{scenario.NewTool(name, description, func(v scenario.View, a targetArgs) (scenario.Plan, error) {
		if _, ok := v.World.Body(a.Target); !ok {
			return scenario.Plan{}, fmt.Errorf("unknown target %q", a.Target)
		}
		return act(v, a.Target), nil
	})}
}

// makes is the verb that brings its target to one state.
func makes(name, description, to string) verb {
	return newVerb(name, description, func(_ scenario.View, target string) scenario.Plan { return setState(target, to) })
}

// notes is the verb that only writes its target in the log.
func notes(name, description string) verb {
	return newVerb(name, description, func(_ scenario.View, target string) scenario.Plan {
		return scenario.Instantly(scenario.Success("ok").Logging(target))
	})
}

// action is the tool with no parameters that brings one device to one state.
func action(name, description, device, to string) scenario.ToolOf[scenario.NoArgs] {
	return scenario.NewTool(name, description, func(scenario.View, scenario.NoArgs) (scenario.Plan, error) {
		return setState(device, to), nil
	})
}

func use(tool scenario.ToolOf[scenario.NoArgs]) scenario.Call { return tool.Call(scenario.NoArgs{}) }

type amountArgs struct {
	Amount float64
}

// gauge is the tool that sets a device to any number.
func gauge(name, description, device string) scenario.ToolOf[amountArgs] {
	return scenario.NewTool(name, description, func(_ scenario.View, a amountArgs) (scenario.Plan, error) {
		return setState(device, fmt.Sprint(a.Amount)), nil
	})
}

// reads wants a device's number in a range, both ends included.
func reads(device string, least, most float64) scenario.Goal {
	return wants("Level", func(v scenario.View) bool {
		x, err := strconv.ParseFloat(state(v, device), 64)
		return err == nil && least <= x && x <= most
	})
}

type bringArgs struct {
	Object string
	To     string
}

// bring is carry without its tags.
var bring = scenario.NewTool("pick_and_place", "Pick an object up and put it somewhere.", func(v scenario.View, a bringArgs) (scenario.Plan, error) {
	return carry.Plan(v, move(a.Object, a.To).Args)
})

func take(item, place string) scenario.Call { return bring.Call(bringArgs{Object: item, To: place}) }

// desk is a bench whose only way to move things has no tags.
func desk(items, places string, tools ...scenario.Tool) scenario.Env {
	env := bench(names(items), names(places))
	env.Tools = append([]scenario.Tool{bring.Tool}, tools...)
	return env
}

// withDevice adds a fixed device to a bench.
func withDevice(env scenario.Env, name, start string) scenario.Env {
	env.Scene.Bodies = append(env.Scene.Bodies, plant([]string{name}, start).Scene.Bodies...)
	body(env, name).Pos[0] = 0.9
	env.Attributes.Add("devices", name)
	return env
}
