package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/base/config"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/skill"

	"github.com/scenarios/scenarios/internal/play/dialogue"
)

const magmaProtocol = "2.0"

// magma is a client of MAGMA's agent protocol. The agent is stateless: its memory travels as the session's state.
type magma struct {
	server        *server
	deterministic bool
}

func newMagma(s Spec, cfg config.Config) (magma, error) {
	address := cmp.Or(s.Endpoint, cfg.AgentAddress)
	base, err := url.Parse(address)
	if err != nil {
		return magma{}, errors.New("the agent's address is not a URL")
	}
	base.Path = cmp.Or(base.Path, "/")
	agent := &server{base: base, secrets: newSecrets(keysInAddress(address)), timeout: cfg.AgentTimeout, retries: *cmp.Or(s.MaxRetry, new(config.RetryForAMinute))}
	return magma{agent, cfg.Deterministic}, nil
}

func (magma) Declines(*Session) string { return "" }

func (m magma) Probe(ctx context.Context) error {
	var health struct{ Status string }
	if err := m.exchange(ctx, question("/health"), &health); err != nil {
		return err
	}
	var info struct {
		Version      string `json:"protocol_version"`
		Capabilities map[string]bool
	}
	switch err := m.exchange(ctx, question("/v1/info"), &info); {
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

type magmaState struct {
	Memory json.RawMessage `json:"memory"`
	Held   []Call          `json:"held,omitempty"` // what the agent meant to do when the user cut in
}

// Next sends one message at a time, as MAGMA does. When there are both results and an instruction, the results go first
// and the calls that answer them are held: an empty answer to the instruction then runs them, and a cancellation drops them.
func (m magma) Next(ctx context.Context, s *Session, t Turn) (reply Reply, err error) {
	var state magmaState
	err = s.restore(&state)
	if err == nil && state.Memory == nil {
		state.Memory, err = firstMemory(s)
	}
	if err != nil {
		return reply, err
	}
	defer func() { s.State, _ = json.Marshal(state) }()
	if len(t.Results) > 0 {
		reply, err = m.send(ctx, &s.Usage, &state, t, magmaStatus(t.Results))
		if err != nil || t.Instruction == "" {
			return reply, err
		}
		if !t.Holding {
			state.Held = reply.Calls
		}
	}
	reply = Reply{}
	if t.Instruction != "" || len(state.Held) == 0 {
		reply, err = m.send(ctx, &s.Usage, &state, t, magmaInstruction{"user", cmp.Or(t.Instruction, dialogue.GoOn)})
	}
	for err == nil {
		cancelled := state.cancel(reply.Calls)
		if cancelled == nil {
			break
		}
		reply, err = m.send(ctx, &s.Usage, &state, t, magmaStatus(cancelled))
	}
	switch {
	case len(reply.Calls) > 0:
		state.Held = nil
	case strings.TrimSpace(reply.Say) == "":
		reply.Calls = state.Held
		state.Held = nil
	}
	return reply, err
}

// cancel drops held calls, if cancelling them is all that the agent asks.
func (st *magmaState) cancel(calls []Call) (results []Result) {
	held := slices.Clone(st.Held)
	for _, c := range calls {
		i := slices.IndexFunc(held, func(h Call) bool { return h.Robot == c.Robot })
		if c.Tool != scenario.CancelTool || i < 0 {
			return nil
		}
		results = append(results, Result{Call: c, OK: true, Message: "cancelled " + held[i].Tool})
		held = slices.Delete(held, i, i+1)
	}
	st.Held = held
	return results
}

func (m magma) send(ctx context.Context, usage *Usage, state *magmaState, t Turn, message magmaInstruction) (reply Reply, err error) {
	attributes := map[string]any{"known_robots": append([]string{}, t.Robots...), "robot_statuses": robotStatuses(t, state.Held)}
	for name, values := range t.Attributes {
		attributes[name] = append([]string{}, values...)
	}
	req := magmaRequest{ID: rand.Text(), Inputs: []magmaInput{{
		Instruction: message, Tools: magmaTools(t.Tools), Attributes: attributes,
		Memory: state.Memory, Outputs: 1, Extra: map[string]bool{"inference_mode": m.deterministic},
	}}}
	body, err := json.Marshal(req)
	if err != nil {
		return reply, err
	}
	var candidates []magmaCandidate
	if err := m.exchange(ctx, request{http.MethodPost, "/v1/responses", body, busy, usage}, &candidates); err != nil {
		return reply, err
	}
	if len(candidates) != 1 || candidates[0].RequestID != req.ID || candidates[0].Source != 0 || candidates[0].Index != 0 {
		return reply, unreachable("the agent must reply with one candidate that echoes the request's ids")
	}
	c := candidates[0]
	if !strings.HasPrefix(string(c.Memory), "{") {
		return reply, unreachable("the agent's reply has no memory object")
	}
	state.Memory = c.Memory
	switch {
	case c.Status == "error" && c.Error != nil:
		return reply, fmt.Errorf("the agent reported %.80s: %.600s", c.Error.Code, c.Error.Message)
	case c.Status != "completed" || c.Output == nil:
		return reply, unreachable("the agent's reply is neither completed with an output nor an error with its cause")
	}
	for _, call := range c.Output.Calls {
		reply.Calls = append(reply.Calls, Call{Robot: call.Robot, Tool: call.Name, Args: call.Arguments})
	}
	reply.Say = c.Output.Say
	return reply, nil
}

// firstMemory holds the standing rules, and each of the case's skills whole: the protocol has no way to load one on demand.
// A provider's skills are only tools, as they are in MAGMA.
func firstMemory(s *Session) (json.RawMessage, error) {
	list := append([]string{}, s.Memory...)
	for _, offered := range s.Skills {
		if offered.Provider != "" {
			continue
		}
		loaded, err := skill.Load(offered.Dir)
		if err != nil {
			return nil, err
		}
		list = append(list, loaded.Body)
	}
	return json.Marshal(map[string][]string{"memory_list": list})
}

// question is a request of the probe, which is not tried again once it has an answer.
func question(route string) request {
	return request{method: http.MethodGet, route: route, passing: func(response) bool { return false }, usage: new(Usage)}
}

// busy reports whether the agent, or a proxy before it, asks to be tried again.
func busy(r response) bool {
	return r.status == http.StatusTooManyRequests || r.status >= http.StatusBadGateway && r.status <= http.StatusGatewayTimeout
}

func (m magma) exchange(ctx context.Context, r request, reply any) error {
	resp, err := m.server.send(ctx, r)
	switch {
	case err != nil && !blame.IsUnreachable(err):
		return err
	case err == nil && resp.status != http.StatusOK:
		err = errors.New(m.server.complaint(resp).String())
	case err == nil:
		if unreadable := decode(resp.body, reply); unreadable != nil {
			err = fmt.Errorf("%w: %.200s", unreadable, strings.TrimSpace(string(resp.body)))
		}
	}
	if err != nil {
		return unreachable("%s %s://%s%s: %v", r.method, m.server.base.Scheme, m.server.base.Host, r.route, err)
	}
	return nil
}
