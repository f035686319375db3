package scenariotest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/examples/buttons"
	"github.com/scenarios/scenarios/examples/perception"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/scenariotest"
)

func TestPrompt(t *testing.T) {
	prompt := scenariotest.Prompt{Provider: buttons.Provider, Component: "FirstTask", Options: scenario.Options{"button": "sw2"}}
	saved := filepath.Join(t.TempDir(), "saved.txt")
	if out := prompt.Run(t, fmt.Sprintf("press_button(id=\"sw2\")\r\nexpect finished\r\nsave %s", saved)); !strings.Contains(out, "sw2 is down") {
		t.Errorf("printed %s", out)
	}
	if out := (scenariotest.Prompt{Provider: buttons.Provider}).RunFile(t, saved); !strings.Contains(out, "FINISHED") {
		t.Errorf("the saved script printed %s", out)
	}
	wantFailure(t, func(w testing.TB) { prompt.Run(w, "press_button(id=\"sw1\")\nexpect reward 1") }, "script:2", "sw2 is still up")
	wantFailure(t, func(w testing.TB) { prompt.Run(w, "press_button(") }, "script:1")
	wantFailure(t, func(w testing.TB) { scenariotest.Prompt{Provider: buttons.Provider}.Run(w, "solve") }, "set Component")
	wantFailure(t, func(w testing.TB) { scenariotest.Prompt{Provider: perception.Provider}.RunFile(w, saved) }, "saved from my_buttons.FirstTask, not perception")
}
