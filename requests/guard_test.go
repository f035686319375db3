package requests_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func TestTheRequestGuardGrowsWithTheStageLimit(t *testing.T) {
	sample := func(maxStages int, stages ...scenario.Stage) (int, error) {
		start := func(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
			return kit.ButtonPanel(), scenario.State{}, nil
		}
		request := scenario.NewRequest("Same", scenario.RequestFuncs[int]{Stages: func(*scenario.State, int) []scenario.Stage { return stages }})
		sampler, err := requests.New(scenario.NewDefinition("D", "", start, request), requests.Config{MaxStages: maxStages})
		if err != nil {
			t.Fatal(err)
		}
		var chain requests.Chain
		err = sampler.Sample(0, &chain)
		return len(chain.Task.Stages), err
	}
	if got, err := sample(scenario.MaxStages, kit.Tell("Hello.")); got != scenario.MaxStages || err != nil {
		t.Errorf("one stage a request: got %d stages, %v", got, err)
	}
	for maxStages, want := range map[int]string{1: " 100 requests", 200: " 1000 requests"} {
		if _, err := sample(maxStages); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no stages, limit %d: got %v, want%s", maxStages, err, want)
		}
	}
}
