package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/config"
	"github.com/scenarios/scenarios/skill"
)

const magmaProtocol = "2.0"

// magma is a client of MAGMA's agent protocol. The agent is stateless: its memory travels as the session's state.
type magma struct {
	address       string
	server        server
	deterministic bool
}

func newMagma(address string, cfg config.Config) magma {
	return magma{strings.TrimRight(address, "/"), server{timeout: cfg.AgentTimeout}, cfg.Deterministic}
}

// Agents refuse unknown fields and nulls, so these hold exactly the protocol's fields and no nil map or slice.
type (
	magmaRequest struct {
		ID     string       `json:"request_id"`
		Inputs []magmaInput `json:"inputs"`
	}
	magmaInput struct {
		ID          int                 `json:"id"`
		Instruction magmaInstruction    `json:"instruction"`
		Tools       []magmaTool         `json:"tools"`
		Attributes  map[string][]string `json:"attributes"`
		Memory      json.RawMessage     `json:"memory"`
		Outputs     int                 `json:"num_outputs"`
		Extra       map[string]bool     `json:"extra_keys"`
	}
	magmaInstruction struct {
		Type    string `json:"type"`
		Content string `json:"content"`
	}
	magmaTool struct {
		Name        string                    `json:"name"`
		Description string                    `json:"description"`
		Parameters  map[string]magmaParameter `json:"parameters"`
		Optional    []string                  `json:"optional,omitempty"`
	}
	magmaParameter struct {
		Description string `json:"description"`
		Type        string `json:"type"`
	}
	magmaCall struct {
		Name      string         `json:"name"`
		Arguments map[string]any `json:"arguments"`
		Robot     string         `json:"target_robot_name,omitempty"`
	}
	magmaCandidate struct {
		RequestID string          `json:"request_id"`
		Source    int             `json:"source_id"`
		Index     int             `json:"candidate_index"`
		Status    string          `json:"status"`
		Memory    json.RawMessage `json:"memory"`
		Output    *struct {
			Say   string      `json:"say"`
			Calls []magmaCall `json:"tool_calls"`
		} `json:"output"`
		Error *struct{ Code, Message string } `json:"error"`
	}
)

func (magma) Declines(*Session) string { return "" }

func (m magma) Probe(ctx context.Context) error {
	var health struct{ Status string }
	if err := m.exchange(ctx, http.MethodGet, "/health", nil, &health); err != nil {
		return err
	}
	var info struct {
		Version      string `json:"protocol_version"`
		Capabilities map[string]bool
	}
	switch err := m.exchange(ctx, http.MethodGet, "/v1/info", nil, &info); {
	case err != nil:
		return err
	case cmp.Or(health.Status, "ready") != "ready":
		return unreachable("the agent's status is %.80q, not ready", health.Status)
	case cmp.Or(info.Version, magmaProtocol) != magmaProtocol:
		return unreachable("the agent speaks protocol %.80q, not %s", info.Version, magmaProtocol)
	case !info.Capabilities["inference"]:
		return unreachable("the agent lacks the inference capability")
	}
	return nil
}

func (m magma) Next(ctx context.Context, s *Session, t Turn) (reply Reply, err error) {
	if s.State == nil {
		if s.State, err = firstMemory(s); err != nil {
			return reply, err
		}
	}
	attributes := map[string][]string{"known_robots": append([]string{}, t.Robots...)}
	for name, values := range t.Attributes {
		attributes[name] = append([]string{}, values...)
	}
	req := magmaRequest{ID: rand.Text(), Inputs: []magmaInput{{
		Instruction: instructionOf(t), Tools: magmaTools(t.Tools), Attributes: attributes,
		Memory: s.State, Outputs: 1, Extra: map[string]bool{"inference_mode": m.deterministic},
	}}}
	body, err := json.Marshal(req)
	if err != nil {
		return reply, err
	}
	var candidates []magmaCandidate
	if err := m.exchange(ctx, http.MethodPost, "/v1/responses", body, &candidates); err != nil {
		return reply, err
	}
	if len(candidates) != 1 || candidates[0].RequestID != req.ID || candidates[0].Source != 0 || candidates[0].Index != 0 {
		return reply, unreachable("the agent must reply with one candidate that echoes the request's ids")
	}
	c := candidates[0]
	if !strings.HasPrefix(string(c.Memory), "{") {
		return reply, unreachable("the agent's reply has no memory object")
	}
	s.State = c.Memory
	switch {
	case c.Status == "error" && c.Error != nil:
		return reply, fmt.Errorf("the agent reported %.80s: %.600s", c.Error.Code, c.Error.Message)
	case c.Status != "completed" || c.Output == nil:
		return reply, unreachable("the agent's reply is neither completed with an output nor an error with its cause")
	}
	for _, call := range c.Output.Calls {
		reply.Calls = append(reply.Calls, Call{call.Robot, call.Name, call.Arguments})
	}
	reply.Say = c.Output.Say
	return reply, nil
}

// firstMemory holds the standing rules, and each skill whole: the protocol has no way to load one on demand.
func firstMemory(s *Session) (json.RawMessage, error) {
	list := append([]string{}, s.Memory...)
	for _, offered := range s.Skills {
		loaded, err := skill.Load(offered.Dir)
		if err != nil {
			return nil, err
		}
		list = append(list, loaded.Body)
	}
	return json.Marshal(map[string][]string{"memory_list": list})
}

// instructionOf picks the turn's one message: the user's next words if there are any, else the results.
func instructionOf(t Turn) magmaInstruction {
	if t.Instruction != "" {
		return magmaInstruction{"user", t.Instruction}
	}
	var lines []string
	previous := map[string]magmaCall{}
	for _, r := range t.Results {
		state := "failed"
		if r.OK {
			state = "succeed"
		}
		if r.Message != "" {
			lines = append(lines, fmt.Sprintf("%s: %s %s with message: %s", r.Call.Robot, r.Call.Tool, state, r.Message))
		}
		args := map[string]any{}
		maps.Copy(args, r.Call.Args)
		previous[r.Call.Robot] = magmaCall{Name: r.Call.Tool, Arguments: args}
	}
	content, _ := json.Marshal(struct {
		Infos    string               `json:"infos"`
		Previous map[string]magmaCall `json:"previous_tool_call"`
	}{strings.Join(lines, "\n"), previous})
	return magmaInstruction{"env", string(content)}
}

// magmaTools flattens JSON Schemas to MAGMA's form, which has Python's names for types.
func magmaTools(tools []Tool) []magmaTool {
	python := map[string]string{"string": "str", "integer": "int", "number": "float", "boolean": "bool", "array": "list", "object": "dict"}
	flat := []magmaTool{}
	for _, tool := range tools {
		s := tool.schema()
		t := magmaTool{Name: tool.Name, Description: tool.Description, Parameters: map[string]magmaParameter{}}
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			var p struct {
				Description string
				Type        json.RawMessage // a name, or a list of them
			}
			_ = json.Unmarshal(s.Properties[name], &p) // the schema `true` allows anything
			kind := "str"
			for _, word := range strings.Split(string(p.Type), `"`) {
				kind = cmp.Or(python[word], kind)
			}
			t.Parameters[name] = magmaParameter{p.Description, kind}
			if !slices.Contains(s.Required, name) {
				t.Optional = append(t.Optional, name)
			}
		}
		flat = append(flat, t)
	}
	return flat
}

func (m magma) exchange(ctx context.Context, method, route string, body []byte, reply any) error {
	req, err := http.NewRequestWithContext(ctx, method, m.address+route, nil)
	if err != nil {
		return blame(ctx, err)
	}
	resp, err := m.server.send(req, body)
	if err != nil {
		return blame(ctx, err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK {
		err = errors.New(resp.Status)
	} else if err == nil {
		err = json.Unmarshal(data, reply)
	}
	if err != nil {
		return blame(ctx, fmt.Errorf("%s %s: %w: %.200s", method, req.URL.Redacted(), err, strings.TrimSpace(string(data))))
	}
	return nil
}
