//go:build peer

package agent_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/base/config"
)

func TestMagmaCoreAcceptsOurRequests(t *testing.T) {
	python := os.Getenv("SCENARIOS_PEER_PYTHON")
	if python == "" {
		t.Fatal(`SCENARIOS_PEER_PYTHON is not set: run eval "$(.ci/setup-peer)"`)
	}
	peer := exec.CommandContext(t.Context(), python, "testdata/peer_agent.py")
	peer.Stderr = t.Output()
	stdout, err := peer.StdoutPipe()
	if err == nil {
		err = peer.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = peer.Wait() })
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal("the peer did not start: ", err)
	}
	cfg := config.Default()
	cfg.AgentAddress = strings.TrimSpace(address)
	runners, err := agent.Choice{Names: []string{"magma"}}.Runners(nil, cfg)
	if err != nil {
		t.Fatal(err)
	}

	// The peer always presses sw0, so the second case sends it a result, and fails.
	dir := t.TempDir()
	run(t, `
- {id: right, scenario: my_buttons.FirstTask, options: {button: sw0}, expect: {finished: true}}
- {id: wrong, scenario: my_buttons.FirstTask, options: {button: sw2}, expect: {finished: true}}
`, agent.Options{Artifacts: dir}, runners...).want(t, 1, "PASS     right", "FAIL     wrong")
	got, err := agent.Explain(t.Context(), io.Discard, dir, agent.ExplainOptions{Config: cfg})
	if err != nil || len(got.Answers) != 1 {
		t.Fatal(got, err)
	}
	if text, _ := os.ReadFile(dir + "/wrong/magma/repeat-1/transcript.txt"); !strings.Contains(string(text), "panda ran press_button. panda: press_button succeed") {
		t.Errorf("the peer did not read our result:\n%s", text)
	}
}
