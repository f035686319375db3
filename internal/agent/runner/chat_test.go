package runner_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/internal/base/textfile"
)

var pressTurn = runner.Turn{
	Instruction: "Press sw3.",
	Robots:      []string{"left", "right"},
	Attributes:  map[string][]string{"objects": {"sw3"}, "empty": nil},
	Tools: []runner.Tool{
		{Name: "press", Description: "Push one.", Schema: json.RawMessage(`{"type": "object", "required": ["id"],
			"properties": {"id": {"type": "string", "description": "Which."}, "also": {"type": ["null", "array"]}}}`)},
		{Name: "look", Description: "See."},
	},
}

// recorder is a server that gives its replies in turn. A reply that starts with a number is that status.
type recorder struct {
	*httptest.Server
	bodies   []string
	requests []*http.Request
}

func serve(t *testing.T, replies ...string) *recorder {
	r := &recorder{}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		reply := replies[min(len(r.bodies), len(replies)-1)]
		r.bodies, r.requests = append(r.bodies, string(body)), append(r.requests, req)
		var sent struct {
			ID string `json:"request_id"`
		}
		_ = json.Unmarshal(body, &sent)
		var status int
		if _, err := fmt.Sscan(reply, &status); err == nil {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
			reply = reply[3:]
		}
		fmt.Fprint(w, strings.ReplaceAll(reply, "$ID", sent.ID))
	}))
	t.Cleanup(r.Close)
	return r
}

func says(text string) string {
	return fmt.Sprintf(`{"choices": [{"message": {"role": "assistant", "content": %q}}]}`, text)
}

func calls(name, args string) string {
	return fmt.Sprintf(`{"choices": [{"message": {"tool_calls": [{"id": "c1", "type": "function", "function": {"name": %q, "arguments": %q}}]}}]}`, name, args)
}

func build(t *testing.T, s runner.Spec, cfg config.Config) runner.Runner {
	t.Helper()
	r, err := runner.New(s, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func chatAt(t *testing.T, server *recorder) runner.Runner {
	return build(t, runner.Spec{Type: "openai", Endpoint: server.URL, Model: "m"}, config.Default())
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s\nlacks %s", text, part)
		}
	}
}

func writeSkill(t *testing.T) runner.Skill {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "greet")
	if err := os.MkdirAll(filepath.Join(dir, "references"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"SKILL.md": "---\nname: greet\ndescription: Says hello.\n---\nThe body.", "references/names.md": "The names.", "tests.json": "The answers.",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	s, err := runner.LoadSkill(dir)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestChatCallsToolsAndHearsResults(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "meant-for-another-server")
	server := serve(t, calls("press", `{"id": "sw3", "target_robot_name": "right"}`), says("<think>hm</think> Done."))
	r, s := chatAt(t, server), &runner.Session{Episode: true, Memory: []string{"Never press sw0."}}
	reply, err := s.Ask(t.Context(), r, pressTurn)
	want := []runner.Call{{Robot: "right", Tool: "press", Args: map[string]any{"id": "sw3"}}}
	if err != nil || !cmp.Equal(reply.Calls, want) {
		t.Fatal(reply, err)
	}
	next := pressTurn
	next.Instruction, next.Attributes = "", map[string][]string{"objects": {"sw4"}}
	next.Results = []runner.Result{{Call: want[0], Message: "out of reach"}}
	if reply, err = s.Ask(t.Context(), r, next); err != nil || reply.Say != "Done." {
		t.Fatal(reply, err)
	}
	wantIn(t, server.bodies[0], `"temperature":0`, `"model":"m"`, "Never press sw0.", "objects: sw3", `"enum":["left","right"]`)
	wantIn(t, server.bodies[1], `"role":"tool","content":"failed: out of reach`, `objects: sw4","tool_call_id":"c1"`)
	if req := server.requests[0]; req.URL.Path != "/v1/chat/completions" || req.Header.Get("Authorization") != "" {
		t.Errorf("sent %v to %s", req.Header, req.URL)
	}
}

func TestSkillsAreLoadedOnDemand(t *testing.T) {
	server := serve(t, calls("load_skill", `{"name": "greet"}`),
		calls("read_skill_file", `{"name": "greet", "path": "references/../tests.json"}`),
		calls("read_skill_file", `{"name": "greet", "path": "references/names.md"}`), says("Hello."))
	s := &runner.Session{Skills: []runner.Skill{writeSkill(t)}}
	if _, err := s.Ask(t.Context(), chatAt(t, server), runner.Turn{Instruction: "Greet me."}); err != nil {
		t.Fatal(err)
	}
	wantIn(t, server.bodies[0], "greet: Says hello.")
	wantIn(t, server.bodies[3], "The body.", "The names.")
	wantIn(t, runner.Transcript(s.Events), "skill:   greet\nnote:    read_skill_file failed", "read:    greet/references/names.md\nagent:   Hello.")
	if strings.Contains(server.bodies[0], "The body.") || strings.Contains(server.bodies[3], "The answers.") {
		t.Error("the model saw text that it had not loaded, or the test cases")
	}
}

func TestKeyGoesToItsBackendAndNowhereElse(t *testing.T) {
	const key = "sk-0123456789"
	t.Setenv("MY_KEY", key)
	for _, reply := range []string{`401{"error": {"message": "wrong key ` + key + `"}}`, "307"} {
		server := serve(t, reply)
		cfg := config.Config{Backends: map[string]config.Backend{"b": {
			Endpoint: server.URL + "/api/chat/completions?v=2", Model: "m", KeyEnv: "MY_KEY", Headers: map[string]string{"X-Key": "${MY_KEY}"}, MaxRetry: 3}}}
		err := build(t, runner.Spec{Type: "openai", Backend: "b"}, cfg).Probe(t.Context())
		if !blame.IsUnreachable(err) || strings.Contains(err.Error(), key) || len(server.requests) != 1 {
			t.Errorf("%v, after %d requests", err, len(server.requests))
		}
		if req := server.requests[0]; req.URL.String() != "/api/chat/completions?v=2" || req.Header.Get("Authorization") != "Bearer "+key || req.Header.Get("X-Key") != key {
			t.Errorf("sent %v to %s", req.Header, req.URL)
		}
	}
}

func TestChatFailuresHaveAnOwner(t *testing.T) {
	for name, c := range map[string]struct {
		replies     []string
		want        string
		unreachable bool
	}{
		"a busy server is tried again": {[]string{"503", says("ok")}, "<nil>", false},
		"no choices":                   {[]string{"{}"}, "no choices", true},
		"an unknown model":             {[]string{"404no such model"}, "no such model", true},
		"broken arguments":             {[]string{calls("press", "{id")}, "not a JSON object", false},
		"endless calls":                {[]string{calls("search", "{}")}, "16 times", false},
	} {
		_, err := new(runner.Session).Ask(t.Context(), chatAt(t, serve(t, c.replies...)), runner.Turn{Instruction: "Hi."})
		if !strings.Contains(fmt.Sprint(err), c.want) || (blame.IsUnreachable(err)) != c.unreachable {
			t.Errorf("%s: %v (%s)", name, err, blame.Of(err))
		}
	}
}

func TestEmbeddingsEndpoint(t *testing.T) {
	server := serve(t, `{"data": [{"embedding": [1, 2]}]}`)
	client, err := runner.NewClient(runner.Spec{Endpoint: server.URL + "/v1/embeddings", Model: "e"}, config.Default())
	if err != nil {
		t.Fatal(err)
	}
	v, err := client.Embed(t.Context(), "text")
	if err != nil || !cmp.Equal(v, []float32{1, 2}) || server.requests[0].URL.Path != "/v1/embeddings" || strings.Contains(server.bodies[0], "temperature") {
		t.Error(v, err, server.requests[0].URL, server.bodies)
	}
}

func TestBadSpecsAreRefused(t *testing.T) {
	for want, s := range map[string]runner.Spec{
		"did you mean openai": {Type: "opnai"},
		"--endpoint":          {Type: "openai"},
		"--model":             {Type: "openai", Endpoint: "http://a"},
		"no password":         {Type: "openai", Endpoint: "http://u:p@a"},
		"either a backend":    {Type: "openai", Endpoint: "http://a", Backend: "b"},
		"unknown backend":     {Type: "openai", Backend: "b"},
		"is not an address":   {Type: "magma", Endpoint: "a:1"},
		"--command":           {Type: "command"},
	} {
		_, err := runner.New(s, config.Default())
		wantIn(t, fmt.Sprint(err), want)
	}
}

func TestASkillServesEveryFileButItsTests(t *testing.T) {
	offered := writeSkill(t)
	for file, served := range map[string]bool{
		"forms.md": true, "templates/a/page.html": true, "evals/evals.json": false, "baselines/one.txt": false, "tests.json": false, ".env": false,
	} {
		if err := textfile.Write(filepath.Join(offered.Dir, file), []byte("The text.")); err != nil {
			t.Fatal(err)
		}
		server := serve(t, calls("read_skill_file", `{"name": "greet", "path": "`+file+`"}`), says("Hello."))
		if _, err := (&runner.Session{Skills: []runner.Skill{offered}}).Ask(t.Context(), chatAt(t, server), greeting); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(server.bodies[1], "The text.") != served {
			t.Errorf("is %s served? want %v", file, served)
		}
	}
}
