package runner

import (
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
		talk = dialogue.Open(dialogue.Opening{System: c.system, Episode: s.Episode, Memory: s.Memory, Skills: s.Skills}, t)
	}
	talk.Skills = s.Skills // a conversation stored by an older release has none of its own
	defer func() { s.State, _ = json.Marshal(talk) }()
	s.Observed = true
	talk.Tell(t)
	var req openai.ChatCompletionRequest
	for _, tool := range talk.Tools(t) {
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
	var message dialogue.Message
	message.Content = m.Content
	for _, call := range m.ToolCalls {
		message.ToolCalls = append(message.ToolCalls, dialogue.ToolCall{ID: call.ID, Function: dialogue.FunctionCall{Name: call.Function.Name, Arguments: call.Function.Arguments}})
	}
	heard, err := c.Hear(ctx, message)
	for _, read := range heard.Reads {
		switch {
		case read.Err != nil:
			s.Log(Note, read.Tool+" failed: "+read.Err.Error())
		case read.File == "":
			s.Log(SkillLoaded, read.Skill)
		default:
			s.Log(FileRead, read.Skill+"/"+read.File)
		}
	}
	if s.Episode && !t.Question {
		return heard.Reply, err
	}
	for i, call := range heard.Reply.Calls {
		s.Log(ToolCall, call.Tool)
		c.Answer(c.Pending[i], "failed: this tool cannot be used now; answer in words")
	}
	c.Pending = nil
	return Reply{Say: heard.Reply.Say}, err
}
