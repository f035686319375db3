package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// claudeFields are those of the Claude CLI's events, and of the blocks in their messages.
type claudeFields struct {
	Subtype       string
	Skills        []string
	SlashCommands []string `json:"slash_commands"`

	ID    string
	Input struct {
		File           string `json:"file_path"`
		Command, Skill string
	}
	UseID string `json:"tool_use_id"`

	Result    *string
	Errors    []string
	IsError   bool   `json:"is_error"`
	APIStatus int    `json:"api_error_status"`
	Ending    string `json:"terminal_reason"`
	// RetryStatus is the answer after which Claude is trying its server again, or 0 if there was none.
	RetryStatus int `json:"error_status"`
	Denials     []struct {
		Tool  string          `json:"tool_name"`
		UseID string          `json:"tool_use_id"`
		Input json.RawMessage `json:"tool_input"`
	} `json:"permission_denials"`
}

func (st *stream) readClaude(l line) {
	var message struct{ Content []line }
	_ = json.Unmarshal(l.Message, &message)
	for _, block := range message.Content {
		st.known = true
		switch {
		case block.Type == "tool_use":
			st.use(block)
		case block.Type == "tool_result" && block.IsError:
			st.failUse(block.UseID)
		}
	}
	switch {
	case l.Type == "system" && l.Subtype == "init":
		st.known = true
		st.fromCLI = true
		st.loadNamed(l)
	case l.Type == "system" && l.Subtype == "api_retry":
		// This stands only if the program is stopped before its model answers.
		trouble := fmt.Sprintf("Claude was trying its server again, after status %d (%s)", l.RetryStatus, stringIn(l.Error))
		st.add(Note, trouble)
		st.fail(trouble, true)
	case l.Type == "assistant":
		st.failure = nil
	case l.Type == "result" && (l.Result != nil || l.Subtype != "" || l.IsError):
		st.known = true
		st.end(l)
	}
}

// use notes a call, and what it reads or runs.
func (st *stream) use(l line) {
	first := len(st.events)
	st.add(ToolCall, l.Name)
	st.add(Command, l.Input.Command)
	st.add(SkillLoaded, withoutPlugin(l.Input.Skill))
	if l.Name == "Read" {
		st.add(FileRead, l.Input.File)
	}
	st.uses[l.ID] = [2]int{first, len(st.events)}
}

func (st *stream) failUse(id string) {
	span := st.uses[id]
	for i := span[0]; i < span[1]; i++ {
		st.events[i].Failed = true
	}
}

func withoutPlugin(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// loadNamed notes the skill that the prompt starts with, as /name. Claude puts it into its request, and sends no event.
func (st *stream) loadNamed(init line) {
	words := strings.Fields(st.prompt)
	if len(words) == 0 || !strings.HasPrefix(words[0], "/") {
		return
	}
	name := words[0][1:]
	found := slices.Contains(init.Skills, name)
	if st.offers(withoutPlugin(name)) {
		found = found || slices.Contains(init.SlashCommands, name) || init.Skills == nil && init.SlashCommands == nil
	}
	if found {
		st.add(SkillLoaded, withoutPlugin(name))
	}
}

func (st *stream) end(result line) {
	st.count(result.Usage)
	st.failure = nil
	for _, denial := range result.Denials {
		st.failUse(denial.UseID)
		st.add(Note, fmt.Sprintf("permission denied: %s %.200s", denial.Tool, denial.Input))
		st.session.Warn("Claude was denied permission to use " + denial.Tool + ": allow it with --allowedTools if the case needs it")
	}
	text := *cmp.Or(result.Result, new(""))
	if result.IsError || strings.HasPrefix(result.Subtype, "error") {
		st.fail(cmp.Or(text, strings.Join(result.Errors, "; "), result.Subtype), result.APIStatus != 0 || result.Ending == "api_error")
		return
	}
	st.add(Message, text)
}
