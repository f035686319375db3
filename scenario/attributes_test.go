package scenario_test

import (
	"testing"

	"github.com/scenarios/scenarios/scenario"
)

func TestAttributesCloneSharesNoList(t *testing.T) {
	original := scenario.Attributes{"objects": {"cube", "ball"}}
	original.Clone()["objects"][0] = "cone"
	if got := original["objects"][0]; got != "cube" {
		t.Errorf("writing into the clone changed the original to %q", got)
	}
}
