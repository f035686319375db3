package kit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
	"github.com/scenarios/scenarios/sim"
)

type (
	names    = []string
	moveArgs struct{ Body, Place string }
)

var (
	cubes = names{"a", "b", "c"}
	pair  = kit.Grid{Rows: 1, Columns: 2, Pitch: 0.1}

	take  = scenario.NewTool("take", "", func(v scenario.View, a moveArgs) (scenario.Plan, error) { return kit.Take(v, a.Body) })
	stack = scenario.NewTool("stack", "", func(v scenario.View, a moveArgs) (scenario.Plan, error) { return kit.Put(v, a.Place, kit.Grid{}) })
	carry = scenario.NewTool("carry", "", func(v scenario.View, a moveArgs) (scenario.Plan, error) { return kit.Carry(v, a.Body, a.Place, pair) })
	look  = scenario.NewSensor("look", "", func(scenario.View, moveArgs) (scenario.Result, error) { return scenario.Success("seen"), nil })
)

func table() scenario.Env {
	cube := func(name string, x, y float64) sim.Body {
		return sim.Body{Name: name, Size: sim.Vec{0.04, 0.04, 0.04}, Pos: sim.Vec{x, y, 0}}
	}
	return scenario.Env{Tools: []scenario.Tool{take.Tool, stack.Tool, carry.Tool, look.Tool}, Scene: sim.Scene{
		Robots: []sim.Robot{{Name: "panda"}, {Name: "other", Base: sim.Pose{Pos: sim.Vec{1.1, 0, 0}, Yaw: math.Pi}}},
		Bodies: []sim.Body{cube("a", 0.4, -0.3), cube("b", 0.55, -0.3), cube("c", 0.7, -0.3), cube("far", 0, 2),
			{Name: "crate", Size: sim.Vec{0.1, 0.1, 0.05}, Pos: sim.Vec{0.3, 0.45, 0}},
			{Name: "tray", Shape: sim.Container, Fixed: true, Size: sim.Vec{0.2, 0.3, 0.03}, Pos: sim.Vec{0.55, 0.1, 0}},
			{Name: "moon", Shape: sim.Zone, Size: sim.Vec{0.3, 0.3, 0.1}, Pos: sim.Vec{0, -2, 0}}},
	}}
}

func start(t *testing.T, config episode.Config, stages ...scenario.Stage) *episode.Episode {
	t.Helper()
	task := &scenario.Task{Env: table(), Stages: stages}
	if err := task.Validate(); err != nil {
		t.Fatal(err)
	}
	e, _, err := episode.New(task, config)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// after makes calls written as "carry a tray" in a stage that never ends, and returns the view and the last message.
func after(t *testing.T, moves ...string) (scenario.View, string) {
	t.Helper()
	e, message := start(t, episode.Config{}, scenario.Stage{Name: "Idle", Instruction: "Play.", Goals: []scenario.Goal{kit.Held("far")}, TargetCalls: 99}), ""
	for _, move := range moves {
		words := strings.Fields(move)
		c := carry.Call(moveArgs{words[1], words[len(words)-1]})
		c.Tool = words[0]
		turn, err := e.Do(scenario.Step{Calls: []scenario.Call{c}})
		if err != nil {
			t.Fatal(err)
		}
		message = turn.Replies[0].Message
	}
	return e.View(), message
}

func TestHandling(t *testing.T) {
	for moves, want := range map[string]string{
		"take a":                                 "a is in the gripper",
		"take a,take a":                          "a is already in the gripper",
		"take a,take b":                          "the gripper is full: it holds a",
		"take tray":                              "there is nothing named tray to take",
		"take far":                               "far is out of reach for panda",
		"take crate":                             "crate is too wide for the gripper",
		"stack b":                                "the gripper is empty",
		"take a,stack b":                         "a is at b",
		"carry a sink":                           "there is no place named sink",
		"carry a moon":                           "moon is out of reach for panda",
		"carry a tray,carry b tray":              "b is at tray",
		"carry a tray,carry b tray,carry c tray": "tray is full",
	} {
		if _, got := after(t, strings.Split(moves, ",")...); got != want {
			t.Errorf("%s: got %q, want %q", moves, got, want)
		}
	}
}

func TestGoals(t *testing.T) {
	var views []scenario.View
	for _, moves := range []names{{}, {"take a"}, {"carry a tray"}, {"carry b tray", "carry a tray"}, {"carry b tray", "take a", "stack b"}} {
		v, _ := after(t, moves...)
		views = append(views, v)
	}
	for want, goal := range map[string]scenario.Goal{
		"At      [0 0 1 1 1]":   kit.At("a", "tray"),
		"On      [0 0 0 0 1]":   kit.On("a", "b"),
		"Held    [0 1 0 0 0]":   kit.Held("a"),
		"NotAt   [1 1 1 -1 -1]": kit.NotAt(names{"b", "c"}, names{"tray"}),
		"AtLeast [0 0 1 1 1]":   kit.AtLeast(1, cubes, "tray"),
		"Exactly [0 0 1 0 0]":   kit.Exactly(1, cubes, "tray"),
		"AtMost  [1 1 1 -1 -1]": kit.AtMost(1, cubes, "tray"),
		"AnyOf   [0 1 0 0 1]":   kit.AnyOf(kit.Held("a"), kit.On("a", "b")),
		"Logged  [0 0 -1 1 0]":  kit.Logged("carry", "b", "a"),
		"Logged  [0 0 -1 -1 1]": kit.Logged("carry", "b"),
	} {
		var rewards []int
		for _, v := range views {
			rewards = append(rewards, goal.Judge(v).Reward)
		}
		if fmt.Sprint(rewards) != want[8:] {
			t.Errorf("%s: got %v, want %s", goal, rewards, want[8:])
		}
	}
	if got := kit.NotAt(names{"b", "c"}, names{"tray", "p", "q", "r"}).Judge(views[0]).Reason; got != "b and c stayed away from 4 places" {
		t.Errorf("a guard that holds says %q", got)
	}
	for i, want := range (names{"a is 43 cm from tray, on ", "a is still held by panda", "a is at tray"}) {
		if got := kit.Whereabouts(views[i], "a", "tray"); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestGoalsOnEdits(t *testing.T) {
	added, removed := scenario.Entry{Attribute: "areas", Value: "dock"}, scenario.Entry{Attribute: "areas", Value: "dock", Removed: true}
	for want, log := range map[[2]int][]scenario.Entry{{0, 0}: {{Value: "dock"}}, {1, -1}: {added}, {-1, 1}: {removed}, {-1, -1}: {added, removed}} {
		v := scenario.View{StageLog: log}
		if got := [2]int{kit.Added("areas", "dock").Judge(v).Reward, kit.Removed("areas", "dock").Judge(v).Reward}; got != want {
			t.Errorf("%v: got %v, want %v", log, got, want)
		}
	}
}

func TestCallsOfOneStepGetCellsOfTheirOwn(t *testing.T) {
	v, _ := after(t)
	var plans []scenario.Plan
	for i, robot := range (names{"panda", "other"}) {
		v.Robot = robot
		plan, err := kit.Carry(v, cubes[i], "tray", pair)
		if err != nil {
			t.Fatal(err)
		}
		plans, v.Reserved = append(plans, plan), append(v.Reserved, plan.Reserves...)
	}
	if _, err := kit.Carry(v, "c", "tray", pair); err == nil || slices.Contains(plans[0].Reserves, plans[1].Reserves[1]) {
		t.Errorf("they reserve %v, and a third gets %v", v.Reserved, err)
	}
	if v.Reserved = nil; len(pair.Arrange(v, "tray", cubes...)) != 2 {
		t.Error("two cells must take two of three bodies")
	}
}

func TestAJobWorksAroundALastingFault(t *testing.T) {
	job := kit.Job{Quotas: []kit.Quota{{Bodies: cubes, Place: "tray", Count: 2}}, Look: look.Call(moveArgs{}),
		Move: func(_ scenario.View, body, place string) scenario.Call { return carry.Call(moveArgs{body, place}) }}
	job.Stage = scenario.Stage{Name: "Fill", Instruction: "Fill the tray.", TargetCalls: 1, Report: true, Faults: []scenario.Fault{kit.BlockedGrasp(job.Useful), kit.MaskedObject(job.Useful)}}
	stages, struck := job.Stages(), 0
	if a, b := stages[0], stages[1]; len(stages) != 2 || a.TargetCalls != 2 || a.Report || b.TargetCalls != 1 || !b.Report || b.Instruction != "" {
		t.Fatalf("the stages are %+v", stages)
	}
	for env := range 20 {
		e := start(t, episode.Config{Env: env, Faults: true}, stages...)
		err := play.Solve(e, func(turn episode.Transition) {
			if turn.Replies[0].Fault != "" {
				struck++
			}
		})
		if err != nil || kit.Count(e.View(), cubes, "tray") != 2 {
			t.Errorf("environment %d: %v", env, err)
		}
	}
	if job.Already = 2; struck == 0 || len(job.Stages()) != 0 {
		t.Errorf("faults struck %d times, and a job that is done has %d stages", struck, len(job.Stages()))
	}
}

func TestSampling(t *testing.T) {
	r, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for range 200 {
		seen[fmt.Sprint(kit.PickN(r, cubes, 2))], seen[fmt.Sprint(kit.Between(r, 3, 5))] = true, true
	}
	if len(seen) != 6+3 || len(kit.PickN(r, cubes, 9)) != 3 || !slices.IsSorted(cubes) {
		t.Errorf("the draws were %v, from %v", seen, cubes)
	}
}
