package corpus

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

// Built returns a fourth set, by a model that had read the checks. Its sentences are plain, and its scenarios are built in more ways:
// with separate grasps, furniture, several arms, solutions that are functions, and samplers that keep a belief.
func Built() []Case { return slices.Concat(builtPresets(), builtDefinitions(), builtOdd()) }

type graspArgs struct {
	Item string `from:"items"`
}

type releaseArgs struct {
	Place string `from:"places"`
}

var (
	grasp = scenario.NewTool("grasp", "Take hold of an item.", func(v scenario.View, a graspArgs) (scenario.Plan, error) {
		if !v.Attributes.Has("items", a.Item) {
			return scenario.Plan{}, fmt.Errorf("there is no item %s", a.Item)
		}
		return kit.Take(v, a.Item)
	})
	release = scenario.NewTool("release", "Set down what is held.", func(v scenario.View, a releaseArgs) (scenario.Plan, error) {
		if !v.Attributes.Has("places", a.Place) {
			return scenario.Plan{}, fmt.Errorf("there is no place %s", a.Place)
		}
		return kit.Put(v, a.Place, cells)
	})
	pullOpen = scenario.NewTool("pull_open", "Open a piece of furniture.", func(v scenario.View, a releaseArgs) (scenario.Plan, error) {
		return kit.Open(v, a.Place)
	})
	pushShut = scenario.NewTool("push_shut", "Close a piece of furniture.", func(v scenario.View, a releaseArgs) (scenario.Plan, error) {
		return kit.Shut(v, a.Place)
	})
	stow = scenario.NewTool("stow", "Put an item in a piece of furniture.", func(v scenario.View, a carryArgs) (scenario.Plan, error) {
		if !kit.IsOpen(v, a.Place) {
			return scenario.Plan{}, errors.New("it is not open")
		}
		return kit.Insert(v, a.Item, a.Place)
	})
)

// byHand returns the grasp and the release that bring each item to a place.
func byHand(place string, items ...string) []scenario.Call {
	var calls []scenario.Call
	for _, item := range items {
		calls = append(calls, grasp.Call(graspArgs{Item: item}), release.Call(releaseArgs{Place: place}))
	}
	return calls
}

// handBench is a bench at which grasping and releasing are two tools.
func handBench(items, places string) scenario.Env {
	env := bench(names(items), names(places))
	env.Tools = []scenario.Tool{grasp.Tool, release.Tool}
	return env
}

// bureau is an arm with two items and a drawer that slides.
func bureau(open bool) scenario.Env {
	env := bench(names("passport coin"), nil)
	env.Tools = []scenario.Tool{pullOpen.Tool, pushShut.Tool, stow.Tool}
	env.Attributes["places"] = names("drawer")
	env.Scene.FullContact = true
	env.Scene.Bodies = append(env.Scene.Bodies, kit.Drawer("drawer", kit.Fixture{At: sim.Vec{0, 0.6, 0}, Yaw: math.Pi / 2, Open: open})...)
	return env
}

var (
	openDrawer   = pullOpen.Call(releaseArgs{Place: "drawer"})
	shutDrawer   = pushShut.Call(releaseArgs{Place: "drawer"})
	stowPassport = stow.Call(carryArgs{Item: "passport", Place: "drawer"})
)

// reported returns a stage that ends on the agent's report.
func reported(s scenario.Stage) scenario.Stage {
	s.Report = true
	return s
}

// request is a request that draws one name.
func request(name string, among func(*scenario.State) []string, stages func(*scenario.State, string) scenario.Stage, apply func(*scenario.State, string)) scenario.Request {
	return scenario.NewRequest(name, scenario.RequestFuncs[string]{
		Weight: func(s *scenario.State) float64 { return float64(min(1, len(among(s)))) },
		Sample: func(s *scenario.State, r *rand.Rand) string { return kit.Pick(r, among(s)) },
		Stages: func(s *scenario.State, drawn string) []scenario.Stage { return []scenario.Stage{stages(s, drawn)} },
		Apply:  apply,
	})
}
