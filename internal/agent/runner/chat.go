package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/scenarios/scenarios/internal/play/dialogue"
)

// mostRounds bounds the requests of one turn, in which a model reads skills before it decides.
const mostRounds = 16

// chat is the openai runner.
type chat struct {
	*Client
	system string
}

func (chat) Declines(*Session) string { return "" }

func (c chat) Next(ctx context.Context, s *Session, t Turn) (Reply, error) {
	talk := new(dialogue.Chat)
	if err := s.restore(talk); err != nil {
		return Reply{}, err
	}
	if talk.Messages == nil {
		talk = dialogue.Open(dialogue.Opening{System: c.system, Episode: s.Episode, Memory: s.Memory, Skills: skillsPrompt(s.Skills)}, t)
	}
	defer func() { s.State, _ = json.Marshal(talk) }()
	s.Observed = true
	talk.Tell(t)
	var req openai.ChatCompletionRequest
	for _, tool := range append(dialogue.ChatTools(t), skillTools(s.Skills)...) {
		f := tool.Function
		req.Tools = append(req.Tools, openai.Tool{Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{Name: f.Name, Description: f.Description, Parameters: f.Parameters}})
	}
	if t.Question && len(req.Tools) > 0 {
		req.ToolChoice = "none"
	}
	for range mostRounds {
		req.Messages = nil
		data, _ := json.Marshal(talk.Messages)
		if err := json.Unmarshal(data, &req.Messages); err != nil {
			return Reply{}, err
		}
		m, err := c.complete(ctx, req)
		if err != nil {
			return Reply{}, err
		}
		reply, err := hear(ctx, talk, s, t, m.ChatCompletionMessage)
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

// hear records the model's message, serves its calls for skills, and returns the rest.
func hear(ctx context.Context, c *dialogue.Chat, s *Session, t Turn, m openai.ChatCompletionMessage) (Reply, error) {
	heard := dialogue.Message{Role: dialogue.RoleAssistant, Content: m.Content}
	for i, call := range m.ToolCalls {
		id := cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", len(c.Messages), i))
		function := dialogue.FunctionCall{Name: call.Function.Name, Arguments: call.Function.Arguments}
		heard.ToolCalls = append(heard.ToolCalls, dialogue.ToolCall{ID: id, Type: "function", Function: function})
	}
	if m.Content == "" && len(m.ToolCalls) == 0 {
		heard.Content = "(no answer)" // servers refuse an empty message when the conversation is resumed
	}
	reply, before := Reply{Say: m.Content}, len(c.Messages)
	c.Messages = append(c.Messages, heard)
	for _, call := range heard.ToolCalls {
		name := call.Function.Name
		var args map[string]any
		if decode([]byte(cmp.Or(call.Function.Arguments, "{}")), &args) != nil {
			c.Messages, c.Pending = c.Messages[:before], nil
			return Reply{}, fmt.Errorf("the arguments of %.80q are not a JSON object: %.200s", name, call.Function.Arguments)
		}
		if text, ok := serveSkill(ctx, s, name, args); ok {
			c.Answer(call.ID, text)
			continue
		}
		if !s.Episode || t.Question {
			s.Log(ToolCall, name)
			c.Answer(call.ID, "failed: this tool cannot be used now; answer in words")
			continue
		}
		reply.Calls = append(reply.Calls, dialogue.CallOf(name, args))
		c.Pending = append(c.Pending, call.ID)
	}
	return reply, nil
}
