package runner

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/scenarios/scenarios/internal/play/dialogue"
)

// A conversation is kept as chat messages, and is translated for the Responses API at each request.
// The server stores nothing, so an assistant's message carries the items that it came as, reasoning and all.
type keptItems struct {
	Items []json.RawMessage `json:"response_items"`
}

// addResponsesFields writes a query as the Responses API takes it.
func addResponsesFields(fields map[string]any, q query, d dialect) {
	var input []any
	for _, m := range q.messages {
		input = append(input, itemsOf(m)...)
	}
	fields["input"] = input
	fields["store"] = false
	if !d.noSealedThoughts {
		fields["include"] = []string{"reasoning.encrypted_content"}
	}
	var tools []map[string]any
	for _, tool := range q.tools {
		f := tool.Function
		// A strict schema could have no optional argument.
		tools = append(tools, map[string]any{"type": "function", "name": f.Name, "description": f.Description, "parameters": f.Parameters, "strict": false})
	}
	if len(tools) > 0 {
		fields["tools"] = tools
	}
}

func itemsOf(m dialogue.Message) []any {
	var items []any
	var kept keptItems
	if json.Unmarshal(m.Raw, &kept) == nil && len(kept.Items) > 0 {
		for _, item := range kept.Items {
			items = append(items, item)
		}
		return items
	}
	switch {
	case m.Role == dialogue.RoleTool:
		items = append(items, map[string]string{"type": "function_call_output", "call_id": m.ToolCallID, "output": m.Content})
	case len(m.Images) > 0:
		parts := []map[string]string{{"type": "input_text", "text": m.Content}}
		for _, url := range m.Images {
			parts = append(parts, map[string]string{"type": "input_image", "image_url": url, "detail": "auto"})
		}
		items = append(items, map[string]any{"role": m.Role, "content": parts})
	case m.Content != "":
		items = append(items, map[string]string{"role": m.Role, "content": m.Content})
	}
	for _, call := range m.ToolCalls {
		items = append(items, map[string]string{"type": "function_call", "call_id": call.ID, "name": call.Function.Name, "arguments": call.Function.Arguments})
	}
	return items
}

// readResponses reads an answer of the Responses API.
func readResponses(body []byte) (completion, error) {
	var reply struct {
		Status     string
		Incomplete struct{ Reason string } `json:"incomplete_details"`
		Output     []json.RawMessage
		Usage      json.RawMessage
	}
	if json.Unmarshal(body, &reply) != nil || reply.Output == nil && reply.Status == "" {
		return completion{}, errors.New("the reply is not a response")
	}
	got := completion{finish: reply.Incomplete.Reason}
	got.input, got.output = tokensIn(reply.Usage)
	if got.finish == "max_output_tokens" {
		got.finish = "length"
	}
	if reply.Status == "failed" || reply.Status == "cancelled" {
		got.finish = "error"
	}
	m := &got.message
	for _, raw := range reply.Output {
		var item struct {
			Type    string
			CallID  string `json:"call_id"`
			Content []struct{ Type, Text, Refusal string }
		}
		_ = json.Unmarshal(raw, &item) // items of other shapes are only sent back
		switch item.Type {
		case "function_call":
			call := dialogue.ToolCall{ID: item.CallID, Type: "function"}
			if json.Unmarshal(raw, &call.Function) != nil {
				return got, errors.New("the reply has a call that cannot be read")
			}
			m.ToolCalls = append(m.ToolCalls, call)
		case "reasoning":
			got.thought = true
		case "message":
			for _, part := range item.Content {
				m.Content += cmp.Or(part.Text, part.Refusal)
			}
		}
	}
	if m.Content == "" && len(m.ToolCalls) == 0 { // reasoning with nothing after it may not be sent back
		return got, nil
	}
	var err error
	m.Raw, err = json.Marshal(struct {
		Content   string              `json:"content"`
		ToolCalls []dialogue.ToolCall `json:"tool_calls"`
		keptItems
	}{m.Content, m.ToolCalls, keptItems{reply.Output}})
	return got, err
}
