package dialogue

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

const episodePrompt = "You control robots by calling tools. Do what the user asks, and read each result before you go on. " +
	"Answer in words when you are asked a question, are told a rule, have finished, or must refuse or ask."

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

// Chat is the messages of one conversation, as plain data that can be stored.
type Chat struct {
	Messages   []Message `json:"messages"`
	Pending    []string  `json:"pending,omitempty"`    // the ids of the calls that await results
	Attributes string    `json:"attributes,omitempty"` // as the agent was last told them
}

// Opening is what goes into the system prompt.
type Opening struct {
	System  string   // the user's own prompt, which comes first
	Episode bool     // the conversation is a scenario's episode, and not a plain prompt
	Memory  []string // the scenario's standing rules
	Skills  string   // the list of the skills that can be read
}

// Open begins a chat with its system prompt. Tell it the same turn next.
func Open(o Opening, first Turn) *Chat {
	c := &Chat{Attributes: attributesText(first)}
	parts := []string{o.System}
	if o.Episode {
		parts = append(parts, episodePrompt, c.Attributes)
	}
	if len(o.Memory) > 0 {
		parts = append(parts, "Remember:\n- "+strings.Join(o.Memory, "\n- "))
	}
	parts = append(parts, o.Skills)
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) > 0 {
		c.add(RoleSystem, strings.Join(parts, "\n\n"), "")
	}
	return c
}

func attributesText(t Turn) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(t.Attributes)) {
		lines = append(lines, name+": "+cmp.Or(strings.Join(t.Attributes[name], ", "), "(none)"))
	}
	return strings.Join(lines, "\n")
}

func (c *Chat) add(role, content, callID string) {
	c.Messages = append(c.Messages, Message{Role: role, Content: content, ToolCallID: callID})
}

// Answer gives one call its result at once, as when a model reads a skill.
func (c *Chat) Answer(callID, text string) { c.add(RoleTool, text, callID) }

// Tell answers every pending call, as the protocol demands, and then gives the user's words.
func (c *Chat) Tell(t Turn) {
	for i, id := range c.Pending {
		text := "This call was not run."
		if i < len(t.Results) {
			text = t.Results[i].String()
		}
		c.Answer(id, text)
	}
	// Results beyond the pending calls are those of skills that were resumed.
	var lines []string
	for _, r := range t.Results[min(len(t.Results), len(c.Pending)):] {
		lines = append(lines, r.Call.Tool+": "+r.String())
	}
	text := strings.TrimSpace(strings.Join(append(lines, t.Instruction), "\n"))
	if text != "" || c.Pending == nil {
		c.add(RoleUser, cmp.Or(text, GoOn), "")
	}
	c.Pending = nil
	if now := attributesText(t); now != c.Attributes {
		c.Attributes = now
		c.Messages[len(c.Messages)-1].Content += "\n\nThe scene's names are now:\n" + now
	}
}
