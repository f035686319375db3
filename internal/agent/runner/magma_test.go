package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenarios/scenarios/internal/agent/runner"
	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
)

func candidate(fields string) string {
	return `[{"request_id": "$ID", "source_id": 0, "candidate_index": 0, "memory": {"turn": 9007199254740993}, ` + fields + `}]`
}

func magmaAt(t *testing.T, address string) runner.Runner {
	cfg := config.Default()
	cfg.AgentAddress = address
	return build(t, runner.Spec{Type: "magma"}, cfg)
}

func TestMagmaCarriesMemoryAndResults(t *testing.T) {
	server := serve(t, candidate(`"status": "completed", "output": {"tool_calls": [{"name": "press", "arguments": {"id": "sw3"}, "target_robot_name": "left"}]}`))
	r, s := magmaAt(t, server.URL), &runner.Session{Episode: true, Memory: []string{"A rule."}}
	reply, err := s.Ask(t.Context(), r, pressTurn)
	want := []runner.Call{{Robot: "left", Tool: "press", Args: map[string]any{"id": "sw3"}}}
	if err != nil || !cmp.Equal(reply.Calls, want) {
		t.Fatal(reply, err)
	}
	if _, err := s.Ask(t.Context(), r, runner.Turn{Results: []runner.Result{{Call: want[0], OK: true, Message: "sw3 is down."}}}); err != nil {
		t.Fatal(err)
	}
	wantIn(t, server.bodies[0], `{"type":"user","content":"Press sw3."}`, `"memory":{"memory_list":["A rule."]}`, `"known_robots":["left","right"]`,
		`"parameters":{"also":{"description":"","type":"list"},"id":{"description":"Which.","type":"str"}},"optional":["also"]`, `"inference_mode":true`)
	wantIn(t, server.bodies[1], `"memory":{"turn":9007199254740993}`, `"type":"env"`, `left: press succeed with message: sw3 is down.`,
		`\"previous_tool_call\":{\"left\":{\"name\":\"press\",\"arguments\":{\"id\":\"sw3\"}}}`)
	if all := strings.Join(server.bodies, ""); strings.Contains(all, "null") {
		t.Errorf("the protocol refuses null: %s", all)
	}
}

func TestMagmaFailuresHaveAnOwner(t *testing.T) {
	for reply, unreachable := range map[string]bool{
		candidate(`"status": "error", "error": {"code": "model_error", "message": "no JSON"}`): false,
		candidate(`"status": "completed"`):                                                   true,
		strings.Replace(candidate(`"status": "completed", "output": {}`), "$ID", "other", 1): true,
		"[]": true, "422": true, "<html>": true,
	} {
		_, err := new(runner.Session).Ask(t.Context(), magmaAt(t, serve(t, reply).URL), pressTurn)
		if err == nil || (blame.IsUnreachable(err)) != unreachable {
			t.Errorf("%s: %v (%s)", reply, err, blame.Of(err))
		}
	}
}

func TestMagmaProbe(t *testing.T) {
	for info, want := range map[string]string{
		`{"capabilities": {"inference": true}}`:                            "<nil>",
		`{"capabilities": {"inference": true}, "protocol_version": "1.0"}`: `protocol "1.0"`,
		`{"capabilities": {}}`:                                             "inference",
		"503":                                                              "503 Service Unavailable",
	} {
		wantIn(t, fmt.Sprint(magmaAt(t, serve(t, `{"status": "ready"}`, info).URL).Probe(t.Context())), want)
	}
}

func TestMagmaHoldsWorkAcrossAnInterruption(t *testing.T) {
	calling := func(tool string) string {
		return candidate(`"status": "completed", "output": {"tool_calls": [{"name": "` + tool + `", "target_robot_name": "left"}]}`)
	}
	interrupted := runner.Turn{Instruction: "Wait.", Results: []runner.Result{{Call: runner.Call{Robot: "left", Tool: "look"}, OK: true, Message: "seen"}}}
	for want, answers := range map[string][]string{
		"held":  {candidate(`"status": "completed", "output": {}`)},
		"other": {calling("other")},
		"after": {calling("cancel_current_action"), calling("after")},
	} {
		server := serve(t, append([]string{calling("held")}, answers...)...)
		reply, err := new(runner.Session).Ask(t.Context(), magmaAt(t, server.URL), interrupted)
		if err != nil || len(reply.Calls) != 1 || reply.Calls[0].Tool != want {
			t.Errorf("got %v, %v, want %s", reply, err, want)
		}
		wantIn(t, server.bodies[0], "look succeed")
		wantIn(t, server.bodies[1], "Wait.")
	}
}

func TestMagmaIsSentWhatMagmaBenchSends(t *testing.T) {
	server := serve(t, candidate(`"status": "completed", "output": {"say": "OK"}`))
	turn := pressTurn
	turn.Instruction = ""
	turn.Results = []runner.Result{{Call: runner.Call{Robot: "left", Tool: "look"}, OK: true}}
	turn.Held = []runner.Call{{Robot: "right", Tool: "press", Args: map[string]any{"id": "sw3"}}}
	if _, err := new(runner.Session).Ask(t.Context(), magmaAt(t, server.URL), turn); err != nil {
		t.Fatal(err)
	}
	wantIn(t, server.bodies[0], `"arguments":{"also":{"description":"","type":"list"},"id":`, `"name":"cancel_current_action"`,
		`"robot_statuses":{"left":"FREE","right":"RUNNING press(id=sw3)"}`, `\"infos\":\"The action has completed.\"`)
}
