// Package mcp offers one task to a client of the Model Context Protocol: the task's tools, say and status.
package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/scenarios/scenarios/internal/base/blame"
	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/train/host"
	"github.com/scenarios/scenarios/internal/train/rollout"
)

// The tools that every task has.
const (
	sayTool    = "say"
	statusTool = "status"
)

const (
	// maxAction is the longest call, in bytes.
	maxAction = 1 << 20

	howToPlay = "Words reach the user only through the tool say. The tool status gives the present instruction, and costs nothing. " +
		"New instructions come with the results of calls. Go on until a result says that the episode is over."
)

// Server is one episode behind the protocol.
type Server struct {
	server  *sdk.Server
	session *host.Session
	watch   func(lines []string) // if set, it gets the lines of script of each step

	mutex   sync.Mutex // a client may call several tools at once
	status  status
	offered []string // the names of the task's tools
}

// New starts the episode of the pool's Case.
func New(pool *host.Pool, version string) (*Server, error) {
	s := &Server{session: pool.NewSession()}
	result, err := s.session.Reset(pool.Case.Seed, pool.Case.Task)
	problem := host.ProblemOf(err)
	switch {
	case problem != nil && problem.Authors():
		return nil, blame.ErrReported // the session has said why
	case problem != nil && problem.Kind == host.EmptyTask:
		return nil, blame.Failed(err)
	case err != nil:
		return nil, err
	}
	for _, notice := range result.Notices {
		fmt.Fprintln(pool.Stderr, "notice:", notice)
	}
	var first rollout.Step
	if err := json.Unmarshal(result.JSON, &first); err != nil {
		return nil, err
	}
	s.status.note(first)
	options := &sdk.ServerOptions{Instructions: s.status.System + "\n\n" + howToPlay + "\n\n" + userSays + s.status.Instruction}
	s.server = sdk.NewServer(&sdk.Implementation{Name: "scenarios", Title: pool.Case.Component, Version: version}, options)
	sdk.AddTool(s.server, &sdk.Tool{Name: sayTool,
		Description: "Speak to the user: answer a question, acknowledge a rule, ask, refuse, or report that the work is done. " +
			"Speaking while there is work left loses the task."}, s.say)
	sdk.AddTool(s.server, &sdk.Tool{Name: statusTool, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
		Description: "Get the user's present instruction, what is known of the scene, and whether the task has ended. It costs no call."}, s.tellStatus)
	s.offer(first.Observation.Tools)
	return s, nil
}

// Run serves one client until it leaves or ctx ends.
func (s *Server) Run(ctx context.Context, in io.ReadCloser, out io.WriteCloser) error {
	return s.server.Run(ctx, &sdk.IOTransport{Reader: in, Writer: out})
}

// Outcome says in a line how the episode stands.
func (s *Server) Outcome() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	cause := "not over"
	if s.status.Cause != nil {
		cause = *s.status.Cause
	}
	return fmt.Sprintf("%s; stages passed: %d; reward: %.3g", cause, s.status.StagesPassed, s.status.Reward)
}

// offer replaces the task's tools. The library tells the client when the list changes.
func (s *Server) offer(tools []dialogue.ChatTool) {
	var names []string
	taken := func(name string) bool {
		return slices.ContainsFunc(tools, func(t dialogue.ChatTool) bool { return t.Function.Name == name })
	}
	for _, tool := range tools {
		f := tool.Function
		name := f.Name
		// A scorer must find status, so a task's own tool of that name gives way.
		for f.Name == statusTool && taken(name) {
			name = "robot_" + name
		}
		names = append(names, name)
		s.server.AddTool(&sdk.Tool{Name: name, Description: f.Description, InputSchema: f.Parameters},
			func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
				return s.call(f.Name, request.Params.Arguments)
			})
	}
	s.server.RemoveTools(slices.DeleteFunc(s.offered, func(name string) bool { return slices.Contains(names, name) })...)
	s.offered = names
}

func (s *Server) call(tool string, arguments json.RawMessage) (*sdk.CallToolResult, error) {
	type call struct {
		Tool      string          `json:"tool"`
		Arguments json.RawMessage `json:"arguments,omitempty"`
	}
	action, err := json.Marshal(map[string][]call{"calls": {{tool, arguments}}})
	if err != nil {
		return nil, err
	}
	return s.take(action), nil
}

type sayArguments struct {
	Text string `json:"text" jsonschema:"the words"`
}

func (s *Server) say(_ context.Context, _ *sdk.CallToolRequest, arguments sayArguments) (*sdk.CallToolResult, any, error) {
	action, err := json.Marshal(rollout.Action{Say: arguments.Text})
	if err != nil {
		return nil, nil, err
	}
	return s.take(action), nil, nil
}

func (s *Server) tellStatus(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, status, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return nil, s.status, nil
}

// take plays one action. Whatever goes wrong is a result that the model can read, and no error of the protocol.
func (s *Server) take(action json.RawMessage) *sdk.CallToolResult {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.status.Done {
		return refusal(s.status.ending())
	}
	if len(action) > maxAction {
		return refusal(fmt.Sprintf("the call is longer than the limit of %d bytes", maxAction))
	}
	result, err := s.session.Step(action)
	if err != nil {
		return refusal(err.Error())
	}
	var step rollout.Step
	if err := json.Unmarshal(result.JSON, &step); err != nil {
		return refusal(err.Error())
	}
	s.status.note(step)
	if step.Observation.Tools != nil {
		s.offer(step.Observation.Tools)
	}
	if s.watch != nil {
		s.watch(result.Script)
	}
	return s.status.resultOf(step)
}
