package runner_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
)

// The replies in this file have the shapes that real chat servers send.

var greeting = runner.Turn{Instruction: "Hi."}

func completion(finish, message string) string {
	return fmt.Sprintf(`{"choices": [{"finish_reason": %q, "message": %s}]}`, finish, message)
}

func refusal(status int, message string) string {
	return fmt.Sprintf(`%d{"error": {"message": %q}}`, status, message)
}

func wantNotIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s\nhas %s", text, part)
		}
	}
}

// pressAndHear plays two turns of an episode: one in which the model must press sw3, and one that gives it the result.
func pressAndHear(t *testing.T, r runner.Runner) *runner.Session {
	t.Helper()
	s := &runner.Session{Episode: true}
	reply, err := s.Ask(t.Context(), r, pressTurn)
	if err != nil || len(reply.Calls) != 1 || reply.Calls[0].Args["id"] != "sw3" {
		t.Fatal(reply, err)
	}
	next := pressTurn
	next.Instruction = ""
	next.Results = []runner.Result{{Call: reply.Calls[0], OK: true}}
	if reply, err = s.Ask(t.Context(), r, next); err != nil || reply.Say != "Done." {
		t.Fatal(reply, err)
	}
	return s
}

func TestTheAssistantsMessageGoesBackWhole(t *testing.T) {
	server := serve(t, completion("tool_calls", `{"role": "assistant", "content": null, "reasoning_content": "one", "reasoning": "two",
		"reasoning_details": [{"n": 9007199254740993}], "tool_calls": [{"id": "c1", "type": "function",
		"extra_content": {"google": {"thought_signature": "three"}}, "function": {"name": "press", "arguments": "{\"id\": \"sw3\"}"}}]}`), says("Done."))
	pressAndHear(t, chatAt(t, server))
	wantIn(t, server.bodies[1], `"reasoning_content":"one"`, `"reasoning":"two"`, `"n":9007199254740993`, `{"google":{"thought_signature":"three"}}`)
}

func TestArgumentsMayBeAnObjectAndACallMayLackItsID(t *testing.T) {
	server := serve(t, completion("tool_calls", `{"tool_calls": [{"function": {"name": "press", "arguments": {"id":"sw3"}}}]}`), says("Done."))
	pressAndHear(t, chatAt(t, server))
	wantIn(t, server.bodies[1], `"arguments":"{\"id\":\"sw3\"}"`, `"id":"call_2_0"`, `"tool_call_id":"call_2_0"`)
}

func TestOnlyWhatFollowsThoughtsIsTheAnswer(t *testing.T) {
	for content, want := range map[string]string{
		`"<think>sw1?</think>sw2"`:           "sw2",
		`"sw1, or so.\n</think>\n\nsw2"`:     "sw2",
		`"<thought>sw1</thought> sw2"`:       "sw2",
		`"<THINKING>sw1</THINKING>sw2"`:      "sw2",
		`"[THINK]sw1[/THINK]sw2"`:            "sw2",
		`"<think>a</think><think>b</think>"`: "",
		`"<think>sw1 and never an end"`:      "",
		"\"Write `</think>` to end them.\"":  "Write `</think>` to end them.",
		`"The tag <think> opens them."`:      "The tag <think> opens them.",
		`"<|channel|>analysis<|message|>sw1<|end|><|start|>assistant<|channel|>final<|message|>sw2"`:                                           "sw2",
		`[{"type": "thinking", "thinking": [{"type": "text", "text": "sw1"}]}, {"type": "text", "text": "sw"}, {"type": "text", "text": "2"}]`: "sw2",
	} {
		reply, err := new(runner.Session).Ask(t.Context(), chatAt(t, serve(t, completion("stop", `{"content": `+content+`}`))), greeting)
		if err != nil || reply.Say != want {
			t.Errorf("%s: got %q, %v", content, reply.Say, err)
		}
	}
}

func TestAReplyCutOffInUnopenedThoughts(t *testing.T) {
	cutOff := completion("length", `{"content": "Perhaps it is sw2, but"}`)
	r := chatAt(t, serve(t, cutOff, says("hm</think>sw2"), cutOff))
	s := new(runner.Session)
	if _, err := s.Ask(t.Context(), r, greeting); err != nil {
		t.Fatal(err)
	}
	wantIn(t, fmt.Sprint(s.Warnings), "may be unfinished thoughts")
	if _, err := s.Ask(t.Context(), r, greeting); err != nil {
		t.Fatal(err)
	}
	// The model has now shown that it thinks with no opening mark.
	if reply, err := s.Ask(t.Context(), r, greeting); reply.Say != "" || !strings.Contains(fmt.Sprint(err), "ran out of tokens") {
		t.Error(reply, err)
	}
}

func TestAModelsFailureIsNamedAndNotTriedAgain(t *testing.T) {
	for reply, want := range map[string]string{
		refusal(400, "This model's maximum context length is 4096 tokens."):                        runner.ContextFull,
		refusal(400, "request (5000 tokens) exceeds the available context size (4096 tokens)"):     runner.ContextFull,
		refusal(400, "prompt is too long: 210000 tokens > 200000 maximum"):                         runner.ContextFull,
		`400[{"error": {"message": "The input token count (9) exceeds the maximum allowed (8)"}}]`: runner.ContextFull,
		`{"error": {"code": 400, "message": "context_length_exceeded"}}`:                           runner.ContextFull,
		refusal(500, "error parsing tool call: raw='{', err=unexpected end of JSON input"):         runner.MalformedCall,
		refusal(500, "Failed to parse tool call arguments as JSON"):                                runner.MalformedCall,
		`400{"error": {"message": "Try again.", "code": "tool_use_failed"}}`:                       runner.MalformedCall,
		completion("function_call_filter: MALFORMED_FUNCTION_CALL", "null"):                        runner.MalformedCall,
		calls("press", `{"id": `): runner.MalformedCall,

		completion("content_filter", `{"content": null}`):            runner.ContentFilter,
		`400{"error": {"message": "No.", "code": "content_filter"}}`: runner.ContentFilter,
		completion("length", `{"content": "<think>It is sw3"}`):      runner.OutOfTokens,
		completion("length", `{"reasoning_content": "It is sw3"}`):   runner.OutOfTokens,

		says(`{"name": "press", "arguments": {"id": "sw3"}}`):                    runner.CallAsText,
		says("```json\n{\"name\": \"press\", \"parameters\": {}}\n```"):          runner.CallAsText,
		says(`<tool_call><function=press><parameter=id>sw3</parameter>`):         runner.CallAsText,
		says(`<think>hm</think>[TOOL_CALLS][{"name": "look", "arguments": {}}]`): runner.CallAsText,
		says(`[press(id="sw3")]`): runner.CallAsText,
	} {
		server := serve(t, reply)
		_, err := (&runner.Session{Episode: true}).Ask(t.Context(), chatAt(t, server), pressTurn)
		failure, ok := errors.AsType[*runner.Failure](err)
		if !ok || failure.Cause != want || blame.IsUnreachable(err) || len(server.bodies) != 1 {
			t.Errorf("%s: got %v after %d requests, want %s", reply, err, len(server.bodies), want)
		}
	}
}

func TestAServersFailureIsNotTheModels(t *testing.T) {
	for _, reply := range []string{
		refusal(500, "CUDA out of memory"),
		refusal(500, "context deadline exceeded"),
		refusal(500, "tools param requires --jinja flag"),
		refusal(400, `"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set`),
		refusal(400, "gemma3 does not support tools"),
		refusal(429, "Too many tokens a minute: reduce the length of your prompts"),
		`{"error": {"code": 502, "message": "Provider returned error"}}`,
		completion("error", `{"content": "It is"}`),
		"<html>Sign in</html>",
	} {
		r := build(t, runner.Spec{Type: "openai", Endpoint: serve(t, reply).URL, Model: "m", MaxRetry: new(0)}, config.Default())
		if _, err := new(runner.Session).Ask(t.Context(), r, greeting); !blame.IsUnreachable(err) {
			t.Errorf("%s: %v", reply, err)
		}
	}
}

func TestRequestsTakeTheFormThatAServerAsksFor(t *testing.T) {
	server := serve(t,
		refusal(400, "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
		refusal(400, "Unsupported value: 'temperature' does not support 0 with this model."), says("OK"))
	spec := runner.Spec{Type: "openai", Endpoint: server.URL, Model: "m", MaxTokens: 99}
	r := build(t, spec, config.Default())
	for range 2 {
		if _, err := new(runner.Session).Ask(t.Context(), r, greeting); err != nil {
			t.Fatal(err)
		}
	}
	wantIn(t, server.bodies[0], `"max_tokens":99`, `"temperature":0`)
	wantIn(t, server.bodies[3], `"max_completion_tokens":99`)
	wantNotIn(t, server.bodies[3], `"max_tokens"`, "temperature")
	if now, changes := r.(runner.Adapter).Adapted(spec); !now.NoTemperature || len(changes) != 1 {
		t.Error("the change is not recorded: ", now, changes)
	}
}

func TestAJudgeDoesWithoutATemperature(t *testing.T) {
	server := serve(t, `400{"error": {"message": "Unsupported value.", "param": "temperature"}}`, says("<think>FAIL</think>PASS"))
	judge, err := runner.NewClient(runner.Spec{Endpoint: server.URL, Model: "m"}, config.Default())
	if err != nil {
		t.Fatal(err)
	}
	if answer, err := judge.Ask(t.Context(), "Judge.", "Well?"); answer != "PASS" || err != nil {
		t.Error(answer, err)
	}
}

func TestExtraBodyAndNoTemperature(t *testing.T) {
	server := serve(t, says("OK"))
	spec := runner.Spec{Type: "openai", Endpoint: server.URL, Model: "m", NoTemperature: true, MaxTokens: 5,
		ExtraBody: map[string]any{"reasoning_effort": "low", "max_tokens": nil, "parallel_tool_calls": false}}
	if _, err := new(runner.Session).Ask(t.Context(), build(t, spec, config.Default()), greeting); err != nil {
		t.Fatal(err)
	}
	wantIn(t, server.bodies[0], `"reasoning_effort":"low"`)
	wantNotIn(t, server.bodies[0], "temperature", "max_tokens", "parallel_tool_calls")
}

func TestResponsesAPI(t *testing.T) {
	server := serve(t, refusal(400, "Function tools are not supported for this model in /v1/chat/completions. Use /v1/responses."),
		`{"status": "completed", "usage": {"input_tokens": 10, "output_tokens": 3}, "output": [{"type": "reasoning", "encrypted_content": "sealed"},
			{"type": "function_call", "call_id": "c7", "name": "press", "arguments": "{\"id\": \"sw3\"}"}]}`,
		`{"status": "completed", "usage": {"input_tokens": 20, "output_tokens": 4}, "output": [{"type": "message", "content": [{"type": "output_text", "text": "Done."}]}]}`)
	s := pressAndHear(t, chatAt(t, server))
	wantIn(t, server.bodies[2], `"encrypted_content":"sealed"`, `{"call_id":"c7","output":"done","type":"function_call_output"}`, `"name":"press","parameters"`, `"store":false`)
	if path := server.requests[2].URL.Path; path != "/v1/responses" || s.Usage.InputTokens != 30 || s.Usage.OutputTokens != 7 {
		t.Error(path, s.Usage)
	}
}

func TestAFallingCountOfTokensIsAWarning(t *testing.T) {
	counted := func(tokens int) string {
		return fmt.Sprintf(`{"choices": [{"message": {"content": "OK"}}], "usage": {"prompt_tokens": %d}}`, tokens)
	}
	r := chatAt(t, serve(t, counted(3000), counted(4000), counted(3900)))
	s := new(runner.Session)
	for turn, want := range []int{0, 0, 1} {
		if _, err := s.Ask(t.Context(), r, greeting); err != nil || len(s.Warnings) != want {
			t.Fatalf("turn %d: %v, %v", turn, s.Warnings, err)
		}
	}
	wantIn(t, s.Warnings[0], "dropping old messages")
}

func TestThoughtsThatATemplateDropsAreNoWarning(t *testing.T) {
	counted := func(message string, tokens int) string {
		return fmt.Sprintf(`{"choices": [{"message": %s}], "usage": {"prompt_tokens": %d, "completion_tokens": 500}}`, message, tokens)
	}
	const call = `"tool_calls": [{"function": {"name": "press", "arguments": {"id": "sw3"}}}]}`
	const done = `{"content": "Done."}`
	for first, warnings := range map[string]int{
		`{"reasoning": "Hm.", ` + call:              0,
		`{"reasoning_content": "Hm.", ` + call:      0,
		`{"content": "<think>Hm.</think>", ` + call: 0,
		`{"reasoning": null, ` + call:               1,
	} {
		r := chatAt(t, serve(t, counted(first, 1000), counted(done, 1520), counted(done, 1100)))
		s := pressAndHear(t, r)
		if _, err := s.Ask(t.Context(), r, pressTurn); err != nil || len(s.Warnings) != warnings {
			t.Errorf("%s: %v, %v", first, s.Warnings, err)
		}
	}
}

// busyServer answers 429 until a time. It stands in for the network, so that a test's clock can be a fake one.
type busyServer struct {
	until      time.Time
	retryAfter string
}

func (b busyServer) RoundTrip(*http.Request) (*http.Response, error) {
	resp := &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(says("OK")))}
	if time.Now().Before(b.until) {
		resp.StatusCode = http.StatusTooManyRequests
		resp.Header.Set("Retry-After", b.retryAfter)
		resp.Body = io.NopCloser(strings.NewReader(`{"error": "slow down"}`))
	}
	return resp, nil
}

func TestABusyServerIsTriedForAboutAMinute(t *testing.T) {
	network := http.DefaultTransport
	t.Cleanup(func() { http.DefaultTransport = network })
	for name, c := range map[string]struct {
		busy, timeout, least, most time.Duration
		retryAfter, want           string
	}{
		"it recovers":          {40 * time.Second, time.Hour, 40 * time.Second, time.Minute, "", "<nil>"},
		"it says when":         {time.Second, time.Hour, 90 * time.Second, 91 * time.Second, "90", "<nil>"},
		"it stays busy":        {time.Hour, time.Hour, time.Minute, 80 * time.Second, "", "429 Too Many Requests: slow down"},
		"it asks for too long": {time.Hour, time.Hour, 0, time.Second, "3600", "429"},
		"the time runs out":    {time.Hour, 10 * time.Second, 10 * time.Second, 10 * time.Second, "", "after 429"},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			http.DefaultTransport = busyServer{began.Add(c.busy), c.retryAfter}
			ctx, cancel := context.WithTimeout(t.Context(), c.timeout)
			defer cancel()
			s := new(runner.Session)
			_, err := s.Ask(ctx, build(t, runner.Spec{Type: "openai", Endpoint: "http://127.0.0.1", Model: "m"}, config.Default()), greeting)
			took := time.Since(began)
			if !strings.Contains(fmt.Sprint(err), c.want) || err != nil && !blame.IsUnreachable(err) || took < c.least || took > c.most {
				t.Errorf("%s: %v after %v", name, err, took)
			}
			if s.Usage.LatencySeconds > 0.001 {
				t.Errorf("%s: the wait counts as the model's latency: %+v", name, s.Usage)
			}
		})
	}
}

func TestKeysAreHiddenHoweverTheyAreEchoed(t *testing.T) {
	const key = "sk-a/b+c&d-0123456789"
	t.Setenv("MY_KEY", key)
	escaped, _ := json.Marshal(key)
	twice, _ := json.Marshal(string(escaped))
	for _, echo := range []string{strings.ReplaceAll(string(escaped), "/", `\/`), string(twice), `"sk-a%2Fb%2Bc%26d-0123456789"`, `"\u0073k-a/b+c&amp;d-0123456789"`} {
		for _, reply := range []string{`401{"error": {"message": ` + echo + `}}`, completion("stop", `{"content": `+echo+`}`), `[` + echo + `]`} {
			s := new(runner.Session)
			r := build(t, runner.Spec{Type: "openai", Endpoint: serve(t, reply).URL, Model: "m", KeyEnv: "MY_KEY"}, config.Default())
			_, err := s.Ask(t.Context(), r, greeting)
			all := fmt.Sprint(err, s.Events, string(s.State))
			wantIn(t, all, "[redacted]")
			wantNotIn(t, all, "0123456789")
		}
	}
}

func TestAKeyInTheQueryIsHidden(t *testing.T) {
	echoing := serve(t, "404no route /v1/chat/completions?key=SECRET12345678")
	closed := serve(t, "")
	closed.Close()
	for _, address := range []string{echoing.URL, closed.URL} {
		backend := config.Backend{Endpoint: address + "/v1?key=SECRET12345678", Model: "m"}
		err := build(t, runner.Spec{Type: "openai", Backend: "b"}, config.Config{Backends: map[string]config.Backend{"b": backend}}).Probe(t.Context())
		if !blame.IsUnreachable(err) || strings.Contains(err.Error(), "SECRET") {
			t.Error(err)
		}
	}
}

func TestAKeyInPlaceOfItsVariableIsRefusedUnseen(t *testing.T) {
	for _, key := range []string{"sk-proj-Abc123", "hf_AbCdEfGh1234IjKl", "gsk_0a1b2c3d4e5f", "AIzaSyD4x9", "sk_live_secret", "0123456789abcdef0123456789abcdef", "AKIAIOSFODNN7EXAMPLE"} {
		_, err := runner.New(runner.Spec{Type: "openai", Endpoint: "http://127.0.0.1", Model: "m", KeyEnv: key}, config.Default())
		wantIn(t, fmt.Sprint(err), "looks like a key")
		wantNotIn(t, fmt.Sprint(err), key)
	}
	r := build(t, runner.Spec{Type: "openai", Endpoint: serve(t, "401").URL, Model: "m", KeyEnv: "GPT4_LAB_KEY"}, config.Default())
	wantIn(t, fmt.Sprint(r.Probe(t.Context())), "GPT4_LAB_KEY is not set")
}
