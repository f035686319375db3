package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"
)

const (
	// mostRounds bounds the requests of one turn, in which a model reads skills before it decides.
	mostRounds = 16
	// robotArgument is added to every tool when there are several robots. It is MAGMA's name for the same thing.
	robotArgument = "target_robot_name"

	episodePrompt = "You control robots by calling tools. Do what the user asks, and read each result before you go on. " +
		"Answer in words when you are asked a question, are told a rule, have finished, or must refuse or ask."
)

// chat is the openai runner.
type chat struct {
	*Client
	system string
}

type chatState struct {
	Messages   []openai.ChatCompletionMessage `json:"messages"`
	Pending    []string                       `json:"pending,omitempty"` // ids of the calls that await results
	Attributes string                         `json:"attributes,omitempty"`
}

func (chat) Declines(*Session) string { return "" }

func (c chat) Next(ctx context.Context, s *Session, t Turn) (Reply, error) {
	var state chatState
	if err := s.restore(&state); err != nil {
		return Reply{}, err
	}
	defer func() { s.State, _ = json.Marshal(state) }()
	s.Observed = true
	if state.Messages == nil {
		state.Attributes = attributesText(t)
		if prompt := c.systemPrompt(s, state.Attributes); prompt != "" {
			state.add(openai.ChatMessageRoleSystem, prompt, "")
		}
	}
	state.tell(t)
	req := openai.ChatCompletionRequest{Tools: append(robotTools(t), skillTools(s.Skills)...)}
	if t.Question && len(req.Tools) > 0 {
		req.ToolChoice = "none"
	}
	for range mostRounds {
		req.Messages = state.Messages
		m, err := c.complete(ctx, req)
		if err != nil {
			return Reply{}, err
		}
		reply, err := state.hear(ctx, s, t, m.ChatCompletionMessage)
		if m.cutOff && strings.TrimSpace(m.Content) == "" && len(m.ToolCalls) == 0 {
			err = errors.New("the model ran out of tokens before it answered: raise max_tokens, or the server's limit")
		} else if m.cutOff {
			s.Log(Note, "the reply was cut off at the limit on tokens")
		}
		if err != nil || len(reply.Calls) > 0 || len(m.ToolCalls) == 0 {
			return reply, err
		}
	}
	return Reply{}, fmt.Errorf("the model called tools %d times in a row without deciding", mostRounds)
}

func (c chat) systemPrompt(s *Session, attributes string) string {
	parts := []string{c.system}
	if s.Episode {
		parts = append(parts, episodePrompt, attributes)
	}
	if len(s.Memory) > 0 {
		parts = append(parts, "Remember:\n- "+strings.Join(s.Memory, "\n- "))
	}
	parts = append(parts, skillsPrompt(s.Skills))
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), "\n\n")
}

func attributesText(t Turn) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(t.Attributes)) {
		lines = append(lines, name+": "+cmp.Or(strings.Join(t.Attributes[name], ", "), "(none)"))
	}
	return strings.Join(lines, "\n")
}

func (c *chatState) add(role, content, callID string) {
	c.Messages = append(c.Messages, openai.ChatCompletionMessage{Role: role, Content: content, ToolCallID: callID})
}

// tell answers every pending call, as the protocol demands, and then gives the user's words.
func (c *chatState) tell(t Turn) {
	for i, id := range c.Pending {
		text := "This call was not run."
		if i < len(t.Results) {
			text = t.Results[i].String()
		}
		c.add(openai.ChatMessageRoleTool, text, id)
	}
	var lines []string
	for _, r := range t.Results[min(len(t.Results), len(c.Pending)):] { // of skills that were resumed
		lines = append(lines, r.Call.Tool+": "+r.String())
	}
	if text := strings.TrimSpace(strings.Join(append(lines, t.Instruction), "\n")); text != "" || c.Pending == nil {
		c.add(openai.ChatMessageRoleUser, cmp.Or(text, goOn), "")
	}
	c.Pending = nil
	if now := attributesText(t); now != c.Attributes {
		c.Attributes = now
		c.Messages[len(c.Messages)-1].Content += "\n\nThe scene's names are now:\n" + now
	}
}

// String is the result as an agent reads it.
func (r Result) String() string {
	if r.OK {
		return cmp.Or(r.Message, "done")
	}
	return "failed: " + r.Message
}

// hear records the model's message, serves its calls for skills, and returns the rest.
func (c *chatState) hear(ctx context.Context, s *Session, t Turn, m openai.ChatCompletionMessage) (Reply, error) {
	for i := range m.ToolCalls {
		m.ToolCalls[i].ID = cmp.Or(m.ToolCalls[i].ID, fmt.Sprintf("call_%d_%d", len(c.Messages), i))
	}
	heard := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant, Content: m.Content, ToolCalls: m.ToolCalls}
	if m.Content == "" && len(m.ToolCalls) == 0 {
		heard.Content = "(no answer)" // servers refuse an empty message when the conversation is resumed
	}
	reply, before := Reply{Say: m.Content}, len(c.Messages)
	c.Messages = append(c.Messages, heard)
	for _, call := range m.ToolCalls {
		name := call.Function.Name
		var args map[string]any
		if decode([]byte(cmp.Or(call.Function.Arguments, "{}")), &args) != nil {
			c.Messages, c.Pending = c.Messages[:before], nil
			return Reply{}, fmt.Errorf("the arguments of %.80q are not a JSON object: %.200s", name, call.Function.Arguments)
		}
		if text, ok := serveSkill(ctx, s, name, args); ok {
			c.add(openai.ChatMessageRoleTool, text, call.ID)
			continue
		}
		if !s.Episode || t.Question {
			s.Log(ToolCall, name)
			c.add(openai.ChatMessageRoleTool, "failed: this tool cannot be used now; answer in words", call.ID)
			continue
		}
		robot, _ := args[robotArgument].(string)
		delete(args, robotArgument)
		reply.Calls, c.Pending = append(reply.Calls, Call{robot, name, args}), append(c.Pending, call.ID)
	}
	return reply, nil
}

// schema is the top level of a tool's JSON Schema.
type schema struct {
	Type       string                     `json:"type"`
	Properties map[string]json.RawMessage `json:"properties"`
	Required   []string                   `json:"required,omitempty"`
}

func (t Tool) schema() schema {
	s := schema{Type: "object", Properties: map[string]json.RawMessage{}}
	_ = json.Unmarshal(t.Schema, &s) // a tool without a schema takes no arguments
	return s
}

func robotTools(t Turn) (tools []openai.Tool) {
	for _, tool := range t.Tools {
		s := tool.schema()
		if len(t.Robots) > 1 {
			s.Properties[robotArgument] = stringSchema("the robot that does it", t.Robots)
			s.Required = append(s.Required, robotArgument)
		}
		tools = append(tools, function(tool.Name, tool.Description, s))
	}
	return tools
}

func function(name, description string, s schema) openai.Tool {
	return openai.Tool{Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{Name: name, Description: description, Parameters: s}}
}

func stringSchema(description string, choices []string) json.RawMessage {
	data, _ := json.Marshal(struct {
		Type        string   `json:"type"`
		Description string   `json:"description"`
		Enum        []string `json:"enum,omitempty"`
	}{"string", description, choices})
	return data
}
