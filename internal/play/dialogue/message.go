package dialogue

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/scenarios/scenarios/internal/base/jsonout"
)

// The roles of a chat.
const (
	RoleSystem    = "system"
	RoleUser      = "user"
	RoleAssistant = "assistant"
	RoleTool      = "tool"
)

// Message is one message of a chat, in OpenAI's format.
type Message struct {
	Role       string     `json:"role"`
	Content    string     `json:"content,omitempty"`
	ToolCalls  []ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
	// Images are data URLs. A message that has some is written with a list of parts as its content.
	Images []string `json:"-"`
	// Raw is an assistant's message as its server sent it. It is written in place of the other fields,
	// because servers want their own fields back, such as a signature of the model's thoughts.
	Raw json.RawMessage `json:"-"`
}

// ToolCall is a call in an assistant's message.
type ToolCall struct {
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function FunctionCall `json:"function"`
}

// FunctionCall is the tool's name, and its arguments as the text of a JSON object.
type FunctionCall struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// part is one item of a content that is a list.
type part struct {
	Type  string    `json:"type"`
	Text  string    `json:"text,omitempty"`
	Image *imageURL `json:"image_url,omitempty"`
}

type imageURL struct {
	URL string `json:"url"`
}

// plainMessage is a Message without its JSON methods.
type plainMessage Message

// MarshalJSON writes the message as a server expects it.
func (m Message) MarshalJSON() ([]byte, error) {
	if m.Raw != nil {
		return m.Raw, nil
	}
	if len(m.Images) == 0 {
		return []byte(jsonText(plainMessage(m))), nil
	}
	parts := []part{{Type: "text", Text: m.Content}}
	for _, url := range m.Images {
		parts = append(parts, part{Type: "image_url", Image: &imageURL{url}})
	}
	return []byte(jsonText(struct {
		Role    string `json:"role"`
		Content []part `json:"content"`
	}{m.Role, parts})), nil
}

// UnmarshalJSON reads a message in any of the forms that servers send: its content as text or as parts,
// and a call's arguments as text or as an object.
func (m *Message) UnmarshalJSON(data []byte) error {
	var wire struct {
		Role       string
		Content    json.RawMessage
		ToolCalls  []ToolCall `json:"tool_calls"`
		ToolCallID string     `json:"tool_call_id"`
	}
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	*m = Message{Role: wire.Role, ToolCalls: wire.ToolCalls, ToolCallID: wire.ToolCallID}
	if wire.Role == RoleAssistant || wire.Role == "" {
		m.Raw = bytes.Clone(data)
	}
	if wire.Content == nil || json.Unmarshal(wire.Content, &m.Content) == nil {
		return nil
	}
	var parts []part
	if json.Unmarshal(wire.Content, &parts) != nil {
		return errors.New("a message's content is neither text nor a list of parts")
	}
	var text strings.Builder
	for _, p := range parts {
		if p.Image != nil {
			m.Images = append(m.Images, p.Image.URL)
		}
		if p.Type == "text" || p.Type == "output_text" {
			text.WriteString(p.Text)
		}
	}
	m.Content = text.String()
	return nil
}

// UnmarshalJSON reads the arguments as text or as an object.
func (f *FunctionCall) UnmarshalJSON(data []byte) error {
	var wire struct {
		Name      string
		Arguments json.RawMessage
	}
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	*f = FunctionCall{Name: wire.Name}
	if json.Unmarshal(wire.Arguments, &f.Arguments) != nil {
		f.Arguments = string(wire.Arguments)
	}
	return nil
}

// Args returns the arguments as an object, with numbers as they were written.
func (f FunctionCall) Args() (map[string]any, error) {
	var args map[string]any
	if strings.TrimSpace(f.Arguments) == "" {
		return map[string]any{}, nil
	}
	decoder := json.NewDecoder(strings.NewReader(f.Arguments))
	decoder.UseNumber()
	if !json.Valid([]byte(f.Arguments)) || decoder.Decode(&args) != nil {
		return nil, fmt.Errorf("the arguments of %.80q are not a JSON object: %.200s", f.Name, f.Arguments)
	}
	return args, nil
}

// complete makes an assistant's message fit to be sent back from this place in a chat. Each call gets an id of its own,
// a type, and its arguments as text. Whatever else the server sent stays as it is.
func (m *Message) complete(place int) {
	m.Role = RoleAssistant
	taken := map[string]bool{"": true}
	for i := range m.ToolCalls {
		call := &m.ToolCalls[i]
		if taken[call.ID] {
			call.ID = fmt.Sprintf("call_%d_%d", place, i)
		}
		taken[call.ID] = true
		call.Type = "function"
		if strings.TrimSpace(call.Function.Arguments) == "" {
			call.Function.Arguments = "{}"
		}
	}
	empty := strings.TrimSpace(m.Content) == "" && len(m.ToolCalls) == 0
	if empty {
		m.Content = "(no answer)" // servers refuse an empty message when the conversation goes on
	}
	if m.Raw == nil {
		return
	}
	fields := objectOf(m.Raw)
	fields.set("role", m.Role)
	if empty {
		fields.set("content", m.Content)
	}
	var calls []object
	_ = json.Unmarshal(fields["tool_calls"], &calls) // it was read once already
	for i := range min(len(calls), len(m.ToolCalls)) {
		if calls[i] == nil {
			calls[i] = object{}
		}
		function := objectOf(calls[i]["function"])
		function.set("arguments", m.ToolCalls[i].Function.Arguments)
		calls[i].set("function", function)
		calls[i].set("id", m.ToolCalls[i].ID)
		calls[i].set("type", "function")
	}
	fields.set("tool_calls", calls)
	if len(calls) == 0 {
		delete(fields, "tool_calls") // servers that send an empty list refuse to be sent one
	}
	m.Raw = json.RawMessage(jsonText(fields))
}

// object is a JSON object whose values stay as they were written.
type object map[string]json.RawMessage

func objectOf(data json.RawMessage) object {
	var o object
	if json.Unmarshal(data, &o) != nil || o == nil {
		return object{}
	}
	return o
}

func (o object) set(key string, value any) { o[key] = json.RawMessage(jsonText(value)) }

// jsonText returns a JSON value as one line.
func jsonText(value any) string {
	text, _ := jsonout.String(value) // it came from JSON, or from a call that was parsed
	return text
}
