package guide_test

import (
	"testing"

	"github.com/scenarios/scenarios/examples/guide"
	"github.com/scenarios/scenarios/scenariotest"
)

func TestSound(t *testing.T) {
	scenariotest.Check(t, guide.Provider, scenariotest.CheckOptions{Count: 100, Strict: true})
}

func TestTheBottleLosesTheStage(t *testing.T) {
	scenariotest.Prompt{Provider: guide.Provider, Component: "Drawer"}.Run(t, `
carry(item=bottle, place=basket)
expect reward -1
undo
solve
expect finished
`)
}
