package requests_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scenarios/scenarios/requests"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenario/kit"
)

func TestTwoListsFromRoomDoNotOverwriteEachOther(t *testing.T) {
	both := scenario.NewRequest("Both", scenario.RequestFuncs[int]{Stages: func(s *scenario.State, _ int) []scenario.Stage {
		second, first := append(s.Room(), kit.Tell("second")), append(s.Room(), kit.Tell("first")) //nolint:staticcheck // Room is deprecated, and must keep working.
		return append(first, second...)
	}})
	sampler, err := requests.New(scenario.NewDefinition("D", "", func(*rand.Rand, scenario.NoOptions) (scenario.Env, scenario.State, error) {
		return kit.ButtonPanel(), scenario.State{}, nil
	}, both), requests.Config{MaxStages: 5})
	var c requests.Chain
	for task := 0; err == nil && task < 2; task++ { // the second task reuses the first one's memory
		err = sampler.Sample(task, &c)
	}
	var said []string
	for _, s := range c.Task.Stages {
		said = append(said, s.Instruction)
	}
	if want := []string{"first", "second", "first", "second"}; err != nil || !slices.Equal(said, want) {
		t.Errorf("got %q, %v", said, err)
	}
}
