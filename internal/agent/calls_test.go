package agent_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	_ "github.com/scenarios/scenarios/examples/perception"
	"github.com/scenarios/scenarios/internal/agent"
)

func TestSeveralCallsForOneRobotRunInOrder(t *testing.T) {
	three := press + " & " + press + " & " + press
	for stages, c := range map[string]struct {
		replies     []string
		calls, told string
	}{
		"press silent silent": {[]string{three}, "calls 3, target 3", ""},
		"fault":               {[]string{three, press}, "calls 1, target 1", "This call was not run: an earlier call failed"},
		"press press":         {[]string{three, press}, "calls 2, target 2", "This call was not run: the user has spoken"},
	} {
		rn, last := model(t, c.replies...)
		run(t, tasks(stages), agent.Options{}, rn).want(t, 0, c.calls)
		if c.told != "" && strings.Count(*last, c.told) != 2 {
			t.Errorf("%s: the model was told\n%s", stages, *last)
		}
	}
}

func TestPicturesReachOnlyAModelThatTakesThem(t *testing.T) {
	for _, images := range []bool{true, false} {
		rn, last := model(t, "observe {}", "")
		rn = builtIn(t, agent.Choice{Endpoint: rn.Spec.Endpoint, Model: "m", Images: images})
		run(t, "[{scenario: perception.PickCube, expect: {finished: true}}]", agent.Options{}, rn).want(t, 1)
		if strings.Contains(*last, `"image_url":{"url":"data:image/png;base64,iVBOR`) != images {
			t.Errorf("with images %v the model was sent\n%.3000s", images, *last)
		}
	}
}

func TestAModelsFailuresCountInItsPassRate(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case strings.Contains(string(body), "long"):
			http.Error(w, `{"error": "the request exceeds the available context size"}`, http.StatusBadRequest)
		case strings.Contains(string(body), "garbled"):
			http.Error(w, `{"error": "error parsing tool call"}`, http.StatusInternalServerError)
		default:
			fmt.Fprint(w, `{"choices": [{"message": {"content": "a"}}], "usage": {"prompt_tokens": 7, "completion_tokens": 2}}`)
		}
	}))
	defer server.Close()
	run(t, "[{prompt: long, expect: a}, {prompt: garbled, expect: a}, {prompt: p, expect: a}]", agent.Options{}, builtIn(t, agent.Choice{Endpoint: server.URL, Model: "m"})).
		want(t, 1, "1 passed, 2 failed; pass rate 1 of 3", "no longer fits the model's context", "7 tokens in, 2 out", "latency")
}

func TestACallAsTextHintsAtTheParser(t *testing.T) {
	rn, _ := model(t, `{"name":"press_button","arguments":{"id":"sw0"}}`, `I will call it:{"name":"press_button","arguments":{"id":"sw0"}}`)
	got := run(t, tasks("press", "press"), agent.Options{}, rn)
	if got.want(t, 1, "2 failed"); strings.Count(got.text, "check the server's tool parser") != 2 {
		t.Error(got.text)
	}
}
