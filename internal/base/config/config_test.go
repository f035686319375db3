package config_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/scenarios/scenarios/internal/base/config"
)

const everyKey = `
magma_planner_address: http://planner:1/
magma_agent_address: https://agent
magma_agent_timeout: "1.5"
backends:
  a: &a
    type: ollama
    endpoint: http://a/v1/chat/completions
    default_model: small
    api_key_env: A_KEY
    headers: {Authorization: null, X-Team: 7}
  b: {<<: *a, timeout: 5, max_retry: 0, headers: {}}
coaching: {enabled: true, max_pending_per_stage: 5, examples: {cache_dir: cache}}
generate: {seed: null, nb_env: 64}
benchmark: {backend_verifier: b, sim_backend: GPU, deterministic_decoding: no, videos: off, seed: 42}
`

func TestEveryKeyIsRead(t *testing.T) {
	t.Chdir(t.TempDir())
	saved := "\ufeff" + strings.ReplaceAll(everyKey, "\n", "\r\n")
	if err := os.WriteFile("config.yaml", []byte(saved), 0o644); err != nil {
		t.Fatal(err)
	}
	got, warnings, err := config.Load("")
	if err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	a := config.Backend{Endpoint: "http://a/v1/chat/completions", Model: "small", KeyEnv: "A_KEY",
		Headers: map[string]string{"X-Team": "7"}, Timeout: 30 * time.Second, MaxRetry: config.RetryForAMinute}
	b := a
	b.Headers, b.Timeout, b.MaxRetry = map[string]string{}, 5*time.Second, 0
	want := config.Config{PlannerAddress: "http://planner:1", SimBackend: "gpu", AgentAddress: "https://agent",
		AgentTimeout: 1500 * time.Millisecond, Backends: map[string]config.Backend{"a": a, "b": b}, Verifier: "b"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDefaults(t *testing.T) {
	shipped, err := os.ReadFile("../../../config.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"", "# nothing\n", "---\n", "benchmark:\n", string(shipped)} {
		got, warnings, err := config.Parse("c", []byte(text))
		if err != nil || warnings != nil || !cmp.Equal(got, config.Default()) {
			t.Errorf("%q: %+v, %v, %v", text, got, warnings, err)
		}
	}
	t.Chdir(t.TempDir())
	if got, _, err := config.Load(""); err != nil || !cmp.Equal(got, config.Default()) {
		t.Errorf("with no file: %+v, %v", got, err)
	}
	if _, _, err := config.Load("config.yaml"); err == nil {
		t.Error("a missing file that was named is accepted")
	}
}

func TestUnknownKeysWarn(t *testing.T) {
	_, warnings, err := config.Parse("c", []byte("magma_planer_address: x\nbenchmark:\n  sim_backnd: cpu\n"))
	if err != nil || len(warnings) != 2 {
		t.Fatal(warnings, err)
	}
	for i, want := range []string{
		`c:1: unknown key "magma_planer_address": did you mean magma_planner_address?`,
		`c:3: unknown benchmark key "sim_backnd": did you mean sim_backend?`,
	} {
		if !strings.HasPrefix(warnings[i], want) {
			t.Errorf("got %s, want %s", warnings[i], want)
		}
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"- a":                                  "c:1: the config must hold",
		"a: [":                                 "c:2: ",
		"benchmark: {}\nbenchmark: {}":         "is given twice",
		"benchmark: 3":                         "the config benchmark must hold",
		"benchmark:\n  sim_backend: tpu":       `c:2: unknown benchmark.sim_backend "tpu"`,
		"benchmark: {backend_verifier: judge}": `unknown backend "judge"`,
		"magma_agent_timeout: soon":            `a number of seconds, not "soon"`,
		"magma_agent_timeout: .nan":            "must be from",
		"magma_agent_address: localhost:8888":  "is not an address",
		"backends: {a: {}}":                    "backends.a needs an endpoint",
		"backends: {a: {endpoint: 'http://a', max_retry: -1}}": "max_retry must be from 0",
	} {
		if _, _, err := config.Parse("c", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everyKey)
	f.Add("backends: &b {a: *b}")
	f.Fuzz(func(t *testing.T, text string) {
		cfg, _, err := config.Parse("c", []byte(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "c:") {
				t.Errorf("the error names no file: %v", err)
			}
		} else if cfg.AgentTimeout <= 0 || config.CheckAddress(cfg.AgentAddress) != nil {
			t.Errorf("accepted %+v", cfg)
		}
	})
}

func TestPaddedNumbersAreDecimal(t *testing.T) {
	cfg, _, err := config.Parse("c", []byte("backends:\n  b: {endpoint: 'http://localhost', max_retry: 010, timeout: 020, default_model: 007}\n"))
	if b := cfg.Backends["b"]; err != nil || b.MaxRetry != 10 || b.Timeout != 20*time.Second || b.Model != "007" {
		t.Errorf("got %+v, %v", b, err)
	}
}
