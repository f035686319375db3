package export

import (
	"encoding/json"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/dialogue"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/internal/play/judge"
	"github.com/scenarios/scenarios/requests"
)

// The formats of a row's messages.
const (
	// TRL has a call's arguments as an object, and the tool's name in each result.
	TRL = "trl"
	// OpenAI is what test-agent sends, with a call's arguments as a string.
	OpenAI = "openai"
)

// row is one dialogue.
type row struct {
	Messages []any               `json:"messages"` // JSON values
	Tools    []dialogue.ChatTool `json:"tools"`
	Case     play.Case           `json:"case"`
	Version  int                 `json:"version"`
	Requests []requests.Draw     `json:"requests"`
	Stages   int                 `json:"stage_count"`
	Calls    int                 `json:"calls"`
	Faults   int                 `json:"faults"` // the calls that an injected fault struck
	Answers  judge.Tally         `json:"answers"`
}

// pair is one turn of a dialogue, taken rightly and wrongly.
type pair struct {
	Prompt   []any               `json:"prompt"` // JSON values, as are the next two
	Chosen   []any               `json:"chosen"`
	Rejected []any               `json:"rejected"`
	Tools    []dialogue.ChatTool `json:"tools"`
	Case     play.Case           `json:"case"`
	Version  int                 `json:"version"`
	Cause    episode.End         `json:"cause"` // how the rejected turn ends the episode
}

// trlMessage always has a content, since many chat templates join it to other text without looking.
type trlMessage struct {
	Role       string    `json:"role"`
	Name       string    `json:"name,omitempty"`
	Content    string    `json:"content"`
	ToolCalls  []trlCall `json:"tool_calls,omitempty"`
	ToolCallID string    `json:"tool_call_id,omitempty"`
}

type trlCall struct {
	ID       string      `json:"id"`
	Type     string      `json:"type"`
	Function trlFunction `json:"function"`
}

type trlFunction struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

// formatted returns the messages as JSON values in a format.
func formatted(format string, messages ...dialogue.Message) []any {
	values := make([]any, len(messages))
	toolOf := map[string]string{}
	for i, m := range messages {
		if format == OpenAI || len(m.Images) > 0 {
			values[i] = m
			continue
		}
		converted := trlMessage{Role: m.Role, Name: toolOf[m.ToolCallID], Content: m.Content, ToolCallID: m.ToolCallID}
		for _, call := range m.ToolCalls {
			toolOf[call.ID] = call.Function.Name
			function := trlFunction{call.Function.Name, json.RawMessage(call.Function.Arguments)}
			converted.ToolCalls = append(converted.ToolCalls, trlCall{call.ID, call.Type, function})
		}
		values[i] = converted
	}
	return values
}
