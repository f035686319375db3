package train_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// components have between them faults, several robots, text stages, changing attributes, a vocabulary, skills and a camera.
func components() []string {
	all := []string{
		"laundry.MainDefinition --seed 3 --max-stages 6",
		"bi_robot_sorting.BiRobotSortingDefinition -r --max-stages 5",
		"warehouse_sorting.SimpleSortingDefinition --skills --no-faults --max-stages 8",
		"press_button.Definition --task 40",
		"perception.PickCube --skills --color green",
	}
	if testing.Short() {
		return all[:1]
	}
	return all
}

// reciter is a chat server that answers as the rows do, and holds every request to the row that it is in.
type reciter struct {
	t     *testing.T
	mutex sync.Mutex
	rows  []row
}

func (r *reciter) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var sent struct{ Messages, Tools []object }
	if json.NewDecoder(request.Body).Decode(&sent) != nil || len(sent.Tools) == 0 {
		// This is the test that the server is there.
		fmt.Fprint(w, `{"choices": [{"message": {"role": "assistant", "content": "ok"}}]}`)
		return
	}
	if len(r.rows) == 0 || len(sent.Messages) >= len(r.rows[0].Messages) {
		r.t.Errorf("test-agent asks for a turn that the export does not have: %v", sent.Messages)
		http.Error(w, "no such turn", http.StatusBadRequest)
		return
	}
	want := r.rows[0]
	turn := len(sent.Messages)
	if diff := cmp.Diff(want.Messages[:turn], sent.Messages) + cmp.Diff(want.Tools, sent.Tools); diff != "" {
		r.t.Errorf("task %d (-export +test-agent):\n%s", want.Case.Task, diff)
	}
	if turn == len(want.Messages)-1 {
		r.rows = r.rows[1:]
	}
	_ = json.NewEncoder(w).Encode(object{"choices": []object{{"message": want.Messages[turn]}}})
}

func TestARowIsWhatTestAgentSends(t *testing.T) {
	for _, component := range components() {
		t.Run(strings.Fields(component)[0], func(t *testing.T) {
			rows, _ := exported(t, component+" --count 3 --images")
			if len(rows) != 3 {
				t.Fatalf("got %d rows", len(rows))
			}
			recite(t, component+" --count 3 --images", rows)
		})
	}
}

// recite runs test-agent against a server that answers as the rows do.
func recite(t *testing.T, words string, rows []row) {
	t.Helper()
	model := &reciter{t: t, rows: rows}
	server := httptest.NewServer(model)
	defer server.Close()
	run(t, "test-agent "+words+" --runner openai --model reciter --max-parallel 1 --no-snapshots --artifacts=", "--endpoint", server.URL)
	if len(model.rows) > 0 {
		t.Errorf("%d rows were not played to their end", len(model.rows))
	}
}

func TestTheTRLFormatDiffersOnlyInItsForm(t *testing.T) {
	const component = "laundry.MainDefinition --count 4 --max-stages 6"
	want, _ := exported(t, component)
	path := filepath.Join(t.TempDir(), "rows")
	run(t, "export "+component, "--out", path)
	faults := 0
	for i, got := range readRows(t, path) {
		faults += got.Faults
		names := map[any]any{}
		for _, m := range want[i].Messages {
			calls, _ := m["tool_calls"].([]any)
			for _, call := range calls {
				function := call.(object)["function"].(object)
				names[call.(object)["id"]] = function["name"]
				function["arguments"] = parsed(t, function["arguments"].(string))
				m["content"] = ""
			}
			if m["role"] == "tool" {
				m["name"] = names[m["tool_call_id"]]
			}
		}
		if diff := cmp.Diff(want[i], got); diff != "" {
			t.Errorf("task %d:\n%s", i, diff)
		}
	}
	if faults == 0 {
		t.Error("no dialogue shows recovery from a fault")
	}
}

func parsed(t *testing.T, text string) (value object) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %.200s", err, text)
	}
	return value
}

func TestARejectedTurnLosesAndAChosenOneDoesNot(t *testing.T) {
	causes := map[string]bool{}
	for _, component := range []string{"press_button.Definition --max-stages 4", "warehouse_sorting.SimpleSortingDefinition -r --max-stages 4"} {
		_, pairs := exported(t, component+" --count 12")
		if len(pairs) != 12 {
			t.Errorf("%s: got %d pairs", component, len(pairs))
		}
		playPairs(t, startServer(t, component), pairs)
		for _, pair := range pairs {
			causes[pair.Cause] = true
		}
	}
	if !causes["goal_failed"] || !causes["wrong_answer"] {
		t.Errorf("the pairs lack a wrong call or a wrong answer: %v", causes)
	}
}

// playPairs plays each pair's prompt on a server, and then each of its two turns.
func playPairs(t *testing.T, s *server, pairs []row) {
	t.Helper()
	c := s.dial()
	for _, pair := range pairs {
		after := func(turn []object) (last step) {
			c.reset(object{"task": pair.Case.Task})
			for _, m := range append(pair.Prompt, turn...) {
				if m["role"] == "assistant" {
					last = c.step(actionOf(m))
				}
			}
			return last
		}
		if right := after(pair.Chosen); right.Code != "" || right.Done && !right.Observation.Success {
			t.Errorf("task %d: the chosen turn gives %s", pair.Case.Task, right.raw)
		}
		if wrong := after(pair.Rejected); !wrong.Done || wrong.Observation.Success || wrong.Observation.Cause != pair.Cause {
			t.Errorf("task %d: the rejected turn should lose by %s, and gives %s", pair.Case.Task, pair.Cause, wrong.raw)
		}
	}
}
