package requests_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

type funcs = scenario.RequestFuncs[int]

const (
	applied = scenario.Key[int]("applied")
	open    = scenario.Key[bool]("open")
)

// says is a request of n stages, with a drawn number in their words.
func says(name string, n int, f funcs) scenario.Request {
	if f.Sample == nil {
		f.Sample = func(_ *scenario.State, r *rand.Rand) int { return r.IntN(1000) }
	}
	if f.Stages == nil {
		f.Stages = func(_ *scenario.State, drawn int) []scenario.Stage {
			return slices.Repeat([]scenario.Stage{{Name: name, Instruction: fmt.Sprint(name, drawn), Answer: scenario.Acknowledge()}}, n)
		}
	}
	return scenario.NewRequest(name, f)
}

func weighs(w float64) funcs { return funcs{Weight: func(*scenario.State) float64 { return w }} }

func define(all ...scenario.Request) scenario.Definition {
	return scenario.NewDefinition("D", "", func(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
		return kit.ButtonPanel(), scenario.State{}, nil
	}, all...)
}

func sampler(t *testing.T, config requests.Config, all ...scenario.Request) *requests.Sampler {
	t.Helper()
	s, err := requests.New(define(all...), config)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func sample(t *testing.T, s *requests.Sampler, task int) *requests.Chain {
	t.Helper()
	c := new(requests.Chain)
	if err := s.Sample(task, c); err != nil {
		t.Fatal(err)
	}
	return c
}

func words(c *requests.Chain) (text string) {
	for _, s := range c.Task.Stages {
		text += s.Instruction + " "
	}
	return text
}

func TestSeedAndNumberAloneDecideATask(t *testing.T) {
	all := []scenario.Request{says("A", 1, funcs{}), says("B", 2, funcs{})}
	s := sampler(t, requests.Config{Seed: 1}, all...)
	first, second := sample(t, s, 0), sample(t, s, 1)
	if again := sample(t, s, 0); words(again) != words(first) || words(first) == words(second) {
		t.Errorf("tasks 0, 1 and 0 are %q, %q and %q", words(first), words(second), words(again))
	}
	if words(sample(t, sampler(t, requests.Config{Seed: 2}, all...), 0)) == words(second) {
		t.Error("the next seed only shifts the tasks")
	}
	slices.Reverse(all)
	var replayed requests.Chain
	if err := sampler(t, requests.Config{Seed: 1}, all...).Replay(0, first.Draws, &replayed); err != nil || words(&replayed) != words(first) {
		t.Errorf("replayed after a reordering: %q, %v", words(&replayed), err)
	}
}

func TestDrawsFollowWeights(t *testing.T) {
	s := sampler(t, requests.Config{MaxStages: 100}, says("A", 1, weighs(3)), says("B", 1, weighs(0)), says("C", 1, funcs{}))
	var counts [3]float64
	for task := range 100 {
		for _, d := range sample(t, s, task).Draws {
			counts[d.Index]++
		}
	}
	if math.Abs(counts[0]-7500) > 150 || counts[1] != 0 {
		t.Errorf("10,000 draws at 3:0:1 gave %v", counts)
	}
}

func TestRequestIsKeptWholeOrNotAtAll(t *testing.T) {
	four := says("Four", 4, funcs{Apply: func(s *scenario.State, _ int) { applied.Set(s, applied.Get(s)+1) }})
	for most, want := range map[int]requests.End{8: requests.LimitReached, 11: requests.WouldExceed} {
		c := sample(t, sampler(t, requests.Config{MaxStages: most}, four), 0)
		if c.End != want || len(c.Task.Stages) != 8 || len(c.Draws) != 2 || applied.Get(&c.State) != 2 || c.DrawOf(4) != 1 {
			t.Errorf("at most %d stages: %d stages from %v, %d applied, %s", most, len(c.Task.Stages), c.Draws, applied.Get(&c.State), c.End)
		}
	}
}

func TestErrorsNameTheirPhase(t *testing.T) {
	for phase, request := range map[requests.Phase]scenario.Request{
		requests.PhaseWeight:     says("R", 1, weighs(math.NaN())),
		requests.PhaseSample:     says("R", 1, funcs{Sample: func(*scenario.State, *rand.Rand) int { panic("no") }}),
		requests.PhaseStages:     says("R", 1, funcs{Stages: func(*scenario.State, int) []scenario.Stage { panic("no") }}),
		requests.PhaseApply:      says("R", 1, funcs{Apply: func(*scenario.State, int) { panic("no") }}),
		requests.PhaseGeneration: says("R", 0, funcs{}),
		requests.PhaseValidation: says("R", 1, funcs{Stages: func(*scenario.State, int) []scenario.Stage { return make([]scenario.Stage, 1) }}),
	} {
		want := fmt.Sprintf("task=3 seed=9 phase=%s request=[0] R: ", phase)
		if phase == requests.PhaseGeneration {
			want = "task=3 seed=9 phase=generation request=<none>: request limit reached"
		}
		if err := sampler(t, requests.Config{Seed: 9}, request).Sample(3, new(requests.Chain)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSetup(t *testing.T) {
	rule := says("GiveRule", 1, funcs{Weight: weighs(0).Weight, Apply: func(s *scenario.State, _ int) { s.Rules.Give(scenario.Rule{Text: "Be quick."}) }})
	all := []scenario.Request{says("Ask", 1, funcs{}), says("AskAgain", 1, funcs{}), rule}
	for selector, want := range map[string]string{"2": "[2]", "ask": "[0]", "AGAIN": "[1]", "as": "ambiguous", "3": "numbered 0 to 2", "GiveRul3": "did you mean GiveRule"} {
		s, err := requests.New(define(all...), requests.Config{Setup: []string{selector}})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(s.Setup())
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", selector, got, want)
		}
	}
	c := sample(t, sampler(t, requests.Config{Setup: []string{"rule"}}, all...), 0)
	if strings.Contains(words(c), "GiveRule") || !slices.Contains(c.Task.Env.Memory, "Be quick.") || len(c.Task.Stages[0].Rules) != 1 {
		t.Errorf("after set-up the task says %q and remembers %q", words(c), c.Task.Env.Memory)
	}
}

func TestShrinkKeepsWhatMakesTheRestEligible(t *testing.T) {
	when := func(want bool) func(*scenario.State) float64 {
		return func(s *scenario.State) float64 { return map[bool]float64{want: 1}[open.Get(s)] }
	}
	toggle := func(s *scenario.State, _ int) { open.Set(s, !open.Get(s)) }
	s := sampler(t, requests.Config{}, says("Open", 1, funcs{Weight: when(false), Apply: toggle}),
		says("Close", 1, funcs{Weight: when(true), Apply: toggle}), says("Take", 1, funcs{Weight: when(true)}))
	c := sample(t, s, 0)
	got := s.Shrink(0, c.Draws, func(c *requests.Chain, _ error) bool { return strings.Contains(words(c), "Take") })
	if len(got) != 2 || got[0].Request != "Open" || got[1].Request != "Take" {
		t.Fatalf("%v shrank to %v", c.Draws, got)
	}
	if err := s.Replay(0, got[1:], c); !errors.Is(err, requests.ErrIneligible) {
		t.Errorf("Take alone gave %v", err)
	}
}
