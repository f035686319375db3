//go:build peer && unix

package runner_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

// These tests run the real Codex and Claude CLIs. Each has an empty home, and a mock on loopback as its model and its proxy.

const greetBody = "Always begin with Ahoy."

// mockModel gives its replies in turn, and then the last again. A reply is a stream of events, or a status and then an error.
type mockModel struct {
	*httptest.Server
	mu       sync.Mutex
	requests []string
}

func startMockModel(t *testing.T, route string, replies []string) *mockModel {
	m := &mockModel{}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.IsAbs() || r.Method != http.MethodPost || r.URL.Path != route {
			http.NotFound(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		m.mu.Lock()
		defer m.mu.Unlock()
		reply := replies[min(len(m.requests), len(replies)-1)]
		m.requests = append(m.requests, string(body))
		var status int
		if _, err := fmt.Sscan(reply, &status); err == nil {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			fmt.Fprint(w, reply[3:])
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, reply)
	}))
	t.Cleanup(m.Close)
	return m
}

// event returns one server-sent event, with more fields beside its type.
func event(kind, fields string) string {
	return fmt.Sprintf("event: %s\ndata: {\"type\": %[1]q, %s}\n\n", kind, fields)
}

// cli is how one of the programs is run.
type cli struct {
	variable string // names its executable
	route    string // of its model's API
	skills   string // the folder in which it looks for skills
	// command returns its environment variables, and its arguments.
	command func(mock string) (env, args []string)
}

// cliCase is one prompt, the model's replies to it, and what must come of them.
type cliCase struct {
	prompt     string
	replies    []string
	has, lacks []string // in the transcript, the warnings and the error
	cause      string   // "" for an answer, "server", or a runner.Failure's
	loadsSkill bool     // the skill's text reaches the model, and the transcript says so
}

func (program cli) check(t *testing.T, c cliCase) {
	executable := os.Getenv(program.variable)
	if executable == "" {
		t.Fatal(program.variable + ` is not set: run eval "$(.ci/setup-clis)"`)
	}
	dir := t.TempDir()
	folder := filepath.Join(dir, program.skills, "greet")
	if err := textfile.Write(filepath.Join(folder, "SKILL.md"), []byte("---\nname: greet\ndescription: Says hello.\n---\n"+greetBody)); err != nil {
		t.Fatal(err)
	}
	mock := startMockModel(t, program.route, c.replies)
	env, args := program.command(mock.URL)
	command := []string{"env", "-i", "PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "DO_NOT_TRACK=1",
		"HTTP_PROXY=" + mock.URL, "HTTPS_PROXY=" + mock.URL, "ALL_PROXY=" + mock.URL, "NO_PROXY=127.0.0.1"}
	command = append(append(append(command, env...), executable), args...)

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	s := new(runner.Session)
	reply, err := s.Ask(ctx, build(t, runner.Spec{Type: "command", Command: command, Dir: dir}, config.Default()), runner.Turn{Instruction: c.prompt})
	seen := fmt.Sprintf("%swarnings: %v\nerror: %v\ntokens: %d in, %d out", runner.Transcript(s.Events), s.Warnings, err, s.Usage.InputTokens, s.Usage.OutputTokens)
	wantIn(t, seen, c.has...)
	wantNotIn(t, seen, c.lacks...)
	wantNotIn(t, reply.Say, `"type"`)
	if got := causeOf(err); got != c.cause || !s.Observed {
		t.Errorf("the cause is %q, want %q; were the events read? %v\n%s", got, c.cause, s.Observed, seen)
	}
	mock.mu.Lock()
	defer mock.mu.Unlock()
	sent := strings.Contains(strings.Join(mock.requests, ""), greetBody)
	if logged := strings.Contains(seen, "skill:   greet"); sent != c.loadsSkill || logged != c.loadsSkill {
		t.Errorf("the skill was sent: %v, and logged: %v; want %v", sent, logged, c.loadsSkill)
	}
}

func causeOf(err error) string {
	failure, isFailure := errors.AsType[*runner.Failure](err)
	switch {
	case err == nil:
		return ""
	case isFailure:
		return failure.Cause
	case blame.IsUnreachable(err):
		return "server"
	}
	return "agent"
}

func TestTheRealClaude(t *testing.T) {
	claude := cli{"SCENARIOS_PEER_CLAUDE", "/v1/messages", ".claude/skills", func(mock string) (env, args []string) {
		env = []string{"ANTHROPIC_BASE_URL=" + mock, "ANTHROPIC_API_KEY=for-the-mock", "CLAUDE_CODE_MAX_RETRIES=1",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1", "DISABLE_AUTOUPDATER=1"}
		return env, []string{"-p", "--output-format", "stream-json", "--verbose", "--model", "haiku", "--permission-mode", "dontAsk", "--allowedTools", "Skill"}
	}}
	message := func(block, delta, stop string) string {
		return event("message_start", `"message": {"id": "m_`+stop+`", "type": "message", "role": "assistant", "model": "haiku", "content": [], "usage": {"input_tokens": 11, "output_tokens": 0}}`) +
			event("content_block_start", `"index": 0, "content_block": `+block) +
			event("content_block_delta", `"index": 0, "delta": `+delta) +
			event("content_block_stop", `"index": 0`) +
			event("message_delta", `"delta": {"stop_reason": "`+stop+`"}, "usage": {"output_tokens": 3}`) +
			event("message_stop", `"index": 0`)
	}
	say := func(text string) string {
		return message(`{"type": "text", "text": ""}`, fmt.Sprintf(`{"type": "text_delta", "text": %q}`, text), "end_turn")
	}
	use := func(tool, input string) []string {
		block := fmt.Sprintf(`{"type": "tool_use", "id": "toolu_1", "name": %q, "input": {}}`, tool)
		return []string{message(block, fmt.Sprintf(`{"type": "input_json_delta", "partial_json": %q}`, input), "tool_use"), say("Hello.")}
	}
	fail := func(status int, text string) []string {
		return []string{fmt.Sprintf(`%d{"type": "error", "error": {"type": "invalid_request_error", "message": %q}}`, status, text)}
	}
	for name, c := range map[string]cliCase{
		"a read":         {prompt: "Hi.", replies: use("Read", `{"file_path": ".claude/skills/greet/SKILL.md"}`), loadsSkill: true, has: []string{"agent:   Hello.", "22 in, 6 out"}},
		"a failed read":  {prompt: "Hi.", replies: use("Read", `{"file_path": "gone/SKILL.md"}`), has: []string{"Read (failed)"}, lacks: []string{"skill: ", "read: "}},
		"the skill tool": {prompt: "Hi.", replies: use("Skill", `{"skill": "greet"}`), loadsSkill: true},
		"a named skill":  {prompt: "/greet me", replies: []string{say("Ahoy.")}, loadsSkill: true},
		"a denial":       {prompt: "Hi.", replies: use("Write", `{"file_path": "a.txt", "content": "a"}`), has: []string{"permission denied: Write", "--allowedTools"}},
		"no answer":      {prompt: "Hi.", replies: []string{say("")}, lacks: []string{"agent: "}},
		"a full context": {prompt: "Hi.", replies: fail(400, "prompt is too long: 210000 tokens > 200000 maximum"), cause: runner.ContextFull},
		"a busy server":  {prompt: "Hi.", replies: append(fail(429, "Slow down."), say("Hello.")), has: []string{"again, after status 429", "agent:   Hello."}},
		"a wrong key":    {prompt: "Hi.", replies: fail(401, "invalid x-api-key"), cause: "server"},
	} {
		t.Run(name, func(t *testing.T) { claude.check(t, c) })
	}
}

func TestTheRealCodex(t *testing.T) {
	codex := cli{"SCENARIOS_PEER_CODEX", "/v1/responses", ".agents/skills", func(mock string) (env, args []string) {
		args = []string{"exec", "--json", "--skip-git-repo-check", "--sandbox", "workspace-write"}
		for _, setting := range []string{`model="mock"`, `model_provider="mock"`, "check_for_update_on_startup=false", "analytics.enabled=false",
			"feedback.enabled=false", `otel.metrics_exporter="none"`, "features.plugins=false", "features.apps=false", "features.shell_snapshot=false",
			`model_providers.mock={name="mock", base_url="` + mock + `/v1", wire_api="responses", request_max_retries=0, stream_max_retries=1}`} {
			args = append(args, "-c", setting)
		}
		return nil, append(args, "-")
	}}
	response := func(items ...string) string {
		events := event("response.created", `"response": {"id": "r1"}`)
		for _, item := range items {
			events += event("response.output_item.done", `"item": `+item)
		}
		return events + event("response.completed", `"response": {"id": "r1", "usage": {"input_tokens": 11, "output_tokens": 3, "total_tokens": 14}}`)
	}
	const hello = `{"type": "message", "role": "assistant", "id": "m1", "content": [{"type": "output_text", "text": "Hello."}]}`
	const search = `{"type": "web_search_call", "id": "w1", "status": "completed", "action": {"type": "search", "query": "greetings"}}`
	run := func(command string) []string {
		arguments := fmt.Sprintf(`{"cmd": %q, "login": false}`, command)
		return []string{response(fmt.Sprintf(`{"type": "function_call", "call_id": "c1", "name": "exec_command", "arguments": %q}`, arguments)), response(hello)}
	}
	tooLong := event("response.failed", `"response": {"id": "r1", "error": {"code": "context_length_exceeded", "message": "Too long."}}`)
	for name, c := range map[string]cliCase{
		"a read":         {prompt: "Hi.", replies: run("cat .agents/skills/greet/SKILL.md"), loadsSkill: true, has: []string{"agent:   Hello.", "22 in, 6 out"}},
		"a failed read":  {prompt: "Hi.", replies: run("cat gone/SKILL.md"), has: []string{"(failed)"}, lacks: []string{"skill: "}},
		"a named skill":  {prompt: "Use $greet now.", replies: []string{response(hello)}, loadsSkill: true},
		"a search":       {prompt: "Hi.", replies: []string{response(search, hello)}, has: []string{"call:    web_search greetings"}},
		"a changed file": {prompt: "Hi.", replies: run("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch\nEOF"), has: []string{"call:    file_change"}},
		"no answer":      {prompt: "Hi.", replies: []string{response()}, lacks: []string{"agent: "}},
		"a full context": {prompt: "Hi.", replies: []string{tooLong}, cause: runner.ContextFull},
		"a wrong key":    {prompt: "Hi.", replies: []string{refusal(401, "Incorrect key.")}, cause: "server", has: []string{"Incorrect key."}},
		"a busy server":  {prompt: "Hi.", replies: []string{refusal(503, "Busy."), response(hello)}, has: []string{"error: Reconnecting", "agent:   Hello."}},
		"a wrong model":  {prompt: "Hi.", replies: []string{refusal(400, "The model mock is not supported.")}, cause: "server", has: []string{"is not supported"}},
	} {
		t.Run(name, func(t *testing.T) { codex.check(t, c) })
	}
}
