//go:build llm

package agent_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/agent"
	"github.com/scenarios/scenarios/internal/agent/runner"
)

// startLlama runs llama.cpp's server on loopback until the test ends, and returns its address.
func startLlama(t *testing.T) string {
	server, model, template := os.Getenv("SCENARIOS_LLM_SERVER"), os.Getenv("SCENARIOS_LLM_MODEL"), os.Getenv("SCENARIOS_LLM_TEMPLATE")
	if server == "" || model == "" || template == "" {
		t.Fatal(`SCENARIOS_LLM_SERVER, _MODEL and _TEMPLATE are not all set: run eval "$(.ci/setup-llm)"`)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := fmt.Sprint(free.Addr().(*net.TCPAddr).Port)
	free.Close()
	// One thread: several spin while they wait, which is far slower on a busy machine.
	cmd := exec.CommandContext(t.Context(), server, "-m", model, "--jinja", "--chat-template-file", template,
		"--host", "127.0.0.1", "--port", port, "-c", "4096", "-np", "1", "-t", "1")
	var log strings.Builder
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { _ = cmd.Wait(); close(ended) }()
	t.Cleanup(func() { <-ended })
	address := "http://127.0.0.1:" + port
	for giveUp := time.After(3 * time.Minute); ; {
		select {
		case <-ended:
			t.Fatal("the server ended:\n", log.String())
		case <-giveUp:
			t.Fatal("the server never became ready")
		case <-time.After(200 * time.Millisecond):
		}
		if resp, err := http.Get(address + "/health"); err == nil {
			if resp.Body.Close(); resp.StatusCode == http.StatusOK {
				return address
			}
		}
	}
}

// The model may pass or fail. What must hold is that it gets the tools and calls one, and that the server takes that call and its result back.
func TestARealModelPlaysEpisodes(t *testing.T) {
	address := startLlama(t)
	for _, api := range []string{runner.APIChat, runner.APIResponses} {
		dir := t.TempDir()
		got := run(t, `
- {id: press, scenario: my_buttons.FirstTask, options: {button: sw2}, expect: {finished: true}}
- {id: doomed, scenario: my_buttons.FirstTask, options: {button: sw4}, expect: {tools: fly}}
`, agent.Options{Artifacts: dir}, builtIn(t, agent.Choice{Endpoint: address, Model: "smol", MaxTokens: 48, API: api}))
		got.want(t, 1, "FAIL     doomed")
		if !slices.ContainsFunc(got.Results, func(r agent.Result) bool { return r.Attempts[0].Episode != nil && r.Attempts[0].Episode.Calls > 0 }) {
			t.Errorf("%s: no call of the model's reached the simulator:\n%s", api, got.text)
		}
		explained, err := agent.Explain(t.Context(), t.Output(), filepath.Join(dir, "doomed"), agent.ExplainOptions{})
		if err != nil || len(explained.Answers) != 1 {
			t.Error(api, explained, err)
		}
	}
}

func TestARealServersLimitsAreTheModelsFailures(t *testing.T) {
	address := startLlama(t)
	cases := fmt.Sprintf("[{id: short, prompt: Say hello., expect: {matches: .}}, {id: long, prompt: %q, expect: a}]", strings.Repeat("one two ", 3000))
	for _, api := range []string{runner.APIChat, runner.APIResponses} {
		got := run(t, cases, agent.Options{}, builtIn(t, agent.Choice{Endpoint: address, Model: "smol", MaxTokens: 16, API: api}))
		got.want(t, 1, "PASS     short", "pass rate 1 of 2", "no longer fits the model's context")
		if usage := got.Runners[0].Usage; usage.InputTokens == 0 || usage.OutputTokens == 0 || usage.Retries > 0 {
			t.Errorf("%s: %+v", api, usage)
		}
	}
}
