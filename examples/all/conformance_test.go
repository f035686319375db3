package all_test

import (
	"testing"

	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenariotest"
)

func TestEveryExampleConforms(t *testing.T) {
	for _, r := range scenario.Registered() {
		t.Run(r.ID, func(t *testing.T) { scenariotest.ProviderConformance(t, r.Provider) })
	}
}
