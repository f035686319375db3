package all_test

import (
	"testing"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/suite"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

func TestOracleFinishesEveryEpisodeAndIdleNone(t *testing.T) {
	runners, err := agent.Choice{Names: []string{"oracle", "idle"}}.Runners(nil, config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	providers := scenario.Registered()
	if len(providers) == 0 {
		t.Fatal("no provider is registered")
	}
	for _, provider := range providers {
		for _, component := range play.Components(provider.Provider) {
			t.Run(component.Name(), func(t *testing.T) {
				count := 50
				if component.Preset != nil {
					count = 3
				}
				first := play.NewCase(component.Name())
				first.Faults = true
				s := suite.OfComponent(first, count, "")
				run, err := agent.Prepare(t.Context(), s, runners, agent.Options{Baselines: t.TempDir()})
				if err != nil {
					t.Fatal(err)
				}
				summary, err := run.All(t.Context(), s.Cases)
				if err != nil {
					t.Fatal(err)
				}
				for _, res := range summary.Results {
					p := res.Attempts[0].Episode
					if want := res.Runner == "oracle"; p == nil || p.Finished != want || (res.Status == agent.Passed) != want {
						t.Errorf("%s\n%s", res.Headline(), res.Detail())
					}
				}
			})
		}
	}
}
