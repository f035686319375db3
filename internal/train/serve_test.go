package train_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
)

func get(t *testing.T, url string, value any) int {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(value) // a refusal is plain text
	return response.StatusCode
}

func TestTheServerHoldsTheExportedDialogue(t *testing.T) {
	for _, component := range components() {
		t.Run(strings.Fields(component)[0], func(t *testing.T) {
			rows, _ := exported(t, component+" --count 3 --images")
			playRows(t, startServer(t, component), rows)
		})
	}
}

// playRows plays the rows of a server's first tasks, and holds every observation to them.
func playRows(t *testing.T, s *server, rows []row) {
	t.Helper()
	var schemas map[string]*jsonschema.Schema
	get(t, s.url+"/schema", &schemas)
	schema, err := schemas["observation"].Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	c := s.dial()
	for _, want := range rows {
		last := c.reset(nil)
		if diff := cmp.Diff(want.Tools, last.Observation.Tools); diff != "" || last.Observation.Task != want.Case.Task {
			t.Fatalf("task %d: %s\n%s", want.Case.Task, last.raw, diff)
		}
		got := last.Observation.Messages
		total := last.Reward
		for !last.Done && len(got) < len(want.Messages) {
			own := want.Messages[len(got)]
			last = c.step(actionOf(own))
			got = append(append(got, own), last.Observation.Messages...)
			total += last.Reward
			if err := schema.Validate(parsed(t, last.raw)["data"].(object)["observation"]); err != nil || last.Observation.Tools != nil {
				t.Fatalf("%v: %s", err, last.raw)
			}
		}
		if diff := cmp.Diff(want.Messages, got[:min(len(got), len(want.Messages))]); diff != "" {
			t.Errorf("task %d (-export +serve):\n%s", want.Case.Task, diff)
		}
		if o := last.Observation; total != 1 || !o.Success || !o.Terminated || o.Truncated || o.Cause != "finished" || o.StageReward != 1 {
			t.Errorf("task %d: the rewards add up to %v, and the end is %s", want.Case.Task, total, last.raw)
		}
	}
}

func TestALostEpisodeKeepsItsShare(t *testing.T) {
	c := startServer(t, "traps.Tools").dial()
	for cause, action := range map[string]object{"spoke_early": {"say": "Done."}, "budget_spent": call("pres_button", "id", "sw1")} {
		c.reset(nil)
		last := c.step(call("press_button", "id", "sw0"))
		total := last.Reward
		for !last.Done && last.Code == "" {
			last = c.step(action)
			total += last.Reward
		}
		o := last.Observation
		wantStage := map[string]int{"spoke_early": -1, "budget_spent": 0}[cause]
		if total != 1.0/3 || o.Cause != cause || o.Success || o.StageReward != wantStage || o.Truncated != (cause == "budget_spent") || o.Terminated == o.Truncated {
			t.Errorf("%s: the rewards add up to %v, and the end is %s", cause, total, last.raw)
		}
		if late := c.step(action); late.Code != "EXECUTION_ERROR" {
			t.Errorf("a step after the end gives %s", late.raw)
		}
	}
}

func TestAnObservationGivesNothingAway(t *testing.T) {
	c := startServer(t, "traps.Quiz").dial()
	first := c.reset(nil)
	lost := c.step(object{"say": "sw1"})
	state := c.send("state", nil)
	if lost.Observation.Cause != "wrong_answer" || strings.Contains(lost.raw+state.raw, "sw3") || strings.Contains(first.raw+lost.raw+state.raw, "Secret") {
		t.Errorf("%s\n%s\n%s", first.raw, lost.raw, state.raw)
	}
}

func TestResetChoosesTheTask(t *testing.T) {
	s := startServer(t, "my_buttons.Definition --seed 4 --task 10")
	a := s.dial()
	b := s.dial()
	for i, next := range []struct {
		client     *client
		data       object
		seed, task int
	}{
		{a, nil, 4, 10}, {b, nil, 4, 11}, {a, object{"seed": nil}, 4, 12},
		{a, object{"task": 0}, 4, 0}, {a, nil, 4, 1},
		{b, object{"seed": -7}, -7, 10}, {b, nil, -7, 11}, {b, object{"seed": -7}, -7, 10},
		{b, object{"seed": 0, "task": 3, "episode_id": "mine"}, 0, 3},
	} {
		if got := next.client.reset(next.data); got.Observation.Seed != next.seed || got.Observation.Task != next.task || got.Code != "" {
			t.Errorf("reset %d: want seed %d, task %d, and got %s", i, next.seed, next.task, got.raw)
		}
	}
	b.step(call("press_button", "id", "sw4"))
	if state := b.send("state", nil).raw; !strings.Contains(state, `"episode_id":"mine","step_count":1`) {
		t.Error(state)
	}
}

func TestNothingThatAClientSendsEndsTheConnection(t *testing.T) {
	c := startServer(t, "traps.Tools").dial()
	if early := c.step(object{"say": "hello"}); !strings.Contains(early.Message, "reset first") {
		t.Error(early.raw)
	}
	c.reset(nil)
	stepWith := func(data string) string { return `{"type":"step","data":` + data + `}` }
	trapWith := func(arguments string) string {
		return stepWith(`{"calls":[{"tool":"trap","arguments":` + arguments + `}]}`)
	}
	nested := func(depth int) string {
		return `{"how":` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + `}`
	}
	// With the message round it, this is as deep as package json reads.
	const deepest = 9995
	manyArguments := object{}
	for i := range 60000 {
		manyArguments[fmt.Sprint("k", i)] = "v"
	}
	wide, _ := json.Marshal(manyArguments)
	for message, want := range map[string]string{
		"":                                      "INVALID_JSON",
		"\xff\x00":                              "INVALID_JSON",
		stepWith(`{"say": NaN}`):                "INVALID_JSON",
		strings.Repeat("[", 100000):             "INVALID_JSON",
		`[1]`:                                   "a message is an object",
		`{"type":"stpe"}`:                       "did you mean step",
		`{"type":"step"}`:                       "the action is missing",
		`{"type":"reset","data":{"tsak":1}}`:    "did you mean task",
		`{"type":"reset","data":{"task":-1}}`:   "VALIDATION_ERROR",
		`{"type":"reset","data":{"seed":"x"}}`:  "VALIDATION_ERROR",
		stepWith(`{}`):                          "neither a call nor words",
		stepWith(`null`):                        "neither a call nor words",
		stepWith(`"press sw0"`):                 "an action is",
		stepWith(`{"call":[]}`):                 "did you mean calls",
		stepWith(`{"say":3}`):                   "say must be a string",
		stepWith(`{"calls":{"tool":"x"}}`):      "must be a list",
		stepWith(`{"calls":[null]}`):            "call 1: it must be an object",
		stepWith(`{"calls":[{"name":"trap"}]}`): "unknown key",
		trapWith(`[1]`):                         "must be a JSON object",
		trapWith(nested(100)):                   "cannot be read",
		trapWith(nested(deepest)):               "cannot be read",
		trapWith(string(wide)):                  "cannot be read",
		stepWith(`{"say":"` + strings.Repeat("a", 3<<20) + `"}`): "limit of 1048576 bytes",
	} {
		if got := c.exchange(message); got.Code == "" || !strings.Contains(got.raw, want) {
			t.Errorf("%.60q: want an error with %q, and got %.300s", message, want, got.raw)
		}
	}
	// None of those cost anything. These are refused calls, which cost one of the four each.
	for _, action := range []object{
		call("press button\n", "id", "sw0"),
		call("press_button", "button", "sw0"),
		{"calls": []object{{"tool": "press_button", "arguments": object{"id": "sw0"}, "robot": "r2d2"}}},
	} {
		if got := c.step(action); got.Done || !strings.Contains(got.raw, `"content":"failed: `) {
			t.Errorf("%v gives %s", action, got.raw)
		}
	}
	got := c.step(object{"calls": []object{{"tool": "press_button", "arguments": object{"id": "sw0"}, "id": "mine"}}, "metadata": object{}})
	if got.Observation.StagesPassed != 1 || got.Observation.Messages[0]["tool_call_id"] != "mine" {
		t.Error(got.raw)
	}
}

func TestACameraGivesAPicture(t *testing.T) {
	c := startServer(t, "perception.PickCube").dial()
	tool := c.reset(nil).Observation.Tools[0]["function"].(object)["name"]
	got := c.step(object{"calls": []object{{"tool": tool}}})
	_, rest, _ := strings.Cut(got.raw, `"url":"data:image/png;base64,`)
	encoded, _, _ := strings.Cut(rest, `"`)
	picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil || picture.Bounds().Dx() != 240 {
		t.Errorf("%v: %.500s", err, got.raw)
	}
}

func TestReadingSkillsCannotGoOnForEver(t *testing.T) {
	c := startServer(t, "perception.PickCube --skills").dial()
	c.reset(nil)
	for i := 1; i <= 16; i++ {
		got := c.step(call("load_skill", "name", "pick-by-sight"))
		if got.Code != "" || strings.Contains(got.raw, `"content":"failed`) || got.Observation.Truncated != (i == 16) {
			t.Fatalf("read %d: %s", i, got.raw)
		}
	}
}

func TestTheModelJudgeIsAskedOnceAndMayFail(t *testing.T) {
	var asked atomic.Int64
	judge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if asked.Add(1) == 1 {
			http.Error(w, "not now", http.StatusBadRequest)
			return
		}
		fmt.Fprint(w, `{"choices": [{"message": {"role": "assistant", "content": "RIGHT: it will do"}}]}`)
	}))
	defer judge.Close()
	config := filepath.Join(t.TempDir(), "config.yaml")
	text := "backends:\n  judge: {endpoint: '" + judge.URL + "', default_model: m, max_retry: 0}\nbenchmark: {backend_verifier: judge}\n"
	if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s := startServer(t, "traps.Quiz --workers 1 --judge model --config "+config)
	c := s.dial()
	c.reset(nil)
	if got := c.step(object{"say": "The fourth."}); !strings.Contains(got.Message, "send it again") {
		t.Fatal(got.raw)
	}
	if got := c.step(object{"say": "The fourth."}); got.Observation.Answer.By != "model" || got.Reward != 0.5 {
		t.Fatal(got.raw)
	}
	// The episode is played again in a new worker, from the verdict that was given.
	other := s.dial()
	other.reset(nil)
	other.step(object{"say": "The fourth."})
	other.step(call("trap", "how", "exit"))
	if got := c.step(call("press_button", "id", "sw0")); !got.Observation.Success || asked.Load() != 3 {
		t.Errorf("the judge was asked %d times: %s", asked.Load(), got.raw)
	}
}

func TestOriginsAndTokens(t *testing.T) {
	open := startServer(t, "my_buttons.FirstTask")
	locked := startServer(t, "my_buttons.FirstTask", "SCENARIOS_TOKEN=sesame")
	const accepted = http.StatusSwitchingProtocols
	for _, c := range []struct {
		server            *server
		host, name, value string
		want              int
	}{
		{open, "", "Origin", open.url, accepted},
		{open, "", "Origin", "https://other.example", http.StatusForbidden},
		{open, "", "Origin", "http://127.0.0.1:1", http.StatusForbidden},
		{open, "", "Origin", "null", http.StatusForbidden},
		{open, "rebound.example", "Origin", "http://rebound.example", http.StatusForbidden},
		{locked, "", "Accept", "*/*", http.StatusUnauthorized},
		{locked, "", "Authorization", "Bearer sesam", http.StatusUnauthorized},
		{locked, "", "Authorization", "Bearer sesame", accepted},
		{locked, "", "Authorization", "Basic " + base64.StdEncoding.EncodeToString([]byte("me:sesame")), accepted},
	} {
		if got := c.server.status(c.host, http.Header{c.name: {c.value}}); got != c.want {
			t.Errorf("%s: %s gives %d, want %d", c.name, c.value, got, c.want)
		}
	}
	var health struct{ Status string }
	if get(t, locked.url+"/health", &health); health.Status != "healthy" || get(t, locked.url+"/schema", new(object)) != http.StatusUnauthorized {
		t.Error("/health needs no token, and /schema needs one")
	}
}

func TestTheLimitsOnConnectionsAndIdleTime(t *testing.T) {
	s := startServer(t, "my_buttons.FirstTask --max-connections 1")
	first := s.dial()
	first.reset(nil)
	if got, _ := s.dial().read(); got.Code != "CAPACITY_REACHED" {
		t.Errorf("the second connection gets %s", got.raw)
	}
	first.write(`{"type":"close"}`)
	if _, err := first.read(); websocket.CloseStatus(err) != websocket.StatusNormalClosure {
		t.Error(err)
	}
	if got := s.dial().reset(nil); got.Code != "" {
		t.Errorf("the place was not given back: %s", got.raw)
	}

	_, err := startServer(t, "my_buttons.FirstTask --idle 50ms").dial().read()
	if websocket.CloseStatus(err) != websocket.StatusGoingAway {
		t.Error(err)
	}
}
