package runner

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/scenarios/scenarios/internal/play/dialogue"
)

// mostRounds bounds the requests of one turn, in which a model reads skills before it decides.
const mostRounds = 16

// chat is the openai runner.
type chat struct{ *Client }

// chatState is what the runner keeps between turns.
type chatState struct {
	dialogue.Chat
	// The size of the last request, as the server counted it, and how many tools it had.
	InputTokens int `json:"input_tokens,omitempty"`
	ToolCount   int `json:"tool_count,omitempty"`
	// ThoughtTokens is the size of the replies with thoughts since the user last spoke.
	ThoughtTokens int `json:"thought_tokens,omitempty"`
}

func (chat) Declines(*Session) string { return "" }

// Adapted implements Adapter.
func (c chat) Adapted(s Spec) (Spec, []string) {
	var changes []string
	d := c.currentDialect()
	if d.noTemperature && !s.NoTemperature {
		s.NoTemperature = true
		changes = append(changes, "the server refused the temperature, so none was sent and the model used its own")
	}
	if d.responses && c.spec.API == "" {
		s.API = APIResponses
		changes = append(changes, "the server asked for the Responses API, which was used in place of chat completions")
	}
	return s, changes
}

func (c chat) Next(ctx context.Context, s *Session, t Turn) (Reply, error) {
	var state chatState
	if err := s.restore(&state); err != nil {
		return Reply{}, err
	}
	if state.Messages == nil {
		state.Chat = *dialogue.Open(dialogue.Opening{System: c.spec.System, Episode: s.Episode, Memory: s.Memory, Skills: s.Skills, Images: c.spec.Images}, t)
	}
	state.Skills = s.Skills // a conversation that an older release stored has none of its own
	defer func() { s.State, _ = json.Marshal(state) }()
	s.Observed = true
	state.Tell(t)
	tools := state.Tools(t)
	for range mostRounds {
		got, err := c.complete(ctx, query{messages: state.Messages, tools: tools, wordsOnly: t.Question}, &s.Usage)
		state.noteSize(s, got, len(tools))
		if err != nil {
			return Reply{Say: got.message.Content}, err
		}
		if got.cutOff() {
			s.Log(Note, "the reply was cut off at the limit on tokens")
			s.Warn("a reply was cut off at the limit on tokens and judged as it was, though it may be unfinished thoughts: raise max_tokens")
		}
		reply, err := hear(ctx, &state.Chat, s, t, got)
		if err != nil || len(reply.Calls) > 0 {
			return reply, err
		}
		if len(got.message.ToolCalls) > 0 { // they only read skills
			continue
		}
		if !t.Question && holdsCall(reply.Say, tools) {
			// Words that merely quote a call may still be a right answer.
			s.Hint = ParserHint
			if startsAsCall.MatchString(reply.Say) {
				return reply, &Failure{CallAsText, ParserHint}
			}
		}
		return reply, nil
	}
	return Reply{}, fmt.Errorf("the model called tools %d times in a row without deciding", mostRounds)
}

// noteSize warns when a request is counted as smaller than the one before, although the conversation has only grown.
func (state *chatState) noteSize(s *Session, got completion, tools int) {
	tokens := got.input
	if tokens == 0 {
		return
	}
	least := state.InputTokens
	// Many chat templates leave out the model's earlier thoughts once the user speaks again.
	if state.Messages[len(state.Messages)-1].Role == dialogue.RoleUser {
		least -= state.ThoughtTokens
		state.ThoughtTokens = 0
	}
	if got.thought {
		state.ThoughtTokens += got.output
	}
	if tokens < least && tools >= state.ToolCount {
		s.Log(Note, fmt.Sprintf("prompt_tokens fell from %d to %d", state.InputTokens, tokens))
		s.Warn("the server's count of prompt tokens fell as the conversation grew, so it may be dropping old messages: " +
			"raise its context size (OLLAMA_CONTEXT_LENGTH for Ollama)")
	}
	state.InputTokens = tokens
	state.ToolCount = tools
}

// hear records the model's message, logs the skills that it reads, and returns what is left for the robots.
func hear(ctx context.Context, c *dialogue.Chat, s *Session, t Turn, got completion) (Reply, error) {
	heard, err := c.Hear(ctx, got.message)
	if err != nil && got.cutOff() {
		return Reply{}, &Failure{OutOfTokens, outOfTokens + "; " + err.Error()}
	}
	if err != nil {
		return Reply{}, &Failure{MalformedCall, err.Error()}
	}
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
		return heard.Reply, nil
	}
	for i, call := range heard.Reply.Calls {
		s.Log(ToolCall, call.Tool)
		c.Answer(c.Pending[i], "failed: this tool cannot be used now; answer in words")
	}
	c.Pending = nil
	return Reply{Say: heard.Reply.Say}, nil
}
